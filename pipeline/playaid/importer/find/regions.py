"""Split text that is set in columns into regions, as a page is, and read each by itself.

    Die   1:1   2:1        A brig is a trader that         WIND
    1-3   -     D1         carries a few light guns        Die   Force
    4-6   D1    D2         and a small crew.               1-6   Calm

A gutter between two regions looks just like one between two columns of a table. So the lines are
read both ways, whole and apart, wherever there is some sign of a border. They are split if the two
sides, with those signs, make more sense than the whole.
"""

import sys
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from playaid.core.table import SourceLine
from playaid.importer.find.borders import Region, may_be_border, parts_a_page, signs_of_border
from playaid.importer.find.gutters import MIN_SIDE_WIDTH, Side, gutters, side_of
from playaid.importer.find.passages import with_passages
from playaid.importer.find.pieces import FoundTable, Piece
from playaid.importer.find.rivals import best_pieces, sense_of
from playaid.importer.inputs import InputFile

MAX_REGIONS_ACROSS = 5
MIN_QUOTED_LINES = 3

_WHOLE_LINE = range(1, sys.maxsize)
_QUOTE_SIGN = ">"


class _Split(NamedTuple):
    rows: range
    gain: float  # How much more sense the sides make than the whole.
    pieces: list[Piece]


def find(scan: InputFile, lines: list[SourceLine]) -> Iterator[Piece]:
    page = _Page(scan)
    start = 0
    for quoted in _quotations(lines):
        yield from page.read(lines[start : quoted.start], _WHOLE_LINE)
        own = lines[quoted.start : quoted.stop]
        last = max(len(line.text) for line in own) + MIN_SIDE_WIDTH
        yield from page.region(side_of(own, len(_QUOTE_SIGN) + 1, last), _WHOLE_LINE, 1).pieces
        start = quoted.stop
    yield from page.read(lines[start:], _WHOLE_LINE)


def _quotations(lines: Sequence[SourceLine]) -> Iterator[range]:
    """Each few lines that a forum or a mail has quoted. Their signs are only a margin."""
    for is_quoted, run in groupby(range(len(lines)), lambda at: lines[at].text[:1] == _QUOTE_SIGN):
        indexes = list(run)
        if is_quoted and len(indexes) >= MIN_QUOTED_LINES:
            yield range(indexes[0], indexes[-1] + 1)


class _Page:
    def __init__(self, scan: InputFile) -> None:
        self.scan = scan
        # Three regions across come to the same parts whichever gutter is tried first.
        self._read_before: dict[tuple[int, int, int], list[Piece]] = {}

    def read(self, lines: list[SourceLine], within: range, depth: int = 1) -> list[Piece]:
        """The tables of some lines, which are cut down to the page's characters `within`."""
        splits = self._best_splits(lines, within, depth) if depth < MAX_REGIONS_ACROSS else []
        pieces: list[Piece] = []
        reached = 0
        for split in splits:
            pieces += best_pieces(self.scan, lines[reached : split.rows.start])
            pieces += split.pieces
            reached = split.rows.stop
        return pieces + best_pieces(self.scan, lines[reached:])

    def _best_splits(self, lines: list[SourceLine], within: range, depth: int) -> list[_Split]:
        splits = []
        for gutter in filter(may_be_border, gutters(lines)):
            left = self.region(gutter.left, within, depth)
            right = self.region(gutter.right, within, depth)
            signs = signs_of_border(gutter, left, right)
            if signs:
                whole = best_pieces(self.scan, lines[gutter.rows.start : gutter.rows.stop])
                # Text beside a table is read as if it were under it, so that it is no title.
                pieces = left.pieces + right.pieces
                if not left.tables and not parts_a_page(gutter):
                    pieces = right.pieces + left.pieces
                gain = sense_of(pieces) + signs - sense_of(whole)
                splits.append(_Split(gutter.rows, gain, pieces))
        chosen: list[_Split] = []
        for split in sorted(splits, key=lambda split: (-len(split.rows), -split.gain)):
            if split.gain > 0 and not any(set(split.rows) & set(each.rows) for each in chosen):
                chosen.append(split)
        return sorted(chosen, key=lambda split: split.rows.start)

    def region(self, side: Side, within: range, depth: int) -> Region:
        own = within[side.first - 1 : side.last]
        key = own.start, side.lines[0].place.line, hash(tuple(line.text for line in side.lines))
        if key not in self._read_before:
            pieces = self.read(side.lines, own, depth + 1)
            for piece in pieces:
                if isinstance(piece, FoundTable):
                    piece.keys = {"characters": f"{own[0]}-{own[-1]}", **piece.keys}
            self._read_before[key] = with_passages(self.scan, side.lines, pieces)
        return Region(side, self._read_before[key])
