"""Play aids: charts measured, packed onto pages, and printed by WeasyPrint.

In: an `Aid`, which is a list of charts under a title. `aids.py` makes one for a game or a battle,
and `choice.py` for what a player names. Out: the bytes of a PDF for each paper.

    chart -> measured table and notes -> cards -> pages -> HTML -> PDF

Start at `press.py`, which takes an aid through these steps:

    measure   fonts, runs and text: how wide words are, and where their lines break
              style, cells, widths and tables: how tall a table is at any width
              wording and notes: the same for the legend and notes
    cards     card: a chart in its outline; fold and split: one that no page holds
    pages     paper: the room; shelves: cards side by side; pack: where pages end
    PDF       engine: the calls to WeasyPrint; clipping: the check that nothing is cut off

Everything is measured here because packing tries thousands of widths, and WeasyPrint takes a third
of a second to lay out one page.
"""
