"""Decide how each of a table's columns is set, by what it holds, and measure its cells so."""

import re
from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from playaid.core.marks import Piece
from playaid.publish.pdf.cells import MeasuredCell, MeasuredLine
from playaid.publish.pdf.fonts import Face
from playaid.publish.pdf.runs import runs_of
from playaid.publish.pdf.text import CELL_SIZE, Text
from playaid.publish.table import LONGEST_PHRASE, Line, TableBox, TableView, by_case

# In characters.
_LONGEST_FIGURE = 18  # A longer cell is words, and not a figure or a code.
_LONGEST_CENTRED_LABEL = 5
_LONGEST_CENTRED_ROLL = 15  # A label in a roll table may be a list, such as "2 3 11 12".

_LIST_SPACING = 2  # This agrees with aid.css.
_NUMBER_LIST = re.compile(r"[-+−]?\d+(?: [-+−]?\d+)+")
_MARGIN_CLASSES = {"chance", "tick"}
_PLAIN_CLASSES = {"side", *_MARGIN_CLASSES}


class _Setting(NamedTuple):
    """All that a cell's measure depends on. Most cells of a chart repeat another's."""

    pieces: tuple[Piece, ...]
    face: Face
    is_heading: bool
    is_prose: bool


class TableStyle:
    """Columns are counted as printed: the row labels, the chart's own columns, then the margins."""

    def __init__(self, view: TableView) -> None:
        headings = [box for line in view.header for box in line.boxes]
        self.column_count = sum(box.colspan for box in view.header[0].boxes)
        self.is_rolled = "rolled" in view.classes
        self.chart_columns = {box.start for box in headings if box.column is not None}
        self.margins = {box.start for box in headings if _MARGIN_CLASSES.intersection(box.classes)}

        lengths = _text_lengths(view, self.column_count)
        self.prose = {column for column in self.chart_columns if _is_prose(lengths[column])}
        self._set_left = set(self.prose)
        if _labels_are_words(lengths[0], self.is_rolled):
            self._set_left.add(0)
        self._figures = _figure_columns(self.chart_columns, lengths)
        # A heavier rule parts groups of columns, and the margins from the chart.
        self._ruled = (_group_edges(headings) | self.margins) - {min(self.chart_columns)}
        self._texts: dict[_Setting, Text] = {}

    def measured(self, line: Line) -> MeasuredLine:
        return MeasuredLine(line, [self._measured_cell(box) for box in line.boxes])

    def _measured_cell(self, box: TableBox) -> MeasuredCell:
        box = box._replace(classes=self._classes(box))
        setting = _Setting(_pieces(box), _face(box), box.is_heading, "prose" in box.classes)
        if setting not in self._texts:
            runs = runs_of(setting.pieces)
            spacing = _LIST_SPACING if "listed" in box.classes else 0
            text = Text(runs, setting.face, CELL_SIZE, spacing, itemized=setting.is_prose)
            self._texts[setting] = text
        return MeasuredCell(box, self._texts[setting])

    def _classes(self, box: TableBox) -> tuple[str, ...]:
        # On paper, prose is told by the length of the cells, whatever the chart declares.
        classes = [name for name in box.classes if name != "prose"]
        is_merged = box.colspan > 1 and not box.is_heading
        if box.start in self._set_left and box.scope != "colgroup" and not is_merged:
            classes.append("prose")
        if box.start in self._figures and box.column is not None and not box.is_heading:
            classes.append("figure")
        if box.start in self._ruled:
            classes.append("ruled")
        if box.is_heading and box.pieces and _NUMBER_LIST.fullmatch(box.pieces[0].text):
            classes.append("listed")
        return tuple(classes)


def _pieces(box: TableBox) -> tuple[Piece, ...]:
    pieces = tuple(box.pieces)
    if not box.is_heading and "prose" not in box.classes and box.colspan == 1:
        return by_case(pieces)
    return pieces


def _face(box: TableBox) -> Face:
    if "inferred" in box.classes:
        return "italic"
    if _PLAIN_CLASSES.intersection(box.classes):
        return "regular"
    if box.is_heading:
        return "bold"
    if "figure" in box.classes:
        return "semibold"
    return "regular"


def _text_lengths(view: TableView, column_count: int) -> list[list[int]]:
    """For each column, the length of each cell that is not blank."""
    lengths: list[list[int]] = [[] for _ in range(column_count)]
    for box in view.body_boxes():
        length = sum(len(piece.text) for piece in box.pieces if not piece.is_note)
        if length and box.colspan == 1:
            lengths[box.start].append(length)
    return lengths


def _is_prose(lengths: Sequence[int]) -> bool:
    """Whether a column is set left: most of its cells are words, or one is a sentence.

    | 2 MP | Defender is doubled, and may not retreat |
    | 1 MP | Blocks the line of sight                 |      <- this column
    """
    if not lengths:
        return False
    return median(lengths) > _LONGEST_FIGURE or max(lengths) > LONGEST_PHRASE


def _labels_are_words(lengths: Sequence[int], is_rolled: bool) -> bool:
    """Labels such as "Light woods" are set left, and ones such as "9-13" are centred."""
    longest_centred = _LONGEST_CENTRED_ROLL if is_rolled else _LONGEST_CENTRED_LABEL
    return max(lengths, default=0) > longest_centred


def _figure_columns(columns: set[int], lengths: Sequence[Sequence[int]]) -> set[int]:
    """The columns to set in bold. Beside words in plain, a few would look like emphasis."""
    short = {column for column in columns if max(lengths[column], default=0) <= _LONGEST_FIGURE}
    if len(short) > len(columns) / 2:
        return short
    return set()


def _group_edges(headings: Sequence[TableBox]) -> set[int]:
    edges = set()
    for box in headings:
        if box.scope == "colgroup" and box.colspan > 1:
            edges |= {box.start, box.start + box.colspan}
    return edges
