"""Find the tables among a page's words, by geometry alone.

In: words and rules. Out: `Lattice`s, which are lines of print cut into columns.

Start at `find.py`. The steps are:

    turned.py    headings on their side -> words in an ordinary line
    phrases.py   words -> phrases, which end at a gutter
    runs.py      phrases -> runs, each of which looks like a row
    grow.py      the longest run -> a lattice, line by line, with columns.py
    tidy.py      drops false columns, and parts two tables that have grown together

`surroundings.py` then finds the text over, under and beside each table.
"""
