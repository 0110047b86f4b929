"""See what is printed on the pages of a picture or a PDF, and which of it is laid out as tables.

In: a file. Out: a `PrintedPage` (page.py) at a time, whose words and rules are found, and which
reads any of them when asked; and the `Lattice`s (layout/lattice.py) that its words make.

Start at `pages.py`. Nothing here knows what a chart means: that is for `importer/printed`.

    files     decode a picture, or take the words of a PDF; limits; location data
    image     from pixels to words and rules, with nothing read yet
    layout    from words and rules to tables, in the same way for pictures and PDFs
    readers   PP-OCR and Tesseract, and how far they agree

A cell is read only once its table is laid out. A reader that is given a whole page drops lone
figures and dashes, and runs neighbouring cells together.
"""
