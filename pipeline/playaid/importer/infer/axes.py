"""Fill in [rows] and [columns]: the dice on one, and the name and type of the other."""

import re

from playaid.core.message import Message
from playaid.core.names import slug
from playaid.importer.draft import Draft
from playaid.importer.infer.axis_draft import AxisDraft, read_axes
from playaid.importer.infer.axis_labels import infer_between, judge_odd_labels
from playaid.importer.infer.rolled_axis import find_rolled_axis, infer_dice
from playaid.importer.infer.titles import measure
from playaid.importer.looks import is_dice_word, is_numeric

# A lookup has inputs by these names already.
_TAKEN_NAMES = ("row", "column", "shift", "battle", "roll", "attacker", "defender")
_MAX_NAME_LENGTH = 30  # A longer title is no name for a player to type.

_TYPES_IN_WORDS = {
    "ratios": "odds",
    "bands": "ranges",
    "numbers": "exact numbers",
    "names": "names",
}


def infer_axes(draft: Draft) -> None:
    rows, columns = read_axes(draft)
    rolled = None
    if draft.settings.cells == "rolls":
        rows.type = "names"  # They are the answers.
    elif not draft.settings.cells_hold_rolls:
        rolled = find_rolled_axis(draft, rows, columns)
        _give_dice_word_to_rolled_axis(rolled, rows, columns)

    if not draft.corner:
        rows.settings.title = rows.title
    columns.settings.title = draft.column_title

    for axis in (rows, columns):
        if axis is rolled:
            axis.type = "bands"
            infer_dice(draft, axis)
        else:
            axis.settings.type = axis.type
            _name_axis(draft, axis)
        if axis.type != "names":
            judge_odd_labels(draft, axis)
        if axis.type == "numbers":
            infer_between(draft, axis)


def _give_dice_word_to_rolled_axis(
    rolled: AxisDraft | None, rows: AxisDraft, columns: AxisDraft
) -> None:
    """A word for dice in the corner, or over the table, may be meant for either axis.

    Die roll   1   2   3   4   5   6
    Infantry   -   -   -   1   1   2
    """
    if rolled is columns and is_dice_word(rows.title):
        rows.title, columns.title = columns.title, rows.title
    elif rolled is rows and is_dice_word(columns.title) and not is_dice_word(rows.title):
        rows.title, columns.title = columns.title, ""


def _name_axis(draft: Draft, axis: AxisDraft) -> None:
    taken = ("", draft.settings.rows.name, *_TAKEN_NAMES)
    names = [name for name in dict.fromkeys(_names(draft, axis)) if name not in taken]
    if names:
        axis.settings.name, *axis.settings.also = names
    elif axis.type == "names":
        return  # There is nothing to say of it.

    reason = Message(
        "{name}: the {axis} are {type}",
        name=axis.settings.name or axis.role.removesuffix("s"),
        axis=axis.role,
        type=_TYPES_IN_WORDS[axis.type],
    )
    numbers = list(filter(is_numeric, axis.labels))
    if axis.type != "names" and len(numbers) > 1:
        template = "{axis}, from {first} to {last}"
        reason = Message(template, axis=reason, first=numbers[0], last=numbers[-1])
    draft.assume("axis", reason)


def _names(draft: Draft, axis: AxisDraft) -> list[str]:
    """What a player might call the input, the best first. Some may be blank or the same.

    Fire strength (SP)    strength, fire_strength
    Terrain type          terrain_type, terrain
    """
    whole_title = slug(re.sub(r"\(.*?\)|['’](?=s\b)", "", axis.title), "_")
    if len(whole_title) > _MAX_NAME_LENGTH or not whole_title[:1].isalpha():
        whole_title = ""
    names = [_best_name(draft, axis, whole_title), whole_title]
    if whole_title.endswith(("_type", "_name")):
        names.append(whole_title.partition("_")[0])
    return names


def _best_name(draft: Draft, axis: AxisDraft, whole_title: str) -> str:
    if axis.type == "ratios":
        return "odds"
    if axis.type != "names" and measure(axis.title):
        return measure(axis.title)
    if whole_title:
        return whole_title
    if axis.type == "names" and axis.role == "rows" and "terrain" in draft.title.lower():
        return "terrain"
    if axis.type == "bands" and axis.is_signed:
        return "differential"
    return ""
