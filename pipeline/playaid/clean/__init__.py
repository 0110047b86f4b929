"""Derive each chart's CSV from the lines that it cites and the recorded corrections.

In: a chart's TOML, its scans, and the game's corrections.
Out: a `Derived` chart, whose cells still know their places; and the CSV that is written from it.

Start at `derive.py`, which takes these steps in turn:

    a reader (sources/)   cited lines -> rows of cells, as the scan has them
    shape.py              -> one header and one label a row, with columns.py and header.py
    merge.py              several scans of the chart -> one table
    amend.py              -> cells corrected and restated

`coverage.py` accounts for every line of every scan. `write.py` is the `clean` command.
"""
