"""A chart as a pandas frame, and the pandera schema that the chart's TOML makes for that frame.

In: a chart's Spec (its TOML) and, for the frame, its cells. Out: `frame.chart_frame`, which has a
row for each cell, and `schema.chart_schema`. `check` runs that schema, and the library publishes
both as `Chart.to_frame` and `Chart.schema`.

Start at `schema.py`. It reads a frame's values as a `Transcript`, and makes a pandera check of each
rule in `rules.py`. A rule yields a `Breach` for each fault, and those are the failure cases. Only
`frame.py` and `schema.py` import pandas.
"""
