"""Tell a table's own rows and columns from what is written around them in the same grid."""

import re

from playaid.importer.find.neighbours import LOOK_BACK
from playaid.importer.find.pieces import FoundRow, is_definition, is_lone
from playaid.importer.looks import HALF, is_dice_word, is_numeric, is_prose, is_wordy, share

LOOK_AHEAD = 3  # How many rows below a caption show what the table is like.
MAX_NARROW_WIDTH = 3  # In a table no wider, a row of two cells is nothing odd.
MAX_HEADING_LENGTH = 40  # A longer text, out beyond the table's edge, is a remark beside it.
MAX_DICE_ROW = 4  # How far under a spreadsheet's letters the chart's own header may be.
ROLLS_SHARE = 0.7  # With more numbers than this, a column holds the rolls.


def rows_between_margins(rows: list[FoundRow]) -> slice:
    """The rows that are left without the captions above and the legend below."""
    width = max(len(row.filled_columns) for row in rows)
    start, end = 0, len(rows)
    while start < end and _is_caption(rows[start], rows[start + 1 : start + 1 + LOOK_AHEAD], width):
        start += 1
    while start < end and _is_footer(rows[end - 1], rows[start : end - 1], width):
        end -= 1
    return slice(start, end)


def _is_caption(row: FoundRow, below: list[FoundRow], width: int) -> bool:
    if is_lone(row):
        return not (width == 2 and _heads_only_column(row, below))
    if is_definition(row):
        return True
    return len(row.filled) == 2 and bool(below) and _is_caption_of_two_cells(row, below, width)


def _heads_only_column(row: FoundRow, below: list[FoundRow]) -> bool:
    """Whether a lone text stands right over the one column of cells.

         →  Result          <- this row
    1-3  →  Clear
    """
    if not below or below[0].after_gap or len(below[0].filled) < 2:
        return False
    return row.filled_columns[0] == below[0].extent - 1


def _is_caption_of_two_cells(row: FoundRow, below: list[FoundRow], width: int) -> bool:
    """Whether a row of two cells is a remark, a named fact, or set apart from a wide table.

    Combat  →  →  →  →  Odds are always rounded in favour of the defender
    Rule:   →  7.4
    """
    is_beyond_edge = row.extent > max(each.extent for each in below)
    if is_beyond_edge and len(row.filled[1]) > MAX_HEADING_LENGTH:
        return True
    if width <= MAX_NARROW_WIDTH:
        return False
    is_named_fact = row.label.endswith(":") and len(below[0].filled) > 2
    is_set_apart = below[0].after_gap and not all(each.after_gap for each in below)
    return is_named_fact or is_set_apart


def _is_footer(row: FoundRow, above: list[FoundRow], width: int) -> bool:
    if len(row.filled) == 1 and is_numeric(row.label):
        return False  # A roll whose cells are blank, or all the same as its label.
    if above and _ends_cell_above(row, above[-1]):
        return False
    if is_lone(row) or is_definition(row):
        return True
    if not row.label and not row.after_gap:
        return False  # The wrapped end of the row above.
    is_pair = 2 in (len(row.filled_columns), len(row.filled))
    return width > 2 and is_pair and _explains_code(row, above)


def _ends_cell_above(row: FoundRow, above: FoundRow) -> bool:
    """Whether a lone text goes on with the sentence in the last row.

    6   Rout   The unit runs and
               drops its guns.        <- this row
    """
    if row.label or row.after_gap or len(row.filled_columns) != 1:
        return False
    if row.lacks_tabs:
        return True
    unfinished = above.at(row.filled_columns[0])
    text = row.filled[0]
    is_last_words = is_prose(unfinished) and text.endswith(".") and not is_prose(text)
    is_its_end = text[0].islower() or is_last_words
    return is_wordy(unfinished) and not unfinished.endswith(".") and is_its_end


def _explains_code(pair: FoundRow, above: list[FoundRow]) -> bool:
    """Whether two cells are a code and its meaning, with no sign between them.

    6   →  DR  →  DE
    DE  →  Defender eliminated        <- this row
    """
    code, meaning = pair.filled[0], pair.filled[-1]
    if is_numeric(code) or not is_wordy(meaning):
        return False
    is_used_above = any(code.rstrip(":") in row.texts[1:] for row in above[1 : LOOK_BACK * 2])
    return is_used_above or share(is_numeric(row.label) for row in above[1:LOOK_BACK]) > HALF


def has_sheet_headings(rows: list[FoundRow]) -> bool:
    """Whether a spreadsheet has exported its own letters and numbers around a chart.

    ·  A    B    C
    1  Die  1:1  2:1
    2  1    AE   DR
    """
    if len(rows) < 3 or rows[0].texts[:4] != ["", "A", "B", "C"]:
        return False
    names_dice = any(is_dice_word(row.at(1)) for row in rows[1 : MAX_DICE_ROW + 1])
    return names_dice and rows[1].label != "0" and all(row.label.isdecimal() for row in rows[1:])


def only_names_rows(rows: list[FoundRow], column: int) -> bool:
    """Whether a column just spells DIE ROLL down the side of the rolls, with blanks to fill.

    D  1  AE
    I  2  AR
    E  3  DR
    """
    texts = [row.at(column) for row in rows[1:]]
    if any(map(is_numeric, texts)) or share(len(text) > 1 for text in texts) >= HALF:
        return False
    is_beside_rolls = share(is_numeric(row.at(column + 1)) for row in rows[2:]) > ROLLS_SHARE
    spelt = re.sub(r"(?i)(?<=\w)(?=roll)", " ", "".join(texts))  # DIEROLL is DIE ROLL.
    return is_beside_rolls and is_dice_word(spelt)
