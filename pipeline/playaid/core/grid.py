"""A chart's CSV read by its TOML: two axes, and cells with their meaning and standing."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from playaid.core.axis import Axis
from playaid.core.bands import Band, parse_band
from playaid.core.codes import UNKNOWN
from playaid.core.corrections import Entry
from playaid.core.errors import DataError
from playaid.core.labels import Label, read_labels
from playaid.core.legend import IllegalCell, Reading
from playaid.core.sheet import Row, Sheet, read_sheet
from playaid.core.spec import Spec
from playaid.core.words import listing, quoted

# From the surest to the least sure. `typed` is a cell of a chart that has no scan.
STANDINGS = ("transcribed", "typed", "corrected", "restated", "inferred", "unknown")
NO_ROLL = ("", "-", "–", "—", UNKNOWN)


class Cell(NamedTuple):
    row: int
    column: int
    raws: tuple[str, ...]  # As the CSV has it: one text, or one for each side's line.
    text: str
    readings: tuple[Reading, ...]  # One, or one a side.
    standing: str
    entries: tuple[Entry, ...]  # The corrections, inferences and doubts that touch it.


class Grid:
    """Cells are read when asked for, so one lookup does not pay for the whole chart."""

    def __init__(self, spec: Spec, sheet: Sheet | None = None) -> None:
        self.spec = spec
        self.sheet = sheet = sheet or read_sheet(spec.csv_path)
        self.entries = spec.game.corrections.of(spec.name)
        self.lines = _side_lines(spec, sheet)
        finder, heads = spec.legend.finder, sheet.header.cells[spec.label_columns :]
        self.corner = sheet.header.cells[0]
        self.rows = Axis(
            spec.rows,
            read_labels([lines[0].cells[0] for lines in self.lines], spec.rows, finder, short=True),
            sheet.path,
            [lines[0].line for lines in self.lines],
        )
        self.columns = Axis(
            spec.columns,
            read_labels(heads, spec.columns, finder, short=False),
            sheet.path,
            [sheet.header.line] * len(heads),
        )
        if not self.columns.positions:
            raise DataError(
                sheet.path, sheet.header.line, "has labels but no column of cells", "empty"
            )
        self._cells: dict[tuple[int, int], Cell] = {}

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

    def _read(self, row: int, column: int) -> Cell:
        spec, label = self.spec, self.columns.labels[column]
        names = self.rows.labels[row].name, label.name
        raws = tuple(line.cells[column + spec.label_columns] for line in self.lines[row])
        try:
            readings = spec.read(raws, label.spec)
        except IllegalCell as error:
            cause = f"{spec.rows.name} {names[0]}, column {names[1]}: {error}"
            raise DataError(
                self.sheet.path, self.lines[row][0].line, cause, error.code, *names
            ) from None
        entries = tuple(entry for entry in self.entries if entry.covers(*names))
        text = " / ".join(map(spec.legend.finder.printed, raws))
        standing = standing_of(spec, names, raws, entries)
        return Cell(row, column, raws, text, readings, standing, entries)

    def heading_entries(self, axis: Axis, label: Label) -> tuple[Entry, ...]:
        """The corrections, inferences and doubts about a label itself."""
        return tuple(
            entry
            for entry in self.entries
            if entry.heading and label.name in (entry.rows if axis is self.rows else entry.columns)
        )

    def rolls(self, row: int, column: int) -> Band:
        """In an inverted chart, the rolls that a cell holds."""
        cell = self.cell(row, column)
        bare, _ = self.spec.legend.finder.split(cell.raws[0])
        band = () if bare in NO_ROLL else parse_band(bare, self.spec.dice)
        if band is None:
            names = self.rows.labels[row].name, self.columns.labels[column].name
            cause = f"{quoted(bare)} does not read as rolls"
            raise DataError(self.sheet.path, self.lines[row][0].line, cause, "illegal-code", *names)
        return band

    def chance(self, band: Band) -> Fraction:
        """The chance that an unmodified roll falls in a band."""
        chances = self.spec.dice.chances() if self.spec.dice else {}
        held = (chance for roll, chance in chances.items() if any(s.holds(roll) for s in band))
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
    """The CSV's rows, gathered so that the lines of one row's sides are together."""
    width = len(sheet.header.cells)
    for row in sheet.body:
        if len(row.cells) != width:
            cause = f"this row has {len(row.cells)} cells, but the header has {width}"
            raise DataError(
                sheet.path, row.line, cause, "ragged", row.cells[0] if row.cells else None
            )
    count = len(spec.side_labels) or 1
    groups: list[Sequence[Row]] = [
        sheet.body[start : start + count] for start in range(0, len(sheet.body), count)
    ]
    for group in groups if spec.side_labels else ():
        label = group[0].cells[0]
        if tuple("".join(row.cells[1:2]) for row in group) != spec.side_labels or any(
            row.cells[0] not in (label, "") for row in group
        ):
            cause = f"{quoted(label)} needs one line each for {listing(spec.side_labels, 'and')}"
            raise DataError(sheet.path, group[0].line, cause, "sides", label)
    return groups
