"""Columns of prose that are mostly blank waste a page, so they can be folded into one."""

from collections.abc import Sequence

from playaid.core.marks import Piece
from playaid.publish.pdf.text import INFERRED_MARK, TERM
from playaid.publish.table import Box, Line, RowView, TableView

_LEAST_BLANK = 1 / 3


def folded(view: TableView) -> TableView | None:
    """The last columns as one, with each entry under its column's name, if they suit that."""
    headings: list[Box] = []
    for box in reversed([box for box in view.header[0].boxes if box.scope and box.start]):
        if box.column is not None and "prose" in box.classes and _is_sparse(view, box.start):
            headings.insert(0, box)
        elif headings or box.column is not None or box.scope == "colgroup":
            break
    if len(headings) < 2:
        return None
    start, end = headings[0].start, headings[-1].start + 1

    def fold(line: Line, pieces: Sequence[Piece], like: Box) -> Line:
        before = [box for box in line.boxes if box.start < start]
        after = [
            b._replace(start=b.start - len(headings) + 1) for b in line.boxes if b.start >= end
        ]
        return line._replace(boxes=[*before, like._replace(pieces=pieces), *after])

    names = [piece for box in headings for piece in (Piece(" · "), *box.pieces)][1:]
    cell = Box(("prose",), (), start, column=headings[0].column)
    rows = [
        RowView(
            group and _narrowed(group, len(headings) - 1),
            [fold(line, _entries(line, headings), cell) for line in lines],
        )
        for group, lines in view.rows
    ]
    first, *others = view.header
    return view._replace(header=[fold(first, names, headings[0]), *others], rows=rows)


def _is_sparse(view: TableView, start: int) -> bool:
    boxes = (box for row in view.rows for line in row.lines for box in line.boxes)
    blanks = [_is_blank(box) for box in boxes if box.start == start]
    return sum(blanks) >= _LEAST_BLANK * len(blanks)


def _is_blank(box: Box) -> bool:
    return not any(piece.text for piece in box.pieces)


def _narrowed(group: Line, by: int) -> Line:
    return group._replace(boxes=[box._replace(columns=box.columns - by) for box in group.boxes])


def _entries(line: Line, headings: Sequence[Box]) -> list[Piece]:
    boxes = {box.start: box for box in line.boxes}
    pieces = []
    for heading in headings:
        if not _is_blank(box := boxes[heading.start]):
            name = [p if p.is_note else Piece(p.text, TERM) for p in heading.pieces]
            inferred = [INFERRED_MARK] if "inferred" in box.classes else []
            pieces += [Piece(" "), *name, Piece(": ", TERM), *box.pieces, *inferred]
    return pieces[1:]
