"""A measured table. Its height falls as its width grows, since fewer cells wrap."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from markupsafe import Markup

from playaid.publish.pdf.cells import MeasuredLine, lines_height
from playaid.publish.pdf.style import TableStyle
from playaid.publish.pdf.widths import ColumnWidths, Widths, total_width
from playaid.publish.table import RowView, TableView, render_view


class MeasuredRow(NamedTuple):
    group: MeasuredLine | None  # The label of the group that it is in.
    lines: Sequence[MeasuredLine]

    def typeset(self, widths: Widths) -> RowView:
        group = self.group.typeset(widths) if self.group else None
        return RowView(group, [line.typeset(widths) for line in self.lines])


class RowHeight(NamedTuple):
    own: float
    group_label: float
    starts_group: bool

    @property
    def at_head(self) -> float:
        """At the head of a panel, its group's label is repeated above it."""
        return self.group_label + self.own

    @property
    def in_sequence(self) -> float:
        return self.at_head if self.starts_group else self.own


class MeasuredTable:
    def __init__(
        self,
        view: TableView,
        header: Sequence[MeasuredLine],
        rows: Sequence[MeasuredRow],
        columns: ColumnWidths,
    ) -> None:
        self._view = view
        self._header = header
        self._columns = columns
        self._body = _body_lines(rows)
        self._heights: dict[Widths, float] = {}
        self.rows = rows
        self.line_count = len(self._body)  # These lines may be opened up to fill a page.
        self.least_width = total_width(columns.least)

    @classmethod
    def of(cls, view: TableView) -> "MeasuredTable":
        style = TableStyle(view)
        header = [style.measured(line) for line in view.header]
        rows = []
        for row in view.rows:
            group = style.measured(row.group) if row.group else None
            rows.append(MeasuredRow(group, [style.measured(line) for line in row.lines]))
        return cls(view, header, rows, ColumnWidths(style, [*header, *_body_lines(rows)]))

    @property
    def natural_width(self) -> float:
        """More width than this makes it no lower."""
        return total_width(self._columns.shapes[-1])

    def height(self, width: float) -> float:
        if width < self.least_width:
            return inf
        return self._height(self._columns.within(width))

    def exact_height(self, width: float) -> float:
        """No more than `height`: the width left over may unwrap a few more cells."""
        return self._height(self._columns.filling(width))

    def header_height(self, width: float) -> float:
        return lines_height(self._header, self._columns.within(width))

    def row_heights(self, width: float) -> list[RowHeight]:
        widths = self._columns.within(width)
        heights = []
        group_above = None
        for row in self.rows:
            label = lines_height([row.group], widths) if row.group else 0
            own = lines_height(row.lines, widths)
            heights.append(RowHeight(own, label, starts_group=row.group != group_above))
            group_above = row.group
        return heights

    def excerpt(self, start: int, end: int) -> "MeasuredTable":
        """A run of rows, under the same header and with the same widths of columns."""
        rows = [self._with_label_filled_in(start), *self.rows[start + 1 : end]]
        return MeasuredTable(self._view, self._header, rows, self._columns)

    def html(self, width: float) -> Markup:
        widths = self._columns.filling(width)
        view = self._view._replace(
            header=[line.typeset(widths) for line in self._header],
            rows=[row.typeset(widths) for row in self.rows],
            widths=[f"{each:.3f}em" for each in widths],
        )
        return render_view(view)

    def _height(self, widths: Widths) -> float:
        if widths not in self._heights:
            self._heights[widths] = lines_height([*self._header, *self._body], widths)
        return self._heights[widths]

    def _with_label_filled_in(self, index: int) -> MeasuredRow:
        """A blank label stands for the one above it, which a new panel would not show.

        Turn 1   Foot
                 Horse      <- at the head of a panel, this is "Turn 1   Horse"
        """
        row = self.rows[index]
        first, *other_lines = row.lines
        if first.line.row is None:  # The line of chances.
            return row
        for earlier in reversed(self.rows[: index + 1]):
            label = earlier.lines[0].cells[0]
            if label.text.words:
                labelled = first._replace(cells=[label, *first.cells[1:]])
                return MeasuredRow(row.group, [labelled, *other_lines])
        return row


def _body_lines(rows: Sequence[MeasuredRow]) -> list[MeasuredLine]:
    """With a group's label once, at the head of its rows."""
    lines = []
    group_above = None
    for row in rows:
        if row.group and row.group != group_above:
            lines.append(row.group)
        lines += row.lines
        group_above = row.group
    return lines
