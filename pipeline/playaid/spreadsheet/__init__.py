"""A game's CSVs as one .xlsx workbook of text cells, which a spreadsheet has no cause to change.

In and out: the CSVs of a game, and a workbook with a sheet for each. Start at `export.py`;
`restore.py` goes the other way, and `tabs.py` has what they must agree on.
"""
