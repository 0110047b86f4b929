"""A table with several lines of headings, such as one line of odds for each kind of terrain."""

from dataclasses import replace

from playaid.importer.find.pieces import FoundTable
from playaid.importer.looks import is_dice_word, is_numeric, is_wordy, share


def by_scale(table: FoundTable) -> list[FoundTable]:
    """A table for each such line, with the same cells under it; or none, if it has only one."""
    start = next((at for at, row in enumerate(table.rows) if is_numeric(row.label)), 0)
    body = table.rows[start:]
    if len(body) < 3 or share(is_numeric(row.label) for row in body) < 0.8:
        return []
    scales = [
        row
        for row in table.rows[:start]
        if is_wordy(row.label) and not is_dice_word(row.label) and row.extent == body[0].extent
        if all(map(is_numeric, row.texts[1 : row.extent]))
    ]
    return [replace(table, rows=[row, *body]) for row in scales] if len(scales) > 1 else []
