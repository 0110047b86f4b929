"""A chart's steps, or its legend and notes, set in as many columns as makes them shortest."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import inf
from statistics import median
from typing import NamedTuple

from markupsafe import Markup

from playaid.publish.pdf.paper import Rectangle
from playaid.publish.pdf.runs import Block
from playaid.publish.pdf.text import NOTE_SIZE, Text

# These agree with aid.css.
_LEADING = 9
_PARAGRAPH_GAP = 0.8
_INDENT = 5

_PADDING = 3
_GUTTER = 7
_NARROWEST_COLUMN = 84  # Unless every paragraph is narrower still.
_MOST_COLUMNS = 5
# Long sentences in narrow columns are a wall of text. So columns are wide enough for the longest
# paragraph, and for the usual one, to take about so many lines.
_MOST_LINES = 4
_USUAL_LINES = 1.6
_WIDE_ENOUGH = 220
_ROUNDING = 1e-6


class NotesColumn(NamedTuple):
    place: Rectangle
    paragraphs: Sequence[Markup]


class _Flow(NamedTuple):
    """One way to deal the blocks into columns."""

    height: float  # Of the tallest column, with the padding.
    column_width: int
    starts: Sequence[int]  # The first block of each column.


class Notes:
    """Blocks of paragraphs. A block is never divided between columns."""

    def __init__(self, blocks: Sequence[Sequence[Text]]) -> None:
        self.blocks = blocks
        self._flows: dict[float, _Flow] = {}
        paragraphs = [text for block in blocks for text in block]
        widest_word = max((text.narrowest + _INDENT for text in paragraphs), default=0)
        widest_paragraph = max((text.widest for text in paragraphs), default=0)
        self._narrowest_column = max(widest_word, min(_NARROWEST_COLUMN, widest_paragraph))
        usual_paragraph = median([text.widest for text in paragraphs] or [0])
        readable = max(widest_paragraph / _MOST_LINES, usual_paragraph / _USUAL_LINES)
        self._readable_column = min(readable, _WIDE_ENOUGH)
        self.least_width = self._narrowest_column + 2 * _PADDING

    @classmethod
    def of(cls, blocks: Iterable[Block]) -> "Notes":
        return cls([[Text(paragraph, size=NOTE_SIZE) for paragraph in block] for block in blocks])

    def height(self, width: float) -> float:
        if not self.blocks:
            return 0
        return self._flow(width).height

    def columns(self, left: float, top: float, width: float) -> list[NotesColumn]:
        if not self.blocks:
            return []
        flow = self._flow(width)
        heights = self._block_heights(flow.column_width)
        columns = []
        for index, (start, end) in enumerate(pairwise([*flow.starts, len(self.blocks)])):
            offset = _PADDING + index * (flow.column_width + _GUTTER)
            height = sum(heights[start:end])
            place = Rectangle(left + offset, top + _PADDING, flow.column_width, height)
            texts = [text for block in self.blocks[start:end] for text in block]
            paragraphs = [text.html(flow.column_width, _INDENT) for text in texts]
            columns.append(NotesColumn(place, paragraphs))
        return columns

    def _block_heights(self, width: float) -> list[float]:
        return [
            sum(text.lines(width, _INDENT) * _LEADING + _PARAGRAPH_GAP for text in block)
            for block in self.blocks
        ]

    def _flow(self, width: float) -> _Flow:
        if width not in self._flows:
            self._flows[width] = self._lowest_flow(width)
        return self._flows[width]

    def _lowest_flow(self, width: float) -> _Flow:
        lowest = _Flow(inf, 0, [0])
        for count in range(1, min(len(self.blocks), _MOST_COLUMNS) + 1):
            column_width = int((width - 2 * _PADDING + _GUTTER) / count - _GUTTER)
            if column_width + 1 < self._narrowest_column:  # It was rounded down by less than 1.
                break
            if count > 1 and column_width < self._readable_column:
                break
            flow = self._even_flow(column_width, count)
            if flow.height < lowest.height:
                lowest = flow
        return lowest

    def _even_flow(self, column_width: int, count: int) -> _Flow:
        """Fill columns to a limit, and raise it by the least that moves a block until they do."""
        heights = self._block_heights(column_width)
        limit = max(*heights, sum(heights) / count)
        while True:
            starts = [0]
            filled = tallest = 0.0
            next_limit = inf
            for index, height in enumerate(heights):
                if filled + height > limit + _ROUNDING:
                    starts.append(index)
                    next_limit = min(next_limit, filled + height)
                    filled = 0.0
                filled += height
                tallest = max(tallest, filled)
            if len(starts) <= count:
                return _Flow(tallest + 2 * _PADDING, column_width, starts)
            limit = next_limit


NO_NOTES = Notes([])
