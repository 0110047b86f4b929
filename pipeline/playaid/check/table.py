"""A chart read forgivingly, so that one bad cell or line does not hide the next."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from playaid.check.findings import Finding, Spot
from playaid.core.axis import Axis
from playaid.core.codes import UNKNOWN
from playaid.core.corrections import Entry
from playaid.core.grid import Grid
from playaid.core.legend import IllegalCell, Reading
from playaid.core.sheet import Row, Sheet
from playaid.core.spec import Spec


class Result(NamedTuple):
    """One cell of the CSV. Where each side has a line, a cell of the chart is several."""

    row: int
    column: int
    side: int
    raw: str
    readings: tuple[Reading, ...]
    fault: IllegalCell | None


class Table:
    """Raises DataError only where the lines make no table at all."""

    def __init__(self, spec: Spec, sheet: Sheet) -> None:
        self.spec = spec
        self.file = str(sheet.path)
        self.ragged = [row for row in sheet.body if len(row.cells) != len(sheet.header.cells)]
        self.grid = Grid(spec, _squared(spec, sheet) if self.ragged else sheet)
        self.rows, self.columns = self.grid.rows, self.grid.columns
        self._readings: dict[object, tuple[tuple[Reading, ...], IllegalCell | None]] = {}
        # A list of results for each line of the body.
        self.lines = [
            [
                Result(row, column, side, raw, *self.read(raw, column))
                for column, raw in enumerate(line.cells[spec.label_columns :])
            ]
            for row, lines in enumerate(self.grid.lines)
            for side, line in enumerate(lines)
        ]
        self.results = [result for line in self.lines for result in line]

    def read(self, raw: str, column: int) -> tuple[tuple[Reading, ...], IllegalCell | None]:
        label = self.columns.labels[column].spec
        key = raw, label.cells, label.codes
        if key not in self._readings:
            try:
                self._readings[key] = self.spec.read((raw,), label), None
            except IllegalCell as fault:
                self._readings[key] = (), fault
        return self._readings[key]

    def is_legal(self, raw: str, column: int) -> bool:
        return self.read(raw, column)[1] is None

    def is_text(self, column: int) -> bool:
        return (self.columns.labels[column].spec.cells or self.spec.cells) == "text"

    def cell(self, row: int, column: int) -> list[Result]:
        count = len(self.spec.side_labels) or 1
        return [line[column] for line in self.lines[row * count : (row + 1) * count]]

    def readings(self, row: int, column: int) -> list[Reading]:
        """One for each side; none where the cell is illegal or unknown."""
        cell = self.cell(row, column)
        if any(result.fault or result.raw == UNKNOWN for result in cell):
            return []
        return [reading for result in cell for reading in result.readings]

    def text(self, row: int, column: int) -> str:
        return " / ".join(result.raw for result in self.cell(row, column))

    @cached_property
    def counts(self) -> Counter[str]:
        """How often each text stands in a cell."""
        return Counter(result.raw for result in self.results)

    def spot(self, row: int | None, column: int | None, side: int | None = None) -> Spot:
        """With no row it is a column's label, and with no column a row's."""
        line = self.grid.sheet.header if row is None else self.grid.lines[row][side or 0]
        return Spot(
            self.file,
            line.line,
            None if row is None else self.rows.labels[row].name,
            None if column is None else self.columns.labels[column].name,
            row_noun(self.spec),
            self.spec.sides[side] if side is not None and self.spec.side_labels else "",
        )

    def at(self, result: Result) -> Spot:
        return self.spot(result.row, result.column, result.side)

    def label_spot(self, axis: Axis, position: int) -> Spot:
        return self.spot(position, None) if axis is self.rows else self.spot(None, position)

    def labels(self) -> Iterator[tuple[Axis, int]]:
        for axis in (self.columns, self.rows):
            for position in range(len(axis.labels)):
                yield axis, position

    @cached_property
    def _kept(self) -> list[Entry]:
        return [entry for entry in self.grid.entries if entry.kind == "as_printed"]

    def is_as_printed(self, spot: Spot) -> bool:
        """Whether an editor has vouched for an oddity here."""
        if spot.row is not None and spot.column is not None:
            return any(entry.covers(spot.row, spot.column) for entry in self._kept)
        return any(
            entry.heading and (spot.row in entry.rows or spot.column in entry.columns)
            for entry in self._kept
        )


def row_noun(spec: Spec) -> str:
    return spec.rows.name if spec.rows.dice else "row"


def misfit_header(sheet: Sheet) -> Finding | None:
    """One finding for a header that fits no row, in place of one for every row."""
    own, widths = len(sheet.header.cells), Counter(len(row.cells) for row in sheet.body)
    width, count = widths.most_common(1)[0]
    if widths[own] or count == 1:
        return None
    cause = f"the header has {own} cells, but the rows have {width}"
    return Spot(str(sheet.path), sheet.header.line).finding("ragged", cause)


def ragged_cause(cells: tuple[str, ...], width: int) -> str:
    cause = f"this line has {len(cells)} cells, but the header has {width}"
    if len(cells) > width:
        return f"{cause}. A cell that holds a comma needs quotes around it"
    return cause


def _squared(spec: Spec, sheet: Sheet) -> Sheet:
    """A ragged line keeps its label. Nothing says which column its cells are in."""
    width, labels = len(sheet.header.cells), spec.label_columns
    body = (
        Row(row.line, (*row.cells[:labels], *[UNKNOWN] * width)[:width])
        if len(row.cells) != width
        else row
        for row in sheet.body
    )
    return sheet._replace(body=tuple(body))
