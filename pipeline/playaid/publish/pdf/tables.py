"""Measure a table, and choose the widths of its columns for the room that it is given."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate
from math import ceil, inf, sqrt
from statistics import median
from typing import NamedTuple

from markupsafe import Markup

from playaid.core.marks import Piece
from playaid.publish.pdf.fonts import Face
from playaid.publish.pdf.text import CELL_SIZE, Run, Text, runs_of
from playaid.publish.table import Box, Line, RowView, TableView, render_view

# These agree with aid.css.
LEADING = 10
ROW_PADDING = 2
RULE = 0.5
_CELL_PADDING = 5
_WRITE_IN_HEIGHT = 6  # Added to the line, to make room for a pencil.
_HANG_STEP = 4

INFERRED_MARK = Piece("", ("^?",))
_SHORT = 18  # The most characters in a figure or a code.
_SAMPLED_LINES = 30  # A long list's columns are shaped by so many of its lines.
_WIDEST = 800

Widths = tuple[float, ...]


class _Cell(NamedTuple):
    box: Box
    text: Text

    def room(self, widths: Sequence[float]) -> float:
        start, count = self.box.start, self.box.columns
        if count == 1:
            return widths[start] - _CELL_PADDING
        return sum(widths[start : start + count]) + RULE * (count - 1) - _CELL_PADDING

    def height(self, widths: Sequence[float]) -> float:
        extra = _WRITE_IN_HEIGHT if "unknown" in self.box.classes else 0
        return self.text.lines(self.room(widths)) * LEADING + ROW_PADDING + extra

    def widened(self, widths: Sequence[float], room: float) -> list[float]:
        """The widths, grown until this cell has the room."""
        grown, lack = list(widths), room - self.room(widths)
        for column in range(self.box.start, self.box.start + self.box.columns) if lack > 0 else ():
            grown[column] += ceil(lack / self.box.columns)
        return grown


class _Line(NamedTuple):
    line: Line
    cells: list[_Cell]


class Table:
    """A table's text, measured. Its height falls as its width grows, since fewer cells wrap."""

    def __init__(self, view: TableView) -> None:
        self.view = view
        self._texts: dict[tuple[object, ...], Text] = {}
        self._count = sum(box.columns for box in view.header[0].boxes)
        self._cell_columns = {b.start for n in view.header for b in n.boxes if b.column is not None}
        self._prose, self._figures = _column_styles(view, self._count)
        self._header = [self._measured(line) for line in view.header]
        self._body = [[self._measured(line) for line in lines] for lines in view.groups()]
        self._lines = [*self._header, *(line for lines in self._body for line in lines)]
        self._margins = {b.start for b in view.header[0].boxes if {"chance", "tick"} & {*b.classes}}
        groups = [b for line in view.header for b in line.boxes if b.scope == "colgroup"]
        # A heavier rule parts groups of columns, and margins from the chart.
        edges = {edge for b in groups if b.columns > 1 for edge in (b.start, b.start + b.columns)}
        self._ruled = (edges | self._margins) - {min(self._cell_columns)}
        self._heights: dict[Widths, float] = {}

    @property
    def line_count(self) -> int:
        """The lines of the body, which may be opened up to fill a page."""
        return len(self._lines) - len(self._header)

    def _measured(self, line: Line) -> _Line:
        return _Line(line, [self._cell(box) for box in line.boxes])

    def _cell(self, box: Box) -> _Cell:
        classes = [name for name in box.classes if name != "prose"]
        prose = box.start in self._prose and box.scope != "colgroup"
        figure = box.start in self._figures and box.column is not None and not box.scope
        inferred, pieces = "inferred" in classes, tuple(box.pieces)
        face: Face = "regular"
        if inferred:
            face, pieces = "italic", (*pieces, INFERRED_MARK)
        elif "chance" not in classes and "tick" not in classes and "side" not in classes:
            face = "bold" if box.scope else "semibold" if figure else "regular"
        if "tick" in classes and not box.scope:
            pieces = ()  # The box is drawn.
        if not box.scope and not prose and len(pieces) and ": " in pieces[-1 - inferred].text:
            pieces = tuple(p._replace(text=re.sub(r" (?=\S+: )", "\n", p.text)) for p in pieces)
        key = (pieces, face, bool(box.scope))
        if key not in self._texts:
            self._texts[key] = Text(runs_of(pieces, write_in=not box.scope), face)
        classes += ["prose"] * prose + ["figure"] * figure
        return _Cell(box._replace(classes=tuple(classes)), self._texts[key])

    @cached_property
    def _least(self) -> Widths:
        """No word is cut, and no sentence is squeezed into a tower."""
        widths = [CELL_SIZE + _CELL_PADDING + 0.0] * self._count
        cells = [cell for line in self._lines for cell in line.cells]
        for cell in sorted(cells, key=lambda cell: cell.box.columns):
            text = cell.text
            room = max(text.narrowest, min(text.widest, sqrt(text.widest * LEADING * 1.3), 120))
            if cell.room(widths) < room:
                widths = cell.widened(widths, room)
        return tuple(widths)

    @cached_property
    def _shapes(self) -> list[Widths]:
        """Ever wider sets of widths. Each unwraps whatever saves the most height for its width."""
        widths = self._least
        lines = [
            [
                c
                for c in line.cells
                if c.room(widths) < c.text.widest and c.box.start not in self._margins
            ]
            for line in self._lines
        ]
        lines = [cells for cells in lines if cells]
        lines = lines[:: len(lines) // _SAMPLED_LINES + 1]
        shapes = [widths]
        while _span(widths) < _WIDEST:
            wider = dict.fromkeys(_unwrapped(cells, widths) for cells in lines)
            wider.pop(widths, None)
            if not wider:
                break
            before, span = _bulk(lines, widths), sum(widths)
            widths = max(wider, key=lambda w: (before - _bulk(lines, w)) / (sum(w) - span))
            shapes.append(widths)
        return shapes

    @property
    def least_width(self) -> float:
        return _span(self._least)

    @property
    def natural_width(self) -> float:
        return _span(self._shapes[-1])

    def _shape(self, width: float) -> Widths:
        return self._shapes[max(bisect_right(self._shapes, width, key=_span) - 1, 0)]

    def height(self, width: float) -> float:
        if width < self.least_width:
            return inf
        shape = self._shape(width)
        if shape not in self._heights:
            self._heights[shape] = sum(_line_heights(self._lines, shape))
        return self._heights[shape]

    def exact_height(self, width: float) -> float:
        """No more than `height`: the width left over may unwrap a few more cells."""
        return sum(_line_heights(self._lines, self._widths(width)))

    def _widths(self, width: float) -> Widths:
        """Spend the width left over on evening out the figures, unless some prose still wraps."""
        widths = list(self._shape(width))
        spare = width - _span(widths)
        even = sorted(self._cell_columns - self._prose, key=widths.__getitem__)
        prose = self._cell_columns & self._prose
        cells = (cell for line in self._lines for cell in line.cells if cell.box.start in prose)
        if even and all(cell.room(widths) >= cell.text.widest for cell in cells):
            totals = accumulate(widths[column] for column in even)
            level = min((total + spare) / count for count, total in enumerate(totals, 1))
            for column in even:
                widths[column] = max(widths[column], min(level, widths[even[-1]]))
        growing = sum(each for column, each in enumerate(widths) if column not in self._margins)
        growth = 1 + (width - _span(widths)) / growing
        return tuple(
            w * (1 if column in self._margins else growth) for column, w in enumerate(widths)
        )

    def row_heights(self, width: float) -> tuple[float, list[tuple[float, float]]]:
        """The height of the header, and of each row's group label and own lines."""
        widths = self._shape(width)

        def height(lines: Sequence[Line]) -> float:
            return sum(_line_heights([self._measured(line) for line in lines], widths))

        rows = [(height([r.group] if r.group else []), height(r.lines)) for r in self.view.rows]
        return height(self.view.header), rows

    def part(self, rows: Sequence[RowView]) -> "Table":
        """Some of the rows, in the same columns as the whole."""
        part = Table.__new__(Table)
        part.__dict__ = {**self.__dict__, "_shapes": self._shapes, "_heights": {}}
        part.view = self.view._replace(rows=rows)
        part._body = [[self._measured(line) for line in lines] for lines in part.view.groups()]
        part._lines = [*self._header, *(line for lines in part._body for line in lines)]
        return part

    def html(self, width: float) -> Markup:
        widths = self._widths(width)

        def typeset(line: Line) -> Line:
            return line._replace(
                boxes=[
                    _typeset(c, widths, c.box.start in self._ruled)
                    for c in self._measured(line).cells
                ]
            )

        rows = [
            RowView(row.group and typeset(row.group), [typeset(line) for line in row.lines])
            for row in self.view.rows
        ]
        header = [typeset(line) for line in self.view.header]
        lengths = [f"{each:.3f}em" for each in widths]
        return render_view(self.view._replace(header=header, rows=rows, widths=lengths))


def _span(widths: Sequence[float]) -> float:
    return sum(widths) + RULE * (len(widths) + 1)


def _column_styles(view: TableView, count: int) -> tuple[set[int], set[int]]:
    """The columns that read as prose and are set left, and those that are set bold as figures."""
    lengths: list[list[int]] = [[] for _ in range(count)]
    cells = set()
    for box in (box for row in view.rows for line in row.lines for box in line.boxes):
        if length := sum(len(piece.text) for piece in box.pieces if not piece.is_note):
            lengths[box.start].append(length)
        if box.column is not None:
            cells.add(box.start)
    typical = [median(each) if each else 0 for each in lengths]
    prose = {column for column in cells if typical[column] > _SHORT}
    if "rolled" not in view.classes and max(lengths[0], default=0) > 5:
        prose.add(0)
    # Figures in bold beside words in plain would look like emphasis, so most must be short.
    figures = {column for column in cells if max(lengths[column], default=0) <= _SHORT}
    return prose, figures if 2 * len(figures) > len(cells) else set()


def _unwrapped(cells: Sequence[_Cell], widths: Widths) -> Widths:
    """The least widths that take a line off the tallest of these cells."""
    counts = [cell.text.lines(cell.room(widths)) for cell in cells]
    loose = [(n, cell) for n, cell in zip(counts, cells, strict=True) if n > cell.text.fewest_lines]
    most = max((count for count, _ in loose), default=0)
    grown = list(widths)
    for count, cell in loose:
        if count == most:
            grown = cell.widened(grown, cell.text.width_for(count - 1))
    return tuple(grown)


def _bulk(lines: Sequence[Sequence[_Cell]], widths: Widths) -> float:
    """The lines of text in each row, and a little for each wrapped cell, to break ties."""
    counts = ([c.text.lines(c.room(widths)) / c.box.rows for c in cells] for cells in lines)
    return sum(max(1, *row) + sum(row) / 20 for row in counts)


def _line_heights(lines: Sequence[_Line], widths: Widths) -> list[float]:
    """As CSS has it, a cell that spans lines adds what it lacks to the last of them."""
    heights = [0.0] * len(lines)
    ending: dict[int, list[tuple[int, _Cell]]] = {}
    for index, line in enumerate(lines):
        for cell in line.cells:
            ending.setdefault(index + cell.box.rows - 1, []).append((index, cell))
        heights[index] = max(
            (cell.height(widths) - sum(heights[first:index]) for first, cell in ending[index]),
            default=0,
        )
    return heights


def _typeset(cell: _Cell, widths: Widths, ruled: bool) -> Box:
    box, room = cell.box, cell.room(widths)
    html = cell.text.html(room, balanced="prose" not in box.classes or bool(box.scope))
    if "tick" in box.classes and not box.scope:
        html = Markup('<span class="box">☐</span>')
    hang = _hang(cell.text, room) if "figure" in box.classes else 0
    return box._replace(
        typeset=html, classes=(*box.classes, *[f"hang{hang}"] * bool(hang), *["ruled"] * ruled)
    )


def _hang(text: Text, room: float) -> int:
    """The steps to move a number by, so that its sign and marks hang outside the column of digits."""
    if len(text.words) != 1:
        return 0
    first, *marks = text.words[0].runs
    match = re.fullmatch(r"([+−]?)(?:[\d/.]+|[A-Z]{1,2})([*†‡]*)", first.text)
    if not match:
        return 0
    sign, stars = (text.run_width(Run(part)) for part in match.groups())
    hang = min(round((stars + sum(map(text.run_width, marks)) - sign) / _HANG_STEP), 3)
    return hang if abs(hang) * _HANG_STEP + text.widest <= room else 0
