"""A table with several lines of headings, such as one line of odds for each kind of terrain."""

from dataclasses import replace

from playaid.importer.find.pieces import FoundRow, FoundTable
from playaid.importer.looks import is_dice_word, is_numeric, is_wordy, share

# Below the headings there have to be rows that are plainly rolls.
_LEAST_ROLLS = 3
_LEAST_NUMBERED = 0.8


def split_by_scale(table: FoundTable) -> list[FoundTable]:
    """A table for each line of headings, with the same cells under it. None if there is one line.

    Clear    1:2   1:1   2:1    <- a scale
    Woods    1:1   2:1   3:1    <- another
    1        AE    AR    DR
    2        AR    DR    DE
    """
    start = next((index for index, row in enumerate(table.rows) if is_numeric(row.label)), 0)
    head, body = table.rows[:start], table.rows[start:]
    if len(body) < _LEAST_ROLLS or share(is_numeric(row.label) for row in body) < _LEAST_NUMBERED:
        return []
    scales = [row for row in head if _is_scale(row, body[0].extent)]
    if len(scales) < 2:
        return []
    return [replace(table, rows=[scale, *body]) for scale in scales]


def _is_scale(row: FoundRow, width: int) -> bool:
    """Whether a row is a name, and then a number or odds over every column."""
    if not is_wordy(row.label) or is_dice_word(row.label) or row.extent != width:
        return False
    return all(map(is_numeric, row.texts[1:width]))
