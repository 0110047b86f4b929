"""A card is a chart in its outline: the title, the steps, the table, and the legend and notes.

+---------------+     +-----------------+     +-----------------+
| Title         |     | Title           |     | Title           |
| steps         |     | steps           |     | steps           |
| table         |     | table   | notes |     | panel   | panel |
| notes         |     |         |       |     | notes           |
+---------------+     +-----------------+     +-----------------+
"""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from markupsafe import Markup

from playaid.publish.pdf.notes import NO_NOTES, Notes, NotesColumn
from playaid.publish.pdf.paper import Rectangle, Size
from playaid.publish.pdf.runs import Run
from playaid.publish.pdf.tables import MeasuredTable
from playaid.publish.pdf.text import Text

# These agree with aid.css.
_TITLE_SIZE = 10.5
_TITLE_LEADING = 12
_TITLE_PADDING = 3
_TITLE_INSET = 8

_PANEL_GAP = 5
_UNBROKEN_TITLE = 110  # A title up to this wide is never wrapped to make its card narrower.
_ROUNDING = 0.01
_LEAST_AIR = 1  # What each line keeps to spare, if the notes are to go below after all.
_MOST_AIR = 16  # The most that a line grows by to fill the card's place.
_MOST_BLANK = 30  # A card that falls short of its place by less is outlined to the full height.
_LEAST_SIDE_NOTES = 105  # Notes beside a table are at least this wide.
_SIDE_NOTES_STEP = 12  # Wider ones are tried in steps of this.
_WORTH_A_SIDE = 20  # Notes go beside the table only to save this much height.


class CardContent(NamedTuple):
    """A split chart has several tables: a long one's side by side, a wide one's stacked."""

    tables: Sequence[MeasuredTable]
    notes: Notes
    stacked: bool = False
    steps: Notes = NO_NOTES


class Panel(NamedTuple):
    """One of a card's tables, typeset."""

    place: Rectangle
    table: Markup


class CardView(NamedTuple):
    """A card as the template needs it. Its panels and notes are placed from its own corner."""

    chart: str
    place: Rectangle
    title: Markup
    air: float  # The height that is added to each of the tables' lines.
    strip: Rectangle  # The band behind the steps.
    steps: Sequence[NotesColumn]
    panels: Sequence[Panel]
    notes: Sequence[NotesColumn]


class _Arrangement(NamedTuple):
    height: float  # Of the tables and notes together.
    tables_width: float  # The card's own width, or less with the notes beside.


def panel_width(width: float, across: int) -> float:
    """The width of one of so many tables side by side."""
    return (width + _PANEL_GAP) / across - _PANEL_GAP


class Card:
    def __init__(self, chart: str, title: Sequence[Run], content: CardContent) -> None:
        self.chart = chart
        self._title = Text(title, "bold", _TITLE_SIZE)
        self._tables = content.tables
        self._notes = content.notes
        self._steps = content.steps
        self._arrangements: dict[float, _Arrangement] = {}

        line_counts = [table.line_count for table in self._tables]
        if content.stacked or not self._tables:
            self._across = 1
            self.line_count = sum(line_counts)
        else:
            self._across = len(self._tables)
            self.line_count = max(line_counts)

        least_panel = max((table.least_width for table in self._tables), default=0)
        self._least_tables_width = (least_panel + _PANEL_GAP) * self._across - _PANEL_GAP
        least_title = max(self._title.narrowest, min(self._title.widest, _UNBROKEN_TITLE))
        self.least_width = _ROUNDING + max(
            self._least_tables_width,
            self._notes.least_width,
            self._steps.least_width,
            least_title + _TITLE_INSET,
        )

    def fits(self, room: Size) -> bool:
        return self.height(room.width) <= room.height

    def height(self, width: float) -> float:
        if width < self.least_width:
            return inf
        above = self.title_height(width) + self._steps.height(width)
        return above + self._arrangement(width).height

    def title_height(self, width: float) -> float:
        return self._title.lines(width - _TITLE_INSET) * _TITLE_LEADING + _TITLE_PADDING

    def view(self, place: Rectangle) -> CardView:
        """Fill the place, which may be taller than the card needs, by opening up the lines."""
        tables_width = self._tables_width(place)
        notes_are_beside = tables_width < place.width
        strip = Rectangle(
            0, self.title_height(place.width), place.width, self._steps.height(place.width)
        )
        steps = self._steps.columns(0, strip.top, place.width)
        top = strip.bottom

        tables_height = place.height - top
        if not notes_are_beside:
            tables_height -= self._notes.height(place.width)
        air = self._air(Size(tables_width, tables_height))
        panels = self._panels(tables_width, top, air)
        tables_bottom = max((panel.place.bottom for panel in panels), default=top)

        if notes_are_beside:
            notes_left, notes_top = tables_width, top
        else:
            notes_left, notes_top = 0, tables_bottom
        notes_width = place.width - notes_left
        notes = self._notes.columns(notes_left, notes_top, notes_width)

        used = max(tables_bottom, notes_top + self._notes.height(notes_width))
        if place.height - used >= _MOST_BLANK:
            place = place._replace(height=used)
        title = self._title.html(place.width - _TITLE_INSET, balanced=True)
        return CardView(self.chart, place, title, air, strip, steps, panels, notes)

    def _tables_width(self, place: Rectangle) -> float:
        """Notes go beside the table only where the place is too low for them to go below it."""
        lowest = self._arrangement(place.width)
        spare = place.height - self.height(place.width)
        with_notes_below = self._tables_height(place.width) + self._notes.height(place.width)
        if with_notes_below + _LEAST_AIR * self.line_count <= lowest.height + spare:
            return place.width
        return lowest.tables_width

    def _arrangement(self, width: float) -> _Arrangement:
        if width not in self._arrangements:
            self._arrangements[width] = self._lowest_arrangement(width)
        return self._arrangements[width]

    def _lowest_arrangement(self, width: float) -> _Arrangement:
        """The notes go below, or beside a single table that keeps over a third of the width."""
        lowest = _Arrangement(self._tables_height(width) + self._notes.height(width), width)
        if not self._notes.blocks or len(self._tables) != 1:
            return lowest
        widest = int(width - max(_LEAST_SIDE_NOTES, self._notes.least_width))
        narrowest = int(max(self._least_tables_width, width / 3))
        to_beat = lowest.height - _WORTH_A_SIDE
        for tables_width in range(widest, narrowest, -_SIDE_NOTES_STEP):
            notes_height = self._notes.height(width - tables_width)
            height = max(self._tables_height(tables_width), notes_height)
            if height < to_beat:
                lowest = _Arrangement(height, tables_width)
                to_beat = height
        return lowest

    def _tables_height(self, tables_width: float) -> float:
        width = panel_width(tables_width, self._across)
        return self._height_together([table.height(width) for table in self._tables])

    def _height_together(self, heights: Sequence[float]) -> float:
        if self._across > 1:
            return max(heights)
        return sum(heights)

    def _air(self, room: Size) -> float:
        """What each line must grow by for the tables to fill the room."""
        if not self._tables:
            return 0
        width = panel_width(room.width, self._across)
        needed = self._height_together([table.exact_height(width) for table in self._tables])
        return min((room.height - needed) / self.line_count, _MOST_AIR)

    def _panels(self, tables_width: float, top: float, air: float) -> list[Panel]:
        width = panel_width(tables_width, self._across)
        left = 0.0
        panels = []
        for table in self._tables:
            height = table.exact_height(width) + air * table.line_count
            panels.append(Panel(Rectangle(left, top, width, height), table.html(width)))
            if self._across > 1:
                left += width + _PANEL_GAP
            else:
                top += height
        return panels
