"""Make a chart's cards: one if a page can hold it, or else as few as will do."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from playaid.core.errors import PlayaidError
from playaid.core.grid import Grid
from playaid.core.marks import Piece
from playaid.publish.pdf.card import PANEL_GAP, Card
from playaid.publish.pdf.notes import Notes
from playaid.publish.pdf.pack import Room
from playaid.publish.pdf.tables import Table
from playaid.publish.pdf.text import Run, runs_of
from playaid.publish.table import Options, RowView, table_view

_MOST_PANELS = 3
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
        whole = Table(table_view(self._grid, self._options))
        if self._fits(part := _Part([whole], self._notes), upright, sideways):
            return [part]
        room = upright if whole.least_width < upright.width else sideways
        if whole.least_width < room.width:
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
            return Table(table_view(self._grid, self._options, range(start, min(end, count))))

        bands, start = [], 0
        while start < count:
            low, high = start, count
            while low < high:
                middle = (low + high + 1) // 2
                fits = band(start, middle).least_width < room.width - 1
                low, high = (middle, high) if fits else (low, middle - 1)
            if low == start:
                name = self._grid.columns.labels[start].name
                raise PlayaidError(f"its labels and column {name} are wider than the page")
            # Share the columns evenly, so that the last band is no sliver.
            size = ceil((count - start) / ceil((count - start) / (low - start)))
            bands.append(band(start, start + size))
            start += size
        return bands

    def _pages(self, table: Table, notes: Notes, room: Room) -> list[_Part]:
        """Cut a long table into runs of rows, side by side where it is narrow."""
        title = _card(self._grid, _Part([], notes), " – 00 of 00").title_height(room.width)
        height = room.height - title - notes.height(room.width)
        best: list[_Part] = []
        for across in range(1, _MOST_PANELS + 1):
            width = (room.width + PANEL_GAP) / across - PANEL_GAP
            if across > 1 and width < table.natural_width + 1:
                break
            header, rows = table.row_heights(width)
            starts = self._starts(table, rows, height - header)
            pages = ceil(len(starts) / across)
            if best and pages >= len(best):
                continue
            # The shortest runs that need no more pages, so that the last is as full as the first.
            limit = sum(own for _, own in rows) / (pages * across)
            limit = max(limit, *(label + own for label, own in rows))
            while limit < height - header:
                if len(even := self._starts(table, rows, limit)) <= pages * across:
                    starts = even
                    break
                limit += 4
            ends = [*starts[1:], len(rows)]
            panels = [table.part(_rows(table, s, e)) for s, e in zip(starts, ends, strict=True)]
            best = [_Part(panels[at : at + across], notes) for at in range(0, len(panels), across)]
        return best

    def _starts(
        self, table: Table, heights: Sequence[tuple[float, float]], limit: float
    ) -> list[int]:
        rows, starts, run = table.view.rows, [0], 0.0
        for index, (label, own) in enumerate(heights):
            if label + own > limit:
                name = self._grid.rows.labels[rows[index].lines[0].row or 0].name
                raise PlayaidError(f"its row {name} is taller than the page; shorten its cells")
            run += own + (label if not index or rows[index].group != rows[index - 1].group else 0)
            if run > limit:
                starts.append(index)
                run = label + own
        return starts

    def _notes_alone(self, notes: Notes, room: Room) -> list[_Part]:
        if self._fits(part := _Part([], notes), room):
            return [part]
        if len(notes.blocks) == 1:
            raise PlayaidError("one of its notes is longer than the page; make it several")
        half = len(notes.blocks) // 2
        halves = Notes(notes.blocks[:half]), Notes(notes.blocks[half:])
        return [part for each in halves for part in self._notes_alone(each, room)]


def _rows(table: Table, start: int, end: int) -> list[RowView]:
    """A run of rows. A blank label at its head means the one above, which is left behind."""
    rows = table.view.rows
    labels = (row.lines[0].boxes[0] for row in reversed(rows[: start + 1]))
    label = next((box for box in labels if any(piece.text for piece in box.pieces)), None)
    if label is None:
        return list(rows[start:end])
    first, *others = rows[start].lines
    head = rows[start]._replace(lines=[first._replace(boxes=[label, *first.boxes[1:]]), *others])
    return [head, *rows[start + 1 : end]]
