"""Among lines with single spaces, tell rows that have names for labels from prose."""

import re
from collections import Counter
from typing import NamedTuple

from playaid.importer.find.trial import MIN_HEADLESS_ROWS, MIN_ROWS, SpacedForm, Trial, WordLine
from playaid.importer.looks import (
    is_sentence,
    names_a_chart,
    share,
)
from playaid.sources.readers.spaces import is_value, is_word

MAX_NAME_WORDS = 4
MIN_REMARKS_SHARE = 0.4  # With words after the values in more rows than this, they are a column.
MIN_REGULAR_SHARE = 0.7  # Of the rows, that have the usual number of values.


class NamedRow(NamedTuple):
    values: int  # How many follow its name.
    has_remarks: bool  # Words follow those.


def _named_row(row: list[str]) -> NamedRow | None:
    """The parts of `Light Woods 2 3 -1 Must stop`, or None for what is not like it."""
    if not row or not is_word(row[0]) or not row[0][0].isupper():
        return None
    are_values = [is_value(word) for word in row[1:]]
    if True not in are_values[:MAX_NAME_WORDS]:
        return None
    ends_as_sentence = re.search(r"[a-z]{2}\.$", row[-1])
    if ends_as_sentence and sum(are_values) < 2:
        return None
    after_name = are_values[are_values.index(True) :]
    if all(after_name):
        return NamedRow(len(after_name), has_remarks=False)
    return NamedRow(after_name.index(False), has_remarks=True)


def end_of_named_rows(worded: list[WordLine], header: int) -> int:
    end = header + 1
    while end < len(worded) and _named_row(worded[end].words):
        end += 1
    return end


def named_form(trial: Trial) -> SpacedForm | None:
    """Each row is a name, about as many values, and perhaps remarks.

    Terrain Inf Cav Notes
    Clear 1 1
    Light Woods 2 3 Must stop
    """
    rows = list(filter(None, map(_named_row, trial.body)))
    # Sentences that list rules often open with the same three words.
    openings = {" ".join(row[:3]) for row in trial.body}
    if len(openings) < max(len(rows), MIN_ROWS) or len(trial.header) < 2:
        return None
    if names_a_chart(trial.header_text):
        return None
    has_remarks = share(row.has_remarks for row in rows) > MIN_REMARKS_SHARE
    remark_columns = int(has_remarks)
    sizes = Counter(row.values + min(row.has_remarks, remark_columns) for row in rows)
    columns, regular_rows = sizes.most_common(1)[0]
    if regular_rows < len(rows) * MIN_REGULAR_SHARE:
        return None
    header_fits = len(trial.header) in (columns, columns + 1)  # With or without a corner.
    if header_fits or _rows_speak_for_themselves(trial, columns - remark_columns):
        return SpacedForm(columns + 1, prose_last=has_remarks)
    return None


def _rows_speak_for_themselves(trial: Trial, value_columns: int) -> bool:
    """Whether named rows are a table though the header has more or fewer words than they have."""
    if len(trial.body) <= MIN_ROWS or is_sentence(trial.header_text):
        return False
    if value_columns > 1:
        return True
    return len(trial.body) >= MIN_HEADLESS_ROWS and len(trial.header) <= MAX_NAME_WORDS
