"""Compile a chart's `[procedure]` into a plan.

In: a chart, and a way to get the game's other charts. Out: a `Plan`, or a `DataError` that names
the line of the TOML. Start at `compile.py`, which picks `rolled.py`, `path.py` or `records.py`.
"""
