"""Lay a procedure's inputs out as a form: which control each gets, and which come first."""

from itertools import groupby
from typing import NamedTuple

from playaid.core.axis import Axis
from playaid.core.game_charts import AnyProcedure
from playaid.core.names import name_key
from playaid.core.procedure.declared import Procedure
from playaid.core.procedure.inputs import Input
from playaid.core.procedure.path import PathProcedure
from playaid.core.words import show, signed
from playaid.publish.site.links import shown_name
from playaid.publish.site.names import axis_keys

MAX_BUTTONS = 6  # More choices than this go in a list that opens.
MAX_INPUTS_IN_VIEW = 5  # A longer form folds away what does not change the result.


class Option(NamedTuple):
    value: str
    label: str
    keys: str = ""  # The other names that an address may give it.
    battles: str = ""


class Field(NamedTuple):
    name: str
    label: str
    control: str  # stepper, list, buttons, select, ticks, folded (ticks) or path
    options: list[Option]
    asked: Input
    operand: bool = False  # It goes into the column, so it is not asked once that is picked.
    wide: bool = True  # It takes a whole line, and not half of one.


class Form(NamedTuple):
    title: str
    first: list[Field]
    repeated: list[Field]  # Asked once for each part of a sum.
    main: list[Field]
    more: list[Field]


def form(procedure: AnyProcedure) -> Form:
    fields = [_field(procedure, each) for each in procedure.inputs.values()]
    if not isinstance(procedure, Procedure):
        return Form(procedure.title, [], [], _paired(fields), [])
    column, axis = procedure.column, procedure.grid.column_axis
    first = [field for field in fields if field.name == "battle"]
    if column.inputs and axis.name not in procedure.inputs:
        first.append(_column_picker(procedure))
        fields = [field._replace(operand=field.name in column.inputs) for field in fields]
    repeated = [
        _in_part(field) for field in fields if field.name in column.inputs and column.form == "sum"
    ]
    placed = {field.name for field in (*first, *repeated)}
    rest = [field for field in fields if field.name not in placed]
    in_view = _in_view(procedure)
    return Form(
        procedure.title,
        first,
        repeated,
        _paired([field for field in rest if field.name in in_view]),
        _paired([field for field in rest if field.name not in in_view]),
    )


def _in_part(field: Field) -> Field:
    if not field.asked.choices:
        return field._replace(control="stepper", wide=False)
    options = [Option("", "Choose…"), *(option for option in field.options if option.value)]
    return field._replace(control="select", options=options)


def _paired(fields: list[Field]) -> list[Field]:
    """What is required comes first. Half-width fields go two to a line, and an odd one widens."""
    ordered = sorted(fields, key=lambda f: (0, 0) if f.asked.required else (1, not f.wide))
    paired = []
    for wide, run in groupby(ordered, lambda field: field.wide):
        fields = list(run)
        if not wide and len(fields) % 2:
            fields[-1] = fields[-1]._replace(wide=True)
        paired += fields
    return paired


def _in_view(procedure: Procedure) -> set[str]:
    asked = set(procedure.inputs) - set(procedure.grid.spec.house_rules)
    if len(asked) <= MAX_INPUTS_IN_VIEW:
        return asked
    terms = (*procedure.strengths, *procedure.shifts, *procedure.modifiers)
    scopes = [each.scope for each in terms] + [each.scope for each in procedure.substitutions]
    return (
        {name for name, each in procedure.inputs.items() if each.required}
        | {name for term in terms for name in (term.input, term.per)}
        | {name for scope in scopes for pattern in scope for name in pattern}
    )


def _column_picker(procedure: Procedure) -> Field:
    axis = procedure.grid.column_axis
    noun = "Column" if axis is procedure.grid.columns else "Row"
    options = [Option("", "Work it out")]
    for battles in axis.spec.scales or [()]:
        for position in axis.positions:
            if axis.labels[position].path[-1] not in axis.spec.shift_only:
                title = axis.title(position, battles[0] if battles else None)
                options.append(Option(title, shown_name(title), battles=" ".join(battles)))
    asked = Input(axis.name, noun, also=(noun.lower(), *axis.spec.also))
    return Field(axis.name, f"{noun} before shifts", "select", options, asked)


def _field(procedure: AnyProcedure, asked: Input) -> Field:
    if isinstance(procedure, PathProcedure) and asked.type == "text":
        return Field(asked.name, asked.label, "path", _terrain_keys(procedure), asked)
    options = _options(procedure, asked) or _few_numbers(asked)
    settled = asked.required or bool(asked.default)
    if not options:
        control = "list" if asked.many else "stepper"
    elif asked.many:
        control = "ticks" if len(options) <= MAX_BUTTONS else "folded"
    elif settled and len(options) <= MAX_BUTTONS and all(len(o.label) <= 18 for o in options):
        control = "buttons"
    else:
        control = "select"
        options = [Option("", "Choose…" if asked.required else "—")] * (not asked.default) + options
    narrow = control in ("stepper", "select") and all(len(o.label) <= 12 for o in options)
    return Field(asked.name, asked.label, control, options, asked, wide=not narrow)


def _few_numbers(asked: Input) -> list[Option]:
    low, high = asked.minimum, asked.maximum
    if asked.type != "whole" or asked.many or low is None or high is None or high - low >= 10:
        return []
    return [Option(show(n), show(n)) for n in range(-(-low // 1), high // 1 + 1)]


def _options(procedure: AnyProcedure, asked: Input) -> list[Option]:
    grid = procedure.grid
    own = [grid.column_axis] if asked.name == grid.column_axis.name else []
    keys: dict[str, list[str]] = {}
    for axis in (*own, *(chart.rows for chart in asked.rows_of)):
        for key, position in axis_keys(axis).items():
            keys.setdefault(axis.title(position), []).append(key)
    options: dict[str, Option] = {}
    for choice in asked.choices:
        if asked.name == "battle" and choice.id not in (grid.spec.battles or (choice.id,)):
            continue
        names = (
            *map(name_key, (choice.id, choice.label, *choice.aliases)),
            *keys.get(choice.id, ()),
        )
        battles = [each.battles for each in asked.choices if each.id == choice.id]
        options[choice.id] = Option(
            choice.id,
            choice.label[:1].upper()
            + choice.label[1:]
            + (f" ({signed(choice.amount)})" if choice.amount else ""),
            " ".join(dict.fromkeys(names)),
            " ".join(battle for each in battles for battle in each) if all(battles) else "",
        )
    return list(options.values())


def _terrain_keys(procedure: PathProcedure) -> list[Option]:
    """A key for each terrain. "Woods, Rough" gets two, since a trail may cancel only one."""
    axis = procedure.grid.rows
    keys = axis_keys(axis)
    return [Option(name, name) for row in axis.positions for name in _typed_names(axis, row, keys)]


def _typed_names(axis: Axis, row: int, keys: dict[str, int]) -> list[str]:
    """The shortest names that find this row and hold none of a path's own punctuation."""
    label = axis.labels[row]
    parts = label.path[-1].partition(" (")[0].split(",")
    for names in (parts, [label.path[-1]], [label.name]):
        plain = [" ".join(name.translate(str.maketrans(",+:|", "    ")).split()) for name in names]
        if all(keys.get(name_key(name)) == row for name in plain):
            break
    return plain
