# `playaid build` runs MkDocs or Zensical with this file, under the name in playaid.toml, and adds
# the games' pages. A plain `mkdocs build` or `zensical build` makes the manual alone, in a folder
# of its own: both empty site_dir.
site_name: playaid
site_description: Wargame charts, checked against their scans, with odds and forms that resolve them.
copyright: The charts belong to their games' publishers.
docs_dir: site
site_dir: dist/manual-preview
use_directory_urls: false

theme:
  name: material
  variant: classic # Zensical's name for the look of Material.
  custom_dir: site/assets/theme
  font: false
  favicon: assets/icon.svg
  logo: assets/icon.svg
  palette:
    scheme: default
    primary: custom
    accent: custom
  features:
    - content.code.copy
    - navigation.sections

extra:
  homepage: index.html
  manual: true

# The site has its own search: lunr reads -7, 3* and 3:1 as operators.
plugins: []

exclude_docs: |
  !/templates/
  /sitemap.xml
  /assets/theme/
  /assets/images/favicon.png
  /assets/javascripts/lunr/
  /assets/javascripts/workers/
  /assets/**/*.map

markdown_extensions:
  - admonition
  - pymdownx.highlight
  - pymdownx.superfences
  - toc:
      permalink: true

# The manual, by its readers.
nav:
  - Overview: manual/index.md
  - Players:
      - manual/playing.md
      - manual/printing.md
  - Editors:
      - manual/install.md
      - manual/walkthrough.md
      - manual/review.md
      - manual/pictures.md
      - manual/importing.md
      - manual/imported-rules.md
      - manual/tutorial.md
      - manual/checking.md
      - manual/spreadsheets.md
      - manual/drafts.md
      - manual/publishing.md
      - manual/ci.md
  - Programmers:
      - manual/library.md
      - manual/bot.md
      - manual/analysis.md
      - manual/data.md
      - manual/procedures.md
      - manual/architecture.md
  - Reference:
      - manual/commands.md
      - manual/format.md
      - manual/rules.md
      - manual/findings.md
      - manual/site.md
      - manual/limits.md
      - manual/speed.md
      - manual/catch-rate.md
      - manual/glossary.md

validation:
  nav:
    omitted_files: ignore
