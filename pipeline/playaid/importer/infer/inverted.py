"""Recognise a chart whose cells hold the rolls, so that a label is the answer.

Result     1:1    2:1    3:1
Repulsed   1-4    1-2    1
Taken      5-6    3-6    2-6
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from playaid.clean.shape import transposed
from playaid.core.bands import parse_band
from playaid.core.dice import Dice
from playaid.core.grid import NO_ROLL
from playaid.core.message import Message
from playaid.importer.doubts import Position
from playaid.importer.draft import Draft
from playaid.importer.find.pieces import FoundRow, FoundTable
from playaid.importer.infer.dice import A_GUESS, AS_STATED, stated_dice
from playaid.importer.infer.successes import speaks_of_success
from playaid.importer.infer.unsure import assume_dice
from playaid.importer.looks import DASHES, bare, is_dice_word, is_numeric, share
from playaid.importer.readings import Header
from playaid.importer.runs import USUAL_DICE

NO_RESULT = "No result"

_COLUMNS_TO_SAMPLE = 12
_MAX_ANSWERS = 100  # No usual dice have more rolls to share out.
_NEARLY_ALL_BANDS = 0.9  # The share of the cells that read as rolls, allowing for a misread one.
_WELL_SHARED_OUT = 0.8  # The least `_score` of a chart with a gap or an overlap or two.
_WHOLLY_SHARED_OUT = 0.99
_NUMBERED_ROWS = 0.5  # Above this share, the labels under a word for dice are the rolls.

_SEVERAL_ROLLS = re.compile(r"\d ?(?:[-–,~～]|to) ?\d|\d\+")  # 1-4, 5,6 or 4+
_SPEAKS_OF_EXACT_ROLL = re.compile(r"(?i)exact|number[\w ]{0,20} is rolled")

_FORMS_OF_OUTLINES = ("outline", "run-on", "html-list")
_TWO_DICE = USUAL_DICE["2d6"]

_Columns = Sequence[Sequence[str]]


class TableOnDice(NamedTuple):
    table: FoundTable
    dice: Dice | None = None  # Known only where the table was split.


def infer_inverted(draft: Draft, known_dice: Dice | None) -> None:
    """Mark an inverted chart as such, and turn it if its answers are across the top."""
    if draft.side_labels or _has_rolls_for_labels(draft):
        return
    rows = [_cells_of_row(draft, label.row) for label in draft.row_labels()]
    columns = list(zip(*rows, strict=True))

    stated = stated_dice(f"{draft.title_and_notes()} {draft.corner} {draft.column_title}")
    # Rolls that succeed may happen to share out the dice, but hardly without a fault.
    least_score = _WHOLLY_SHARED_OUT if speaks_of_success(draft.title) else _WELL_SHARED_OUT
    down = _dice_shared_out(columns, stated, 0 if _is_outline(draft.table) else least_score)
    along = None
    if not known_dice and not _is_outline(draft.table):
        along = _dice_shared_out(rows, stated, least_score)
    if along and (not down or _count_faults(along, rows) < _count_faults(down, columns)):
        _set_dice(draft, along, stated)
        _turn(draft)
        return
    if down:
        _set_dice(draft, known_dice or down, stated)
        return
    dice = known_dice or _dice_for_exact_rolls(draft, columns)
    if dice:
        _set_dice(draft, dice, stated)
        draft.settings.otherwise = NO_RESULT
        template = "a roll that is in no cell gives {answer:quoted}"
        draft.assume("otherwise", Message(template, answer=NO_RESULT))


def _is_outline(table: FoundTable) -> bool:
    is_list_of_lists = table.keys.get("form") in _FORMS_OF_OUTLINES and bool(table.header_height)
    return is_list_of_lists or "pivot" in table.keys


def _has_rolls_for_labels(draft: Draft) -> bool:
    labels = map(draft.text, draft.row_labels())
    return is_dice_word(draft.corner) and share(map(is_numeric, labels)) > _NUMBERED_ROWS


def _cells_of_row(draft: Draft, row: int) -> list[str]:
    return [draft.text(Position(row, label.column)) for label in draft.column_labels()]


def _set_dice(draft: Draft, dice: Dice, stated: Dice | None) -> None:
    draft.settings.cells = "rolls"
    draft.settings.dice = dice.name
    template = "roll: {dice} ({basis}). The cells hold the rolls, and a label is the answer"
    basis = AS_STATED if dice == stated else A_GUESS
    draft.assume("cells-hold-rolls", Message(template, dice=dice.name, basis=basis))
    if dice != stated:
        assume_dice(draft, "dice")


def _turn(draft: Draft) -> None:
    draft.scan_keys["transpose"] = True
    draft.row_title = draft.column_title or "Result"
    draft.column_title = draft.corner
    draft.rows = transposed(draft.rows)
    draft.rows_if_paired = transposed(draft.rows_if_paired)
    draft.doubts = [doubt._replace(row=doubt.column, column=doubt.row) for doubt in draft.doubts]
    draft.assume("turned", Message("the chart is turned, so that its answers are its rows"))


def _dice_shared_out(
    columns: _Columns, stated: Dice | None = None, least_score: float = _WELL_SHARED_OUT
) -> Dice | None:
    """The dice whose rolls each column shares out among its cells, give or take a fault."""
    sample = columns[:_COLUMNS_TO_SAMPLE]
    cells: list[str] = []
    for column in sample:
        cells += map(bare, _filled(column))
    if len(cells) < 2 or not 1 < len(columns[0]) <= _MAX_ANSWERS:
        return None
    if share(parse_band(cell, _TWO_DICE) for cell in cells) < _NEARLY_ALL_BANDS:
        return None
    if not any(map(_SEVERAL_ROLLS.search, cells)):
        return None  # Single numbers are likelier to be results.
    if stated and _score(stated, sample) > least_score:
        return stated
    # Where the last cells are open, as `8+` is, any large die suits, and the commonest is taken.
    likely = [dice for dice in USUAL_DICE.values() if _score(dice, sample) > least_score]
    return min(likely, key=lambda dice: _count_faults(dice, sample), default=None)


def _count_faults(dice: Dice, columns: _Columns) -> int:
    """The cells that these dice cannot give, and the rolls that are not just once in a column."""
    faults = 0
    for column in columns:
        counts = _count_rolls(column, dice)
        faults += sum(counts[roll] != 1 for roll in dice.ways())
        faults += sum(not _can_be_rolled(text, dice) for text in _filled(column))
    return faults


def _score(dice: Dice, columns: _Columns) -> float:
    """The share of rolls that are once in a column, less that of cells that the dice never give."""
    held_once = 0
    bands: list[str] = []
    for column in columns:
        held_once += list(_count_rolls(column, dice).values()).count(1)
        bands += [text for text in column if parse_band(bare(text))]
    impossible = share(not _can_be_rolled(text, dice) for text in bands)
    return held_once / len(columns) / len(dice.ways()) - impossible


def _dice_for_exact_rolls(draft: Draft, columns: _Columns) -> Dice | None:
    """Where a note names the dice and speaks of the number rolled, and no column repeats one.

    Leader    Fire   Melee
    Killed    2      2-3
    Wounded   12     11-12
    Roll two dice. The leader is hit if the exact number is rolled.
    """
    notes = " ".join(draft.printed.notes)
    dice = stated_dice(notes)
    if not dice or not _SPEAKS_OF_EXACT_ROLL.search(notes):
        return None
    if any(map(is_dice_word, (draft.corner, draft.column_title, draft.row_title))):
        return None
    for column in columns:
        texts = _filled(column)
        repeats_a_roll = any(count > 1 for count in _count_rolls(texts, dice).values())
        if repeats_a_roll or not all(_can_be_rolled(text, dice) for text in texts):
            return None
    return dice


def split_by_dice(table: FoundTable, header: Header) -> list[TableOnDice]:
    """The table; or its parts, where its last rows are read on 2d6. A chart has one roll.

    Repulsed        11-43   11-26
    Taken           44-66   31-66
    Leader killed   2       2-3      <- no roll of d66, so a chart of its own
    """
    head, body = table.rows[: header.height], table.rows[header.height :]
    inner = range(2, header.width - 1)  # Clear of the labels, which may be at either end.
    cut = len(body)
    while cut > 0 and _is_on_two_dice(body[cut - 1], inner):
        cut -= 1
    upper, lower = body[:cut], body[cut:]

    dice = None
    if len(upper) > 1 and inner:
        dice = _dice_shared_out([_column(upper, index) for index in inner])
    if dice is None or all(_fits_dice(row, inner, dice) for row in lower):
        return [TableOnDice(table)]
    parts = [TableOnDice(replace(table, rows=[*head, *upper]), dice)]
    for rows in _runs_with_no_roll_twice(lower, inner):
        parts.append(TableOnDice(replace(table, rows=[*head, *rows]), _TWO_DICE))
    return parts


def _column(rows: Sequence[FoundRow], index: int) -> list[str]:
    return [row.at(index) for row in rows]


def _is_on_two_dice(row: FoundRow, columns: range) -> bool:
    return all(_can_be_rolled(text, _TWO_DICE) for text in _filled(map(row.at, columns)))


def _fits_dice(row: FoundRow, columns: range, dice: Dice) -> bool:
    return all(_can_be_rolled(text, dice) for text in map(row.at, columns) if is_numeric(text))


def _runs_with_no_roll_twice(rows: Sequence[FoundRow], columns: range) -> list[list[FoundRow]]:
    """A roll has one answer, so a labelled row that repeats a roll starts another chart."""
    runs: list[list[FoundRow]] = []
    for row in rows:
        if not runs or (row.label and _repeats_a_roll(row, runs[-1], columns)):
            runs.append([])
        runs[-1].append(row)
    return runs


def _repeats_a_roll(row: FoundRow, above: Sequence[FoundRow], columns: range) -> bool:
    for index in columns:
        taken = _count_rolls(_column(above, index), _TWO_DICE)
        if any(roll in taken for roll in _count_rolls([row.at(index)], _TWO_DICE)):
            return True
    return False


def _filled(texts: Iterable[str]) -> list[str]:
    return [text for text in texts if text not in NO_ROLL and text not in DASHES]


def _count_rolls(texts: Iterable[str], dice: Dice) -> Counter[int]:
    """In how many of these cells each roll of the dice is."""
    counts: Counter[int] = Counter()
    for text in texts:
        band = parse_band(bare(text), dice)
        if band:
            counts.update(roll for roll in dice.ways() if any(span.holds(roll) for span in band))
    return counts


def _can_be_rolled(text: str, dice: Dice) -> bool:
    """Whether a cell is a band, and the dice can give each number that is printed in it."""
    ends = set()
    for span in parse_band(bare(text), dice) or ():
        ends |= {span.low, span.high} - {None}
    return bool(ends) and ends.issubset(dice.ways())
