"""Change the cells that a correction names, and those that the chart's TOML restates."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from playaid.core.corrections import Entry
from playaid.core.errors import DataError
from playaid.core.message import Message
from playaid.core.names import suggestion
from playaid.core.place import Place
from playaid.core.sheet import tidy
from playaid.core.spec import Spec
from playaid.core.table import SourceCell, SourceTable
from playaid.sources.scan import PROSE, scan_error

# Restated text that starts with this follows the scan's own text in the cell.
CONTINUES = "…"


class CellAddress(NamedTuple):
    """A cell of the body: where it is in the table, and what a correction calls it."""

    line: int
    position: int
    row: str
    column: str


def misplaced(entry: Entry, rows: list[str], columns: list[str]) -> Iterator[DataError]:
    """An error for each row or column that an entry names and the chart does not have."""
    for key, named, known in (("row", entry.rows, rows), ("column", entry.columns, columns)):
        for name in named:
            if name not in known:
                template = "{chart} has no {axis} {missing_label:quoted}. {hint}"
                hint = suggestion(name, known)
                cause = Message(
                    template, chart=entry.chart, axis=key, missing_label=name, hint=hint
                )
                yield entry.keys.error(key, cause, "stale-correction")


class Amender:
    """Changes a table in place. Each method gives the faults that it meets on the way."""

    def __init__(
        self, spec: Spec, rows: SourceTable, row_names: list[str], column_names: list[str]
    ) -> None:
        self.spec = spec
        self.rows = rows
        self.row_names = row_names
        self.column_names = column_names
        self.scanned: dict[tuple[int, int], str] = {}  # What each changed cell was at first.

    def unnamed_changes(self, entries: Sequence[Entry]) -> Iterator[DataError]:
        """A corrected line that changes a cell must name it, or it would pass as transcribed."""
        changed_by_line: dict[int, list[CellAddress]] = {}
        for address in self._addresses():
            cell = self._cell(address)
            if cell.mended:
                for place in cell.places:
                    changed_by_line.setdefault(place.line, []).append(address)
        for entry in entries:
            changed = changed_by_line.get(entry.line)
            if entry.now is None or not changed:
                continue
            of_same_line = [other for other in entries if other.line == entry.line]
            if not any(_is_named(address, of_same_line) for address in changed):
                cause = Message(
                    "this changes a cell, so name it: "
                    "add row = {row:quoted} and column = {column:quoted}",
                    row=changed[0].row,
                    column=changed[0].column,
                )
                yield entry.keys.error("line", cause, "unplaced-correction")

    def correct(self, entry: Entry) -> Iterator[DataError]:
        """Apply an entry that names cells. One with a `line` has changed the scan already."""
        yield from misplaced(entry, self.row_names, self.column_names)
        if entry.side and entry.side not in self.spec.sides:
            cause = Message("no such side. {hint}", hint=suggestion(entry.side, self.spec.sides))
            yield entry.keys.error("side", cause, "stale-correction")
        if entry.line or entry.was is None:
            return
        if entry.heading and entry.now is not None:
            yield entry.keys.error("heading", 'to change a label, give the "line" of the scan')
        for address in self._addresses():
            if not _is_named(address, [entry]) or not self._is_on_side(address, entry.side):
                continue
            cell = self._cell(address)
            if cell.text != tidy(entry.was):
                yield _stale(entry, address, cell)
            elif entry.now is not None:
                self._put(address, cell._replace(text=tidy(entry.now)))

    def restate(self, file: str) -> Iterator[DataError]:
        """Put in the text under [restated], whose lines count in `file`."""
        keys = self.spec.keys.table("restated")
        unused = dict(self.spec.restated)
        for address in self._addresses():
            cell = self._cell(address)
            restated = unused.pop((address.row, address.column), None)
            if restated:
                own = tidy(cell.text.replace(PROSE, ""))
                if bool(own) != restated.text.startswith(CONTINUES):
                    template = 'the scan has {text:quoted} here: "{sign}" adds to text that it has'
                    cause = Message(template, text=own, sign=CONTINUES)
                    yield keys.table(address.row).error(address.column, cause, "restated")
                text = tidy(own + restated.text.removeprefix(CONTINUES))
                places = tuple(Place(file, line) for line in restated.lines)
                self._put(address, SourceCell(text, places))
            elif PROSE in cell.text:
                yield self._not_restated(address, cell)
        for row, column in unused:
            template = "the chart has no row {row:quoted} with a column {column:quoted}"
            yield keys.error(row, Message(template, row=row, column=column), "restated")

    def _not_restated(self, address: CellAddress, cell: SourceCell) -> DataError:
        template = "row {row}, column {column} of {chart} is prose: add it under [restated]"
        cause = Message(template, row=address.row, column=address.column, chart=self.spec.name)
        return scan_error(self.spec.game, cell, cause, "restated")

    def _addresses(self) -> Iterator[CellAddress]:
        for line, row in enumerate(self.row_names, 1):
            for position, column in enumerate(self.column_names, self.spec.label_columns):
                yield CellAddress(line, position, row, column)

    def _cell(self, address: CellAddress) -> SourceCell:
        return self.rows[address.line][address.position]

    def _put(self, address: CellAddress, cell: SourceCell) -> None:
        self.scanned.setdefault((address.line, address.position), self._cell(address).text)
        self.rows[address.line][address.position] = cell

    def _is_on_side(self, address: CellAddress, side: str) -> bool:
        """Only where each side has a line of its own does a side pick out a cell."""
        if not side or not self.spec.side_labels:
            return True
        sides = self.spec.sides
        return sides[(address.line - 1) % len(sides)] == side


def _is_named(address: CellAddress, entries: Sequence[Entry]) -> bool:
    return any(entry.covers(address.row, address.column) for entry in entries)


def _stale(entry: Entry, address: CellAddress, cell: SourceCell) -> DataError:
    template = "row {row}, column {column} has {text:quoted}, not {was:quoted}"
    cause = Message(template, row=address.row, column=address.column, text=cell.text, was=entry.was)
    return entry.keys.error("was", cause, "stale-correction")
