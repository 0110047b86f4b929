"""The sense of a table's cells: a column has one kind of text, few distinct ones, and no prose."""

import re
from collections import Counter
from collections.abc import Sequence
from enum import Enum
from functools import lru_cache
from itertools import pairwise

from playaid.importer.looks import (
    DASHES,
    LINKING_WORDS,
    TEXTS_REMEMBERED,
    is_numeric,
    is_prose,
    is_wordy,
)

Rows = Sequence[Sequence[str]]

_LIKE_ITS_COLUMN = 0.5
_SEEN_AGAIN = 0.5
_UNLIKE_ITS_COLUMN = -1.5
_COLUMNS_RUN_TOGETHER = -1.5
RUNNING_PROSE = -3
_WORD_OF_A_SENTENCE = -2
_LINKING_WORD = -4

_LONG_ROW = -2
_SHORT_ROW = -1

_USUAL_KIND = 0.25  # A kind of text is usual in a column where more than this share are of it.
_LEAST_RUN_ONS = 2
_LINKING_WORDS_IN_CAPITALS = ("THE", "OF", "AND", "IS", "WITH")  # Others, such as DE, are codes.
_TWO_NUMBERS = re.compile(r"[+-]?\d+(?: [+-]?\d+)+")


class Kind(Enum):
    NUMBER = "3, +1, 2-4"
    ODDS = "3:1"
    CODE = "DE, A1, a dash"
    WORDS = "No effect"


@lru_cache(TEXTS_REMEMBERED)
def kind_of(text: str) -> Kind:
    if is_numeric(text):
        return Kind.ODDS if re.search(r"\d[:：∶]\d", text) else Kind.NUMBER
    return Kind.WORDS if is_wordy(text) else Kind.CODE


def text_at(row: Sequence[str], index: int) -> str:
    return row[index] if index < len(row) else ""


def usual_kinds(column: Sequence[str]) -> list[Kind]:
    """The commonest is first."""
    kinds = Counter(kind_of(text) for text in column if text and text not in DASHES)
    return [kind for kind, count in kinds.most_common() if count > kinds.total() * _USUAL_KIND]


def sense_of_cells(labels: Sequence[str], columns: Sequence[Sequence[str]]) -> float:
    counts = Counter(text for column in columns for text in column if text)
    points = sum(count for count in counts.values() if count > 1) * _SEEN_AGAIN
    for column in columns:
        usual = usual_kinds(column)
        for text in filter(None, column):
            if text in DASHES or kind_of(text) in usual[:1]:
                points += _LIKE_ITS_COLUMN
            elif counts[text] == 1 and {kind_of(text), Kind.WORDS}.isdisjoint(usual):
                points += _UNLIKE_ITS_COLUMN
        if all(map(_TWO_NUMBERS.fullmatch, column)):
            points += len(column) * _COLUMNS_RUN_TOGETHER
        # A cell may wrap onto a line with no label, but no sentence goes on into the next row.
        points += sum(bool(labels[index]) for index in run_ons(column)) * RUNNING_PROSE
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


def sense_of_words(rows: Rows) -> float:
    """Against cells that look like words of a sentence that has been cut at its spaces.

    1-2  |  and  |  blocks  |  the  |  line
    """
    counts = Counter(text for row in rows for text in row)
    linking = sum(counts[word] for word in (*LINKING_WORDS, *_LINKING_WORDS_IN_CAPITALS))
    cut = sum(text.endswith(":") for row in rows for text in row[1:])
    for row in rows:
        for three in zip(row, row[1:], row[2:], strict=False):
            are_small_words = all(text.isalpha() and text.islower() for text in three)
            cut += are_small_words and sum(counts[text] == 1 for text in three) > 1
    return linking * _LINKING_WORD + cut * _WORD_OF_A_SENTENCE


def sense_of_shape(rows: Rows, width: int) -> float:
    long_rows = sum(any(row[width:]) for row in rows)
    short_rows = sum(len(row) < width for row in rows)
    return long_rows * _LONG_ROW + short_rows * _SHORT_ROW
