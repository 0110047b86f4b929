"""The lines of a table's header. A label with no group reaches down through them all.

| Die | Range |    Strength     | Chance |
|     |       |  1-4   |  5-8   |        |
"""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from playaid.core.grid import Grid
from playaid.core.marks import Piece
from playaid.publish.table.labels import holds_prose, label_classes, shown_path
from playaid.publish.table.margins import Margin
from playaid.publish.table.view import Line, TableBox


class _ShownColumn(NamedTuple):
    position: int  # On the chart's axis.
    start: int  # Among the printed columns.
    groups: Sequence[str]  # From the outermost in.
    label: str


def header_lines(
    grid: Grid, columns: Sequence[int], margins: Sequence[Margin], battle: str | None
) -> list[Line]:
    label_columns = grid.spec.label_columns
    shown = list(_shown_columns(grid, columns, battle))
    depth = 1 + max(len(column.groups) for column in shown)
    top, *lower = (list(_boxes_at(level, depth, shown, grid)) for level in range(depth))

    corner = grid.spec.legend.finder.pieces(grid.corner)
    top.insert(0, TableBox(("corner",), corner, 0, "col", colspan=label_columns, rowspan=depth))
    for start, margin in enumerate(margins, label_columns + len(columns)):
        top.append(TableBox((margin.kind,), [Piece(margin.title)], start, "col", rowspan=depth))
    return [Line(boxes) for boxes in (top, *lower)]


def _shown_columns(
    grid: Grid, columns: Sequence[int], battle: str | None
) -> Iterator[_ShownColumn]:
    axis = grid.columns
    for start, position in enumerate(columns, grid.spec.label_columns):
        label = axis.labels[position]
        *groups, text = shown_path(axis, label, battle)
        if axis.spec.title and not label.is_field:
            groups.insert(0, axis.spec.title)
        yield _ShownColumn(position, start, groups, text)


def _boxes_at(
    level: int, depth: int, shown: Sequence[_ShownColumn], grid: Grid
) -> Iterator[TableBox]:
    """Neighbours in the same groups down to this level share a box. A label has its own."""

    def groups_so_far(column: _ShownColumn) -> Sequence[str] | None:
        if level < len(column.groups):
            return column.groups[: level + 1]
        return None

    for groups, neighbours in groupby(shown, groups_so_far):
        columns = list(neighbours)
        if groups:
            name = grid.spec.legend.finder.pieces(groups[-1])
            yield TableBox(("group",), name, columns[0].start, "colgroup", colspan=len(columns))
            continue
        for column in columns:
            if len(column.groups) == level:
                yield _label_box(grid, column, rowspan=depth - level)


def _label_box(grid: Grid, column: _ShownColumn, rowspan: int) -> TableBox:
    classes = label_classes(grid, grid.columns, column.position)
    if holds_prose(grid, column.position):
        classes = (*classes, "prose")
    return TableBox(
        classes,
        grid.spec.legend.finder.pieces(column.label),
        column.start,
        "col",
        rowspan=rowspan,
        column=column.position,
        anchor=f"c{column.position}",
    )
