# Check every pull request, and publish the default branch to GitHub Pages.
# To switch publishing on: Settings, Pages, Source, GitHub Actions.
name: Charts

on:
  pull_request:
  push:
  workflow_dispatch:

permissions:
  contents: read

# One run at a time for each branch, so that an older site never replaces a newer one.
concurrency:
  group: charts-${{ github.ref }}

jobs:
  build:
    if: github.event_name != 'push' || github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "<<python>>"
          cache: pip
      - name: Install playaid
        run: pip install -r requirements.txt
      - name: Check the charts
        run: playaid check --format github
        # A fault fails a pull request. Once it is merged, it does not hold up the other charts.
        continue-on-error: ${{ github.event_name != 'pull_request' }}
      - name: Install pango, for the play aids
        run: |
          sudo apt-get update
          sudo apt-get install -y libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0
      - name: Build the site, with faulty charts as drafts
        run: playaid build --drafts
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist/site

  publish:
    if: github.event_name != 'pull_request' && github.ref_name == github.event.repository.default_branch
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
