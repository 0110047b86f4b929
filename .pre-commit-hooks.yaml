- id: playaid-check
  name: playaid check
  description: Validate every chart and compare it with its scans.
  entry: playaid check
  language: python
  # One file's fault can lie in another, so the whole shelf is checked once.
  pass_filenames: false
  # A configuration should exclude the scans from other hooks, and a change to one must be seen.
  always_run: true
