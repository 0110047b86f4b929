"""Make a chart's cards: one if a page can hold it, or else as few as will do.

A chart that is too wide is cut into bands, and one that is too long into panels:

    Die | a b c        Turn Unit | Turn Unit
    ... | . . .        1    ...  | 4    ...
    Die | d e f        2    ...  | 5    ...
    ... | . . .        3    ...  | 6    ...
    two bands          two panels
"""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise
from math import ceil

from playaid.core.errors import PlayaidError
from playaid.core.words import quoted
from playaid.publish.pdf.adapt import without_repeats
from playaid.publish.pdf.card import Card, CardContent, panel_width
from playaid.publish.pdf.fold import folded
from playaid.publish.pdf.notes import NO_NOTES, Notes
from playaid.publish.pdf.paper import Frame, Size
from playaid.publish.pdf.printing import Printing
from playaid.publish.pdf.tables import MeasuredTable, RowHeight

_LONG_LIST = 30  # With more rows than this, a narrow list goes side by side.
_MOST_IN_A_BAND = 40
_ROUNDING = 0.1
_HEIGHT_STEP = 2  # Panels are let grow by this much until there are few enough.
_WIDEST_NUMBERING = " – 00 of 00"  # Room is left for this in the title of any card.


def cards_of(printing: Printing, frame: Frame) -> list[Card]:
    with printing.named_in_errors():
        contents = _Splitter(printing, frame).contents()
        if len(contents) == 1:
            return [printing.card(contents[0])]
        return [
            printing.card(content, f" – {number} of {len(contents)}")
            for number, content in enumerate(contents, 1)
        ]


class _Splitter:
    def __init__(self, printing: Printing, frame: Frame) -> None:
        self._printing = printing
        self._grid = printing.grid
        self._upright = frame.room_for_a_card(sideways=False)
        self._sideways = frame.room_for_a_card(sideways=True)
        self._notes = printing.notes()

    def contents(self) -> list[CardContent]:
        """What goes on each card. The steps go on the first, or before it if it has no room."""
        first, *others = self._tables_and_notes()
        steps = self._printing.steps()
        if not steps.blocks:
            return [first, *others]
        with_steps = self._trial_card(first._replace(steps=steps))
        is_upright = self._trial_card(first).fits(self._upright)
        if with_steps.fits(self._upright if is_upright else self._sideways):
            return [first._replace(steps=steps), *others]
        alone = [CardContent([], NO_NOTES, steps=each.notes) for each in self._notes_alone(steps)]
        return [*alone, first, *others]

    def _tables_and_notes(self) -> list[CardContent]:
        whole = self._whole_table()
        if self._fits_a_page(whole) and not self._is_long_and_narrow(whole):
            return [CardContent([whole], self._notes)]

        for room in (self._upright, self._sideways):
            if self._holds_any_row(whole, room):
                return self._over_pages([whole], room)

        bands = self._bands()
        stacked = CardContent(bands, self._notes, stacked=True)
        if self._trial_card(stacked).fits(self._upright):
            return [stacked]
        return self._over_pages(bands, self._upright)

    def _whole_table(self) -> MeasuredTable:
        """Its last columns are folded into one only if no page holds it as it is."""
        view = self._printing.view(self._printing.columns)
        table = MeasuredTable.of(without_repeats(view))
        if self._fits_a_page(table):
            return table
        folded_view = folded(view)
        if folded_view:
            return MeasuredTable.of(without_repeats(folded_view))
        return table

    def _trial_card(self, content: CardContent) -> Card:
        return self._printing.card(content, _WIDEST_NUMBERING)

    def _fits_a_page(self, table: MeasuredTable) -> bool:
        card = self._trial_card(CardContent([table], self._notes))
        return card.fits(self._upright) or card.fits(self._sideways)

    def _is_long_and_narrow(self, table: MeasuredTable) -> bool:
        return len(table.rows) > _LONG_LIST and table.natural_width < _panel_room(self._upright, 2)

    def _holds_any_row(self, table: MeasuredTable, room: Size) -> bool:
        """Whether the table can be printed in this room by cutting it between rows alone."""
        width = _panel_room(room, 1)
        if table.least_width >= width:
            return False
        tallest = max((row.at_head for row in table.row_heights(width)), default=0)
        return table.header_height(width) + tallest <= self._height_for_tables(room)

    def _notes_on_each_page(self, room: Size) -> Notes:
        """Every page has the notes, unless they would crowd the chart out."""
        if self._notes.height(room.width) <= room.height / 3:
            return self._notes
        return NO_NOTES

    def _height_for_tables(self, room: Size) -> float:
        notes = self._notes_on_each_page(room)
        return room.height - self._trial_card(CardContent([], notes)).height(room.width)

    def _bands(self) -> list[MeasuredTable]:
        """Cut a wide table into runs of columns, each with the row labels."""
        bands = []
        columns = self._printing.columns
        while columns:
            count = self._next_band_size(columns)
            bands.append(self._band(columns[:count]))
            columns = columns[count:]
        return bands

    def _next_band_size(self, columns: Sequence[int]) -> int:
        """The columns are shared evenly where that fits, so that the last band is no sliver."""

        def is_too_wide(count: int) -> bool:
            return not self._holds_any_row(self._band(columns[:count]), self._upright)

        counts = range(1, min(len(columns), _MOST_IN_A_BAND) + 1)
        most = bisect_left(counts, True, key=is_too_wide)
        if not most and self._band(columns[:1]).least_width < _panel_room(self._upright, 1):
            return 1  # It is a row that is at fault, and that is named when the rows are cut.
        if not most:
            name = quoted(self._grid.columns.labels[columns[0]].name)
            raise PlayaidError(f"its labels and column {name} are wider than the page")
        band_count = ceil(len(columns) / most)
        even_share = ceil(len(columns) / band_count)
        if is_too_wide(even_share):
            return most
        return even_share

    def _band(self, columns: Sequence[int]) -> MeasuredTable:
        return MeasuredTable.of(self._printing.view(columns))

    def _over_pages(self, tables: Sequence[MeasuredTable], room: Size) -> list[CardContent]:
        """Notes that are not on every page follow the last."""
        notes = self._notes_on_each_page(room)
        contents = []
        for table in tables:
            contents += self._in_panels(table, notes, room)
        if notes is not self._notes:
            contents += self._notes_alone(self._notes)
        return contents

    def _in_panels(self, table: MeasuredTable, notes: Notes, room: Size) -> list[CardContent]:
        """Cut a long table into runs of rows, with as few across a page as saves no more pages."""
        height = self._height_for_tables(room)
        ways = []
        for across in _counts_across(table, room):
            starts = self._panel_starts(table, Size(_panel_room(room, across), height), across)
            panels = [table.excerpt(*ends) for ends in pairwise([*starts, len(table.rows)])]
            pages = [panels[first : first + across] for first in range(0, len(panels), across)]
            ways.append(pages)
        return [CardContent(panels, notes) for panels in min(ways, key=len)]

    def _panel_starts(self, table: MeasuredTable, panel: Size, across: int) -> list[int]:
        """The first row of each panel: the fewest pages, with the last as full as the first."""
        header_height = table.header_height(panel.width)
        heights = table.row_heights(panel.width)
        tallest, index = max((row.at_head, index) for index, row in enumerate(heights))
        if header_height + tallest > panel.height:
            label = self._grid.rows.labels[table.rows[index].lines[0].line.row or 0]
            name = quoted(label.name)
            raise PlayaidError(f"the row {name} is taller than the page; shorten its cells")

        body_height = panel.height - header_height
        page_count = ceil(len(_filled_to(body_height, heights)) / across)
        panel_count = page_count * across
        limit = max(tallest, sum(row.own for row in heights) / panel_count)
        while True:
            starts = _filled_to(min(limit, body_height), heights)
            if len(starts) <= panel_count:
                return starts
            limit += _HEIGHT_STEP

    def _notes_alone(self, notes: Notes) -> list[CardContent]:
        """Halve the notes until each share has a page that holds it."""
        content = CardContent([], notes)
        if self._trial_card(content).fits(self._upright):
            return [content]
        if len(notes.blocks) == 1:
            raise PlayaidError("one of its notes is longer than the page; make it several")
        half = len(notes.blocks) // 2
        first, second = Notes(notes.blocks[:half]), Notes(notes.blocks[half:])
        return self._notes_alone(first) + self._notes_alone(second)


def _panel_room(room: Size, across: int) -> float:
    return panel_width(room.width, across) - _ROUNDING


def _counts_across(table: MeasuredTable, room: Size) -> list[int]:
    """How many panels may stand side by side. A long, narrow list never runs in just one."""
    counts = [across for across in (2, 3) if table.natural_width < _panel_room(room, across)]
    if counts and len(table.rows) > _LONG_LIST:
        return counts
    return [1, *counts]


def _filled_to(limit: float, heights: Sequence[RowHeight]) -> list[int]:
    """The first row of each panel, when each takes all the rows that the limit allows."""
    starts = [0]
    filled = 0.0
    for index, row in enumerate(heights):
        filled += row.in_sequence
        if filled > limit:
            starts.append(index)
            filled = row.at_head
    return starts
