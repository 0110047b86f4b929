"""Columns of prose that are mostly blank waste a page, so they can be folded into one.

Terrain | Combat  | Sight            Terrain | Combat · Sight
Woods   | Halved  | Blocks     ->    Woods   | Combat: Halved Sight: Blocks
Stream  |         |                  Stream  |
Hill    |         | Blocks           Hill    | Sight: Blocks
"""

from collections.abc import Sequence

from playaid.core.marks import Piece
from playaid.publish.pdf.runs import INFERRED_MARK, TERM, WRITE_IN
from playaid.publish.table import Line, RowView, TableBox, TableView

_LEAST_BLANK = 1 / 3  # The share of a column's cells that are blank, if it is worth folding.


def folded(view: TableView) -> TableView | None:
    """The last columns as one, with each entry under its column's name, if they suit that."""
    headings = _headings_to_fold(view)
    if len(headings) < 2:
        return None

    top, *other_lines = view.header
    heading = headings[0]._replace(pieces=_joined_names(headings))
    header = [_with_one_box_for(headings, top, heading), *other_lines]

    rows = []
    for row in view.rows:
        lines = []
        for line in row.lines:
            entries = _entries(line, headings)
            cell = TableBox(("prose",), entries, heading.start, column=heading.column)
            lines.append(_with_one_box_for(headings, line, cell))
        group = _narrowed(row.group, len(headings) - 1) if row.group else None
        rows.append(RowView(group, lines))
    return view._replace(header=header, rows=rows)


def _headings_to_fold(view: TableView) -> list[TableBox]:
    """The run of sparse prose columns at the chart's right. A margin beyond it is passed over."""
    headings: list[TableBox] = []
    _corner, *boxes = view.header[0].boxes
    for box in reversed(boxes):
        is_margin = box.column is None and box.scope != "colgroup"
        if is_margin and not headings:
            continue
        if "prose" not in box.classes or not _is_sparse(view, box.start):
            break
        headings.insert(0, box)
    return headings


def _is_sparse(view: TableView, start: int) -> bool:
    cells = [box for box in view.body_boxes() if box.start == start]
    blanks = [box for box in cells if _is_blank(box)]
    return len(blanks) >= _LEAST_BLANK * len(cells)


def _is_blank(box: TableBox) -> bool:
    return not any(piece.text or piece == WRITE_IN for piece in box.pieces)


def _with_one_box_for(headings: Sequence[TableBox], line: Line, joined: TableBox) -> Line:
    """The line with one box in place of those under the headings."""
    saved = len(headings) - 1
    before = [box for box in line.boxes if box.start < headings[0].start]
    after = [box for box in line.boxes if box.start > headings[-1].start]
    moved_left = [box._replace(start=box.start - saved) for box in after]
    return line._replace(boxes=[*before, joined, *moved_left])


def _narrowed(group: Line, by: int) -> Line:
    return group._replace(boxes=[box._replace(colspan=box.colspan - by) for box in group.boxes])


def _joined_names(headings: Sequence[TableBox]) -> list[Piece]:
    pieces = list(headings[0].pieces)
    for heading in headings[1:]:
        pieces += [Piece(" · "), *heading.pieces]
    return pieces


def _entries(line: Line, headings: Sequence[TableBox]) -> list[Piece]:
    boxes = {box.start: box for box in line.boxes}
    pieces: list[Piece] = []
    for heading in headings:
        box = boxes[heading.start]
        if _is_blank(box):
            continue
        if pieces:
            pieces.append(Piece(" "))
        pieces += [*map(_as_term, heading.pieces), Piece(": ", TERM), *box.pieces]
        if "inferred" in box.classes and INFERRED_MARK not in box.pieces:
            pieces.append(INFERRED_MARK)
    return pieces


def _as_term(piece: Piece) -> Piece:
    if piece.is_note:
        return piece
    return Piece(piece.text, TERM)
