"""The first line of defence: any difference between a CSV and its scans is one error.

In: a chart's CSV, and the CSV that `clean` derives from its scans. Out: a `Slip` for each mistake.
Start at `compare.py`, which lays one over the other (`overlay.py`), then looks for whole rows and
columns that are lost or moved (`lines.py`) or have slid (`slides.py`), and last at single cells.
"""
