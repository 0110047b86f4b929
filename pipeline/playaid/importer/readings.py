"""The ways to read a table's rows as a chart, each weighed by its `sense`.

A reading says where the header is, whether it has a corner cell, and which column has the labels.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from playaid.importer.find.pieces import FoundRow, FoundTable
from playaid.importer.looks import HALF, is_dice_word, is_numeric, share
from playaid.importer.runs import COMMON_DICE, are_a_run, covered_dice
from playaid.importer.sense import sense

MAX_HEADER_ROWS = 4
ROWS_WEIGHED = 105  # Enough for every roll of d100, under a header.
CELLS_WEIGHED = 1_500

# A reading that is seldom the right one has to make this much more sense than a plain one.
_RARITY_OF_NO_CORNER = 1
_RARITY_OF_HEADER_AT_FOOT = 2
_RARITY_OF_LABELS_ELSEWHERE = 2

# The header's width is the table's, unless some other width is this many times as common.
_OUTNUMBERED = 3

_LEGEND_ENTRY = re.compile(r"\S{1,8} = \w")  # AE = Attacker eliminated


class Header(NamedTuple):
    height: int  # How many rows it takes; none where the table starts with its cells.
    lacks_corner: bool
    width: int  # How many cells a row has.
    label_column: int = 0  # From 0.
    is_at_foot: bool = False


class Reading(NamedTuple):
    header: Header
    sense: float


def readings(table: FoundTable) -> list[Reading]:
    """The one that makes most sense is first."""
    rows = table.rows
    sample = max(min(ROWS_WEIGHED, CELLS_WEIGHED // max(rows[-1].extent, 1)), 2 * MAX_HEADER_ROWS)
    weighed = []
    for header in _headers(table):
        own = with_header_first(rows, header)[:sample]
        for column in _label_columns(own, header):
            candidate = header._replace(label_column=column)
            weighed.append(Reading(candidate, _weigh(own, candidate) * len(rows) / len(own)))
    return sorted(weighed, key=lambda reading: -reading.sense)


def with_header_first(rows: list[FoundRow], header: Header) -> list[FoundRow]:
    return [rows[-1], *rows[:-1]] if header.is_at_foot else rows


def _headers(table: FoundTable) -> Iterator[Header]:
    """The plainer come first, and so win a tie."""
    rows = table.rows
    if table.keys.get("form") == "cell-a-line" and len(rows[0].cells) < table.keys["width"]:
        # The lines were counted out into rows on the basis that the corner is missing.
        yield Header(height=1, lacks_corner=True, width=table.keys["width"])
        return
    if table.header_height is not None:
        yield from _headers_of_height(rows, table.header_height)
        return
    tallest = min(MAX_HEADER_ROWS, len(rows) - 1)
    if "gap" in table.keys and len(rows[0].cells) < table.keys["width"]:
        tallest = 1  # Gaps alone do not say which columns the words of an upper line stand over.
    for height in (*range(1, tallest + 1), 0):
        yield from _headers_of_height(rows, height)
    if _may_have_header_at_foot(rows):
        for header in _headers_of_height([rows[-1], *rows[:-1]], 1):
            yield header._replace(is_at_foot=True)


def _may_have_header_at_foot(rows: Sequence[FoundRow]) -> bool:
    """Whether the rolls start at the top, and the last row has none.

    1-3   AE    AR
    4-6   AR    DR
    Die   1:1   2:1
    """
    if len(rows) > 2 and is_dice_word(rows[-1].label) and covered_dice(rows[-1].texts[1:]):
        return True  # The rolls run across, under the results.
    has_no_roll = not rows[-1].label or is_dice_word(rows[-1].label)
    is_full = len(rows[-1].filled_columns) >= max(rows[0].extent - 1, 2)
    return len(rows) > 2 and is_numeric(rows[0].label) and has_no_roll and is_full


def _headers_of_height(rows: Sequence[FoundRow], height: int) -> Iterator[Header]:
    head, body = rows[:height], rows[height:]
    widths = Counter(_width_without_legend(row) for row in body if row.extent > 1)
    # The commonest width, or the least of those that are as common.
    usual = max(sorted(widths), key=widths.__getitem__, default=1)
    if not head:
        yield Header(height=0, lacks_corner=False, width=usual)
        return
    widest = max(row.extent for row in head)
    if widths[widest] * _OUTNUMBERED >= widths[usual]:
        yield Header(height, lacks_corner=False, width=widest)
    else:
        yield Header(height, lacks_corner=False, width=max(usual, widest))
    if _may_lack_corner(head[-1], body[0], usual):
        yield Header(height, lacks_corner=True, width=max(usual, widest))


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


def _may_lack_corner(headings: FoundRow, first_row: FoundRow, usual_width: int) -> bool:
    """Whether the header's last line is one cell short, and so may start over the first results.

    1:1   2:1   3:1
    1     AE    AR    DR
    """
    if not headings.label or is_dice_word(headings.label) or headings.extent != usual_width - 1:
        return False
    return is_numeric(headings.label) or len(headings.texts) < len(first_row.texts)


def _label_columns(rows: Sequence[FoundRow], header: Header) -> list[int]:
    """The first, and any other that may hold the rolls.

    Foot   Horse   Die   Guns
    -      -       1     -
    1      -       2     D
    """
    head, body = rows[: header.height], rows[header.height :]
    if not head:
        return [0, *(index for index in range(1, header.width) if _has_ranges_of_dice(body, index))]
    if header.lacks_corner or any(is_dice_word(row.label) for row in head):
        return [0]
    labels = [row.label for row in body]
    if header.height == 1 and _is_too_blank_for_labels(labels):
        full = (index for index in range(header.width) if all(row.at(index) for row in body))
        return [next(full, 0)]
    are_own_labels = len(set(labels)) == len(labels) and not all(map(str.isdecimal, labels))
    may_be_results = not are_own_labels or is_numeric(head[-1].label)
    columns = [0]
    for index in range(1, header.width):
        texts = [row.at(index) for row in body]
        if texts != labels and _may_be_rolls(head[-1].at(index), texts, may_be_results):
            columns.append(index)
    return columns


def _has_ranges_of_dice(rows: Sequence[FoundRow], index: int) -> bool:
    """With no header, only this tells a later column of rolls, beside one of words."""
    texts = [row.at(index) for row in rows]
    if is_numeric(rows[0].label) or all(map(str.isdecimal, texts)):
        return False
    return covered_dice(texts) is not None


def _is_too_blank_for_labels(texts: Sequence[str]) -> bool:
    """A blank label may stand for the one above it, but the first rows have none above them.

    Note   Unit       Turn
           1st Foot   1
           Guards     2
    late   Hussars    3
    """
    if len(texts) < 2 or texts[0]:
        return False
    return share(texts) < HALF or not (texts[1] or any(map(is_numeric, texts)))


def _may_be_rolls(heading: str, texts: Sequence[str], is_beside_results: bool) -> bool:
    """It takes two of three signs: dice are covered, are named, and no other labels would do."""
    numbers = list(filter(is_numeric, texts))
    if is_numeric(heading) or not are_a_run(texts):
        return False
    dice = covered_dice(numbers)
    covers_dice = dice is not None and dice.name in COMMON_DICE
    return sum((covers_dice, is_dice_word(heading), is_beside_results)) >= 2


def _weigh(rows: Sequence[FoundRow], header: Header) -> float:
    texts = [row.texts for row in rows]
    rarity = 0
    if header.is_at_foot:
        rarity += _RARITY_OF_HEADER_AT_FOOT
    if header.lacks_corner:
        texts[header.height - 1] = ["", *texts[header.height - 1]]
        rarity += _RARITY_OF_NO_CORNER
    if header.label_column:
        at = header.label_column
        texts = [[row.at(at), *row.texts[:at], *row.texts[at + 1 :]] for row in rows]
        rarity += _RARITY_OF_LABELS_ELSEWHERE
    return sense(texts[: header.height], texts[header.height :], header.width) - rarity
