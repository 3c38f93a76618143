"""What every part needs: paths, language, words, rich display, the bundler and CSV. No game, and no clock."""
