- id: playaid-check
  name: playaid check
  description: Validate every chart and compare it with its scans.
  entry: playaid check
  language: python
  # One file's fault can lie in another, so the whole shelf is checked once.
  pass_filenames: false
  files: \.(csv|toml|txt|tsv|md|html?|xlsx)$
