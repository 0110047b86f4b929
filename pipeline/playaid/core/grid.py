"""A chart's CSV read by its TOML: two axes, and cells with their meaning and standing."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from playaid.core.axis import Axis
from playaid.core.bands import Band, holds, parse_band, widened
from playaid.core.beyond import Beyond
from playaid.core.codes import UNKNOWN
from playaid.core.corrections import Entry
from playaid.core.errors import DataError
from playaid.core.labels import Label, read_labels
from playaid.core.legend import IllegalCell, Reading
from playaid.core.message import Message
from playaid.core.sheet import Row, Sheet, read_sheet
from playaid.core.spec import Spec

# From the surest to the least sure. `typed` is a cell of a chart that has no scan.
STANDINGS = ("transcribed", "typed", "corrected", "restated", "inferred", "unknown")
_NEVER = ("n/a", "N/A", "NA", "na", "no", "No", "never", "Never", "none", "None")
NO_ROLL = ("", "-", "–", "—", "−", "--", *_NEVER, UNKNOWN)


class Cell(NamedTuple):
    row: int
    column: int
    raws: tuple[str, ...]  # As the CSV has it: one text, or one for each side's line.
    text: str
    readings: tuple[Reading, ...]  # One, or one a side.
    standing: str
    entries: tuple[Entry, ...]  # The corrections, inferences and doubts that touch it.


class Grid:
    """Cells are read when asked for, so that a bad one does not hide the others."""

    def __init__(self, spec: Spec, sheet: Sheet | None = None) -> None:
        self.spec = spec
        self.sheet = sheet or read_sheet(spec.csv_path)
        self.entries = spec.game.corrections.of(spec.name)
        self.lines = _side_lines(spec, self.sheet)
        self.corner = self.sheet.header.cells[0]
        self.rows = self._read_rows()
        self.columns = self._read_columns()
        self._cells: dict[tuple[int, int], Cell] = {}

    def _read_rows(self) -> Axis:
        first_lines = [lines[0] for lines in self.lines]
        texts = [line.cells[0] for line in first_lines]
        labels = read_labels(texts, self.spec.rows, self.spec.legend.finder, short=True)
        return Axis(self.spec.rows, labels, self.sheet.path, [line.line for line in first_lines])

    def _read_columns(self) -> Axis:
        header = self.sheet.header
        texts = header.cells[self.spec.label_columns :]
        labels = read_labels(texts, self.spec.columns, self.spec.legend.finder, short=False)
        columns = Axis(self.spec.columns, labels, self.sheet.path, [header.line] * len(labels))
        if not columns.positions:
            raise DataError(
                self.sheet.path, header.line, "has labels but no column of cells", "empty"
            )
        return columns

    def __iter__(self) -> Iterator[Cell]:
        for row in range(len(self.rows.labels)):
            for column in range(len(self.columns.labels)):
                yield self.cell(row, column)

    @property
    def dice_axis(self) -> Axis | None:
        return next((axis for axis in (self.rows, self.columns) if axis.spec.dice), None)

    @property
    def column_axis(self) -> Axis:
        """The axis that a player settles before rolling: the rows, if the dice run across."""
        return self.rows if self.columns.spec.dice else self.columns

    def cell(self, row: int, column: int) -> Cell:
        if (row, column) not in self._cells:
            self._cells[row, column] = self._read(row, column)
        return self._cells[row, column]

    def line_of(self, row: int) -> int:
        """The line of the CSV on which a row starts."""
        return self.lines[row][0].line

    def _names(self, row: int, column: int) -> tuple[str, str]:
        return self.rows.labels[row].name, self.columns.labels[column].name

    def _read(self, row: int, column: int) -> Cell:
        spec, names = self.spec, self._names(row, column)
        raws = tuple(line.cells[column + spec.label_columns] for line in self.lines[row])
        try:
            readings = spec.read(raws, self.columns.labels[column].spec)
        except IllegalCell as error:
            template = "{rows} {row}, column {column}: {cause}"
            cause = Message(
                template, rows=spec.rows.name, row=names[0], column=names[1], cause=error.cause
            )
            raise DataError(self.sheet.path, self.line_of(row), cause, error.code, *names) from None
        entries = tuple(entry for entry in self.entries if entry.covers(*names))
        text = " / ".join(map(spec.legend.finder.printed, raws))
        standing = standing_of(spec, names, raws, entries)
        return Cell(row, column, raws, text, readings, standing, entries)

    def heading_entries(self, axis: Axis, label: Label) -> tuple[Entry, ...]:
        """The corrections, inferences and doubts about a label itself."""
        about_labels = [entry for entry in self.entries if entry.heading]
        if axis is self.rows:
            return tuple(entry for entry in about_labels if label.name in entry.rows)
        return tuple(entry for entry in about_labels if label.name in entry.columns)

    def bare_text(self, row: int, column: int) -> str:
        """Without its marks. It comes from the CSV, so the legend need not be able to read it."""
        raw = self.lines[row][0].cells[column + self.spec.label_columns]
        return self.spec.legend.finder.split(raw)[0]

    def is_unread(self, row: int, column: int) -> bool:
        """Whether its column lists what it `reads` from each text, and lacks this one."""
        reads = self.columns.labels[column].spec.reads
        return bool(reads) and self.bare_text(row, column) not in reads

    def rolls(self, row: int, column: int) -> Band:
        """Where the cells hold rolls, those that this one holds."""
        bare, _ = self.spec.legend.finder.split(self.cell(row, column).raws[0])
        if bare in NO_ROLL:
            return ()
        band = parse_band(bare, self.spec.dice)
        if band is None:
            cause = Message("{text:quoted} does not read as rolls", text=bare)
            names = self._names(row, column)
            raise DataError(self.sheet.path, self.line_of(row), cause, "illegal-code", *names)
        return widened(band, self.spec.succeeds)

    def readings_at(self, row: int, column: int) -> tuple[Reading, ...]:
        """A cell's readings, or those of the result that the chart gives past one of its ends."""
        beyond = self.beyond_at(row, column)
        if beyond is None:
            return self.cell(row, column).readings
        raws = beyond.result.split(" / ") if self.spec.side_labels else [beyond.result]
        try:
            if len(raws) != len(self.spec.side_labels or raws):
                raise IllegalCell('give a result for each side, with " / " between')
            return self.spec.read(raws, derived=True)
        except IllegalCell as error:
            raise beyond.keys.error("result", error.cause, error.code) from None

    def beyond_at(self, row: int, column: int) -> Beyond | None:
        """A result that needs no roll comes before one that a roll gives."""
        ends = [self.rows.beyond_at(row), self.columns.beyond_at(column)]
        if self.column_axis is self.columns:
            ends.reverse()
        return ends[0] or ends[1]

    def chance(self, band: Band) -> Fraction:
        """The chance that an unmodified roll falls in a band."""
        chances = self.spec.dice.chances() if self.spec.dice else {}
        held = (chance for roll, chance in chances.items() if holds(band, roll))
        return sum(held, Fraction(0))


def standing_of(
    spec: Spec, names: tuple[str, str], raws: Sequence[str], entries: Sequence[Entry]
) -> str:
    """How far to trust a cell, given its row and column and the entries that cover it."""
    kinds = {entry.kind for entry in entries}
    if UNKNOWN in raws:
        return "unknown"
    if "inference" in kinds:
        return "inferred"
    if names in spec.restated:
        return "restated"
    if "correction" in kinds:
        return "corrected"
    if spec.has_scan:
        return "transcribed"
    return "typed"


def _side_lines(spec: Spec, sheet: Sheet) -> list[Sequence[Row]]:
    """The CSV's lines, gathered so that those of one row's sides are together."""
    _refuse_ragged(sheet)
    if not spec.side_labels:
        return [(line,) for line in sheet.body]
    count = len(spec.side_labels)
    rows: list[Sequence[Row]] = []
    for start in range(0, len(sheet.body), count):
        lines = sheet.body[start : start + count]
        if not _has_each_side(lines, spec.side_labels):
            label = lines[0].cells[0]
            template = "{label:quoted} needs one line each for {sides:and}"
            cause = Message(template, label=label, sides=spec.side_labels)
            raise DataError(sheet.path, lines[0].line, cause, "sides", label)
        rows.append(lines)
    return rows


def _refuse_ragged(sheet: Sheet) -> None:
    width = len(sheet.header.cells)
    for line in sheet.body:
        if len(line.cells) != width:
            template = "this row has {count} cells, but the header has {width}"
            cause = Message(template, count=len(line.cells), width=width)
            raise DataError(sheet.path, line.line, cause, "ragged", next(iter(line.cells), None))


def _has_each_side(lines: Sequence[Row], side_labels: tuple[str, ...]) -> bool:
    """The sides are in order, and a later line repeats the row's label or leaves it blank.

    7    Att:    K
         Def:    R2
    """
    label = lines[0].cells[0]
    sides = tuple("".join(line.cells[1:2]) for line in lines)
    return sides == side_labels and all(line.cells[0] in (label, "") for line in lines)
