"""The rows of a table. Where a cell has a result for each side, a row has a line for each.

| 7 | Att | 1  | R  | 17% |
|   | Def | R  | 2  |     |
"""

from collections.abc import Sequence

from playaid.core.axis import Axis
from playaid.core.grid import Grid
from playaid.core.marks import Piece
from playaid.publish.table.labels import holds_prose, label_classes, shown_path
from playaid.publish.table.margins import Margin
from playaid.publish.table.view import Line, RowView, TableBox


def body_rows(
    grid: Grid, columns: Sequence[int], margins: Sequence[Margin], battle: str | None
) -> list[RowView]:
    column_count = grid.spec.label_columns + len(columns) + len(margins)
    rows = []
    for row, (*groups, label) in enumerate(_row_paths(grid.rows, battle)):
        group = _group_line(grid, groups, column_count)
        rows.append(RowView(group, _row_lines(grid, row, label, columns, margins)))
    return rows


def _row_paths(axis: Axis, battle: str | None) -> list[list[str]]:
    """Each row's groups, and then its label."""
    paths = [shown_path(axis, label, battle) for label in axis.labels]
    if axis.spec.scales:
        return [[" / ".join(path)] for path in paths]
    if _has_loose_row_under_a_group(paths):
        return [[": ".join(path)] for path in paths]
    return paths


def _has_loose_row_under_a_group(paths: Sequence[Sequence[str]]) -> bool:
    """Such a row would seem to belong to the group, so then each row must name its own.

    Foot                    Foot: Line
      Line          ->      Foot: Column
      Column                Guns
      Guns
    """
    grouped = [len(path) > 1 for path in paths]
    return grouped != sorted(grouped)


def _group_line(grid: Grid, groups: Sequence[str], column_count: int) -> Line | None:
    if not groups:
        return None
    name = grid.spec.legend.finder.pieces(": ".join(groups))
    return Line([TableBox((), name, 0, "rowgroup", colspan=column_count)], ("group",))


def _row_lines(
    grid: Grid, row: int, label: str, columns: Sequence[int], margins: Sequence[Margin]
) -> list[Line]:
    """The label and the margins are on the first line, and reach down through the others."""
    sides = max(len(grid.spec.side_labels), 1)
    band = "even" if row % 2 else "odd"

    classes = label_classes(grid, grid.rows, row)
    pieces = grid.spec.legend.finder.pieces(label)
    first = [TableBox(classes, pieces, 0, "row", rowspan=sides, anchor=f"r{row}")]
    first += _boxes_of_side(grid, row, 0, columns)
    for start, margin in enumerate(margins, grid.spec.label_columns + len(columns)):
        first.append(TableBox((margin.kind,), [Piece(margin.texts[row])], start, rowspan=sides))

    lines = [Line(first, (band,), row)]
    for side in range(1, sides):
        lines.append(Line(_boxes_of_side(grid, row, side, columns), (band, "later-side"), row))
    return lines


def _boxes_of_side(grid: Grid, row: int, side: int, columns: Sequence[int]) -> list[TableBox]:
    boxes = []
    if grid.spec.side_labels:
        name = grid.spec.side_labels[side].rstrip(":")
        boxes.append(TableBox(("side",), [Piece(name)], 1, "row"))
    for start, column in enumerate(columns, grid.spec.label_columns):
        boxes.append(_cell_box(grid, row, column, side, start))
    return boxes


def _cell_box(grid: Grid, row: int, column: int, side: int, start: int) -> TableBox:
    cell = grid.cell(row, column)
    classes: list[str] = [cell.standing]
    # Two sides' results in one box, as in "1/R", have no one tone.
    if not grid.spec.separator and cell.readings[side].tone:
        classes.append(f"tone-{cell.readings[side].tone}")
    if holds_prose(grid, column):
        classes.append("prose")
    anchor = f"r{row}c{column}" if side == 0 else ""
    pieces = grid.spec.legend.finder.pieces(cell.raws[side])
    return TableBox(tuple(classes), pieces, start, column=column, anchor=anchor)
