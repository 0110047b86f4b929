"""How much sense some rows of text make as a chart.

The same lines can often be read in several ways: the header may take one line or two or none, the
rolls may be in any column, and a gap may part two columns or two tables. The importer makes each
such reading, and asks this module for its `sense`. The reading with the most is taken.

Sense is a sum of points. Whatever a real chart would have earns some, and whatever it would not
have loses some, so that text which is no chart at all comes to about nothing, or less.

    1:1   2:1   3:1                          1:1   2:1   3:1
    1-3   AE    AR    DR               1-3   AE    AR    DR
    4-6   AR    DR    DE               4-6   AR    DR    DE

    As it stands, a column has no      With a corner put in, each column has
    name and odds head the rolls.      a name, and three odds are in order.

Four things are weighed:

    the labels     numbers or odds run in order, and rolls cover their dice; or names differ
    the header     each column has a name of its own, which is unlike the cells under it
    the cells      a column has one kind of text, and few distinct ones, and is no running prose
    the shape      each row is as long as the others

No point depends on a game, and only a few lists of words on a language.
"""

import re
from collections import Counter
from collections.abc import Sequence
from enum import Enum
from functools import lru_cache
from itertools import dropwhile, pairwise

from playaid.importer.looks import (
    DASHES,
    HALF,
    LINKING_WORDS,
    TEXTS_REMEMBERED,
    is_dice_word,
    is_numeric,
    is_prose,
    is_sentence,
    is_wordy,
    share,
)
from playaid.importer.runs import Step, covered_dice, in_full, steps

Rows = Sequence[Sequence[str]]

# Two readings that are closer than this make as much sense as each other.
TOO_CLOSE_TO_CALL = 0.5

# The labels.
_FOR_STEP = {Step.ADJOINS: 2, Step.SKIPS: 1, Step.REPEATS: 0, Step.ASTRAY: -2}
DICE_COVERED = 4
_NEW_NAME = 0.5
_NAME_AMONG_NUMBERS = -2
_SENTENCE_FOR_A_LABEL = -2
_NO_FIRST_LABEL = -3  # A later blank may stand for the label above it, but the first cannot.

# The header.
_NO_HEADER = -3
_FURTHER_LINE = -1
_COLUMN_NAMED = 1.25
_COLUMN_WITH_NO_HEADING = -2
_DICE_IN_CORNER = 3
_NUMBER_IN_CORNER = -6
_LONG_CORNER = -1  # It may have taken in words of the headings.
_SECOND_CORNER = -2  # A lower line of the header starts with another name than the line above.
_DICE_OVER_RESULTS = -3
_NEEDLESS_HEADING = -1.5  # On a labelled line under headings that were enough without it.
_HEADING_TWICE = -1
_HEADING_LIKE_CELLS = -0.75
_HEADING_AMONG_CELLS = -1.5  # The very text is also a cell.
_LONE_NUMBER_OVER_NUMBERS = -3.5
_SENTENCE_FOR_A_HEADING = -3

# The cells.
_LIKE_ITS_COLUMN = 0.5
_SEEN_AGAIN = 0.5
_UNLIKE_ITS_COLUMN = -1.5
_COLUMNS_RUN_TOGETHER = -1.5
_RUNNING_PROSE = -3
_WORD_OF_A_SENTENCE = -2

# The shape.
_LONG_ROW = -2
_SHORT_ROW = -1

_USUAL_KIND = 0.25  # A kind of text is usual in a column where more than this share are of it.
_LEAST_RUN = 3  # Fewer numbers than this are in order by chance.
_LEAST_RUN_ONS = 2
_MAX_WORDS_IN_CORNER = 4
_MOSTLY = 0.7
_TWO_NUMBERS = re.compile(r"[+-]?\d+(?: [+-]?\d+)+")


class _Kind(Enum):
    NUMBER = "3, +1, 2-4"
    ODDS = "3:1"
    CODE = "DE, A1, a dash"
    WORDS = "No effect"


@lru_cache(TEXTS_REMEMBERED)
def _kind(text: str) -> _Kind:
    if is_numeric(text):
        return _Kind.ODDS if re.search(r"\d[:：∶]\d", text) else _Kind.NUMBER
    return _Kind.WORDS if is_wordy(text) else _Kind.CODE


def sense(head: Rows, body: Rows, width: int) -> float:
    """Of a header's lines, if it has any, over rows that each start with their label."""
    rows = [row for row in body if not _heads_a_group(row)]
    rows = list(dropwhile(_is_top_of_tall_cell, rows))
    if not rows:
        return 0
    columns = [[_at(row, index) for row in rows] for index in range(width)]
    labels = columns[0]
    # A wide table may print its labels again, which adds nothing and needs no heading.
    own = [index for index in range(1, width) if not _repeats_labels(columns[index], labels)]
    cells = {index: columns[index] for index in own if any(columns[index])}
    return (
        sense_of_labels(labels)
        + _sense_of_header(head, cells)
        + _is_corner_a_label(head, labels) * _NUMBER_IN_CORNER
        + _sense_of_cells(labels, list(cells.values()))
        + _sense_of_shape(rows, width)
        + _count_cut_words([*head, *rows]) * _WORD_OF_A_SENTENCE
    )


def _at(row: Sequence[str], index: int) -> str:
    return row[index] if index < len(row) else ""


def _heads_a_group(row: Sequence[str]) -> bool:
    """A line with only a name, such as `Hexsides`, says nothing for a reading or against it."""
    return not any(row[1:]) and is_wordy(_at(row, 0)) and not is_dice_word(row[0])


def _is_top_of_tall_cell(row: Sequence[str]) -> bool:
    """Whether a line of prose may stand above its label, which is level with the cell's middle."""
    filled = list(filter(None, row))
    return not _at(row, 0) and len(filled) == 1 and is_prose(filled[0])


def _repeats_labels(column: Sequence[str], labels: Sequence[str]) -> bool:
    same = (text == label for text, label in zip(column, labels, strict=True) if label)
    return len(labels) >= _LEAST_RUN and share(same) > _MOSTLY


def sense_of_labels(labels: Sequence[str]) -> float:
    """Of the labels down the side, or of one line of them across the top."""
    filled = in_full([label for label in labels if label])
    numbers = list(filter(is_numeric, filled))
    points: float = 0 if labels[0] else _NO_FIRST_LABEL
    if len(numbers) <= len(filled) * HALF:
        sentences = sum(map(is_sentence, filled))
        points += len(run_ons(labels)) * _RUNNING_PROSE
        return points + len(set(filled)) * _NEW_NAME + sentences * _SENTENCE_FOR_A_LABEL
    points += (len(filled) - len(numbers)) * _NAME_AMONG_NUMBERS
    points += sum(_FOR_STEP[step] for step in steps(numbers))
    if covered_dice(numbers) or (not labels[0] and _lack_only_the_first_rolls(numbers)):
        points += DICE_COVERED
    return points


def _lack_only_the_first_rolls(numbers: Sequence[str]) -> bool:
    """Whether some label in place of a blank first one would make them cover their dice."""
    start = re.match(r"\d{1,3}", numbers[0])
    if not start:
        return False
    lost = (f"{least}-{int(start[0]) - 1}" for least in (1, 2, 3, 11) if least < int(start[0]))
    return any(covered_dice([label, *numbers]) for label in lost)


def _sense_of_header(head: Rows, cells: dict[int, list[str]]) -> float:
    if not head:
        return _NO_HEADER
    points = _count_named(head, cells) * _COLUMN_NAMED + (len(head) - 1) * _FURTHER_LINE
    unheaded = [index for index in cells if not any(_at(line, index) for line in head)]
    points += len(unheaded) * _COLUMN_WITH_NO_HEADING
    points += _sense_of_corner([_at(line, 0) for line in head])
    if len(head) == 1:
        named = list(filter(None, head[0][1:]))
        points += (
            sum(is_numeric(left) and left == right for left, right in pairwise(named))
            * _HEADING_TWICE
        )
    known = {text for column in cells.values() for text in column}
    orders = []
    for level, line in enumerate(head):
        headings = {index: line[index] for index in cells if _at(line, index)}
        orders.append(_order_of_headings(list(headings.values())))
        if not _is_a_run(list(headings.values())):
            points += sum(_oddity(text, cells[index], known) for index, text in headings.items())
        if level:
            points += sum(map(is_prose, headings.values())) * _SENTENCE_FOR_A_HEADING
        if level and _is_needless(line, head[:level], cells):
            points += len(headings) * _NEEDLESS_HEADING
    if len(cells) == 1 and _is_a_number_over_numbers(head[-1], cells):
        points += _LONE_NUMBER_OVER_NUMBERS
    last_line = [_at(head[-1], index) for index in cells]
    if any(map(is_numeric, last_line)) and any(map(is_dice_word, last_line)):
        points += _DICE_OVER_RESULTS
    return points + max(orders)


def _is_corner_a_label(head: Rows, labels: Sequence[str]) -> bool:
    """Whether the corner is only the first of the labels: `Turn 1`, over `Turn 2` and `Turn 3`."""
    corner = _at(head[-1], 0) if head else ""
    if corner.endswith(":") and all(label.endswith(":") for label in labels):
        return not is_dice_word(corner)
    stem = corner.rstrip("0123456789")
    return stem not in ("", corner) and all(label.rstrip("0123456789") == stem for label in labels)


def _count_named(head: Rows, cells: dict[int, list[str]]) -> int:
    """How many columns have a name of their own. An upper heading spans the blanks on its right."""
    *upper, last = head
    names = set()
    for index in cells:
        if any(_at(line, index) for line in head):
            groups = [next(filter(None, line[index:0:-1]), "") for line in upper]
            names.add((*groups, _at(last, index)))
    return len(names)


def _sense_of_corner(texts: Sequence[str]) -> float:
    parts = list(dict.fromkeys(filter(None, texts)))
    points = sum(map(is_numeric, parts)) * _NUMBER_IN_CORNER
    points += sum(not is_dice_word(part) for part in parts[1:]) * _SECOND_CORNER
    if any(len(part.split()) > _MAX_WORDS_IN_CORNER for part in parts):
        return points + _LONG_CORNER
    if any(map(is_dice_word, parts)):
        points += _DICE_IN_CORNER
    return points


def _order_of_headings(headings: Sequence[str]) -> float:
    """Numbers across the top count as they do down the side, and may start again in each group."""
    distinct = list(dict.fromkeys(headings))
    if share(map(is_numeric, distinct)) <= HALF:
        return 0
    if len(distinct) < len(headings) and share(map(is_numeric, headings)) == 1:
        return min(sense_of_labels(distinct), 0)
    return sense_of_labels(distinct)


def _is_a_run(headings: Sequence[str]) -> bool:
    """Numbers in order are headings, even where the cells have the same numbers."""
    if len(headings) < _LEAST_RUN or not all(map(is_numeric, headings)):
        return False
    return min(steps(headings)) >= Step.SKIPS


def _oddity(heading: str, column: Sequence[str], known: set[str]) -> float:
    if is_sentence(heading):
        return _SENTENCE_FOR_A_HEADING
    if heading in known:
        return _HEADING_AMONG_CELLS
    kind = _kind(heading)
    if kind is not _Kind.WORDS and kind in _usual_kinds(column):
        return _HEADING_LIKE_CELLS
    return 0


def _is_needless(line: Sequence[str], above: Rows, cells: dict[int, list[str]]) -> bool:
    label = _at(line, 0)
    has_own_label = label not in ("", _at(above[-1], 0)) and not is_dice_word(label)
    is_words_over_values = all(
        is_wordy(_at(line, index)) and _Kind.WORDS not in _usual_kinds(column)
        for index, column in cells.items()
    )
    if is_words_over_values and not _at(above[-1], 0):
        return False
    return has_own_label and _count_named(above, cells) == len(cells)


def _is_a_number_over_numbers(line: Sequence[str], cells: dict[int, list[str]]) -> bool:
    """As the first of a list of modifiers would be.

    Leader present   -1
    Uphill           +1
    """
    ((index, column),) = cells.items()
    return bool(re.match(r"[-+−–]?\d\d?$", _at(line, index))) and any(map(is_numeric, column))


def _usual_kinds(column: Sequence[str]) -> list[_Kind]:
    """The commonest is first."""
    kinds = Counter(_kind(text) for text in column if text and text not in DASHES)
    return [kind for kind, count in kinds.most_common() if count > kinds.total() * _USUAL_KIND]


def _sense_of_cells(labels: Sequence[str], columns: Sequence[Sequence[str]]) -> float:
    counts = Counter(text for column in columns for text in column if text)
    points = sum(count for count in counts.values() if count > 1) * _SEEN_AGAIN
    for column in columns:
        usual = _usual_kinds(column)
        for text in filter(None, column):
            if text in DASHES or _kind(text) in usual[:1]:
                points += _LIKE_ITS_COLUMN
            elif counts[text] == 1 and {_kind(text), _Kind.WORDS}.isdisjoint(usual):
                points += _UNLIKE_ITS_COLUMN
        if all(map(_TWO_NUMBERS.fullmatch, column)):
            points += len(column) * _COLUMNS_RUN_TOGETHER
        # A cell may wrap onto a line with no label, but no sentence goes on into the next row.
        points += sum(bool(labels[index]) for index in run_ons(column)) * _RUNNING_PROSE
    return points


def run_ons(lines: Sequence[str]) -> list[int]:
    """Where some lines are running prose, the index of each that goes on with the one above.

    A brig is a trader that carries a
    few light guns. A frigate is a        <- this line
    fast hunter.                          <- and this
    """
    if not any("." in line for line in lines):
        return []  # Remarks in small letters are not prose for that.
    found = [
        index
        for index, (above, line) in enumerate(pairwise(lines), 1)
        if is_prose(above) and not above.endswith(".") and line[:1].islower()
    ]
    return found if len(found) >= _LEAST_RUN_ONS else []


def _count_cut_words(rows: Rows) -> int:
    """How many cells look like words of a sentence that has been cut at its spaces.

    1-2  |  and  |  blocks  |  the  |  line
    """
    counts = Counter(text for row in rows for text in row)
    cut = 2 * sum(counts[word] for word in LINKING_WORDS)
    cut += sum(text.endswith(":") for row in rows for text in row[1:])
    for row in rows:
        for three in zip(row, row[1:], row[2:], strict=False):
            are_small_words = all(text.isalpha() and text.islower() for text in three)
            cut += are_small_words and sum(counts[text] == 1 for text in three) > 1
    return cut


def _sense_of_shape(rows: Rows, width: int) -> float:
    long_rows = sum(any(row[width:]) for row in rows)
    short_rows = sum(len(row) < width for row in rows)
    return long_rows * _LONG_ROW + short_rows * _SHORT_ROW
