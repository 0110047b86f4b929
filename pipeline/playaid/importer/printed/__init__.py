"""Make a scan of a picture or a PDF: its charts as tables of tabs, with their titles and notes.

In: a `PaperFile` (paper/pages.py). Out: a `PrintedScan`, whose `FoundTable`s go to the same
inference as those of any text, and whose cells each have a box.

Start at `read.py`, which gives each page to `page.py`. That has the page's lattices read, and then:

    trim.py       parts charts that have grown together, and leaves out their margins
    header.py     makes groups and headings of the first lines, up to header_end.py
    body.py       makes rows of the other lines, once merged.py has shared out tall cells
    judge.py      tells a chart from a list, a table of contents or a drawing
    context.py    gives each chart its title and notes
    patterns.py   repairs or doubts what does not fit the chart, with label_order.py

`scan.py` writes the text. Once a chart is drafted, `reading_doubts.py` records its doubts.
"""
