"""Locate the tables in a scan, and the text that belongs to each.

In: an `InputFile`, whose lines may mix prose with tables of any form.
Out: `FoundTable`s, each with its rows, the keys that cite it, and the `Passage`s around it.

Start at `split.py`, which tries a finder for each form:

    page.py          HTML tables; and `page_lists.py`, its lists
    separated.py     CSV, in a file of its own or among prose
    tabbed.py        tabs; and `tab_led.py`, a cell after each tab
    barred.py        Markdown, and boxes drawn in text
    run_on.py        a list of rolls along one line
    regions.py       what has only spaces or commas, which it first splits at any `borders.py`
    cell_a_line.py   one cell to a line

Within a region, `rivals.py` weighs what these finders make of the same lines:

    separated.py     CSV among prose
    lined_up.py      columns lined up with spaces
    roll_lists.py    a list of rolls, or an outline of several
    spaced.py        single spaces

A finder gets its cells from the reader of its form (`sources/readers`), and hands a run of rows to
`carve.py`, which cuts it into tables. `steps.py` drops those that are no charts, and `reshaped.py`
turns those that need it. `wrapping.py` joins the lines of each paragraph, and `context.py` then
gives each table its title and legend, with `page_foot.py` for what stands under several.
In the drawings, `→` is a tab.
"""
