"""The sense of a header: each column has a name of its own, which is unlike the cells under it."""

import re
from collections.abc import Sequence
from itertools import pairwise

from playaid.importer.looks import (
    HALF,
    is_dice_word,
    is_numeric,
    is_prose,
    is_sentence,
    is_wordy,
    share,
)
from playaid.importer.runs import Step, are_a_run, steps
from playaid.importer.sense.cells import Kind, Rows, kind_of, text_at, usual_kinds
from playaid.importer.sense.labels import LEAST_RUN, sense_of_labels

Columns = dict[int, list[str]]  # The cells of each column, by its place in a row.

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

_MAX_WORDS_IN_CORNER = 4
_MOSTLY = 0.7


def sense_of_header(head: Rows, labels: Sequence[str], cells: Columns) -> float:
    if not head:
        return _NO_HEADER
    points = _sense_of_names(head, cells) + (len(head) - 1) * _FURTHER_LINE
    points += _sense_of_corner([text_at(line, 0) for line in head])
    if _is_corner_a_label(text_at(head[-1], 0), labels):
        points += _NUMBER_IN_CORNER
    points += sum(_sense_of_line(head[: level + 1], cells) for level in range(len(head)))
    if _are_rows_of_ranges(list(cells.values())):
        return points  # Headings that run on are then only one more row.
    return points + max(_order_of_headings(list(_headings(line, cells).values())) for line in head)


def _headings(line: Sequence[str], cells: Columns) -> dict[int, str]:
    return {index: line[index] for index in cells if text_at(line, index)}


def _sense_of_names(head: Rows, cells: Columns) -> float:
    """Of the names that the whole header gives the columns."""
    unheaded = [index for index in cells if not any(text_at(line, index) for line in head)]
    points = _count_named(head, cells) * _COLUMN_NAMED + len(unheaded) * _COLUMN_WITH_NO_HEADING
    names = list(_headings(head[-1], cells).values())
    if len(head) == 1:
        twice = [left for left, right in pairwise(names) if left == right and is_numeric(left)]
        points += len(twice) * _HEADING_TWICE
    if len(cells) == 1 and _is_a_number_over_numbers(head[-1], cells):
        points += _LONE_NUMBER_OVER_NUMBERS
    if any(map(is_numeric, names)) and any(map(is_dice_word, names)):
        points += _DICE_OVER_RESULTS
    return points


def _sense_of_line(head: Rows, cells: Columns) -> float:
    """Of the last of these lines, as headings and not as one more row."""
    *above, line = head
    headings = _headings(line, cells)
    points: float = 0
    if not _is_a_run(list(headings.values())):
        known = {text for column in cells.values() for text in column}
        points += sum(_oddity(text, cells[index], known) for index, text in headings.items())
    if above:
        points += sum(map(is_prose, headings.values())) * _SENTENCE_FOR_A_HEADING
    if above and _is_needless(line, above, cells):
        points += len(headings) * _NEEDLESS_HEADING
    return points


def _are_rows_of_ranges(columns: Sequence[Sequence[str]]) -> bool:
    """Whether each row's cells run on from left to right, as they do where they hold the rolls."""
    rows = list(zip(*columns, strict=True))
    has_ranges = any("-" in text[1:] for row in rows for text in row)
    return has_ranges and share(are_a_run(list(filter(None, row))) for row in rows) > _MOSTLY


def _is_corner_a_label(corner: str, labels: Sequence[str]) -> bool:
    """Whether the corner is only the first of the labels: `Turn 1`, over `Turn 2` and `Turn 3`."""
    if corner.endswith(":") and all(label.endswith(":") for label in labels):
        return not is_dice_word(corner)
    stem = corner.rstrip("0123456789")
    return stem not in ("", corner) and all(label.rstrip("0123456789") == stem for label in labels)


def _count_named(head: Rows, cells: Columns) -> int:
    """How many columns have a name of their own. An upper heading spans the blanks on its right."""
    *upper, last = head
    names = set()
    for index in cells:
        if any(text_at(line, index) for line in head):
            groups = [next(filter(None, line[index:0:-1]), "") for line in upper]
            names.add((*groups, text_at(last, index)))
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
    if len(headings) < LEAST_RUN or not all(map(is_numeric, headings)):
        return False
    return min(steps(headings)) >= Step.SKIPS


def _oddity(heading: str, column: Sequence[str], known: set[str]) -> float:
    if is_sentence(heading):
        return _SENTENCE_FOR_A_HEADING
    if heading in known:
        return _HEADING_AMONG_CELLS
    kind = kind_of(heading)
    if kind is not Kind.WORDS and kind in usual_kinds(column):
        return _HEADING_LIKE_CELLS
    return 0


def _is_needless(line: Sequence[str], above: Rows, cells: Columns) -> bool:
    """Whether a line has a label, under headings that name every column without it.

    Terrain   Foot   Horse
    Clear     1      1          <- this line
    """
    label = text_at(line, 0)
    has_own_label = label not in ("", text_at(above[-1], 0)) and not is_dice_word(label)
    is_words_over_values = all(
        is_wordy(text_at(line, index)) and Kind.WORDS not in usual_kinds(column)
        for index, column in cells.items()
    )
    if is_words_over_values and not text_at(above[-1], 0):
        return False
    return has_own_label and _count_named(above, cells) == len(cells)


def _is_a_number_over_numbers(line: Sequence[str], cells: Columns) -> bool:
    """As the first of a list of modifiers would be.

    Leader present   -1
    Uphill           +1
    """
    ((index, column),) = cells.items()
    return bool(re.match(r"[-+−–]?\d\d?$", text_at(line, index))) and any(map(is_numeric, column))
