"""Choose the widths of a table's columns for the room that it is given."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate
from math import sqrt

from playaid.publish.pdf.cells import CELL_PADDING, LEADING, RULE_WIDTH, MeasuredCell, MeasuredLine
from playaid.publish.pdf.style import TableStyle
from playaid.publish.pdf.text import CELL_SIZE, Text

_SAMPLED_LINES = 30  # A long list's columns are shaped by so many of its lines.
_ROOMY_COLUMN = 120  # No cell needs a wider column, unless it is one word.
_LEAST_ASPECT = 1.3  # A wrapped cell is at least this many times as wide as it is tall.
_WIDEST_TABLE = 800  # No page is wider.
_TIE_BREAK_DIVISOR = 20  # A line of text in any one cell counts this much less than one in a row.

Widths = tuple[float, ...]


def total_width(widths: Sequence[float]) -> float:
    """Of the columns, and of the rules between and around them."""
    return sum(widths) + RULE_WIDTH * (len(widths) + 1)


class ColumnWidths:
    def __init__(self, style: TableStyle, lines: Sequence[MeasuredLine]) -> None:
        self._style = style
        self._lines = lines
        self._cells = [cell for line in lines for cell in line.cells]
        self._figure_columns = style.chart_columns - style.prose
        self.least = self._least_widths()

    @cached_property
    def shapes(self) -> list[Widths]:
        """Ever wider sets of widths, from the least to those in which nothing wraps."""
        lines = self._sample_of_wrapped_lines()
        shapes = [self.least]
        while total_width(shapes[-1]) < _WIDEST_TABLE:
            wider = self._next_shape(lines, shapes[-1])
            if wider is None:
                break
            shapes.append(wider)
        return shapes

    def within(self, width: float) -> Widths:
        """The widest shape that the width holds."""
        held = bisect_right(self.shapes, width, key=total_width)
        return self.shapes[max(held - 1, 0)]

    def filling(self, width: float) -> Widths:
        """Spend the width left over on prose that still wraps, or on evening out the figures."""
        widths = list(self.within(width))
        growing = self._wrapping_prose(widths)
        if not growing:
            widths = self._evened_out(widths, width)
            growing = set(range(self._style.column_count)) - self._style.margins
        growth = 1 + (width - total_width(widths)) / sum(widths[column] for column in growing)
        for column in growing:
            widths[column] *= growth
        return tuple(widths)

    def _least_widths(self) -> Widths:
        widths = [float(CELL_SIZE + CELL_PADDING)] * self._style.column_count
        # A cell across several columns comes last, as the others may have made room for it.
        for cell in sorted(self._cells, key=lambda cell: cell.box.colspan):
            room = _least_room(cell.text)
            if cell.room(widths) < room:
                widths = cell.widened(widths, room)
        return tuple(widths)

    def _sample_of_wrapped_lines(self) -> list[list[MeasuredCell]]:
        """The cells that wrap at the least widths, line by line. Margins are never widened."""
        lines = []
        for line in self._lines:
            cells = [cell for cell in line.cells if cell.box.start not in self._style.margins]
            wrapped = [cell for cell in cells if cell.wraps(self.least)]
            if wrapped:
                lines.append(wrapped)
        stride = len(lines) // _SAMPLED_LINES + 1
        return lines[::stride]

    def _next_shape(self, lines: Sequence[Sequence[MeasuredCell]], widths: Widths) -> Widths | None:
        """Unwrap whichever line saves the most height for the width that it takes."""
        candidates = dict.fromkeys(self._unwrapped(cells, widths) for cells in lines)
        candidates.pop(widths, None)
        bulk = _bulk(lines, widths)

        def saving_per_point(wider: Widths) -> float:
            return (bulk - _bulk(lines, wider)) / (sum(wider) - sum(widths))

        return max(candidates, key=saving_per_point, default=None)

    def _unwrapped(self, cells: Sequence[MeasuredCell], widths: Widths) -> Widths:
        """The least widths that take a line of text off the tallest of these cells."""
        wrapped = [cell for cell in cells if cell.lines(widths) > cell.text.fewest_lines]
        most_lines = max((cell.lines(widths) for cell in wrapped), default=0)
        grown = list(widths)
        for cell in wrapped:
            if cell.lines(widths) == most_lines:
                grown = cell.widened(grown, cell.text.width_for(most_lines - 1))
        if self._style.is_rolled:
            # A roll table reads best as an even grid, so its columns grow together.
            changed = [column for column in self._figure_columns if grown[column] > widths[column]]
            level = max((grown[column] for column in changed), default=0)
            for column in self._figure_columns:
                grown[column] = max(grown[column], level)
        return tuple(grown)

    def _wrapping_prose(self, widths: Sequence[float]) -> set[int]:
        columns = set()
        for cell in self._cells:
            is_prose = cell.box.start in self._style.prose and not cell.box.is_heading
            if is_prose and cell.wraps(widths):
                columns.add(cell.box.start)
        return columns

    def _evened_out(self, widths: Sequence[float], width: float) -> list[float]:
        """Raise the narrow columns of figures to one level, no higher than the widest of them.

        |1|12|1234|2|   ->   | 1 | 12|1234| 2 |
        """
        evened = list(widths)
        ascending = sorted(widths[column] for column in self._figure_columns)
        if not ascending:
            return evened
        spare = width - total_width(widths)
        # The level that the narrowest one would reach with it all, the narrowest two, and so on.
        levels = [(total + spare) / count for count, total in enumerate(accumulate(ascending), 1)]
        level = min(*levels, ascending[-1])
        for column in self._figure_columns:
            evened[column] = max(widths[column], level)
        return evened


def _least_room(text: Text) -> float:
    """Enough to cut no word, and to squeeze no sentence into a tower."""
    area = text.widest * LEADING
    no_tower = sqrt(area * _LEAST_ASPECT)
    return max(text.narrowest, min(text.widest, no_tower, _ROOMY_COLUMN))


def _bulk(lines: Sequence[Sequence[MeasuredCell]], widths: Widths) -> float:
    """The lines of text in each row, and a little for each wrapped cell, to break ties."""
    bulks = []
    for cells in lines:
        counts = [cell.lines(widths) / cell.box.rowspan for cell in cells]
        bulks.append(max(1, *counts) + sum(counts) / _TIE_BREAK_DIVISOR)
    return sum(bulks)
