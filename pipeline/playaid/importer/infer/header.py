"""Where a table's header ends, whether it has a corner cell, and how wide the table is."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from playaid.core.bands import parse_band
from playaid.core.names import name_key
from playaid.importer.find.pieces import FoundRow, FoundTable
from playaid.importer.infer.rows import (
    MOSTLY_NUMBERS,
    ROWS_TO_LOOK_AHEAD,
    cells_in,
    comes_just_before,
    pushed_right,
    share_of_numbers,
)
from playaid.importer.looks import bare, is_dice_word, is_numeric, is_wordy, share

MAX_HEADER_ROWS = 4

# The share of rows that end in their own label, where the labels are printed on both sides.
LABELS_REPEATED = 0.7

# A row is familiar by the share of its cells that are also in the rows below. Headings are not.
_FAMILIAR = 0.5
_FAMILIAR_BESIDE_DICE_WORD = 0.6

_WORDIER_THAN_CELLS = 0.4  # By how much the share of words in a header outruns that in the cells.
_MANY_BLANK_LABELS = 0.3  # With more, a word for dice in the first column runs down the rows.
_TITLE_SPAN = 0.7  # The share of the columns that a heading stands over, if it names the axis.

# The header's width is the table's, unless some other width is this many times as common.
_OUTNUMBERED = 3

_LEGEND_ENTRY = re.compile(r"\S{1,8} = \w")  # AE = Attacker eliminated


class Header(NamedTuple):
    height: int  # How many rows it takes; none where the table starts with its cells.
    lacks_corner: bool
    width: int  # How many cells a row has.


def find_header(table: FoundTable) -> Header:
    rows = table.rows
    if table.keys.get("form") == "cell-a-line" and len(rows[0].cells) < table.keys["width"]:
        # The lines were counted out into rows on the basis that the corner is missing.
        return Header(height=1, lacks_corner=True, width=table.keys["width"])

    height = table.header_height or _height(rows)
    head, body = rows[:height], rows[height:]
    widths = Counter(_width_without_legend(row) for row in body if row.extent > 1)
    # The commonest width, or the least of those that are as common.
    usual = max(sorted(widths), key=widths.__getitem__, default=1)
    if not head:
        return Header(height=0, lacks_corner=False, width=usual)

    widest = max(row.extent for row in head)
    if _lacks_corner(head[-1], body, usual):
        return Header(height, lacks_corner=True, width=max(usual, widest))
    if widths[widest] * _OUTNUMBERED >= widths[usual]:
        return Header(height, lacks_corner=False, width=widest)
    return Header(height, lacks_corner=False, width=max(usual, widest))


def _height(rows: Sequence[FoundRow]) -> int:
    if _starts_with_cells(rows[0], rows[1]):
        return 0
    height = 1
    while height < min(MAX_HEADER_ROWS, len(rows) - 1):
        below = rows[height + 1 : height + 1 + ROWS_TO_LOOK_AHEAD]
        if not _continues_header(rows[:height], rows[height], below):
            break
        height += 1
    return height


def _width_without_legend(row: FoundRow) -> int:
    """How far a row's cells reach, less a line of the legend that is printed beside them.

    1    AE    AR    DR        AE = Attacker eliminated
    """
    texts = list(takewhile(lambda text: not _LEGEND_ENTRY.match(text), row.texts))
    while texts and not texts[-1]:
        texts.pop()
    # With so little before it, the entry is itself a cell.
    if len(texts) <= 2:
        return row.extent
    return len(texts)


def _starts_with_cells(first: FoundRow, second: FoundRow) -> bool:
    """Whether there is no header: the first label leads to the next, or the rows are modifiers.

    1-2   Clear          Leader present   -1
    3-4   Rain           Uphill           +1
    """
    if first.extent < second.extent and len(first.texts) < len(second.texts):
        return False
    first_band, second_band = parse_band(bare(first.label)), parse_band(bare(second.label))
    if first_band and second_band:
        return comes_just_before(first_band, second_band)
    are_signed = all(row.extent == 2 and row.at(1)[0] in "+-−–" for row in (first, second))
    return are_signed and is_numeric(first.at(1)) and is_wordy(first.label)


def _lacks_corner(headings: FoundRow, body: Sequence[FoundRow], usual_width: int) -> bool:
    """Whether the header's last line is one cell short because it starts over the first results.

    1:1   2:1   3:1
    1     AE    AR    DR
    """
    if not headings.label or is_dice_word(headings.label) or headings.extent != usual_width - 1:
        return False
    repeats = share(name_key(row.at(usual_width - 1)) == name_key(row.label) for row in body)
    if repeats > LABELS_REPEATED or share(map(is_numeric, headings.filled[1:])) > MOSTLY_NUMBERS:
        return is_numeric(headings.label)
    return len(headings.texts) < len(body[0].texts)


def _continues_header(head: Sequence[FoundRow], row: FoundRow, below: Sequence[FoundRow]) -> bool:
    """Whether `row` is one more line of the header so far, and not the first row of cells."""
    if not row.label:
        return not pushed_right(row, below)
    if len(row.filled) == 1:
        return is_dice_word(row.label)  # The corner has wrapped.

    familiarity = _familiarity(row, below)
    is_unfamiliar = familiarity < _FAMILIAR
    is_numbered = share(is_numeric(each.label) for each in below if each.label) > MOSTLY_NUMBERS
    needs_names = _leaves_columns_unnamed(head, row.extent)

    if row.label == head[-1].label:  # The corner spans both lines.
        return is_unfamiliar or needs_names
    if is_dice_word(row.label) and (is_numbered or is_unfamiliar):
        if familiarity < _FAMILIAR_BESIDE_DICE_WORD:
            return True
        return needs_names and share(not each.label for each in below) <= _MANY_BLANK_LABELS
    if is_numbered and familiarity == 0 and _is_numbers_over_codes(row, below):
        return not any(map(is_numeric, head[-1].filled))
    if not needs_names:
        return False
    if is_numbered:
        # A browser copies no cell for a corner that spans both lines of the header.
        lacks_corner = len(row.texts) == len(below[0].texts) - 1
        return lacks_corner or (is_unfamiliar and not is_numeric(row.label))
    return _heads_named_rows(head[-1], row, below)


def _familiarity(row: FoundRow, below: Sequence[FoundRow]) -> float:
    known = set(cells_in(below))
    return share(text in known for text in cells_in([row]))


def _is_numbers_over_codes(row: FoundRow, below: Sequence[FoundRow]) -> bool:
    """Such as odds, under letters that name them. Among numbers, a row of numbers is only a row.

    Column   A     B     C
    Odds     1:1   2:1   3:1    <- this line
    1        AE    AR    DR
    """
    if share_of_numbers(below) > 0:
        return False
    return is_wordy(row.label) and all(map(is_numeric, cells_in([row])))


def _heads_named_rows(above: FoundRow, row: FoundRow, below: Sequence[FoundRow]) -> bool:
    """Whether a line has the names that the line above left out, where the rows are not rolls.

              Movement cost
    Terrain   Foot    Horse    <- this line
    Woods     2       3
    """
    width = len(below[0].texts)
    if not above.label or (len(row.texts) < width and len(above.texts) < width):
        return True
    words_below = share(map(is_wordy, cells_in(below)))
    return share(map(is_wordy, cells_in([row]))) > words_below + _WORDIER_THAN_CELLS


def _leaves_columns_unnamed(head: Sequence[FoundRow], width: int) -> bool:
    """Whether some column has no heading yet, or has the same headings as another."""
    for column in range(2, width):
        if not any(row.at(column) for row in head):
            return True
    *upper, last = head
    names = set()
    for column in range(1, width):
        groups = [_heading_over(row, column) for row in upper]
        names.add((*groups, last.at(column)))
    return len(names) < width - 1


def _heading_over(row: FoundRow, column: int) -> str:
    """A heading that spans several columns is printed in the first of them."""
    leftwards = reversed(row.texts[1 : column + 1])
    return next(filter(None, leftwards), "")


def column_title(head: Sequence[FoundRow], width: int) -> str:
    """A heading that stands over nearly all the columns, and so names the axis.

          Combat odds          <- this
    Die   1:1   2:1   3:1
    """
    if len(head) < 2:
        return ""
    top, last = head[0], head[-1]
    under_top = [index for index in range(1, width) if last.at(index) not in ("", top.at(index))]
    titles = {top.at(index) for index in under_top} - {""}
    if len(titles) == 1 and len(under_top) >= (width - 1) * _TITLE_SPAN:
        return titles.pop()
    return ""
