"""Recognise a chart whose cells hold the rolls, so that a label is the answer."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from playaid.core.bands import parse_band
from playaid.core.dice import Dice
from playaid.importer.draft import Draft
from playaid.importer.find.pieces import FoundRow, FoundTable
from playaid.importer.infer.dice import USUAL, stated_dice
from playaid.importer.infer.header import Header
from playaid.importer.looks import DASHES, bare, is_dice_word, is_numeric, share

NO_RESULT = "No result"

Columns = Sequence[Sequence[str]]


def shared_out(columns: Columns) -> Dice | None:
    """The dice whose rolls each column shares out among its cells, give or take a fault."""
    cells = [
        bare(text) for column in columns[:12] for text in column if text and text not in DASHES
    ]
    if len(cells) < 2 or len(columns[0]) > 100 or share(map(parse_band, cells)) < 0.9:
        return None
    if not any(re.search(r"\d ?(?:[-–,]|to) ?\d", text) for text in cells):
        return None
    scores = {dice: _score(dice, columns[:12]) for dice in USUAL}
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] > 0.8 else None


def _score(dice: Dice, columns: Columns) -> float:
    once = 0
    for column in columns:
        held = Counter(roll for text in column for roll in _rolls(text, dice))
        once += sum(count == 1 for count in held.values())
    texts = [text for column in columns for text in column if parse_band(bare(text))]
    return once / len(columns) / len(dice.ways()) - share(not _is_roll(t, dice) for t in texts)


def _rolls(text: str, dice: Dice) -> list[int]:
    band = parse_band(bare(text), dice) or ()
    return [roll for roll in dice.ways() if any(span.holds(roll) for span in band)] if band else []


def _is_roll(text: str, dice: Dice) -> bool:
    ends = [
        end for span in parse_band(bare(text), dice) or () for end in span[:2] if end is not None
    ]
    return bool(ends) and set(ends) <= set(dice.ways())


def by_dice(table: FoundTable, header: Header) -> Iterator[tuple[FoundTable, Dice | None]]:
    """The table; or its parts, where its last rows are read on other dice. A chart has one roll."""
    head, body = table.rows[: header.height], table.rows[header.height :]
    inner = range(2, header.width - 1)  # Clear of the labels, which may be at either end.
    two_dice = next(dice for dice in USUAL if dice.name == "2d6")

    def is_sum(row: FoundRow) -> bool:
        return all(_is_roll(t, two_dice) for i in inner if (t := row.at(i)) and t not in DASHES)

    cut = len(body)
    while cut and is_sum(body[cut - 1]):
        cut -= 1
    rest = body[cut:]
    dice = (
        shared_out([[row.at(i) for row in body[:cut]] for i in inner])
        if cut > 1 and inner
        else None
    )
    if not dice or all(
        _is_roll(t, dice) for row in rest for i in inner if is_numeric(t := row.at(i))
    ):
        yield table, None
        return
    yield replace(table, rows=[*head, *body[:cut]]), dice
    parts: list[list[FoundRow]] = []
    for row in rest:
        clashes = parts and any(
            set(_rolls(row.at(i), two_dice)) & set(_rolls(other.at(i), two_dice))
            for other in parts[-1]
            for i in inner
        )
        if not parts or (clashes and row.label):
            parts.append([])
        parts[-1].append(row)
    for part in parts:
        yield replace(table, rows=[*head, *part]), two_dice


def infer_inverted(draft: Draft, dice: Dice | None) -> bool:
    """Mark an inverted chart as such. True if it needs turning, as its answers are its columns."""
    labels = [draft.text(place) for place in draft.row_labels()]
    if draft.side_labels or (is_dice_word(draft.corner) and share(map(is_numeric, labels)) > 0.5):
        return False
    rows = [[draft.text((r, c)) for _, c in draft.column_labels()] for r, _ in draft.row_labels()]
    columns = list(zip(*rows, strict=True))
    whole = shared_out(columns)
    across = None if whole or dice else shared_out(rows)
    dice = dice or whole or across or _exact_rolls(draft, columns)
    if dice:
        draft.toml |= {"cells": "rolls", "dice": dice.name}
        draft.assumed.append(
            f"roll: {dice.name}. The cells hold the rolls, and a label is the answer"
        )
        if not (whole or across):
            draft.toml["otherwise"] = NO_RESULT
            draft.assumed.append(f'a roll that is in no cell gives "{NO_RESULT}"')
    return bool(across)


def _exact_rolls(draft: Draft, columns: Columns) -> Dice | None:
    """Where a note names the dice and speaks of the number rolled, and no column repeats one."""
    notes = " ".join(draft.key.notes)
    dice = stated_dice(notes)
    heads = (draft.corner, draft.column_title, draft.row_title)
    if (
        not dice
        or not re.search(r"(?i)exact|number[\w ]{0,20} is rolled", notes)
        or any(map(is_dice_word, heads))
    ):
        return None
    for column in columns:
        texts = [text for text in column if text and text not in DASHES]
        rolls = [roll for text in texts for roll in _rolls(text, dice)]
        if len(set(rolls)) < len(rolls) or not all(_is_roll(text, dice) for text in texts):
            return None
    return dice
