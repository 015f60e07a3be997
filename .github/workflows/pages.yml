# Publishes the committed workbench, and the report under report/, to GitHub Pages.
# It needs Settings > Pages > Source set to "GitHub Actions". It has been linted, but never run.
name: Pages

on:
  push:
    branches: [main]
    paths: [workbench/turnodds.html, reports/**, .github/workflows/pages.yml]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v6
      - name: Gather the pages
        run: |
          mkdir site
          cp workbench/turnodds.html site/index.html
          cp -r reports site/report
          cp LICENSE-* NOTICE.md site
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
      - id: deploy
        uses: actions/deploy-pages@v5
