"""Adapt a chart's table to paper, where room is short and nothing can be tapped for more."""

import re
from collections.abc import Sequence
from itertools import groupby

from playaid.core.codes import UNKNOWN
from playaid.core.grid import Cell, Grid
from playaid.core.marks import Piece
from playaid.publish.pdf.runs import INFERRED_MARK, WRITE_IN
from playaid.publish.table import Line, Options, RowView, TableBox, TableView, table_view

_UNSURE_KINDS = ("inference", "doubt")
_MOST_MARKS_IN_A_ROW = 2  # With more unsure cells than this, one mark on the label stands for all.
_LEAST_MERGED = 3  # Fewer equal cells than this are not worth merging.
_LONGEST_REPEATED = 18  # In characters. A cell up to this long is a figure, and is never merged.
_UNKNOWN_WORD = re.compile(rf"\b{UNKNOWN}\b")


def paper_view(
    grid: Grid, battle: str | None, columns: Sequence[int], has_chances: bool
) -> TableView:
    options = Options(battle, chances=has_chances and _chances_differ(grid), tick_boxes=True)
    view = table_view(grid, options, columns)
    header = [_with_unsure_labels(grid, line) for line in view.header]
    rows = [_adapted_row(grid, row) for row in view.rows]
    view = view._replace(header=header, rows=rows)
    if [label.name for label in grid.rows.labels] == [grid.corner]:
        view = _with_blank_corner(view)
    if _is_numbered_list(grid):
        return _with_bullets(view)
    return view


def _with_blank_corner(view: TableView) -> TableView:
    """For a chart of one row whose corner only repeats that row's label."""
    top, *lower = view.header
    corner, *boxes = top.boxes
    return view._replace(header=[top._replace(boxes=[corner._replace(pieces=[]), *boxes]), *lower])


def is_unsure(cell: Cell) -> bool:
    """An open doubt is marked as an inference is, since paper does not give its reason."""
    return cell.standing != UNKNOWN and any(entry.kind in _UNSURE_KINDS for entry in cell.entries)


def has_gap(cell: Cell) -> bool:
    """Whether its "unknown" is ours, for what the scan lacks, and not the chart's own word."""
    if cell.standing == UNKNOWN or any(reading.unknown for reading in cell.readings):
        return True
    return any(_UNKNOWN_WORD.search(entry.now or "") for entry in cell.entries) and bool(
        _UNKNOWN_WORD.search(cell.text)
    )


def _chances_differ(grid: Grid) -> bool:
    """A column that says 17% all the way down tells a player nothing."""
    axis = grid.dice_axis
    if axis is None:
        return False
    return len({grid.chance(rolls) for rolls in axis.bands()} - {0}) > 1


def _with_unsure_labels(grid: Grid, line: Line) -> Line:
    boxes = []
    for box in line.boxes:
        entries = []
        if box.column is not None:
            entries = list(grid.heading_entries(grid.columns, grid.columns.labels[box.column]))
        is_doubted = any(entry.kind in _UNSURE_KINDS for entry in entries)
        boxes.append(_marked(_italic(box)) if is_doubted else box)
    return line._replace(boxes=boxes)


def _adapted_row(grid: Grid, row: RowView) -> RowView:
    position = row.lines[0].row
    if position is None:  # The line of chances.
        return row
    lines = [
        line._replace(boxes=[_adapted_box(grid, position, box) for box in line.boxes])
        for line in row.lines
    ]
    unsure = [box for box in lines[0].boxes[1:] if "inferred" in box.classes]
    label = lines[0].boxes[0]
    entries = grid.heading_entries(grid.rows, grid.rows.labels[position])
    if any(entry.kind in _UNSURE_KINDS for entry in entries):
        label = _marked(_italic(label))
    elif len(unsure) > _MOST_MARKS_IN_A_ROW:
        label = _marked(label)
    if len(unsure) <= _MOST_MARKS_IN_A_ROW:
        lines = [_with_marked_cells(line) for line in lines]
    lines[0] = lines[0]._replace(boxes=[label, *lines[0].boxes[1:]])
    return row._replace(lines=lines)


def _adapted_box(grid: Grid, row: int, box: TableBox) -> TableBox:
    if box.column is None:
        return box
    cell = grid.cell(row, box.column)
    if has_gap(cell):
        box = box._replace(pieces=[part for piece in box.pieces for part in _with_boxes(piece)])
    return _italic(box) if is_unsure(cell) else box


def _with_boxes(piece: Piece) -> list[Piece]:
    first, *others = _UNKNOWN_WORD.split(piece.text)
    pieces = [piece._replace(text=first)]
    for text in others:
        pieces += [WRITE_IN, piece._replace(text=text)]
    return pieces


def _italic(box: TableBox) -> TableBox:
    return box._replace(classes=tuple(dict.fromkeys((*box.classes, "inferred"))))


def _marked(box: TableBox) -> TableBox:
    return box._replace(pieces=[*box.pieces, INFERRED_MARK])


def _with_marked_cells(line: Line) -> Line:
    boxes = [_marked(box) if "inferred" in box.classes else box for box in line.boxes]
    return line._replace(boxes=boxes)


def _is_numbered_list(grid: Grid) -> bool:
    """Whether its labels only count each group's items, and so could be taken for rolls.

    Check morale when
      1   under fire
      2   charged
    Rally when
      1   ...            <- the count starts again
    """
    if grid.spec.kind != "list" or grid.spec.dice:
        return False
    groups = groupby(grid.rows.labels, lambda label: label.path[:-1])
    counts = [[label.raw_path[-1] for label in labels] for _, labels in groups]
    in_order = all(count == [str(n + 1) for n in range(len(count))] for count in counts)
    return len(counts) > 1 and in_order


def _with_bullets(view: TableView) -> TableView:
    def relabelled(line: Line, text: str) -> Line:
        label, *others = line.boxes
        marks = [piece for piece in label.pieces if piece == INFERRED_MARK]
        return line._replace(boxes=[label._replace(pieces=[Piece(text), *marks]), *others])

    top, *lower = view.header
    rows = [row._replace(lines=[relabelled(line, "•") for line in row.lines]) for row in view.rows]
    return view._replace(header=[relabelled(top, ""), *lower], rows=rows)


def without_repeats(view: TableView) -> TableView:
    """Where every column of figures has the same words, they are said once across them all.

    River | Only at a ford | Only at a ford | Only at a ford | No combat
    River |                 Only at a ford                   | No combat
    """
    if "rolled" in view.classes:
        return view
    rows = [row._replace(lines=[_merged(line) for line in row.lines]) for row in view.rows]
    return view._replace(rows=rows)


def _merged(line: Line) -> Line:
    figures = [box for box in line.boxes if box.column is not None and "prose" not in box.classes]
    if len(figures) < _LEAST_MERGED:
        return line
    first, last = figures[0], figures[-1]
    are_alike = all((box.pieces, box.classes) == (first.pieces, first.classes) for box in figures)
    are_neighbours = last.start - first.start == len(figures) - 1
    are_words = sum(len(piece.text) for piece in first.pieces) > _LONGEST_REPEATED
    if not (are_alike and are_neighbours and are_words) or WRITE_IN in first.pieces:
        return line
    boxes = [box for box in line.boxes if box not in figures[1:]]
    boxes[boxes.index(first)] = first._replace(colspan=len(figures))
    return line._replace(boxes=boxes)


def rows_with_effect(grid: Grid, columns: Sequence[int]) -> set[int]:
    """The rows of an extract: those that say something in its columns."""
    return {cell.row for cell in grid if cell.column in columns and _says_something(cell)}


def _says_something(cell: Cell) -> bool:
    if is_unsure(cell) or any(reading.marks for reading in cell.readings):
        return True
    return any(reading.text and reading.tone != "quiet" for reading in cell.readings)


def only_rows(view: TableView, kept: set[int]) -> TableView:
    """The bands are dealt again, so that they still alternate."""
    rows = []
    for count, row in enumerate(row for row in view.rows if row.lines[0].row in kept):
        band = "even" if count % 2 else "odd"
        lines = [line._replace(classes=(band, *line.classes[1:])) for line in row.lines]
        rows.append(row._replace(lines=lines))
    return view._replace(rows=rows)
