"""A chart's table as it is shown: lines of boxes, which know nothing more of the game.

+--------+-----------------+--------+
| corner |      group      | margin |      The header has a line for each level of labels.
|        | label  | label  |        |
+--------+--------+--------+--------+
| group                             |
| label  |  cell  |  cell  |  17%   |      A row has one line, or one for each side.
+--------+--------+--------+--------+
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from markupsafe import Markup, escape

from playaid.core.marks import Piece


class Options(NamedTuple):
    battle: str | None = None  # Show only this battle's scale of a stacked heading.
    chances: bool = True  # Put each roll's chance in the margin.
    true_minus: bool = False
    tick_boxes: bool = False  # For the rows of a schedule, such as a list of arrivals.
    prose: Callable[[str], Markup] = escape  # How the text of a legend or note becomes HTML.
    anchors: bool = False  # Give ids such as r2c5, r2 and c5 to cells and labels.


DEFAULT_OPTIONS = Options()


class TableBox(NamedTuple):
    """One `th` or `td`."""

    classes: tuple[str, ...]
    pieces: Sequence[Piece]
    start: int  # The first of the printed columns that it covers.
    scope: Literal["", "col", "colgroup", "row", "rowgroup"] = ""  # What a heading heads.
    colspan: int = 1
    rowspan: int = 1
    column: int | None = None  # Its position on the chart's axis.
    anchor: str = ""
    typeset: Markup | None = None  # Shown in place of the pieces, once a PDF has broken its lines.

    @property
    def is_heading(self) -> bool:
        return bool(self.scope)


class Line(NamedTuple):
    """One `tr`."""

    boxes: Sequence[TableBox]
    classes: tuple[str, ...] = ()
    row: int | None = None  # Its position on the chart's axis.


class RowView(NamedTuple):
    group: Line | None  # The label of the group that it is in.
    lines: Sequence[Line]


class TableView(NamedTuple):
    title: str
    classes: tuple[str, ...]
    header: Sequence[Line]
    rows: Sequence[RowView]
    widths: Sequence[str] = ()  # A CSS length for each column, where they are fixed.

    def groups(self) -> Iterator[list[Line]]:
        """The lines of each `tbody`, with a group's label once at the head of its rows."""
        for label, rows in groupby(self.rows, lambda row: row.group):
            lines = [line for row in rows for line in row.lines]
            if label:
                lines.insert(0, label)
            yield lines

    def body_boxes(self) -> Iterator[TableBox]:
        """Every box of the rows, without the labels of their groups."""
        for row in self.rows:
            for line in row.lines:
                yield from line.boxes
