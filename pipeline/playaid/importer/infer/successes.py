"""Recognise a chart whose cells hold the rolls that succeed.

Rammer    Galley   Barge        Weapon   Short   Long        Grade   Alone   Led
Galley    1-3      1-5          Bow      3+      5+          Guard   5       3
Barge     1        -            Sling    4+      6           Line    7       5
                                                             Roll this number or more.
"""

import re
from collections.abc import Sequence

from playaid.core.bands import Band, parse_band
from playaid.core.dice import Dice
from playaid.core.grid import NO_ROLL
from playaid.core.message import Message
from playaid.importer.draft import Draft
from playaid.importer.infer.dice import A_GUESS, AS_STATED, stated_dice
from playaid.importer.infer.titles import counts_something
from playaid.importer.infer.unsure import assume_dice
from playaid.importer.looks import HALF, bare, is_dice_word, is_numeric, share, speaks_of_dice
from playaid.importer.runs import USUAL_DICE, covered_dice

_LIKELY_DICE = [USUAL_DICE[name] for name in ("1d6", "2d6", "d10", "d20", "d100")]
_NEARLY_ALL = 0.85  # Of the cells, allowing for a misread one.
_LEAST_UNEXPLAINED_RANGES = 3  # It takes this many to show rolls where nothing speaks of dice.

_SPEAKS_OF_SUCCESS = re.compile(
    r"(?i)\b(?:succe\w+|to (?:hit|wound|kill|spot)|hits? on|saves?|needed)\b"
)
_THE_NUMBER = r"(?:this|that|the(?: \w+)?) (?:number|value|score|figure)(?: \w+){0,3}"
_WAYS_TO_SUCCEED = {
    "at-least": re.compile(
        rf"(?i){_THE_NUMBER} or (?:more|higher|greater|above|better|over)"
        rf"|(?:at least|≥|>=|or (?:exceeds?|beats?|over|above)) {_THE_NUMBER}"
        rf"|(?:greater|higher|more) than or equal to {_THE_NUMBER}"
        rf"|equal to or (?:greater|higher|more|better) than {_THE_NUMBER}"
        r"|minimum (?:die |dice )?(?:roll|score)"
    ),
    "at-most": re.compile(
        rf"(?i){_THE_NUMBER} or (?:less|lower|below|under)"
        rf"|(?:at most|≤|<=|or (?:under|below)|or (?:less|lower) than) {_THE_NUMBER}"
        rf"|(?:less|lower) than or equal to {_THE_NUMBER}|maximum (?:die |dice )?(?:roll|score)"
    ),
}


def infer_successes(draft: Draft) -> None:
    if draft.settings.cells_hold_rolls or draft.side_labels or _has_rolls_for_labels(draft):
        return
    texts = [bare(draft.text(position)) for position in draft.cells()]
    texts = [text for text in texts if text not in NO_ROLL]
    headings = " ".join(cell.text for cell in draft.rows[0])
    words = f"{draft.title_and_notes()} {draft.column_title} {headings}"
    stated = stated_dice(words)
    is_rolled_for = speaks_of_dice(words) or speaks_of_success(words)
    way = next((way for way, says in _WAYS_TO_SUCCEED.items() if says.search(words)), "")

    for dice in [stated] if stated else _LIKELY_DICE:
        bands = [band for text in texts if (band := parse_band(text, dice))]
        if len(bands) < max(len(texts) * _NEARLY_ALL, 2) or not _can_be_rolled(bands, dice):
            continue
        ranges = sum(band[0].low != band[-1].high for band in bands)
        if way and is_rolled_for and ranges < len(bands) * HALF:
            _set_successes(draft, dice, stated, way)
            return
        are_plainly_rolls = ranges >= _LEAST_UNEXPLAINED_RANGES and not _heads_a_measure(draft)
        are_from_an_end = (is_rolled_for or are_plainly_rolls) and _reach_one_end(bands, dice)
        if ranges and (are_from_an_end or (stated and speaks_of_success(words))):
            _set_successes(draft, dice, stated, "")
            return


def speaks_of_success(text: str) -> bool:
    return bool(_SPEAKS_OF_SUCCESS.search(text))


def _has_rolls_for_labels(draft: Draft) -> bool:
    labels = [draft.text(position) for position in draft.row_labels()]
    headings = [draft.text(position) for position in draft.column_labels()]
    if not draft.corner and covered_dice(labels):
        return True
    is_numbered = any(share(map(is_numeric, axis)) > HALF for axis in (labels, headings))
    titles = (draft.corner, draft.row_title, draft.column_title)
    return is_numbered and any(map(is_dice_word, titles))


def _heads_a_measure(draft: Draft) -> bool:
    """As `Short range` does, under which `1-3` is hexes."""
    headings = [draft.text(position) for position in draft.column_labels()]
    return counts_something(draft.title) or share(map(counts_something, headings)) > HALF


def _can_be_rolled(bands: Sequence[Band], dice: Dice) -> bool:
    rolls = dice.ways()
    ends = [end for band in bands for end in (band[0].low, band[-1].high) if end is not None]
    return share(end in rolls for end in ends) >= _NEARLY_ALL


def _reach_one_end(bands: Sequence[Band], dice: Dice) -> bool:
    """Whether the cells all start from the lowest roll, or all run up to the highest."""
    least, greatest = min(dice.ways()), max(dice.ways())
    from_lowest = share(band[0].low in (None, least) for band in bands)
    to_highest = share(band[-1].high in (None, greatest) for band in bands)
    return max(from_lowest, to_highest) >= _NEARLY_ALL


def _set_successes(draft: Draft, dice: Dice, stated: Dice | None, way: str) -> None:
    settings = draft.settings
    settings.cells, settings.dice, settings.succeeds = "successes", dice.name, way
    template = "roll: {dice} ({basis}). Each cell holds the rolls that succeed"
    if way:
        template = "roll: {dice} ({basis}). A roll of {way} the number in a cell succeeds"
    basis = AS_STATED if stated else A_GUESS
    reason = Message(template, dice=dice.name, basis=basis, way=way.replace("-", " "))
    draft.assume("successes", reason)
    if not stated:
        assume_dice(draft, "dice")
