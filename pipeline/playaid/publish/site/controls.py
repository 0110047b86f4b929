"""Choose the control for one input of a form, and list its options."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from playaid.core.axis import Axis
from playaid.core.grid import Grid
from playaid.core.name_index import NameIndex, matching
from playaid.core.names import name_key
from playaid.core.plan.inputs import Choice, Input
from playaid.core.words import show, signed
from playaid.publish.site.links import shown_name

MAX_BUTTONS = 6  # More choices than this go in a list that opens.
MAX_BUTTON_LABEL = 18  # A longer label would take a line to itself on a phone.
MAX_HALF_WIDTH_LABEL = 12
MAX_LISTED_NUMBERS = 10  # A number with a wider range gets a stepper.

_PATH_PUNCTUATION = str.maketrans(",+:|", "    ")


class Option(NamedTuple):
    value: str
    label: str
    keys: str = ""  # The other names that an address may give it.
    battles: str = ""


class Control(NamedTuple):
    name: str
    label: str
    kind: str  # stepper, list, buttons, select, ticks, folded (ticks) or path
    options: list[Option]
    asked: Input
    operand: bool = False  # It goes into the column, so it is not asked once that is picked.
    wide: bool = True  # It takes a whole line, and not half of one.


def control_for(grid: Grid, asked: Input) -> Control:
    if asked.type == "text":
        return Control(asked.name, asked.label, "path", _path_keys(grid.rows, asked), asked)
    options = _options(grid, asked) or _few_numbers(asked)
    kind = _kind(asked, options)
    if kind == "select" and not asked.default:
        options.insert(0, Option("", "Choose…" if asked.required else "—"))
    is_narrow = kind in ("stepper", "select") and _longest(options) <= MAX_HALF_WIDTH_LABEL
    return Control(asked.name, asked.label, kind, options, asked, wide=not is_narrow)


def _kind(asked: Input, options: Sequence[Option]) -> str:
    are_few = len(options) <= MAX_BUTTONS
    if asked.many and not options:
        return "list"
    if asked.many:
        return "ticks" if are_few else "folded"
    if not options:
        return "stepper"
    # Buttons cannot be let go of, so they suit only an input that always has a value.
    always_has_value = asked.required or asked.default
    if always_has_value and are_few and _longest(options) <= MAX_BUTTON_LABEL:
        return "buttons"
    return "select"


def _longest(options: Sequence[Option]) -> int:
    return max((len(option.label) for option in options), default=0)


def in_part(control: Control) -> Control:
    """The input takes a list, and each part has its own control for one item of it."""
    asked = control.asked
    if not asked.choices:
        return control._replace(kind="stepper", wide=False, operand=False)
    options = [option for option in control.options if option.value]
    if asked.joined:
        return control._replace(kind="folded", options=options, operand=False)
    if not asked.default:
        options.insert(0, Option("", "Choose…" if asked.required else "—"))
    return control._replace(kind="select", options=options, wide=False, operand=False)


def column_picker(grid: Grid) -> Control:
    axis = grid.column_axis
    noun = "Column" if axis is grid.columns else "Row"
    options = [Option("", "Work it out")]
    for battles in axis.spec.scales or [()]:
        for position in axis.positions:
            if axis.labels[position].path[-1] not in axis.spec.shift_only:
                title = axis.title(position, next(iter(battles), None))
                options.append(Option(title, shown_name(title), battles=" ".join(battles)))
    asked = Input(axis.name, noun, also=(noun.lower(), *axis.spec.also))
    return Control(axis.name, f"{noun} before shifts", "select", options, asked)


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
        keys = dict.fromkeys((*names, *other_names.get(choice.id, ())))
        battles = _battles_with(choice.id, choices)
        options[choice.id] = Option(choice.id, _label(choice), " ".join(keys), " ".join(battles))
    return list(options.values())


def _label(choice: Choice) -> str:
    label = choice.label[:1].upper() + choice.label[1:]
    return f"{label} ({signed(choice.amount)})" if choice.amount else label


def _battles_with(name: str, choices: Sequence[Choice]) -> list[str]:
    """The battles that have this choice; none, if they all do."""
    namesakes = [choice for choice in choices if choice.id == name]
    if not all(choice.battles for choice in namesakes):
        return []
    return [battle for choice in namesakes for battle in choice.battles]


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
