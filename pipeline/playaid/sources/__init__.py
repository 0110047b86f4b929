"""Read a user's files as tables whose cells know where they came from.

In: a scan, and the keys of a `[[scan]]` that cite some of its lines.
Out: a `SourceTable` (core/table.py), with the cells just as the scan has them.

Start at `readers/__init__.py`, which lists a reader for each form that a chart takes in a scan.
`scan.py` gives them the cited lines with their corrections. `import` finds tables with the same
readers, so what it finds is what `clean` derives. Where a scan was read from a picture, `boxes.py`
gives each cell its box.
"""
