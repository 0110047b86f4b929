"""Recognise two scans of one chart: their titles agree, and so do nearly all of their cells."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from playaid.core.codes import UNKNOWN
from playaid.core.names import name_key
from playaid.core.table import SourceTable
from playaid.importer.differences import PositionPair, cite_as_second_scan
from playaid.importer.doubts import Position
from playaid.importer.draft import Draft
from playaid.sources.align import Line, align, in_place

_MAX_LOST_LINES = 2  # Rows, or columns, that one scan of a chart may have and the other lack.

# One cell in so many may differ between scans. With more, they are two charts.
_ONE_IN_IF_TITLED = 4
_ONE_IN_IF_UNTITLED = 10
_LEAST_CELLS_FOR_A_SLIP = 8  # A smaller table with no title has to agree in every cell.

_LEAST_LETTERS_TO_MISREAD = 4  # Shorter words of a title, such as `A` or `II`, must be the same.
_MISREAD_WORD_LIKENESS = 0.75  # `Combat` and `Cornbat`, but not `Fire` and `Melee`.


class ScansOfChart(NamedTuple):
    best: Draft  # The soundest scan, which also cites each other scan of the same shape.
    of_another_shape: list[Draft]  # Scans that have lost a row or a column.


def group_by_chart(drafts: Sequence[Draft]) -> list[ScansOfChart]:
    groups: list[list[Draft]] = []
    for draft in drafts:
        for group in groups:
            if _are_scans_of_one_chart(group[0], draft):
                group.append(draft)
                break
        else:
            groups.append([draft])
    return [_merged(group) for group in groups]


def _are_scans_of_one_chart(first: Draft, other: Draft) -> bool:
    captions, other_captions = _captions(first), _captions(other)
    if captions and other_captions and captions != other_captions:
        return False
    title = first.title if first.has_printed_title else ""
    return is_same_chart(first.rows, title, first.rule, other)


def _captions(draft: Draft) -> set[str]:
    """The lines in brackets that tell apart two charts under one title.

    Weather Table
    (For the 1862 scenario)    <- this line
    """
    return {name_key(above.text) for above in draft.table.above if above.text.startswith("(")}


def _merged(group: Sequence[Draft]) -> ScansOfChart:
    best, *others = sorted(group, key=_unsoundness)
    of_another_shape = []
    for other in others:
        if other.has_printed_title and not best.has_printed_title:
            best.title, best.rule = other.title, other.rule
            best.has_printed_title = True
        if _has_same_shape(best, other):
            cite_as_second_scan(best, other)
        else:
            of_another_shape.append(other)
    return ScansOfChart(best, of_another_shape)


def _unsoundness(draft: Draft) -> tuple[int, ...]:
    """Sorts first the largest scan, then the least doubted, then that with the fullest legend."""
    size = len(draft.rows) * len(draft.rows[0])
    faults = len(draft.doubts) + len(draft.unused_marks)
    return -size, faults, -len(draft.printed.codes)


def _has_same_shape(one: Draft, other: Draft) -> bool:
    return (
        len(one.rows) == len(other.rows)
        and len(one.rows[0]) == len(other.rows[0])
        and one.side_labels == other.side_labels
    )


def is_same_chart(rows: SourceTable, title: str, rule: str, other: Draft) -> bool:
    """Whether `other` is a scan of this chart. `title` is blank where none is printed."""
    both_titled = bool(title) and other.has_printed_title
    if both_titled and not _is_same_title(title, other.title):
        return False
    if rule and other.rule and rule != other.rule:
        return False
    lost_rows = abs(len(rows) - len(other.rows))
    lost_columns = abs(len(rows[0]) - len(other.rows[0]))
    if max(lost_rows, lost_columns) > _MAX_LOST_LINES:
        return False
    return _texts_agree(rows, other, both_titled)


def _texts_agree(rows: SourceTable, other: Draft, both_titled: bool) -> bool:
    """Whether half the headings agree, half the cells can be compared, and few of those differ."""
    headings_agree, cells_agree = [], []
    for ours, theirs in paired_positions(rows, other):
        text, other_text = rows[ours.row][ours.column].text, other.text(theirs)
        if ours.row == 0 and ours.column > 0:
            headings_agree.append(text == other_text)
        elif other.is_cell(ours) and UNKNOWN not in (text, other_text):
            cells_agree.append(text == other_text)
    all_cells = (len(rows) - 1) * (len(rows[0]) - other.label_columns)
    if len(cells_agree) < all_cells / 2 or sum(headings_agree) < len(headings_agree) / 2:
        return False
    return cells_agree.count(False) <= _slips_allowed(len(cells_agree), both_titled)


def _slips_allowed(cells: int, both_titled: bool) -> int:
    if both_titled:
        return cells // _ONE_IN_IF_TITLED
    if cells < _LEAST_CELLS_FOR_A_SLIP:
        return 0
    return max(cells // _ONE_IN_IF_UNTITLED, 1)


def _is_same_title(one: str, other: str) -> bool:
    """Allowing for OCR, but not for Table 1 and Table 2, or for a word that only one has."""
    if name_key(one) == name_key(other):
        return True
    words = re.findall(r"\w+", one.casefold())
    other_words = re.findall(r"\w+", other.casefold())
    return len(words) == len(other_words) and all(map(_is_same_word, words, other_words))


def _is_same_word(word: str, other: str) -> bool:
    if len(word) < _LEAST_LETTERS_TO_MISREAD or word.isdigit():
        return word == other
    return SequenceMatcher(None, word, other).ratio() >= _MISREAD_WORD_LIKENESS


def paired_positions(rows: SourceTable, other: Draft) -> list[PositionPair]:
    """Each cell and label of a chart that another scan of it has too."""
    ours, theirs = _texts(rows), _texts(other.rows)
    # A column is known by its heading alone.
    columns = _paired_lines([(text,) for text in ours[0]], [(text,) for text in theirs[0]], 1)
    pairs = []
    for row, their_row in _paired_lines(ours, theirs, other.label_columns).items():
        for column, their_column in columns.items():
            if column < len(ours[row]) and their_column < len(theirs[their_row]):
                pairs.append(PositionPair(Position(row, column), Position(their_row, their_column)))
    return pairs


def _texts(rows: SourceTable) -> list[Line]:
    return [tuple(cell.text for cell in row) for row in rows]


def _paired_lines(ours: Sequence[Line], theirs: Sequence[Line], labels: int) -> dict[int, int]:
    """Rows, or columns: by position where there are as many, and otherwise by label."""
    if len(ours) == len(theirs):
        return in_place(len(ours)).pairs
    pairs = align(ours, theirs, labels).pairs
    # These may be two charts, so a line under another label is not taken for the same line.
    return {own: its for own, its in pairs.items() if ours[own][:labels] == theirs[its][:labels]}
