"""Where a table's header ends, whether it has a corner, and which of its columns are the chart."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from playaid.core.bands import parse_band
from playaid.core.names import name_key
from playaid.importer.find.pieces import FoundRow
from playaid.importer.looks import bare, is_dice_word, is_numeric, is_prose, is_wordy, share

MAX_HEADER_ROWS = 4


class Header(NamedTuple):
    height: int  # How many rows it takes; none where the table starts with its cells.
    lacks_corner: bool
    width: int  # How many cells a row has.


def find_header(rows: Sequence[FoundRow]) -> Header:
    count = 0 if _starts_with_cells(rows) else 1
    while 0 < count < min(MAX_HEADER_ROWS, len(rows) - 1) and _continues_header(rows, count):
        count += 1
    extents = Counter(_extent(row) for row in rows[count:] if row.extent > 1)
    usual = max(extents, key=lambda extent: (extents[extent], -extent), default=1)
    if not count:
        return Header(0, False, usual)
    last, widest = rows[count - 1], max(row.extent for row in rows[:count])
    lacks_corner = _lacks_corner(last, rows[count:], usual)
    if not lacks_corner and extents[widest] * 3 >= extents[usual]:
        usual = widest
    return Header(count, lacks_corner, max(usual, widest, last.extent + lacks_corner))


def _extent(row: FoundRow) -> int:
    """How far its cells reach, less a line of the legend that is printed beside them."""
    texts = list(takewhile(lambda text: not re.match(r"\S{1,8} = \w", text), row.texts))
    reach = max((index + 1 for index, text in enumerate(texts) if text), default=0)
    return reach if reach > 2 else row.extent


def _starts_with_cells(rows: Sequence[FoundRow]) -> bool:
    first, second = rows[:2]
    if first.extent < second.extent and len(first.texts) < len(second.texts):
        return False
    ends = [parse_band(bare(row.label)) for row in (first, second)]
    if ends[0] and ends[1]:
        return ends[1][0].low is not None and ends[0][-1].high == ends[1][0].low - 1
    # A list of names and modifiers, such as "Leader present  -1".
    signed = all(row.extent == 2 and row.at(1)[0] in "+-−–" for row in (first, second))
    return signed and is_numeric(first.at(1)) and is_wordy(first.label)


def _lacks_corner(header: FoundRow, body: Sequence[FoundRow], usual: int) -> bool:
    if not header.label or is_dice_word(header.label) or header.extent != usual - 1:
        return False
    if share(name_key(row.at(usual - 1)) == name_key(row.label) for row in body) > 0.7:
        return is_numeric(header.label)
    numbers = share(map(is_numeric, header.filled[1:])) > 0.6
    return is_numeric(header.label) if numbers else len(header.texts) < len(body[0].texts)


def pushed_right(row: FoundRow, below: Sequence[FoundRow]) -> int:
    """By how many cells a row has been pushed, if its label stands among the cells."""
    blanks = next((index for index, text in enumerate(row.texts) if text), 0)
    own = parse_band(bare(row.at(blanks))) if blanks else None
    labels = [band for each in below[:3] if (band := parse_band(bare(each.label)))]
    if not own or not labels or share(map(is_numeric, row.filled)) > 0.9 > _numbers_in(below):
        return 0
    rest = [text for text in row.texts[blanks + 1 :] if text]
    known = {text for each in below[:20] for text in each.texts[1:]}
    follows = labels[0][0].low is not None and own[-1].high == labels[0][0].low - 1
    return blanks if follows and share(text in known for text in rest) >= 0.5 else 0


def _numbers_in(rows: Sequence[FoundRow]) -> float:
    return share(is_numeric(text) for row in rows[:10] for text in row.texts[1:] if text)


def _continues_header(rows: Sequence[FoundRow], index: int) -> bool:
    above, row, below = rows[index - 1], rows[index], rows[index + 1 :][:20]
    if not row.label:
        return not pushed_right(row, below)
    if len(row.filled) == 1:
        return is_dice_word(row.label)  # The corner has wrapped.
    known = {text for each in below for text in each.texts[1:]}
    cells = [text for text in row.texts[1:] if text]
    familiar = share(text in known for text in cells)
    numbered = share(is_numeric(each.label) for each in below if each.label) > 0.6
    if row.label == above.label:
        return familiar < 0.5 or _spans(rows[:index], row)
    if is_dice_word(row.label) and (numbered or familiar < 0.5):
        return familiar < 0.6 or (_spans(rows[:index], row) and not _has_blank_labels(below))
    # Such as odds, under letters that name them. Among numbers, a row of numbers is only a row.
    over_codes = numbered and not familiar and not _numbers_in(below)
    if over_codes and is_wordy(row.label) and all(map(is_numeric, cells)):
        return not any(map(is_numeric, above.filled))
    if not _spans(rows[:index], row):
        return False
    if numbered:
        # A browser copies no cell for a corner that spans both lines of the header.
        short = len(row.texts) == len(below[0].texts) - 1
        return short or (not is_numeric(row.label) and familiar < 0.5)
    in_words = share(is_wordy(text) for each in below for text in each.texts[1:] if text)
    short = len(row.texts) < len(below[0].texts) and len(above.texts) < len(below[0].texts)
    return short or share(map(is_wordy, cells)) > in_words + 0.4 or not above.label


def _has_blank_labels(rows: Sequence[FoundRow]) -> bool:
    return share(not row.label for row in rows) > 0.3


def _spans(header: Sequence[FoundRow], row: FoundRow) -> bool:
    """Whether the header so far leaves some columns without a name of their own."""
    *upper, last = header
    names = [
        (*(next(filter(None, each.texts[index:0:-1]), "") for each in upper), last.at(index))
        for index in range(1, row.extent)
    ]
    unnamed = any(not any(each.at(index) for each in header) for index in range(2, row.extent))
    return unnamed or len(set(names)) < len(names)


def column_title(header: Sequence[FoundRow], width: int) -> str:
    """A heading that stands over nearly all the columns, and so names the axis."""
    if len(header) < 2:
        return ""
    top, last = header[0], header[-1]
    over = [i for i in range(1, width) if last.at(i) and last.at(i) != top.at(i)]
    texts = {top.at(index) for index in over} - {""}
    return texts.pop() if len(texts) == 1 and len(over) >= (width - 1) * 0.7 else ""


def margin_notes(rows: Sequence[FoundRow], header: Header) -> bool:
    """Whether all that lies right of the header is words, such as a legend printed there."""
    extra = [" ".join(row.texts[header.width :]).strip() for row in rows]
    return any(extra) and all(is_prose(text) or " = " in text for text in extra if text)


def chart_columns(
    head: Sequence[FoundRow], body: Sequence[FoundRow], width: int
) -> tuple[list[int], str]:
    """The columns to keep, from 0, and a remark on any that are left out."""
    kept = [index for index in range(width) if any(row.at(index) for row in (*head, *body))]
    rows = [row for row in body if len(row.filled) > 1]
    if len(kept) < 3 or not rows:
        return kept, ""
    first, second, *_, last = kept
    spans_rows = rows[1:] and len({row.at(first) for row in rows}) == 1
    if spans_rows and is_dice_word(rows[0].at(first)):
        return kept[1:], "the first column only names the rows"
    # From 0 under a blank corner may be a d10, so it is an index only beside the chart's own dice.
    counts = [row.at(first) for row in body] == list(map(str, range(len(body))))
    if counts and head and not head[-1].at(first) and is_dice_word(head[-1].at(second)):
        return kept[1:], "the first column only counts the rows, and is left out"
    rolls_last = head and is_dice_word(head[-1].at(last)) and is_numeric(head[-1].at(first))
    if rolls_last and all(is_numeric(row.at(last)) and row.at(last) != row.label for row in rows):
        return [last, *kept[:-1]], "the rolls are in the last column, which is put first"
    right = [name_key(row.at(last)) for row in rows]
    spilt = [name_key(row.at(first) + row.at(second)) for row in rows]
    if len(kept) > 4 and right == spilt and all(row.at(second)[:1].isalnum() for row in rows):
        name = head[-1].at(second) if head else ""
        return [last, *kept[2:-1]], (
            f"the labels have spilt into column {name}, which is left out: "
            "those repeated on the right are used"
        )
    same = share(name_key(row.at(first)) == name_key(row.at(last)) for row in rows if row.label)
    heading = head[-1].at(last) if head else ""
    named_alike = not heading or is_dice_word(heading) or heading == head[-1].at(first)
    if same > 0.7 and named_alike:
        return kept[:-1], "the last column repeats the labels, and is left out"
    return kept, ""


def folds(head: Sequence[FoundRow], kept: Sequence[int]) -> int:
    """In how many parts a long table is printed side by side: its header repeats that often."""
    names = [head[-1].at(index) for index in kept] if head else []
    for parts in range(len(names) // 2, 1, -1):
        part = names[: len(names) // parts]
        if part * parts == names and len(set(part)) == len(part) and all(part):
            return parts
    return 1
