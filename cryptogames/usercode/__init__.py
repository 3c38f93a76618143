"""Other people's code: the time limit, mistakes explained, and games of one's own."""
