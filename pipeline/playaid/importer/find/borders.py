"""The signs that a gutter parts two regions of a page, and not two columns of one table."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from playaid.importer.find.gutters import Gutter, Side
from playaid.importer.find.pieces import FoundTable, Piece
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
from playaid.importer.rules.effects import effects_in
from playaid.importer.rules.headings import heading_of
from playaid.importer.runs import covered_dice
from playaid.importer.sense.cells import run_ons
from playaid.sources.readers.lists import list_entry
from playaid.sources.readers.spaces import chunks

MIN_WIDE_GUTTER = 4  # Characters.
MIN_STEPS = 3
HEADER_LINES = 4  # How far down a side its header may be.

# What each sign of a border is worth, in points of sense.
_FOR_A_SIGN = 3
_FOR_A_LINE_OF_TEXT = 2
_FOR_A_PAGE = 10
_FOR_NOTES = 8  # As a column of a table, each of their lines would earn a little.

_STEP = re.compile(r"\d\d?[.)] \S+(?: \S+)*")
_LEGEND_LINE = re.compile(r"\S{1,8} ?= ")


class Region(NamedTuple):
    side: Side
    pieces: list[Piece]

    @property
    def tables(self) -> list[FoundTable]:
        return [piece for piece in self.pieces if isinstance(piece, FoundTable)]


def may_be_border(gutter: Gutter) -> bool:
    """A quick look, which spares most tables from being read again for each of their gutters."""
    left, right = gutter.left.texts, gutter.right.texts
    if _is_text(left) or _is_text(right) or _are_notes(right) or parts_a_page(gutter):
        return True
    if _has_rules_beside(gutter):
        return True
    if not all(share(len(text.split()) > 1 for text in side) > HALF for side in (left, right)):
        return False
    if _is_a_list(left) and _is_a_list(right):
        return True
    starts = [chunks(text)[0][0] for text in right]
    names_dice = any(map(is_dice_word, starts[:HEADER_LINES]))
    is_marked_off = _is_titled(right) or _is_wide(gutter) or _has_own_lines(gutter)
    return names_dice or (is_marked_off and any(map(is_wordy, starts)))


def signs_of_border(gutter: Gutter, left: Region, right: Region) -> float:
    """In points of sense. With none, the gutter is inside a table or between texts."""
    if parts_a_page(gutter):
        return _FOR_A_PAGE
    are_titled = _is_titled(left.side.texts) and _is_titled(right.side.texts)
    signs = [are_titled, _is_wide(gutter)]
    for_notes = _FOR_NOTES + sum(signs) * _FOR_A_SIGN
    if left.tables and _has_rules_beside(gutter):
        return for_notes
    if left.tables and right.tables:
        if not _are_two_tables(left.tables[-1], right.tables[0], are_titled):
            return 0
        signs.append(_is_a_list(left.side.texts) and _is_a_list(right.side.texts))
        signs += [_has_own_lines(gutter), is_dice_word(right.tables[0].rows[0].label)]
        return sum(signs) * _FOR_A_SIGN
    if left.tables and _are_notes(right.side.texts):
        return for_notes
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


def parts_a_page(gutter: Gutter) -> bool:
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


def _is_a_list(texts: Sequence[str]) -> bool:
    """Whether they start with ranges that share out some dice, each followed by words."""
    entries = [entry for entry in map(list_entry, texts) if entry and entry.text[:1].isalpha()]
    labels = [entry.rolls for entry in entries]
    return not all(map(str.isdecimal, labels)) and covered_dice(labels) is not None


def _are_notes(texts: Sequence[str]) -> bool:
    """Whether they are a legend, or a list under a line such as `Modifiers:`."""
    stripped = [text.strip() for text in texts]
    is_introduced = stripped[0].endswith(":") and len(chunks(stripped[0])) == 1
    return is_introduced or share(map(_LEGEND_LINE.match, stripped)) > HALF


def _has_rules_beside(gutter: Gutter) -> bool:
    """Whether the right side is a list of rules under its heading, and no column of the table.

    Die   1:1   2:1          Column shifts
    1-3   AR    DR           1L  Defender in woods
    4-6   DR    DE           1R  Armor
                             2L  Fort
    """
    heading, *entries = (text.strip() for text in gutter.right.texts)
    if not heading_of(heading) or not any(effects_in(text) and is_prose(text) for text in entries):
        return False
    return _is_wide(gutter) or _has_own_lines(gutter)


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
