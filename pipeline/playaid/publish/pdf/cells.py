"""A table's cells with their measured text: how tall each is when its columns have given widths."""

import re
from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from markupsafe import Markup

from playaid.publish.pdf.runs import Run
from playaid.publish.pdf.text import Text
from playaid.publish.table import Line, TableBox

# These agree with aid.css.
LEADING = 10
RULE_WIDTH = 0.5
CELL_PADDING = 5
_LINE_PADDING = 2
_WRITE_IN_HEIGHT = 6  # Added to the line, to make room for a pencil.
_HANG_STEP = 4
_MOST_HANG_STEPS = 3

_FIGURE = re.compile(r"(?P<sign>[+−]?)(?:[\d/.]+|[A-Z]{1,2})(?P<stars>[*†‡]*)")


class MeasuredCell(NamedTuple):
    box: TableBox
    text: Text

    def room(self, widths: Sequence[float]) -> float:
        """The width that its text may take."""
        start, colspan = self.box.start, self.box.colspan
        if colspan == 1:
            return widths[start] - CELL_PADDING
        return sum(widths[start : start + colspan]) + RULE_WIDTH * (colspan - 1) - CELL_PADDING

    def lines(self, widths: Sequence[float]) -> int:
        return self.text.lines(self.room(widths))

    def wraps(self, widths: Sequence[float]) -> bool:
        return self.room(widths) < self.text.widest

    def height(self, widths: Sequence[float]) -> float:
        height = self.lines(widths) * LEADING + _LINE_PADDING
        if "unknown" in self.box.classes:
            height += _WRITE_IN_HEIGHT
        return height

    def widened(self, widths: Sequence[float], room: float) -> list[float]:
        """The widths, grown until this cell has the room."""
        lack = max(room - self.room(widths), 0)
        grown = list(widths)
        for column in range(self.box.start, self.box.start + self.box.colspan):
            grown[column] += ceil(lack / self.box.colspan)
        return grown

    def typeset(self, widths: Sequence[float]) -> TableBox:
        classes = self.box.classes
        room = self.room(widths)
        html = self.text.html(room, balanced="prose" not in classes)
        if "tick" in classes and not self.box.is_heading:
            html = Markup('<span class="box">{}</span>').format(html)
        if "figure" in classes:
            steps = self._hang_steps(room)
            if steps:
                classes = (*classes, f"hang{steps}")
        return self.box._replace(typeset=html, classes=classes)

    def _hang_steps(self, room: float) -> int:
        """How far right a centred figure moves, so that its digits line up and its marks hang.

        |   2   |
        |   1** |      <- moved right
        |  −1   |      <- moved left
        """
        if len(self.text.words) != 1:
            return 0
        first, *note_marks = self.text.words[0].runs
        figure = _FIGURE.fullmatch(first.text)
        if not figure:
            return 0
        width_of = self.text.run_width
        before = width_of(Run(figure["sign"]))
        after = width_of(Run(figure["stars"])) + sum(map(width_of, note_marks))
        steps = min(round((after - before) / _HANG_STEP), _MOST_HANG_STEPS)
        if abs(steps) * _HANG_STEP + self.text.widest > room:
            return 0
        return steps


class MeasuredLine(NamedTuple):
    line: Line
    cells: Sequence[MeasuredCell]

    def typeset(self, widths: Sequence[float]) -> Line:
        return self.line._replace(boxes=[cell.typeset(widths) for cell in self.cells])


def lines_height(lines: Sequence[MeasuredLine], widths: Sequence[float]) -> float:
    """As CSS has it, a cell that spans lines adds what it lacks to the last of them."""
    tops = [0.0] * (len(lines) + 1)
    for index, line in enumerate(lines):
        for cell in line.cells:
            below = index + cell.box.rowspan
            tops[below] = max(tops[below], tops[index] + cell.height(widths))
    return tops[-1]
