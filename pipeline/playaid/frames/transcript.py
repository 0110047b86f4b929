"""A chart's labels and cells, read forgivingly, so that one bad cell does not hide the next."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import NamedTuple

from playaid.core.bands import Band
from playaid.core.codes import UNKNOWN
from playaid.core.findings import WHOLE_LINE, Subject
from playaid.core.grid import Grid
from playaid.core.labels import Label, read_bands
from playaid.core.legend import IllegalCell, Reading
from playaid.core.message import Words
from playaid.core.place import Place
from playaid.core.spec import AxisSpec, Spec


class Address(NamedTuple):
    """A cell, by its positions. With no row it is a column's label, and with no column a row's."""

    row: int | None = None
    column: int | None = None
    side: int | None = None


@dataclass(frozen=True, repr=False)
class Breach:
    """One way in which a chart fails a rule."""

    code: str
    address: Address
    subject: Subject
    cause: Words
    declared_at: Place | None = None  # The line of the TOML, if the chart has no place to point at.

    def __repr__(self) -> str:
        if self.declared_at or self.subject[:3] == WHOLE_LINE[:3]:
            return str(self.cause)
        return f"{self.subject}: {self.cause}"


class LegendVerdict(NamedTuple):
    """What the legend makes of a text: its readings, or else its fault."""

    readings: tuple[Reading, ...]
    fault: IllegalCell | None


class CellText(NamedTuple):
    """One cell of the CSV. Where each side has a line, a cell of the chart is several of these."""

    row: int
    column: int
    side: int
    raw: str
    readings: tuple[Reading, ...]
    fault: IllegalCell | None

    @property
    def address(self) -> Address:
        return Address(self.row, self.column, self.side)


class Edge:
    """The labels down the side of a chart, or along its top, whether or not they make sense."""

    def __init__(self, role: str, spec: AxisSpec, labels: Sequence[Label]) -> None:
        self.role = role  # "row" or "column".
        self.spec = spec
        self.labels = tuple(labels)
        self.positions = tuple(at for at, label in enumerate(labels) if not label.is_field)
        self._bands: dict[int, list[Band | None]] = {}

    def address(self, position: int) -> Address:
        if self.role == "row":
            return Address(row=position)
        return Address(column=position)

    def bands(self, level: int = -1) -> list[Band | None]:
        """What each label covers: nothing if it stands for no number, and None if unreadable."""
        if level not in self._bands:
            self._bands[level] = read_bands(self.labels, self.spec, level)
        return self._bands[level]


def scale_levels(axis: AxisSpec) -> Sequence[int]:
    """The lines of a heading that hold numbers: each of stacked scales, or else the last."""
    if axis.type == "names":
        return ()
    return range(len(axis.scales)) or (-1,)


def row_noun(spec: Spec) -> str:
    """What a finding calls a row: `roll 5`, but `row Woods`."""
    return spec.rows.name if spec.rows.dice else "row"


def lines_per_row(spec: Spec) -> int:
    return len(spec.side_labels) or 1


class Transcript:
    """`texts` has the cells of each line of the chart's body, without their labels."""

    def __init__(
        self,
        spec: Spec,
        row_labels: Sequence[Label],
        column_labels: Sequence[Label],
        texts: Sequence[Sequence[str]],
    ) -> None:
        self.spec = spec
        self.rows = Edge("row", spec.rows, row_labels)
        self.columns = Edge("column", spec.columns, column_labels)
        self.entries = spec.game.corrections.of(spec.name)
        self._kept = [entry for entry in self.entries if entry.kind == "as_printed"]
        self._verdicts: dict[tuple[object, ...], LegendVerdict] = {}
        self._lines_per_row = lines_per_row(spec)
        self.lines = [self._read_line(number, line) for number, line in enumerate(texts)]
        self.results = [result for line in self.lines for result in line]

    def _read_line(self, number: int, texts: Sequence[str]) -> list[CellText]:
        row, side = divmod(number, self._lines_per_row)
        return [
            CellText(row, column, side, raw, *self._verdict(raw, column))
            for column, raw in enumerate(texts)
        ]

    def _verdict(self, raw: str, column: int) -> LegendVerdict:
        label = self.columns.labels[column].spec
        key = raw, label.cells, label.codes
        if key not in self._verdicts:
            try:
                self._verdicts[key] = LegendVerdict(self.spec.read((raw,), label), None)
            except IllegalCell as fault:
                self._verdicts[key] = LegendVerdict((), fault)
        return self._verdicts[key]

    def is_legal(self, raw: str, column: int) -> bool:
        return self._verdict(raw, column).fault is None

    def edge(self, role: str) -> Edge:
        return self.rows if role == "row" else self.columns

    def labels(self) -> Iterator[tuple[Address, Label]]:
        for edge in (self.columns, self.rows):
            for position, label in enumerate(edge.labels):
                yield edge.address(position), label

    def grid_cells(self) -> Iterator[tuple[int, int]]:
        """The row and column of each cell, but for those that only describe their row."""
        return product(self.rows.positions, self.columns.positions)

    def cell(self, row: int, column: int) -> list[CellText]:
        first = row * self._lines_per_row
        return [line[column] for line in self.lines[first : first + self._lines_per_row]]

    def readings(self, row: int, column: int) -> list[Reading]:
        """One for each side; none where the cell is illegal or unknown."""
        readings: list[Reading] = []
        for result in self.cell(row, column):
            if result.fault or result.raw == UNKNOWN:
                return []
            readings += result.readings
        return readings

    def text(self, row: int, column: int) -> str:
        return " / ".join(result.raw for result in self.cell(row, column))

    @cached_property
    def counts(self) -> Counter[str]:
        """How often each text stands in a cell."""
        return Counter(result.raw for result in self.results)

    def subject(self, address: Address) -> Subject:
        row = column = None
        side = ""
        if address.row is not None:
            row = self.rows.labels[address.row].name
        if address.column is not None:
            column = self.columns.labels[address.column].name
        if address.side is not None and self.spec.side_labels:
            side = self.spec.sides[address.side]
        return Subject(row, column, side, row_noun(self.spec))

    def breach(self, code: str, address: Address, cause: Words) -> Breach:
        return Breach(code, address, self.subject(address), cause)

    def is_as_printed(self, address: Address) -> bool:
        """Whether an editor has vouched, in corrections.toml, for an oddity here."""
        if not self._kept:
            return False
        row, column, _, _ = self.subject(address)
        if row is not None and column is not None:
            return any(entry.covers(row, column) for entry in self._kept)
        headings = [entry for entry in self._kept if entry.heading]
        return any(row in entry.rows or column in entry.columns for entry in headings)


def body_texts(grid: Grid) -> list[Sequence[str]]:
    return [line.cells[grid.spec.label_columns :] for line in grid.sheet.body]


def transcribe(grid: Grid) -> Transcript:
    return Transcript(grid.spec, grid.rows.labels, grid.columns.labels, body_texts(grid))
