"""Tell what only stands beside a table, in the same grid, from more of the table's own columns."""

import re
from collections.abc import Sequence
from itertools import pairwise

from playaid.importer.find.pieces import FoundRow, is_lone
from playaid.importer.looks import (
    HALF,
    LINKING_WORDS,
    has_colon,
    is_dice_word,
    is_numeric,
    is_prose,
    is_sentence,
    is_wordy,
    share,
)
from playaid.importer.runs import Step, are_a_run, steps

Columns = list[int]

_SAME_LABELS = 0.7  # The share of rows, allowing for a misread label.
_LEAST_RUN_ONS = 2
_FIRST_STEP = re.compile(r"\(?1[.)] +\w")


def parted(rows: Sequence[FoundRow], columns: Columns, is_lined_up: bool) -> list[Columns]:
    """The columns of each table, and after them of each text.

    `is_lined_up` says that only white parts the columns. In any other form, text beside a table is
    known by a blank column too.
    """
    texts = []
    if _is_legend(rows, columns[-2:], columns[:-2]):
        texts, columns = [columns[-2:]], columns[:-2]
    for edge in (columns[0], columns[-1]):
        rest = [column for column in columns if column != edge]
        is_apart = is_lined_up or (edge - 1 not in rest and edge + 1 not in rest)
        if is_apart and len(rest) > 1 and _is_text(rows, edge, rest):
            texts.append([edge])
            columns = rest
    table = [row for row in rows if row.filled and not is_lone(row)]
    return _parted_at_rolls(table, columns) + texts


def _is_text(rows: Sequence[FoundRow], column: int, rest: Columns) -> bool:
    """Whether a column is running prose, or has prose where its heading would be.

    Die   1:1   2:1     A unit that retreats into an enemy
    1-3   AR    EX      zone of control is eliminated.
    """
    table = [row for row in rows if row.at(rest[0]) and len(row.within(rest).filled) > 1]
    if len(table) < 2 or is_numeric(table[0].at(rest[0])):
        return False
    lines = [row.at(column) for row in table]
    if any("." in row.at(column) for row in rows):
        run_ons = [_runs_on(above, line) for above, line in pairwise(lines)]
        if run_ons[0] or (sum(run_ons) >= _LEAST_RUN_ONS and not lines[1][:1].islower()):
            return True
    is_under_header = any(map(is_dice_word, table[0].within(rest).texts))
    return is_under_header and (is_sentence(lines[0]) or bool(_FIRST_STEP.match(lines[0])))


def _runs_on(above: str, line: str) -> bool:
    """Whether a sentence goes on into the next row, as it never does in a column of remarks."""
    if not is_prose(above) or above.endswith(".") or not line:
        return False
    return line[0].islower() or above.split()[-1] in LINKING_WORDS


def _is_legend(rows: Sequence[FoundRow], pair: Columns, rest: Columns) -> bool:
    """Whether two columns explain the table's codes, from the header's own line down.

    Die   1:1   2:1      AE   Attacker eliminated
    1-3   AE    AR       AR   Attacker retreats
    """
    if len(rest) < 2:
        return False
    entries = [row.within(pair) for row in rows if row.within(pair).filled]
    cells = {text for row in rows[1:] for text in row.within(rest[1:]).filled}
    are_explained = [row.label in cells and is_wordy(row.at(1)) for row in entries]
    codes = {row.label for row in entries}
    if len(codes) < max(len(entries), 2) or any(map(is_wordy, codes)):
        return False
    return are_explained[0] and share(are_explained) > HALF


def _parted_at_rolls(rows: Sequence[FoundRow], columns: Columns) -> list[Columns]:
    """Cut before each column of rolls that starts a table of its own.

    Die   Weather   2d6   Event
    1-3   Clear     2-4   Raid
    """
    if rows and not is_dice_word(rows[0].at(columns[0])):
        rows = rows[1:]  # It may have the title of each.
    if len(rows) < 3 or not is_dice_word(rows[0].at(columns[0])):
        return [columns]
    starts = [at for at, column in enumerate(columns) if _holds_rolls(rows, column)]
    parts = [columns[start:end] for start, end in pairwise([*starts, len(columns)])]
    if len(parts) < 2 or starts[0] or min(map(len, parts)) < 2:
        return [columns]
    tables = [parts[0]]
    for left, right in pairwise(parts):
        if _are_two_tables(rows, left, right):
            tables.append(right)
        else:
            tables[-1] = tables[-1] + right
    return tables


def _holds_rolls(rows: Sequence[FoundRow], column: int) -> bool:
    return is_dice_word(rows[0].at(column)) and are_a_run(_labels(rows, column))


def _labels(rows: Sequence[FoundRow], column: int) -> list[str]:
    return [row.at(column) for row in rows[1:] if row.at(column)]


def _are_two_tables(rows: Sequence[FoundRow], left: Columns, right: Columns) -> bool:
    """They are one if the rolls go on, or if the rolls are the same and the headings go on.

    Die   Event   Die   Event          Die   1:1   2:1   Die   3:1   4:1
    1     Rain    4     Fog            1     AE    AR    1     DR    DE
    """
    labels, others = _labels(rows, left[0]), _labels(rows, right[0])
    if are_a_run([*labels, *others]):
        return False
    if share(row.at(left[0]) == row.at(right[0]) for row in rows[1:]) <= _SAME_LABELS:
        return True
    headings = [[rows[0].at(column) for column in side[1:]] for side in (left, right)]
    are_numbered = [share(map(is_numeric, side)) > HALF for side in headings]
    if not all(are_numbered):
        return any(are_numbered)
    are_odds = [all(map(has_colon, side)) for side in headings]
    numbers = [text for side in headings for text in side if is_numeric(text)]
    return are_odds[0] != are_odds[1] or Step.ASTRAY in steps(numbers)
