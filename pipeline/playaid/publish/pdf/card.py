"""A card is a chart in its frame: the title, the table, and the legend and notes."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from markupsafe import Markup

from playaid.publish.pdf.notes import PADDING, Notes
from playaid.publish.pdf.tables import Table
from playaid.publish.pdf.text import Run, Text

# These agree with aid.css.
TITLE_SIZE = 10.5
_TITLE_LEADING = 12
_TITLE_PADDING = 3
_TITLE_INSET = 8

PANEL_GAP = 5
_MOST_AIR = 16  # The most that a row grows by to fill its place.
_MOST_BLANK = 30  # A card that falls short of its place by less is framed to the full height.
_LEAST_SIDE_NOTES = 105
_WORTH_A_SIDE = 20  # Notes go beside the table only to save this much height.


class Place(NamedTuple):
    left: float
    top: float
    width: float
    height: float


class CardView(NamedTuple):
    chart: str
    place: Place
    title: Markup
    air: float
    tables: Sequence[tuple[Place, Markup]]
    notes: Sequence[tuple[Place, Sequence[Markup]]]


class Card:
    """A split chart has several tables: a long one's side by side, a wide one's stacked."""

    def __init__(
        self, chart: str, title: Sequence[Run], tables: Sequence[Table], notes: Notes, stacked: bool
    ) -> None:
        self.chart = chart
        self._title = Text(title, "bold", TITLE_SIZE)
        self._tables, self._notes = tables, notes
        self._across = 1 if stacked else len(tables) or 1
        least = max((table.least_width for table in tables), default=0)
        self._least_tables = (least + PANEL_GAP) * self._across - PANEL_GAP
        title_width = max(self._title.narrowest, min(self._title.widest, 110)) + _TITLE_INSET
        self.least_width = max(self._least_tables, notes.least_width, title_width) + 0.01
        counts = [table.line_count for table in tables]
        self.line_count = sum(counts) if stacked else max(counts, default=0)
        self._plans: dict[float, tuple[float, float]] = {}

    def height(self, width: float) -> float:
        return self._plan(width)[0]

    def title_height(self, width: float) -> float:
        return self._title.lines(width - _TITLE_INSET) * _TITLE_LEADING + _TITLE_PADDING

    def _panel(self, width: float) -> float:
        return (width + PANEL_GAP) / self._across - PANEL_GAP

    def _together(self, heights: Sequence[float]) -> float:
        return max(heights) if self._across > 1 else sum(heights)

    def _tables_height(self, width: float) -> float:
        return self._together([table.height(self._panel(width)) for table in self._tables])

    def _plan(self, width: float) -> tuple[float, float]:
        """The least height, and the tables' width: all of it, or less with the notes beside."""
        if width < self.least_width:
            return inf, width
        if width not in self._plans:
            best = self._tables_height(width) + self._notes.height(width), width
            most = width - max(_LEAST_SIDE_NOTES, self._notes.least_width)
            if self._notes.blocks and len(self._tables) == 1:
                for part in range(int(most), int(max(self._least_tables, width / 3)), -12):
                    height = max(self._tables_height(part), self._notes.height(width - part))
                    if height < best[0] - _WORTH_A_SIDE * (best[1] == width):
                        best = height, part
            self._plans[width] = self.title_height(width) + best[0], best[1]
        return self._plans[width]

    def view(self, place: Place) -> CardView:
        """Fill the place, which may be taller than the card needs, by opening up the rows."""
        width, tables_width = place.width, self._plan(place.width)[1]
        beside, panel = tables_width < width, self._panel(tables_width)
        top = self.title_height(width)
        below = 0 if beside else self._notes.height(width)
        heights = [table.exact_height(panel) for table in self._tables]
        spare = place.height - top - below - self._together(heights)
        air = min(spare / self.line_count, _MOST_AIR) if self._tables else 0
        tables, left, bottom = [], 0.0, top
        for table, height in zip(self._tables, heights, strict=True):
            at = Place(left, top if left else bottom, panel, height + air * table.line_count)
            tables.append((at, table.html(panel)))
            left += panel + PANEL_GAP if self._across > 1 else 0
            bottom = max(bottom, at.top + at.height)
        left, top = (tables_width, top) if beside else (0, bottom)
        notes = [
            (
                Place(left + column.left, top + PADDING, column.width, column.height),
                column.paragraphs,
            )
            for column in self._notes.columns(width - left)
        ]
        used = max(bottom, top + self._notes.height(width - left))
        used = place.height if place.height - used < _MOST_BLANK else used
        title = self._title.html(width - _TITLE_INSET, balanced=True)
        return CardView(self.chart, place._replace(height=used), title, air, tables, notes)
