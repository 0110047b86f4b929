"""A table's cells, each with its face of type and its measured text."""

import re
from collections.abc import Sequence
from math import ceil
from statistics import median
from typing import NamedTuple

from markupsafe import Markup

from playaid.publish.pdf.fonts import Face
from playaid.publish.pdf.text import CELL_SIZE, INFERRED_MARK, Run, Text, runs_of
from playaid.publish.table import PHRASE, Box, Line, TableView, by_case

# These agree with aid.css.
LEADING = 10
RULE = 0.5
PADDING = 5
_ROW_PADDING = 2
_WRITE_IN_HEIGHT = 6  # Added to the line, to make room for a pencil.
_HANG_STEP = 4
_LIST_SPACING = 2

_SHORT = 18  # The most characters in a figure or a code.
_MARGINS = {"chance", "tick"}
_NUMBER_LIST = re.compile(r"[-+−]?\d+(?: [-+−]?\d+)+")
_FIGURE = re.compile(r"([+−]?)(?:[\d/.]+|[A-Z]{1,2})([*†‡]*)")


class Cell(NamedTuple):
    box: Box
    text: Text

    def room(self, widths: Sequence[float]) -> float:
        start, count = self.box.start, self.box.columns
        if count == 1:
            return widths[start] - PADDING
        return sum(widths[start : start + count]) + RULE * (count - 1) - PADDING

    def lines(self, widths: Sequence[float]) -> int:
        return self.text.lines(self.room(widths))

    def wraps(self, widths: Sequence[float]) -> bool:
        return self.room(widths) < self.text.widest

    def height(self, widths: Sequence[float]) -> float:
        extra = _WRITE_IN_HEIGHT if "unknown" in self.box.classes else 0
        return self.lines(widths) * LEADING + _ROW_PADDING + extra

    def widened(self, widths: Sequence[float], room: float) -> list[float]:
        """The widths, grown until this cell has the room."""
        grown, lack = list(widths), max(room - self.room(widths), 0)
        for column in range(self.box.start, self.box.start + self.box.columns):
            grown[column] += ceil(lack / self.box.columns)
        return grown

    def typeset(self, widths: Sequence[float]) -> Box:
        box, room = self.box, self.room(widths)
        html = self.text.html(room, balanced="prose" not in box.classes)
        if "tick" in box.classes and not box.scope:
            html = Markup('<span class="box">{}</span>').format(html)
        hang = self._hang(room) if "figure" in box.classes else 0
        return box._replace(typeset=html, classes=(*box.classes, *[f"hang{hang}"] * bool(hang)))

    def _hang(self, room: float) -> int:
        """The steps that a figure moves by, so that its digits line up and its marks hang."""
        if len(self.text.words) != 1:
            return 0
        first, *marks = self.text.words[0].runs
        if not (match := _FIGURE.fullmatch(first.text)):
            return 0
        sign, stars = (self.text.run_width(Run(part)) for part in match.groups())
        hang = min(round((stars + sum(map(self.text.run_width, marks)) - sign) / _HANG_STEP), 3)
        return hang if abs(hang) * _HANG_STEP + self.text.widest <= room else 0


class MeasuredLine(NamedTuple):
    line: Line
    cells: Sequence[Cell]

    def typeset(self, widths: Sequence[float]) -> Line:
        return self.line._replace(boxes=[cell.typeset(widths) for cell in self.cells])


def lines_height(lines: Sequence[MeasuredLine], widths: Sequence[float]) -> float:
    """As CSS has it, a cell that spans lines adds what it lacks to the last of them."""
    edges = [0.0] * (len(lines) + 1)
    for index, line in enumerate(lines):
        for cell in line.cells:
            end = index + cell.box.rows
            edges[end] = max(edges[end], edges[index] + cell.height(widths))
    return edges[-1]


class Style:
    """How each of a table's columns is set, judged by what it holds."""

    def __init__(self, view: TableView) -> None:
        headings = [box for line in view.header for box in line.boxes]
        self.count = sum(box.columns for box in view.header[0].boxes)
        self.rolled = "rolled" in view.classes
        self.cells = {box.start for box in headings if box.column is not None}
        self.margins = {box.start for box in headings if _MARGINS.intersection(box.classes)}
        lengths: list[list[int]] = [[] for _ in range(self.count)]
        for box in (box for row in view.rows for line in row.lines for box in line.boxes):
            if length := sum(len(piece.text) for piece in box.pieces if not piece.is_note):
                lengths[box.start].append(length)
        # Prose is set left, and so are labels that are words.
        self.prose = {
            column
            for column in self.cells
            if lengths[column]
            if median(lengths[column]) > _SHORT or max(lengths[column]) > PHRASE
        }
        self._left = self.prose | ({0} if max([0, *lengths[0]]) > 5 + 10 * self.rolled else set())
        # Figures in bold beside words in plain would look like emphasis, so most must be short.
        short = {column for column in self.cells if max([0, *lengths[column]]) <= _SHORT}
        self._figures = short if 2 * len(short) > len(self.cells) else set()
        # A heavier rule parts groups of columns, and the margins from the chart.
        groups = [box for box in headings if box.scope == "colgroup" and box.columns > 1]
        edges = {edge for box in groups for edge in (box.start, box.start + box.columns)}
        self._ruled = (edges | self.margins) - {min(self.cells)}
        self._texts: dict[tuple[object, ...], Text] = {}

    def measured(self, line: Line) -> MeasuredLine:
        return MeasuredLine(line, [self._cell(box) for box in line.boxes])

    def _cell(self, box: Box) -> Cell:
        pieces = tuple(box.pieces)
        flags = {
            "prose": box.start in self._left and box.scope != "colgroup",
            "figure": box.start in self._figures and box.column is not None and not box.scope,
            "ruled": box.start in self._ruled,
            "listed": bool(box.scope and pieces and _NUMBER_LIST.fullmatch(pieces[0].text)),
        }
        face: Face = "bold" if box.scope else "semibold" if flags["figure"] else "regular"
        if {"side", *_MARGINS}.intersection(box.classes):
            face = "regular"
        if not box.scope and not flags["prose"]:
            pieces = by_case(pieces)
        if "inferred" in box.classes:
            face, pieces = "italic", (*pieces, INFERRED_MARK)
        key = (pieces, face, bool(box.scope), flags["prose"])
        if key not in self._texts:
            runs = runs_of(pieces, write_in=not box.scope)
            spacing = _LIST_SPACING * flags["listed"]
            self._texts[key] = Text(runs, face, CELL_SIZE, spacing, itemized=flags["prose"])
        classes = [name for name in box.classes if name not in flags]
        classes += [name for name, holds in flags.items() if holds]
        return Cell(box._replace(classes=tuple(classes)), self._texts[key])
