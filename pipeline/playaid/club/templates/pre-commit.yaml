# Scans are pinned by checksums, so no hook that you add may tidy them.
exclude: /ocr/
repos:
  - repo: local
    hooks:
      - id: playaid-check
        name: playaid check
        # The playaid that you have installed, so there is no second version to keep in step.
        entry: playaid check
        language: system
        pass_filenames: false
        always_run: true
