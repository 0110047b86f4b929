"""Find the slips in a `[procedure]` that compiling it lets through.

In: a chart and its neighbours. Out: a `DataError` for each name or value that can never match,
since such a rule would be dropped in silence. Start at `faults.py`.
"""
