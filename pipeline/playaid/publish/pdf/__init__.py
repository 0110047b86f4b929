"""Play aids: charts measured, packed onto pages, and printed by WeasyPrint.

In: an `Aid`, which is a list of charts under a title. `aids.py` makes one for a game or a battle,
and `choice.py` for what a player names. Out: the bytes of a PDF for each paper, or of a PNG.

    chart -> measured steps, table and notes -> cards -> sides -> pages -> HTML -> PDF

Start at `press.py`, which takes an aid through these stages, or at `picture.py` for a PNG:

    words     strip/: a procedure's steps, from its plan; wording: the legend and notes
              adapt: the table as paper shows it; printing: all three, for one chart
    measure   fonts, runs and text: how wide words are, and where their lines break
              style, cells, widths and tables: how tall a table is at any width; notes: the same
    cards     card: a chart in its outline; fold and split: one that no page holds
              copies: the cards of each chart, made once
    sides     needs: the charts that a procedure reads; sides: those kept on one page with it
    pages     paper: the room; shelves: cards side by side; pack: where pages end
              layout: sides onto pages; links: each page's QR code
    PDF       engine: the calls to WeasyPrint; clipping: the check that nothing is cut off

Everything is measured here because packing tries thousands of widths, and WeasyPrint takes a third
of a second to lay out one page.
"""
