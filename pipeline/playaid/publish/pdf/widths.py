"""Choose the widths of a table's columns for the room that it is given."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate
from math import sqrt

from playaid.publish.pdf.cells import LEADING, PADDING, RULE, Cell, MeasuredLine, Style
from playaid.publish.pdf.text import CELL_SIZE

_SAMPLED_LINES = 30  # A long list's columns are shaped by so many of its lines.
_ROOMY = 120  # No cell needs a wider column, unless it is one word.
_WIDEST = 800

Widths = tuple[float, ...]


def span(widths: Sequence[float]) -> float:
    return sum(widths) + RULE * (len(widths) + 1)


class Columns:
    def __init__(self, style: Style, lines: Sequence[MeasuredLine]) -> None:
        self._style = style
        self._lines = lines
        # At their least, they cut no word and squeeze no sentence into a tower.
        widths = [float(CELL_SIZE + PADDING)] * style.count
        cells = [cell for line in lines for cell in line.cells]
        for cell in sorted(cells, key=lambda cell: cell.box.columns):
            text = cell.text
            room = max(text.narrowest, min(text.widest, sqrt(text.widest * LEADING * 1.3), _ROOMY))
            if cell.room(widths) < room:
                widths = cell.widened(widths, room)
        self.least = tuple(widths)

    @cached_property
    def shapes(self) -> list[Widths]:
        """Ever wider sets of widths. Each unwraps whatever saves the most height for its width."""
        widths, margins = self.least, self._style.margins
        lines = [
            cells
            for line in self._lines
            if (cells := [c for c in line.cells if c.wraps(widths) and c.box.start not in margins])
        ]
        lines = lines[:: len(lines) // _SAMPLED_LINES + 1]
        shapes = [widths]
        while span(widths) < _WIDEST:
            wider = dict.fromkeys(self._unwrapped(cells, widths) for cells in lines)
            wider.pop(widths, None)
            if not wider:
                break
            bulk, total = _bulk(lines, widths), sum(widths)
            widths = max(wider, key=lambda each: (bulk - _bulk(lines, each)) / (sum(each) - total))
            shapes.append(widths)
        return shapes

    def _unwrapped(self, cells: Sequence[Cell], widths: Widths) -> Widths:
        """The least widths that take a line off the tallest of these cells."""
        loose = [(n, cell) for cell in cells if (n := cell.lines(widths)) > cell.text.fewest_lines]
        most = max((count for count, _ in loose), default=0)
        grown = list(widths)
        for cell in (cell for count, cell in loose if count == most):
            grown = cell.widened(grown, cell.text.width_for(most - 1))
        if self._style.rolled:
            # A roll table reads best as an even grid, so its columns grow together.
            even = self._style.cells - self._style.prose
            level = max((grown[c] for c in even if grown[c] > widths[c]), default=0)
            grown = [max(each, level) if c in even else each for c, each in enumerate(grown)]
        return tuple(grown)

    def within(self, width: float) -> Widths:
        """The widest shape that the width holds."""
        return self.shapes[max(bisect_right(self.shapes, width, key=span) - 1, 0)]

    def filling(self, width: float) -> Widths:
        """Spend the width left over on prose that still wraps, or on evening out the figures."""
        style, widths = self._style, list(self.within(width))
        cells = (cell for line in self._lines for cell in line.cells if not cell.box.scope)
        growing = {c.box.start for c in cells if c.box.start in style.prose and c.wraps(widths)}
        if not growing and (even := sorted(style.cells - style.prose, key=widths.__getitem__)):
            spare, totals = width - span(widths), accumulate(widths[column] for column in even)
            level = min((total + spare) / count for count, total in enumerate(totals, 1))
            for column in even:
                widths[column] = max(widths[column], min(level, widths[even[-1]]))
        growing = growing or set(range(style.count)) - style.margins
        growth = 1 + (width - span(widths)) / sum(widths[column] for column in growing)
        return tuple(each * growth if c in growing else each for c, each in enumerate(widths))


def _bulk(lines: Sequence[Sequence[Cell]], widths: Widths) -> float:
    """The lines of text in each row, and a little for each wrapped cell, to break ties."""
    counts = ([cell.lines(widths) / cell.box.rows for cell in cells] for cells in lines)
    return sum(max(1, *row) + sum(row) / 20 for row in counts)
