"""Which of a table's columns are the chart, as the keys of a [[scan]]."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from playaid.core.keys import Keys
from playaid.core.message import Message
from playaid.core.names import name_key
from playaid.core.spans import spans_in_order
from playaid.importer.doubts import OWN_ROW
from playaid.importer.draft import Draft, ScanKeys
from playaid.importer.find.pieces import FoundRow, Passage, is_lone
from playaid.importer.infer.folds import count_folds
from playaid.importer.looks import is_dice_word, is_numeric, is_prose, is_wordy, share
from playaid.importer.readings import Header
from playaid.importer.repairs import doubt_whole_line

# The share of rows that end in their own label, where the labels are printed on both sides.
_LABELS_REPEATED = 0.7
_LEAST_COLUMNS_TO_DROP_ONE = 3
_LEAST_COLUMNS_TO_DROP_TWO = 5
_COLUMN_OF_WORDS = 0.5  # Above this share of words, the last column is remarks.
_ROUNDING = 12  # How far the printed chances may be from 100 in all.

_SEPARATORS = [{sign} for sign in "-–—/=:"]
_CHANCE = re.compile(r"(?i)(?:unmodified )?(?:chance|probability)")


class _KeptColumns(NamedTuple):
    indexes: list[int]  # From 0, in the chart's order.
    why: Message | None = None  # Where a column with text in it is left out or moved.


def column_keys(
    draft: Draft, header: Header, head: Sequence[FoundRow], body: Sequence[FoundRow]
) -> ScanKeys:
    keys: ScanKeys = {}
    if header.lacks_corner:
        keys["corner"] = False
        reason = Message("the header has no corner cell, so it starts over the first results")
        draft.assume("no-corner", reason)
        head = [*head[:-1], _with_blank_corner(head[-1], body[0])]

    # Where the table has only part of each line, these are its columns among those of the line.
    own_columns = draft.table.rows[0].columns
    if _has_margin_notes(body, header.width):
        _take_margin_notes(draft, body, header.width)
        own_columns = own_columns or range(max(len(row.cells) for row in body))
    elif own_columns is None and _has_rows_of_wrong_length(draft, body, header.width):
        keys["width"] = header.width

    kept, why = _kept_columns(head, body, header)
    if draft.side_labels and 1 not in kept:
        kept.insert(1, 1)
    if why:
        draft.assume("columns", why)
        if header.width - 1 not in kept and not _CHANCE.fullmatch(_heading(head, header.width - 1)):
            _compare_repeated_labels(draft, body, header.width - 1)

    folds = count_folds(head, body, kept)
    if own_columns is not None or kept != list(range(header.width)) or folds > 1:
        in_line = own_columns or range(header.width + 1)
        keys["columns"] = spans_in_order(in_line[index] + 1 for index in kept)
    if folds > 1:
        keys["fold"] = folds
        reason = Message("the table is printed in {parts} parts, side by side", parts=folds)
        draft.assume("fold", reason)
    return keys


def _heading(head: Sequence[FoundRow], index: int) -> str:
    return head[-1].at(index) if head else ""


def chosen_columns(keys: ScanKeys) -> tuple[int, ...]:
    """The columns that these keys take, from 1. None if they take all."""
    return Keys(keys, Path(), "").lines("columns")


def _with_blank_corner(headings: FoundRow, first_row: FoundRow) -> FoundRow:
    corner = first_row.cells[0]._replace(text="")
    return replace(headings, cells=[corner, *headings.cells])


def _margin(row: FoundRow, width: int) -> str:
    return " ".join(row.texts[width:]).strip()


def _has_margin_notes(body: Sequence[FoundRow], width: int) -> bool:
    """Whether all that lies right of the header is words, such as a legend printed there.

    Die   1:1   2:1
    1     AE    AR      AE = Attacker eliminated
    2     AR    DR      AR = Attacker retreats
    """
    margins = list(filter(None, (_margin(row, width) for row in body)))
    return bool(margins) and all(is_prose(text) or " = " in text for text in margins)


def _take_margin_notes(draft: Draft, body: Sequence[FoundRow], width: int) -> None:
    """Have them read with the text below the table."""
    below = draft.table.below
    for row in body:
        if _margin(row, width):
            below.insert(0, Passage(draft.scan, row.lines, _margin(row, width), column=width))
    below.sort(key=lambda passage: (passage.scan is not draft.scan, passage.lines))


def _has_rows_of_wrong_length(draft: Draft, body: Sequence[FoundRow], width: int) -> bool:
    """A short row is a fault among codes. Where the last column is remarks, it only has none."""
    # The second side's line has no roll, so it is short by design.
    rows = [row for row in body if row.label not in draft.side_labels[1:]]
    if any(row.extent > width for row in rows):
        return True
    last_cells = [row.at(width - 1) for row in rows if row.at(width - 1)]
    if share(map(is_wordy, last_cells)) > _COLUMN_OF_WORDS or len(last_cells) < len(rows) / 2:
        return False
    short_rows = [row for row in rows if len(row.texts) < width]
    return not all(is_lone(row) and is_wordy(row.label) for row in short_rows)


def _kept_columns(
    head: Sequence[FoundRow], body: Sequence[FoundRow], header: Header
) -> _KeptColumns:
    all_rows = (*head, *body)
    filled = [index for index in range(header.width) if any(row.at(index) for row in all_rows)]
    # As in `1 - Rout - 2`, under `Die - Result - Losses`.
    signs = [
        index
        for index in filled[1:-1]
        if head and {row.at(index) for row in all_rows} in _SEPARATORS
    ]
    filled = [index for index in filled if index not in signs]
    rows = [row for row in body if len(row.filled) > 1]
    if len(filled) < _LEAST_COLUMNS_TO_DROP_ONE or not rows:
        return _with_labels_first(filled, header.label_column, body)
    headings = head[-1] if head else FoundRow([], 0)
    first, second, *_, last = filled

    if _only_names_rows(rows, first):
        return _KeptColumns(filled[1:], Message("the first column only names the rows"))
    if _only_counts_rows(headings, body, first, second):
        why = Message("the first column only counts the rows, and is left out")
        return _KeptColumns(filled[1:], why)
    if header.label_column:
        return _with_labels_first(filled, header.label_column, body)
    if _only_gives_chances(headings, rows, first, last):
        why = Message("the last column only gives the chance of each roll, and is left out")
        return _KeptColumns(filled[:-1], why)
    if len(filled) >= _LEAST_COLUMNS_TO_DROP_TWO and _has_spilt_labels(rows, first, second, last):
        why = Message(
            "the labels have spilt into column {name}, which is left out: "
            "those repeated on the right are used",
            name=headings.at(second),
        )
        return _KeptColumns([last, *filled[2:-1]], why)
    inner = [index for index in filled[2:-1] if _is_copy_of_labels(headings, rows, first, index)]
    if inner:
        repeats = [*inner, last] if _repeats_labels(headings, rows, first, last) else inner
        why = Message("the labels are printed again among the cells, and are left out there")
        return _KeptColumns([index for index in filled if index not in repeats], why)
    if _repeats_labels(headings, rows, first, last):
        why = Message("the last column repeats the labels, and is left out")
        return _KeptColumns(filled[:-1], why)
    return _KeptColumns(filled)


def _with_labels_first(filled: list[int], labels: int, body: Sequence[FoundRow]) -> _KeptColumns:
    if not labels:
        return _KeptColumns(filled)
    why = Message("the rolls are in the middle, and are put first")
    if not body[0].label and not is_numeric(body[0].at(labels)):
        template = "the first column is mostly blank, so column {column} names the rows"
        why = Message(template, column=labels + 1)
    elif labels == filled[-1]:
        why = Message("the rolls are in the last column, which is put first")
    return _KeptColumns([labels, *(index for index in filled if index != labels)], why)


def _only_names_rows(rows: Sequence[FoundRow], first: int) -> bool:
    """Whether the first column is one word for dice that spans the rows.

    Die roll   1   AE   AR
    Die roll   2   AR   DR
    """
    texts = {row.at(first) for row in rows}
    return len(rows) > 1 and len(texts) == 1 and is_dice_word(texts.pop())


def _only_counts_rows(
    headings: FoundRow, body: Sequence[FoundRow], first: int, second: int
) -> bool:
    """Whether it is a data frame's index. Unless the chart's dice are beside it, it may be a d10.

        Die   1:1
    0   1     AE
    1   2     AR
    """
    if headings.at(first) or not is_dice_word(headings.at(second)):
        return False
    return all(row.at(first) == str(index) for index, row in enumerate(body))


def _only_gives_chances(
    headings: FoundRow, rows: Sequence[FoundRow], first: int, last: int
) -> bool:
    """Whether the last column is the odds of the dice themselves, which playaid works out anyway.

    Dice   1:1   2:1   Chance
    2      AE    AR    3%
    3      AE    DR    6%
    """
    if not is_dice_word(headings.at(first)) or not _CHANCE.fullmatch(headings.at(last)):
        return False
    percents = re.findall(r"([0-9]+(?:\.[0-9]+)?) ?%", " ".join(row.at(last) for row in rows))
    return abs(sum(map(float, percents)) - 100) < _ROUNDING


def _is_copy_of_labels(
    headings: FoundRow, rows: Sequence[FoundRow], first: int, index: int
) -> bool:
    """Whether a wide table prints its labels again part of the way along, under the same corner."""
    has_same_heading = bool(headings.at(first)) and headings.at(index) == headings.at(first)
    return has_same_heading and _repeats_labels(headings, rows, first, index)


def _has_spilt_labels(rows: Sequence[FoundRow], first: int, second: int, last: int) -> bool:
    """Whether each label is cut in two on the left, and is whole on the right.

    Light   Woods   2   3   Light Woods
    """
    return all(
        row.at(second)[:1].isalnum()
        and name_key(row.at(first) + row.at(second)) == name_key(row.at(last))
        for row in rows
    )


def _repeats_labels(headings: FoundRow, rows: Sequence[FoundRow], first: int, last: int) -> bool:
    """Whether the labels are printed on both sides.

    Die   1:1   2:1   Die
    1     AE    AR    1
    """
    heading = headings.at(last)
    if heading not in ("", headings.at(first)) and not is_dice_word(heading):
        return False
    repeats = [name_key(row.at(first)) == name_key(row.at(last)) for row in rows if row.label]
    return share(repeats) > _LABELS_REPEATED


def _compare_repeated_labels(draft: Draft, body: Sequence[FoundRow], last: int) -> None:
    for row in body:
        left, right = row.label, row.at(last)
        if left and right and name_key(left) != name_key(right):
            template = "The label {left:quoted} is {right:quoted} on the right."
            reason = Message(template, left=left, right=right)
            doubt = doubt_whole_line(draft, row.lines[0], "labels-differ", reason, OWN_ROW)
            draft.doubts.append(doubt)
