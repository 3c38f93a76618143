# Publishes the games and lessons on GitHub Pages. docs/hosting/site.md says how to turn it on.
name: Site

on:
  push:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    if: github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: pip install . --only-binary ":all:"
      - if: vars.REAL_PRICES != 'no'
        # The coins that came are kept, and the site is built with those.
        run: cryptogames prices download || echo "::warning::Some prices did not come. The site goes without them."
      - run: cryptogames site public
      - uses: actions/upload-pages-artifact@v5
        with:
          path: public

  deploy:
    needs: build
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
