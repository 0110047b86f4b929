"""Split text that is set in columns into regions, as a page is, and read each by itself.

    Die   1:1   2:1        A brig is a trader that         WIND
    1-3   -     D1         carries a few light guns        Die   Force
    4-6   D1    D2         and a small crew.               1-6   Calm

A gutter between two regions looks just like one between two columns of a table. So the lines are
read both ways, whole and apart, wherever there is some sign of a border. They are split if the two
sides, with those signs, make more sense than the whole.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from playaid.core.table import SourceLine
from playaid.importer.find.gutters import MIN_SIDE_WIDTH, Gutter, Side, gutters, side_of
from playaid.importer.find.passages import with_passages
from playaid.importer.find.pieces import FoundTable, Piece
from playaid.importer.find.rivals import best_pieces, sense_of
from playaid.importer.inputs import InputFile
from playaid.importer.looks import (
    HALF,
    is_dice_word,
    is_numeric,
    is_prose,
    is_wordy,
    share,
    title_strength,
)
from playaid.importer.readings import readings
from playaid.importer.runs import covered_dice
from playaid.importer.sense import run_ons
from playaid.sources.readers.spaces import chunks

MAX_REGIONS_ACROSS = 5
MIN_WIDE_GUTTER = 4  # Characters.
MIN_STEPS = 3
HEADER_LINES = 4  # How far down a side its header may be.

# What each sign of a border is worth, in points of sense.
_FOR_A_SIGN = 3
_FOR_A_LINE_OF_TEXT = 2
_FOR_A_PAGE = 10
_FOR_NOTES = 8  # As a column of a table, each of their lines would earn a little.

MIN_QUOTED_LINES = 3
_QUOTE_SIGN = ">"

_STEP = re.compile(r"\d\d?[.)] \S+(?: \S+)*")
_LEGEND_LINE = re.compile(r"\S{1,8} ?= ")


class _Split(NamedTuple):
    rows: range
    gain: float  # How much more sense the sides make than the whole.
    pieces: list[Piece]


class _Region(NamedTuple):
    side: Side
    pieces: list[Piece]

    @property
    def tables(self) -> list[FoundTable]:
        return [piece for piece in self.pieces if isinstance(piece, FoundTable)]


def find(scan: InputFile, lines: list[SourceLine]) -> Iterator[Piece]:
    page = _Page(scan)
    start = 0
    for quoted in _quotations(lines):
        yield from page.read(lines[start : quoted.start], 1)
        own = lines[quoted.start : quoted.stop]
        last = max(len(line.text) for line in own) + MIN_SIDE_WIDTH
        yield from page.region(side_of(own, len(_QUOTE_SIGN) + 1, last), 1, 1).pieces
        start = quoted.stop
    yield from page.read(lines[start:], 1)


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

    def read(self, lines: list[SourceLine], first: int, depth: int = 1) -> list[Piece]:
        """The tables of some lines, which start at the page's character `first`."""
        splits = self._best_splits(lines, first, depth) if depth < MAX_REGIONS_ACROSS else []
        pieces: list[Piece] = []
        reached = 0
        for split in splits:
            pieces += best_pieces(self.scan, lines[reached : split.rows.start])
            pieces += split.pieces
            reached = split.rows.stop
        return pieces + best_pieces(self.scan, lines[reached:])

    def _best_splits(self, lines: list[SourceLine], first: int, depth: int) -> list[_Split]:
        splits = []
        for gutter in filter(_may_be_border, gutters(lines)):
            left = self.region(gutter.left, first, depth)
            right = self.region(gutter.right, first, depth)
            signs = _signs_of_border(gutter, left, right)
            if signs:
                whole = best_pieces(self.scan, lines[gutter.rows.start : gutter.rows.stop])
                # Text beside a table is read as if it were under it, so that it is no title.
                pieces = left.pieces + right.pieces
                if not left.tables and not _parts_a_page(gutter):
                    pieces = right.pieces + left.pieces
                gain = sense_of(pieces) + signs - sense_of(whole)
                splits.append(_Split(gutter.rows, gain, pieces))
        chosen: list[_Split] = []
        for split in sorted(splits, key=lambda split: (-len(split.rows), -split.gain)):
            if split.gain > 0 and not any(set(split.rows) & set(each.rows) for each in chosen):
                chosen.append(split)
        return sorted(chosen, key=lambda split: split.rows.start)

    def region(self, side: Side, offset: int, depth: int) -> _Region:
        first, last = side.first + offset - 1, side.last + offset - 1
        key = first, side.lines[0].place.line, hash(tuple(line.text for line in side.lines))
        if key not in self._read_before:
            pieces = self.read(side.lines, first, depth + 1)
            for piece in pieces:
                if isinstance(piece, FoundTable):
                    piece.keys = {"characters": f"{first}-{last}", **piece.keys}
            self._read_before[key] = with_passages(self.scan, side.lines, pieces)
        return _Region(side, self._read_before[key])


def _may_be_border(gutter: Gutter) -> bool:
    """A quick look, which spares most tables from being read again for each of their gutters."""
    left, right = gutter.left.texts, gutter.right.texts
    if _is_text(left) or _is_text(right) or _are_notes(right) or _parts_a_page(gutter):
        return True
    if not all(share(len(text.split()) > 1 for text in side) > HALF for side in (left, right)):
        return False
    starts = [chunks(text)[0][0] for text in right]
    names_dice = any(map(is_dice_word, starts[:HEADER_LINES]))
    is_marked_off = _is_titled(right) or _is_wide(gutter) or _has_own_lines(gutter)
    return names_dice or (is_marked_off and any(map(is_wordy, starts)))


def _signs_of_border(gutter: Gutter, left: _Region, right: _Region) -> float:
    """In points of sense. With none, the gutter is inside a table or between texts."""
    if _parts_a_page(gutter):
        return _FOR_A_PAGE
    are_titled = _is_titled(left.side.texts) and _is_titled(right.side.texts)
    signs = [are_titled, _is_wide(gutter)]
    if left.tables and right.tables:
        if not _are_two_tables(left.tables[-1], right.tables[0], are_titled):
            return 0
        signs += [_has_own_lines(gutter), is_dice_word(right.tables[0].rows[0].label)]
        return sum(signs) * _FOR_A_SIGN
    if left.tables and _are_notes(right.side.texts):
        return _FOR_NOTES + sum(signs) * _FOR_A_SIGN
    if left.tables and _are_remarks(gutter, left.tables[0]):
        return 0
    beside = right if left.tables else left
    if (left.tables or right.tables) and _is_text(beside.side.texts):
        return len(beside.side.texts) * _FOR_A_LINE_OF_TEXT + are_titled * _FOR_A_SIGN
    return 0


def _are_remarks(gutter: Gutter, table: FoundTable) -> bool:
    """Whether the right side is the table's last column: it has a heading, and its wraps part rows.

    Die   Result      Effect
    1-2   Rout        The unit runs three hexes
                      and drops its guns.
    3-6   Steady      Nothing happens.
    """
    beside = {line.place.line: line.text.strip() for line in gutter.right.lines}
    heading = beside.get(table.first_line, "")
    if not heading[:1].isupper() or is_prose(heading):
        return False
    starts = {row.lines[0] for row in table.rows if len(row.filled) > 1}
    wraps = [line for line, text in beside.items() if text[:1].islower()]
    has_own_lines = any(line not in starts for line in range(table.first_line, max(starts)))
    return has_own_lines or not starts.intersection(wraps)


def _are_two_tables(left: FoundTable, right: FoundTable, are_titled: bool) -> bool:
    """Each has labels of its own, and they are not one table that is folded or repeats its rolls.

    Die   Event   Die   Event          Die   1:1   Die   2:1
    1     Rain    4     Fog            1     AE    1     AR
    """
    labels = _labels(left), _labels(right)
    for table, own in zip((left, right), labels, strict=True):
        are_names = share(map(is_wordy, own)) > HALF and len(set(own)) == len(own)
        has_dice_over_numbers = is_dice_word(table.rows[0].label) and is_numeric(own[-1])
        is_rolled = has_dice_over_numbers or covered_dice(own)
        has_rolls_across = covered_dice(list(filter(is_numeric, table.rows[0].texts)))
        if not (are_names or is_rolled or has_rolls_across):
            return False
    is_folded = left.rows[0].texts == right.rows[0].texts and labels[0][0] != labels[1][0]
    return are_titled or not (is_folded or labels[0] == labels[1])


def _labels(table: FoundTable) -> list[str]:
    header = readings(table)[0].header
    return [row.label for row in table.rows[header.height :] if row.label] or [""]


def _parts_a_page(gutter: Gutter) -> bool:
    """Whether there is running prose on both sides, as in a rulebook that is set in two columns."""
    for side in (gutter.left, gutter.right):
        lines = [text.strip() for text in side.texts if len(chunks(text)) == 1]
        pairs = pairwise(lines)
        has_run_on = any(is_prose(above) and line[0].islower() for above, line in pairs)
        if not has_run_on or not any(line.endswith(".") for line in lines):
            return False
    return True


def _is_text(texts: Sequence[str]) -> bool:
    """Whether they are running prose, or numbered steps."""
    stripped = [text.strip() for text in texts]
    if sum(map(bool, map(_STEP.fullmatch, stripped))) >= max(len(texts) - 1, MIN_STEPS):
        return True
    # A typist may leave two spaces after a full stop.
    are_plain = [len(chunks(re.sub(r"\. +", ". ", text))) == 1 for text in stripped]
    return share(are_plain) > HALF and bool(run_ons(stripped))


def _are_notes(texts: Sequence[str]) -> bool:
    """Whether they are a legend, or a list under a line such as `Modifiers:`."""
    stripped = [text.strip() for text in texts]
    is_introduced = stripped[0].endswith(":") and len(chunks(stripped[0])) == 1
    return is_introduced or share(map(_LEGEND_LINE.match, stripped)) > HALF


def _is_titled(texts: Sequence[str]) -> bool:
    return len(chunks(texts[0])) == 1 and bool(title_strength(texts[0].strip()))


def _has_own_lines(gutter: Gutter) -> bool:
    """Whether the right side has rows where the left has none, as it cannot inside one table."""
    pairs = zip(gutter.left.lines, gutter.right.lines, strict=True)
    right_only = [right.text for left, right in pairs if not left.text.strip()]
    return any(len(chunks(text)) > 1 and text[:1].strip() for text in right_only[1:])


def _is_wide(gutter: Gutter) -> bool:
    """Whether it is twice as wide as any gutter inside either side."""
    inside = max(_widest_gutter(gutter.left.texts), _widest_gutter(gutter.right.texts))
    return gutter.width >= max(MIN_WIDE_GUTTER, 2 * inside)


def _widest_gutter(texts: Sequence[str]) -> int:
    rows = [text for text in texts if len(chunks(text)) > 1]
    inked = sorted({at for text in rows for at, letter in enumerate(text) if letter != " "})
    return max((right - left - 1 for left, right in pairwise(inked)), default=0)
