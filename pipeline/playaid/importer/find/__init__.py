"""Locate the tables in a scan, and the text that belongs to each.

In: an `InputFile`, whose lines may mix prose with tables of any form.
Out: `FoundTable`s, each with its rows, the keys that cite it, and the `Passage`s around it.

Start at `split.py`, which tries a finder for each form:

    page.py          HTML
    separated.py     CSV, in a file of its own or among prose
    tabbed.py        tabs
    barred.py        Markdown, and boxes drawn in text
    lined_up.py      columns lined up with spaces
    spaced.py        single spaces
    listed.py        a list of rolls, or a cell after each tab
    cell_a_line.py   one cell to a line

A finder gets its cells from the reader of its form (`sources/readers`), and hands a run of rows to
`carve.py`, which cuts it into tables. `context.py` then gives each table its title and legend.
In the drawings, `→` is a tab.
"""
