"""Each kind of change, made in a working copy of the game.

`changes.py` lists them. Most change one chart: they alter its TOML or its entries in a `ChartEdit`,
and `finish.py` then brings the rest into step. A correction is tried before it is kept.
"""
