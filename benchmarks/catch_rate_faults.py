"""The faults that the catch-rate benchmark injects, by class.

A class lists every fault of its kind that a chart can have, from the CSV's text alone: none looks
at what the check would make of it.
"""

import random
import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

from playaid.core.grid import Grid
from playaid.core.labels import Label

Lines = list[list[str]]

LOOK_ALIKES = {
    "l": ("1", "I"), "1": ("l", "I"), "I": ("l", "1"),
    "O": ("0",), "0": ("O",), "S": ("5",), "5": ("S",), "rn": ("m",), "m": ("rn",),
}  # fmt: skip


class Fault(NamedTuple):
    lines: Lines  # The whole CSV, with the fault in it.
    # Where a finding must point: at any of these lines and columns. Empty means any.
    rows: tuple[int, ...]
    columns: tuple[int, ...]


class Chart:
    """A CSV as lines of text. Line 0 is the header, and `labels` columns come before the cells."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.lines = [list(row.cells) for row in (grid.sheet.header, *grid.sheet.body)]
        self.labels = grid.spec.label_columns
        self.sides = len(grid.spec.side_labels) or 1
        self.columns = range(self.labels, len(self.lines[0]))
        self.rows = [
            tuple(range(start, start + self.sides))
            for start in range(1, len(self.lines), self.sides)
        ]

    def cells(self) -> Iterator[tuple[int, int, str]]:
        """Every cell that was read from a scan: not restated prose, and not an unknown."""
        for cell in self.grid:
            for line, raw in zip(self.rows[cell.row], cell.raws, strict=True):
                restated = (self.name(line, 0)[0], self.name(0, cell.column + self.labels)[1])
                if restated not in self.grid.spec.restated and cell.standing != "unknown":
                    yield line, cell.column + self.labels, raw

    def name(self, line: int, index: int) -> tuple[str | None, str | None]:
        row = column = None
        if line:
            row = self.grid.rows.labels[(line - 1) // self.sides].name
        if index >= self.labels:
            column = self.label(index).name
        return row, column

    def label(self, index: int) -> Label:
        return self.grid.columns.labels[index - self.labels]

    def changed(self, line: int, index: int, text: str) -> Fault:
        """A row's label is changed on the line of each of its sides."""
        affected: tuple[int, ...] = (line,)
        if line and not index:
            affected = self.rows[(line - 1) // self.sides]
        lines = list(self.lines)
        for each in affected:
            lines[each] = [*lines[each][:index], text, *lines[each][index + 1 :]]
        return Fault(lines, (line,), (index,))

    def with_line(self, line: int, cells: list[str]) -> Fault:
        lines = list(self.lines)
        lines[line] = [*lines[line][: self.labels], *cells]
        return Fault(lines, (line,), ())

    def with_rows(self, order: list[tuple[int, ...]], *at: tuple[int, ...]) -> Fault:
        lines = [self.lines[0], *(self.lines[line] for row in order for line in row)]
        return Fault(lines, tuple(line for row in at for line in row), ())

    def with_columns(self, order: list[int], *at: int) -> Fault:
        lines = [[*line[: self.labels], *(line[index] for index in order)] for line in self.lines]
        return Fault(lines, (), at)

    def with_column(self, index: int, cells: list[str]) -> Fault:
        body = zip(self.lines[1:], cells, strict=True)
        lines = [self.lines[0], *([*ln[:index], text, *ln[index + 1 :]] for ln, text in body)]
        return Fault(lines, (), (index,))


def _misread(text: str) -> Iterator[str]:
    for match in re.finditer("|".join(LOOK_ALIKES), text):
        for other in LOOK_ALIKES[match[0]]:
            yield text[: match.start()] + other + text[match.end() :]


def look_alike_in_cell(chart: Chart, _: random.Random) -> Iterator[Fault]:
    for line, index, text in chart.cells():
        yield from (chart.changed(line, index, other) for other in _misread(text))


def look_alike_in_label(chart: Chart, _: random.Random) -> Iterator[Fault]:
    places = [(0, index) for index in chart.columns] + [(row[0], 0) for row in chart.rows]
    if chart.grid.spec.kind == "list":
        return
    for line, index in places:
        yield from (chart.changed(line, index, text) for text in _misread(chart.lines[line][index]))


def legal_for_legal(chart: Chart, chance: random.Random) -> Iterator[Fault]:
    """Each cell once, with another text of its chart that is legal in its column."""
    cells = list(chart.cells())
    for line, index, text in cells:
        peers = {other for _, column, other in cells if _take_the_same_texts(chart, index, column)}
        others = sorted(peers - {text})
        if others:
            yield chart.changed(line, index, chance.choice(others))


def _take_the_same_texts(chart: Chart, index: int, other_index: int) -> bool:
    if index == other_index:
        return True
    one, other = chart.label(index), chart.label(other_index)
    if chart.grid.spec.kind != "grid" or one.is_field or other.is_field:
        return False
    return one.spec.cells == other.spec.cells and one.spec.codes == other.spec.codes


def blanked(chart: Chart, _: random.Random) -> Iterator[Fault]:
    return (chart.changed(line, index, "") for line, index, text in chart.cells() if text)


def lost_asterisk(chart: Chart, _: random.Random) -> Iterator[Fault]:
    for line, index, text in chart.cells():
        for stars in re.finditer(r"\*+", text):
            yield chart.changed(line, index, text[: stars.start()] + text[stars.start() + 1 :])


def added_asterisk(chart: Chart, _: random.Random) -> Iterator[Fault]:
    return (chart.changed(line, index, f"{text}*") for line, index, text in chart.cells() if text)


def fused_digit(chart: Chart, chance: random.Random) -> Iterator[Fault]:
    for line, index, text in chart.cells():
        if text[-1:].isdigit() and text.isascii():
            yield chart.changed(line, index, f"{text}{chance.randint(1, 9)}")


def slipped_row(chart: Chart, _: random.Random) -> Iterator[Fault]:
    """Pushed right or left with a blank to fill, a cell lost, or two cells run together."""
    if len(chart.columns) < 2:
        return
    for line in range(1, len(chart.lines)):
        cells = chart.lines[line][chart.labels :]
        for slipped in (["", *cells[:-1]], [*cells[1:], ""], cells[1:]):
            yield chart.with_line(line, slipped)
        yield chart.with_line(line, [f"{cells[0]} {cells[1]}".strip(), *cells[2:], ""])


def slipped_column(chart: Chart, _: random.Random) -> Iterator[Fault]:
    if len(chart.rows) < 2:
        return
    for index in chart.columns:
        cells, blank = [line[index] for line in chart.lines[1:]], [""] * chart.sides
        yield chart.with_column(index, [*blank, *cells[: -chart.sides]])
        yield chart.with_column(index, [*cells[chart.sides :], *blank])


def slipped_unseen(chart: Chart, _: random.Random) -> Iterator[Fault]:
    """Pushed along with the end cell repeated, so that every cell is still legal."""
    if len(chart.columns) < 3:
        return
    for line in range(1, len(chart.lines)):
        cells = chart.lines[line][chart.labels :]
        yield chart.with_line(line, [cells[0], *cells[:-1]])
        yield chart.with_line(line, [*cells[1:], cells[-1]])


def dropped(chart: Chart, _: random.Random) -> Iterator[Fault]:
    """What is gone has no cell to point at, so its neighbours count as its place."""
    rows, columns = chart.rows, list(chart.columns)
    if len(rows) > 1:
        for at, row in enumerate(rows):
            near_rows = rows[max(at - 1, 0) : at + 2]
            yield chart.with_rows([each for each in rows if each != row], *near_rows)
    if len(columns) > 1:
        for at, index in enumerate(columns):
            near = columns[max(at - 1, 0) : at + 2]
            yield chart.with_columns([each for each in columns if each != index], *near)


def doubled(chart: Chart, _: random.Random) -> Iterator[Fault]:
    rows, columns = chart.rows, list(chart.columns)
    for at, row in enumerate(rows):
        yield chart.with_rows([*rows[: at + 1], *rows[at:]], row)
    for at, index in enumerate(columns):
        yield chart.with_columns([*columns[: at + 1], *columns[at:]], index)


def swapped(chart: Chart, _: random.Random) -> Iterator[Fault]:
    rows, columns = chart.rows, list(chart.columns)
    for at, pair in enumerate(pairwise(rows)):
        yield chart.with_rows([*rows[:at], *pair[::-1], *rows[at + 2 :]], *pair)
    for at, indexes in enumerate(pairwise(columns)):
        yield chart.with_columns([*columns[:at], *indexes[::-1], *columns[at + 2 :]], *indexes)


class FaultClass(NamedTuple):
    title: str
    faults: Callable[[Chart, random.Random], Iterator[Fault]]
    whole_lines: bool = False  # With no scan, it is tried on roll tables alone.


CLASSES = (
    FaultClass("Look-alike character in a cell", look_alike_in_cell),
    FaultClass("Look-alike character in a label", look_alike_in_label),
    FaultClass("One legal result for another", legal_for_legal),
    FaultClass("Lost asterisk", lost_asterisk),
    FaultClass("Added asterisk", added_asterisk),
    FaultClass("Footnote digit fused to a number", fused_digit),
    FaultClass("Blanked cell", blanked),
    FaultClass("Slipped row", slipped_row, True),
    FaultClass("Slipped column", slipped_column, True),
    FaultClass("Slipped row that leaves no blank", slipped_unseen, True),
    FaultClass("Dropped row or column", dropped, True),
    FaultClass("Doubled row or column", doubled, True),
    FaultClass("Swapped rows or columns", swapped, True),
)
