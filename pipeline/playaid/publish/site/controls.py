"""Choose the control for one input of a form, and list its options."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from playaid.core.axis import Axis
from playaid.core.grid import Grid
from playaid.core.name_index import NameIndex, matching
from playaid.core.names import name_key
from playaid.core.plan.inputs import Choice, Input
from playaid.core.words import show
from playaid.publish.site.links import shown_name

MAX_LISTED_NUMBERS = 8  # A range of up to this many numbers fits on one line of a phone.

_PATH_PUNCTUATION = str.maketrans(",+:|", "    ")


class Option(NamedTuple):
    value: str
    label: str
    keys: tuple[str, ...] = ()  # The other names that an address may give it.
    battles: tuple[str, ...] = ()  # Empty if every battle has it.


class Control(NamedTuple):
    """How one input is asked.

    Its `style` is one of:
        chips    a chip for each choice
        switch   one chip, which is on for yes
        scale    a row of all its few numbers
        number   a row of likely numbers, and a pad of more
        stepper  less and more, for a number that is usually near 0
        list     several numbers, such as each unit's strength
        path     a key for each terrain
    """

    name: str
    label: str
    style: str
    options: list[Option]
    also: tuple[str, ...] = ()  # The other names that an address may give it.
    place: str = "main"  # One of those in `places.py`.
    in_part: bool = False  # It is asked once for each part of a sum or of an attack.
    counter: str = ""  # The chart whose procedure can work this number out.


def control_for(grid: Grid, asked: Input) -> Control:
    if asked.type == "text":
        style, options = "path", _path_keys(grid.rows, asked)
    elif asked.choices:
        style, options = _choice_style(asked), _options(grid, asked)
    elif options := _few_numbers(asked):
        style = "scale"
    else:
        style = _number_style(asked)
    return Control(asked.name, asked.label, style, options, asked.also)


def is_yes_or_no(asked: Input) -> bool:
    return [choice.id for choice in asked.choices] == ["yes", "no"]


def _choice_style(asked: Input) -> str:
    """With no default, "no" and not saying are two answers, so each needs a chip."""
    return "switch" if is_yes_or_no(asked) and asked.default else "chips"


def _number_style(asked: Input) -> str:
    if asked.required:
        return "number"
    if asked.many and not asked.in_parts:
        return "list"
    return "stepper"


def column_picker(grid: Grid) -> Control:
    axis = grid.column_axis
    noun = "Column" if axis is grid.columns else "Row"
    options = []
    for battles in axis.spec.scales or [()]:
        for position in axis.positions:
            if axis.labels[position].path[-1] not in axis.spec.shift_only:
                title = axis.title(position, next(iter(battles), None))
                options.append(Option(title, shown_name(title), battles=tuple(battles)))
    also = (noun.lower(), *axis.spec.also)
    return Control(axis.name, f"{noun} before shifts", "chips", options, also)


def _few_numbers(asked: Input) -> list[Option]:
    low, high = asked.minimum, asked.maximum
    if asked.type != "whole" or asked.many or low is None or high is None:
        return []
    if high - low >= MAX_LISTED_NUMBERS:
        return []
    return [Option(show(each), show(each)) for each in range(math.ceil(low), math.floor(high) + 1)]


def _options(grid: Grid, asked: Input) -> list[Option]:
    choices = asked.choices
    if asked.name == "battle" and grid.spec.battles:
        choices = tuple(choice for choice in choices if choice.id in grid.spec.battles)
    indexes = [source.rows.names for source in asked.rows_of]
    if asked.name == grid.column_axis.name:
        indexes.insert(0, grid.column_axis.names)
    other_names = _unshared_keys(indexes)

    options = {}  # Two battles' charts may have the same row.
    for choice in choices:
        names = map(name_key, (choice.id, choice.label, *choice.aliases))
        keys = tuple(dict.fromkeys((*names, *other_names.get(choice.id, ()))))
        label = choice.label[:1].upper() + choice.label[1:]
        options[choice.id] = Option(choice.id, label, keys, _battles_with(choice.id, choices))
    return list(options.values())


def _battles_with(name: str, choices: Sequence[Choice]) -> tuple[str, ...]:
    """The battles that have this choice; none, if they all do."""
    namesakes = [choice for choice in choices if choice.id == name]
    if not all(choice.battles for choice in namesakes):
        return ()
    return tuple(battle for choice in namesakes for battle in choice.battles)


def _unshared_keys(indexes: Sequence[NameIndex]) -> dict[str, list[str]]:
    """For each label, the names that find it alone."""
    keys: dict[str, list[str]] = {}
    for index in indexes:
        for key, positions in sorted(index.by_key.items()):
            if len(positions) == 1:
                keys.setdefault(index.labels[positions[0]], []).append(key)
    return keys


def _path_keys(rows: Axis, path: Input) -> list[Option]:
    """A key for each step. "Woods, Rough" gets two, since a trail may cancel only one."""
    names = [name for row in rows.positions for name in _typed_names(rows, row)]
    of_rows = (*rows.names.labels, *rows.spec.unlisted)
    names += [choice.id for choice in path.choices if choice.id not in of_rows]
    return [Option(name, name) for name in names]


def _typed_names(rows: Axis, row: int) -> list[str]:
    """The shortest names that find this row and hold none of a path's own punctuation."""
    label = rows.labels[row]
    items = label.path[-1].partition(" (")[0].split(",")
    for names in (items, [label.path[-1]], [label.name]):
        plain = [" ".join(name.translate(_PATH_PUNCTUATION).split()) for name in names]
        if all(matching(rows.names, name) == (row,) for name in plain):
            break
    return plain
