"""A measured table. Its height falls as its width grows, since fewer cells wrap."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from math import inf
from typing import NamedTuple

from markupsafe import Markup

from playaid.publish.pdf.cells import MeasuredLine, Style, lines_height
from playaid.publish.pdf.widths import Columns, Widths, span
from playaid.publish.table import RowView, TableView, render_view


class Row(NamedTuple):
    group: MeasuredLine | None
    lines: Sequence[MeasuredLine]


class Table:
    def __init__(
        self, view: TableView, header: Sequence[MeasuredLine], rows: Sequence[Row], columns: Columns
    ) -> None:
        self._view, self._header, self._columns = view, header, columns
        self.rows = rows
        self._body = list(_body(rows))
        self.line_count = len(self._body)  # These lines may be opened up to fill a page.
        self.least_width = span(columns.least)
        self._heights: dict[Widths, float] = {}

    @classmethod
    def of(cls, view: TableView) -> "Table":
        style = Style(view)
        header = [style.measured(line) for line in view.header]
        rows = [
            Row(row.group and style.measured(row.group), [*map(style.measured, row.lines)])
            for row in view.rows
        ]
        return cls(view, header, rows, Columns(style, [*header, *_body(rows)]))

    @property
    def natural_width(self) -> float:
        return span(self._columns.shapes[-1])

    def height(self, width: float) -> float:
        return self._height(self._columns.within(width)) if width >= self.least_width else inf

    def exact_height(self, width: float) -> float:
        """No more than `height`: the width left over may unwrap a few more cells."""
        return self._height(self._columns.filling(width))

    def _height(self, widths: Widths) -> float:
        if widths not in self._heights:
            self._heights[widths] = lines_height([*self._header, *self._body], widths)
        return self._heights[widths]

    def row_heights(self, width: float) -> tuple[float, list[tuple[float, float]]]:
        """The height of the header, and of each row's group label and own lines."""
        widths = self._columns.within(width)
        return lines_height(self._header, widths), [
            (lines_height([group] if group else [], widths), lines_height(lines, widths))
            for group, lines in self.rows
        ]

    def part(self, start: int, end: int) -> "Table":
        """A run of rows. A blank label at its head stands for one above, so it is filled in."""
        head, *rest = self.rows[start:end]
        first, *sides = head.lines
        labels = (row.lines[0].cells[0] for row in self.rows[start::-1])
        if first.line.row is not None:
            label = next((cell for cell in labels if cell.text.words), first.cells[0])
            head = Row(head.group, [first._replace(cells=[label, *first.cells[1:]]), *sides])
        return Table(self._view, self._header, [head, *rest], self._columns)

    def html(self, width: float) -> Markup:
        widths = self._columns.filling(width)
        rows = [
            RowView(group and group.typeset(widths), [line.typeset(widths) for line in lines])
            for group, lines in self.rows
        ]
        header = [line.typeset(widths) for line in self._header]
        lengths = [f"{each:.3f}em" for each in widths]
        return render_view(self._view._replace(header=header, rows=rows, widths=lengths))


def _body(rows: Sequence[Row]) -> Iterator[MeasuredLine]:
    for group, run in groupby(rows, lambda row: row.group):
        yield from [group] if group else []
        yield from (line for row in run for line in row.lines)
