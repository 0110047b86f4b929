"""Make a chart's cards: one if a page can hold it, or else as few as will do."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from playaid.core.errors import DataError, PlayaidError
from playaid.core.grid import Grid
from playaid.core.marks import Piece
from playaid.core.words import quoted
from playaid.publish.pdf.card import PANEL_GAP, Card
from playaid.publish.pdf.fold import folded
from playaid.publish.pdf.notes import Notes
from playaid.publish.pdf.pack import Room
from playaid.publish.pdf.tables import Table
from playaid.publish.pdf.text import Run, runs_of
from playaid.publish.table import Options, table_view

_LONG = 30  # With more rows than this, a narrow list goes side by side.
_MOST_IN_A_BAND = 40
_NO_NOTES = Notes([])


class _Part(NamedTuple):
    tables: Sequence[Table]
    notes: Notes
    stacked: bool = False


def cards_of(grid: Grid, battle: str | None, upright: Room, sideways: Room) -> list[Card]:
    try:
        parts = _Splitter(grid, battle, upright, sideways).parts()
        return [
            _card(grid, part, f" – {number} of {len(parts)}" if len(parts) > 1 else "")
            for number, part in enumerate(parts, 1)
        ]
    except DataError:
        raise
    except PlayaidError as error:
        raise PlayaidError(f"{grid.spec.id} cannot be printed: {str(error).rstrip('.')}.") from None


def _card(grid: Grid, part: _Part, suffix: str = "") -> Card:
    return Card(grid.spec.id, _title(grid, suffix), *part)


def _title(grid: Grid, suffix: str) -> list[Run]:
    rule = f" ({grid.spec.rule})" if grid.spec.rule else ""
    return runs_of([Piece(f"{grid.spec.title}{rule}{suffix}")])


class _Splitter:
    def __init__(self, grid: Grid, battle: str | None, upright: Room, sideways: Room) -> None:
        self._grid = grid
        self._options = Options(battle, tick_boxes=True)
        self._rooms = upright, sideways
        self._notes = Notes.of(grid, battle)

    def parts(self) -> list[_Part]:
        upright, sideways = self._rooms
        view = table_view(self._grid, self._options)
        whole = Table.of(view)
        if not self._fits(_Part([whole], self._notes), *self._rooms) and (fewer := folded(view)):
            whole = Table.of(fewer)
        long_and_narrow = len(whole.rows) > _LONG and _panel(upright, 2) > whole.natural_width
        if self._fits(part := _Part([whole], self._notes), *self._rooms) and not long_and_narrow:
            return [part]
        room = upright if _panel(upright, 1) > whole.least_width else sideways
        if _panel(room, 1) > whole.least_width:
            bands = [whole]
        else:
            room, bands = upright, self._bands(upright)
            if self._fits(part := _Part(bands, self._notes, stacked=True), room):
                return [part]
        # Every page of a split chart has the notes, unless they would crowd it out.
        repeated = self._notes.height(room.width) <= room.height / 3
        notes = self._notes if repeated else _NO_NOTES
        parts = [part for band in bands for part in self._pages(band, notes, room)]
        return parts if repeated else parts + self._notes_alone(self._notes, upright)

    def _fits(self, part: _Part, *rooms: Room) -> bool:
        card = _card(self._grid, part, " – 00 of 00")
        return any(card.height(room.width) <= room.height for room in rooms)

    def _bands(self, room: Room) -> list[Table]:
        """Cut a wide table into runs of columns, each with the row labels."""
        count = len(self._grid.columns.labels)

        def band(start: int, end: int) -> Table:
            return Table.of(table_view(self._grid, self._options, range(start, end)))

        bands, start = [], 0
        while start < count:
            low, high = start, min(start + _MOST_IN_A_BAND, count)
            while low < high:
                middle = (low + high + 1) // 2
                fits = band(start, middle).least_width < _panel(room, 1)
                low, high = (middle, high) if fits else (low, middle - 1)
            if low == start:
                name = quoted(self._grid.columns.labels[start].name)
                raise PlayaidError(f"its labels and column {name} are wider than the page")
            # Share the columns evenly, so that the last band is no sliver.
            even = start + ceil((count - start) / ceil((count - start) / (low - start)))
            end = even if band(start, even).least_width < _panel(room, 1) else low
            bands.append(band(start, end))
            start = end
        return bands

    def _pages(self, table: Table, notes: Notes, room: Room) -> list[_Part]:
        """Cut a long table into runs of rows, side by side where it is narrow."""
        title = _card(self._grid, _Part([], notes), " – 00 of 00").title_height(room.width)
        height = room.height - title - notes.height(room.width)
        # A narrow list runs in two panels, or in three where that saves a page.
        narrow = [n for n in (2, 3) if _panel(room, n) > table.natural_width]
        counts = narrow if narrow and len(table.rows) > _LONG else [1, *narrow]
        ways = [(n, self._cuts(table, _panel(room, n), height, n)) for n in counts]
        across, starts = min(ways, key=lambda way: ceil(len(way[1]) / way[0]))
        panels = [table.part(start, end) for start, end in pairwise([*starts, len(table.rows)])]
        return [_Part(panels[at : at + across], notes) for at in range(0, len(panels), across)]

    def _cuts(self, table: Table, width: float, height: float, across: int) -> list[int]:
        """The first row of each panel: the fewest pages, with the last as full as the first."""
        header, heights = table.row_heights(width)
        tallest, index = max((label + own, i) for i, (label, own) in enumerate(heights))
        if header + tallest > height:
            name = quoted(self._grid.rows.labels[table.rows[index].lines[0].line.row or 0].name)
            raise PlayaidError(f"the row {name} is taller than the page; shorten its cells")
        most = ceil(len(_starts(table, heights, height - header)) / across) * across
        limit = max(tallest, sum(own for _, own in heights) / most)
        while len(starts := _starts(table, heights, min(limit, height - header))) > most:
            limit += 2
        return starts

    def _notes_alone(self, notes: Notes, room: Room) -> list[_Part]:
        if self._fits(part := _Part([], notes), room):
            return [part]
        if len(notes.blocks) == 1:
            raise PlayaidError("one of its notes is longer than the page; make it several")
        half = len(notes.blocks) // 2
        halves = Notes(notes.blocks[:half]), Notes(notes.blocks[half:])
        return [part for each in halves for part in self._notes_alone(each, room)]


def _panel(room: Room, across: int) -> float:
    """The width of one of so many tables side by side, less a hair for rounding."""
    return (room.width + PANEL_GAP) / across - PANEL_GAP - 0.1


def _starts(table: Table, heights: Sequence[tuple[float, float]], limit: float) -> list[int]:
    """Fill each panel to the limit. A group's label is repeated at the head of the next."""
    rows, starts, run = table.rows, [0], 0.0
    for index, (label, own) in enumerate(heights):
        run += own + (label if not index or rows[index].group != rows[index - 1].group else 0)
        if run > limit:
            starts.append(index)
            run = label + own
    return starts
