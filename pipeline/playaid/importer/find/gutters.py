"""Find the strips of white that run down some lines, any of which may part a page's columns."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from playaid.core.table import SourceLine
from playaid.sources.scan import cropped

MIN_WIDTH = 2
MIN_SIDE_WIDTH = 8  # Characters. Anything narrower on the left is only a column of labels.
MIN_LINES_ON_A_SIDE = 2
MAX_PAGE_LINES = 120
MAX_PAGE_WIDTH = 400

_AFTER_A_GAP = re.compile(rf"(?<= {{{MIN_WIDTH}}})\S")


class Side(NamedTuple):
    """Some lines, cut down to the characters from `first` to `last`, which count from 1."""

    lines: list[SourceLine]
    first: int
    last: int

    @property
    def texts(self) -> list[str]:
        return [line.text for line in self.lines if line.text.strip()]


class Gutter(NamedTuple):
    rows: range  # Indexes of the lines that it runs down.
    width: int
    left: Side
    right: Side


def gutters(lines: Sequence[SourceLine]) -> Iterator[Gutter]:
    texts = [line.text for line in lines]
    followed_to: dict[int, int] = {}  # For each edge, the line where its last gutter ended.
    for index, text in enumerate(texts):
        for found in _AFTER_A_GAP.finditer(text[:MAX_PAGE_WIDTH], MIN_SIDE_WIDTH):
            edge = found.start()
            if followed_to.get(edge, 0) > index:
                continue
            run = _clear_run(texts, index, edge)
            followed_to[edge] = run.stop
            for rows in _bands(texts, run, edge):
                gutter = _gutter(lines, rows, edge)
                if gutter:
                    yield gutter


def _clear_run(texts: Sequence[str], index: int, edge: int) -> range:
    """The lines around one that all have white just left of an edge."""

    def is_clear(at: int) -> bool:
        return 0 <= at < len(texts) and not texts[at][edge - MIN_WIDTH : edge].strip()

    start, stop = index, index + 1
    while is_clear(start - 1):
        start -= 1
    while is_clear(stop):
        stop += 1
    return range(start, stop)


def _bands(texts: Sequence[str], run: range, edge: int) -> list[range]:
    """Each paragraph of a run that reaches past the edge, and each few of those together."""
    paragraphs = []
    for is_filled, indexes in groupby(run, lambda index: bool(texts[index].strip())):
        own = list(indexes)
        if is_filled and any(texts[index][edge:].strip() for index in own):
            paragraphs.append(range(own[0], own[-1] + 1))
    bands = list(paragraphs)
    if len(paragraphs) > 1:
        bands.append(range(paragraphs[0].start, paragraphs[-1].stop))
    if len(paragraphs) > 2:
        # A title may have a blank line under it.
        pairs = pairwise(paragraphs)
        bands += [range(title.start, body.stop) for title, body in pairs if len(title) == 1]
    return [band for band in bands if len(band) <= MAX_PAGE_LINES]


def _gutter(lines: Sequence[SourceLine], rows: range, edge: int) -> Gutter | None:
    own = lines[rows.start : rows.stop]
    left_ends = [end for line in own if (end := len(line.text[:edge].rstrip()))]
    right_starts = [line.text[edge : edge + 1] for line in own if line.text[edge:].strip()]
    if min(len(left_ends), len(right_starts)) < MIN_LINES_ON_A_SIDE or set(right_starts) == {" "}:
        return None
    # Each side keeps some white on its right, so that a correction may lengthen a line.
    middle = (max(left_ends) + edge) // 2
    last = max(len(line.text) for line in own) + MIN_SIDE_WIDTH
    return Gutter(
        rows, edge - max(left_ends), side_of(own, 1, middle), side_of(own, edge + 1, last)
    )


def side_of(lines: Sequence[SourceLine], first: int, last: int) -> Side:
    return Side([cropped(line, first, last) for line in lines], first, last)
