"""Among lines with single spaces, tell rows that have numbers for labels from prose."""

import re

from playaid.importer.find.trial import MIN_HEADLESS_ROWS, MIN_ROWS, SpacedForm, Trial, WordLine
from playaid.importer.looks import (
    CHART_TITLE,
    HALF,
    RULE_NUMBER,
    is_dice_word,
    is_numeric,
    is_sentence,
    names_a_chart,
    share,
    title_strength,
)
from playaid.sources.readers.spaces import is_value, spaced_cells

MAX_SPOILT_LABEL_LENGTH = 8  # Anything longer is a word of prose, not a number that OCR misread.
MAX_TERSE_LENGTH = 5  # A word this short passes for a value.
MIN_TERSE_SHARE = 0.85  # Of the cells of a grid.
MAX_DICE_HEADER_WORDS = 4  # With more, a line that names dice is a title.
MAX_RETRIED_ROWS = 50  # Trying every row of a longer run as its header would be too slow.


def _has_number_label(row: list[str]) -> bool:
    if len(row) > 2 and row[0] in ("-", "+"):
        return all(map(is_value, row))  # For the rolls past an end, and no item of a list.
    if len(row) > 1 and row[0].endswith(".") and not is_value(row[1]):
        return False  # An item of a list.
    return len(row) > 1 and is_numeric(row[0]) and not re.fullmatch(RULE_NUMBER, row[0])


def end_of_numbered_rows(worded: list[WordLine], header: int) -> int:
    headings = worded[header].words
    widths = {len(headings)}
    if headings and all(map(is_numeric, headings)):
        widths.add(len(headings) + 1)  # It has no corner.
    for index in range(header + 1, len(worded)):
        row = worded[index].words
        if index == header + 1 and _has_lost_its_label(row, headings):
            continue
        if _has_number_label(row) or _is_like_numbered_rows(row, widths):
            # The second side of a pair has no label, and so is one word short.
            widths |= {len(row), len(row) - 1}
        else:
            return index
    return len(worded)


def _has_lost_its_label(row: list[str], header: list[str]) -> bool:
    """Whether the first row has just a value for each heading.

    Die 1:1 2:1 3:1
    AE AR EX             <- this row
    """
    if len(row) < 2 or len(row) != len(header) - 1 or not is_dice_word(header[0]):
        return False
    return all(map(is_value, row)) and not _has_number_label(row)


def _is_like_numbered_rows(row: list[str], widths: set[int]) -> bool:
    """Whether a row with no number for a label has the length and the values of those above.

    1 AE AR DR            1 Att 1 2 2
    Z AE DR DR            Def 0 0 1          <- these rows
    """
    if len(row) <= 2 or len(row) not in widths:
        return False
    label, *cells = row
    if len(label) > MAX_SPOILT_LABEL_LENGTH or is_dice_word(label):
        return False
    return share(map(is_value, cells)) > HALF


def _is_numbered_run(trial: Trial) -> bool:
    if len(trial.body) < MIN_ROWS or len(trial.header) < 2:
        return False
    return share(map(_has_number_label, trial.body)) >= HALF


def rows_ruled_out(trial: Trial) -> int:
    """How many lines of a numbered run that made no table are not worth trying as a header."""
    if not _is_numbered_run(trial):
        return 0
    if _has_number_label(trial.header) and len(trial.body) < MAX_RETRIED_ROWS:
        return 0
    return len(trial.body)


def numbered_form(trial: Trial) -> SpacedForm | None:
    if not _is_numbered_run(trial):
        return None
    if _fits_its_header(trial):
        return SpacedForm(len(trial.header))
    if _is_terse_grid(trial):
        return _grid_form(trial)
    return _rolls_with_prose(trial) or _two_columns(trial)


def _fits_its_header(trial: Trial) -> bool:
    """Whether the header is plainly one, and each row can be read with just as many cells.

    Die 1:1 2:1                Die Clear Woods
    1 A Elim D back 2          1 - 3 AE DR
    """
    has_spaced_ranges = any(row[1:2] in (["-"], ["–"]) for row in trial.body)
    is_header = trial.numbers_in_header > 1 or (has_spaced_ranges and is_dice_word(trial.header[0]))
    width = len(trial.header)
    return is_header and all(len(spaced_cells(line, width)) == width for line in trial.lines[1:])


def _is_terse_grid(trial: Trial) -> bool:
    """Whether the rows are values, mostly as many, whatever the header is like.

    1 AE AR DR
    2 AE DR DR
    """
    width, regular_rows = trial.commonest_width()
    cells = [cell for row in trial.body for cell in row[1:]]
    terse_share = share(is_value(cell) or len(cell) <= MAX_TERSE_LENGTH for cell in cells)
    has_line_for_each_side = share(map(_has_number_label, trial.body)) == HALF
    is_regular = regular_rows >= len(trial.body) * HALF or has_line_for_each_side
    return width > 2 and is_regular and terse_share > MIN_TERSE_SHARE


def _grid_form(trial: Trial) -> SpacedForm | None:
    width, _ = trial.commonest_width()
    if _heads_grid(trial, width):
        return SpacedForm(width)
    if len(trial.body) >= MIN_HEADLESS_ROWS:
        return SpacedForm(width, has_header=False)
    return None


def _heads_grid(trial: Trial, width: int) -> bool:
    """Whether the line over a grid names its columns, and is not its title or a sentence."""
    if trial.numbers_in_header > 2:
        return True
    if is_sentence(trial.header_text):
        return False
    if trial.numbers_in_header == 2:
        return True
    if len(trial.header) in (width - 1, width) and trial.header_text.isupper():
        return not names_a_chart(trial.header_text)
    return title_strength(trial.header_text) < CHART_TITLE and len(trial.header) >= width - 1


def _rolls_with_prose(trial: Trial) -> SpacedForm | None:
    """Rolls and their results in words, under a header that names dice.

    Die Weather
    1-3 Clear and dry
    4-6 Heavy rain
    """
    text = trial.header_text
    if not is_dice_word(text) or is_sentence(text) or not all(map(_has_number_label, trial.body)):
        return None
    is_title = (
        len(trial.header) > MAX_DICE_HEADER_WORDS or title_strength(text.lower()) >= CHART_TITLE
    )
    if is_title or not is_dice_word(trial.header[0]):
        return None
    return SpacedForm(2, prose_last=True)


def _two_columns(trial: Trial) -> SpacedForm | None:
    """Every row is a number and one word.

    Turn Weather
    1 Clear
    2 Rain
    """
    if any(len(row) != 2 for row in trial.body):
        return None
    has_header = len(trial.header) == 2
    if has_header or len(trial.body) >= MIN_HEADLESS_ROWS:
        return SpacedForm(2, has_header)
    return None
