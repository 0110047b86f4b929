"""What the page is told, as plain data. `pipeline/browser/review/data.ts` has the same shapes.

`game.py` gathers it: each chart beside its source (`chart.py`, `source.py`), and the questions that
are left, from corrections.toml (`doubts.py`), from `check` (`faults.py`) and from `[[assumed]]`.
"""
