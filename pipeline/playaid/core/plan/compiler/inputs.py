"""Compile a procedure's inputs: those that it declares, and those that its chart implies."""

from collections.abc import Iterable, Iterator, Mapping

from playaid.core.axis import Axis
from playaid.core.grid import Grid
from playaid.core.house_rules import SETTINGS
from playaid.core.keys import Keys
from playaid.core.labels import GROUP_JOINER
from playaid.core.message import Message
from playaid.core.name_index import matching, unlisted_name
from playaid.core.plan.compiler.entries import Neighbours, label_position, neighbour
from playaid.core.plan.inputs import Choice, Combination, Input, RowSource
from playaid.core.plan.scope import read_scope
from playaid.core.question import NO, YES

YES_OR_NO = (Choice("yes", "Yes", YES), Choice("no", "No", NO))

_INPUT_KEYS = (
    "label also type many required default minimum maximum choices rows_of rows from adds_to lines"
)
_CHOICE_KEYS = "label aliases amount only except lines"


def declared_inputs(procedure: Keys, neighbours: Neighbours) -> dict[str, Input]:
    tables = procedure.named_tables("inputs", _INPUT_KEYS, "label")
    inputs = {name: _read_input(name, keys, neighbours) for name, keys in tables.items()}
    for name, asked in inputs.items():
        if asked.adds_to:
            named_input(tables[name], "adds_to", asked.adds_to, inputs)
    return inputs


def _read_input(name: str, keys: Keys, neighbours: Neighbours) -> Input:
    if "from" in keys:
        return _borrowed_input(name, keys, neighbours)
    charts = [neighbour(keys, "rows_of", chart, neighbours) for chart in keys.texts("rows_of")]
    choices = _declared_choices(keys)
    for chart in charts:
        choices += _offered_rows(keys, chart)
    kind = keys.choice("type", ("whole", "number", "yes-no"), "choice" if choices else "whole")
    if kind == "yes-no":
        kind, choices = "choice", YES_OR_NO
    combinations = [each for chart in charts for each in _combinations(chart.rows)]
    return Input(
        name=name,
        label=keys.text("label"),
        type=kind,
        also=keys.texts("also"),
        many=keys.flag("many"),
        required=keys.flag("required"),
        default=keys.text("default", ""),
        minimum=keys.number("minimum"),
        maximum=keys.number("maximum"),
        choices=choices,
        rows_of=tuple(RowSource(c.spec.name, c.spec.battles, c.rows.scale()) for c in charts),
        combinations=tuple(combinations),
        exclusive=tuple(each for chart in charts for each in exclusive_rows(chart.rows)),
        adds_to=keys.text("adds_to", ""),
    )


def _offered_rows(keys: Keys, chart: Grid) -> tuple[Choice, ...]:
    """Every row, unless `rows` lists some, or their groups."""
    choices = axis_choices(chart.rows, chart.spec.battles)
    if "rows" not in keys:
        return choices
    names, offered = chart.rows.names, set()
    for name in keys.texts("rows"):
        if not (found := matching(names, name)):
            raise keys.unknown("rows", "there is no row or group", name, names.labels)
        offered |= {names.labels[position] for position in found}
    return tuple(choice for choice in choices if choice.id in offered)


def _row_id(rows: Axis, key: str, name: str) -> str:
    unlisted = unlisted_name(rows.names, name)
    return unlisted or rows.labels[label_position(rows.spec.keys, key, rows, name)].name


def _combinations(rows: Axis) -> Iterator[Combination]:
    for whole, parts in rows.spec.combinations.items():
        ids = [_row_id(rows, "combinations", name) for name in (whole, *parts)]
        yield Combination(ids[0], tuple(ids[1:]))


def exclusive_rows(rows: Axis) -> Iterator[tuple[str, ...]]:
    for rivals in rows.spec.exclusive:
        yield tuple(_row_id(rows, "exclusive", name) for name in rivals)


def _declared_choices(keys: Keys) -> tuple[Choice, ...]:
    return tuple(
        Choice(
            name, each.text("label"), each.texts("aliases"), each.number("amount"), read_scope(each)
        )
        for name, each in keys.named_tables("choices", _CHOICE_KEYS, "label").items()
    )


def _borrowed_input(name: str, keys: Keys, neighbours: Neighbours) -> Input:
    """`from = "morale.rating"` asks the same question as that chart's procedure."""
    chart, _, lent = keys.text("from").partition(".")
    lender = neighbour(keys, "from", chart, neighbours).spec.keys.table("procedure")
    original = lender.named_tables("inputs", _INPUT_KEYS, "label").get(lent)
    if original is None or "from" in original:
        cause = Message("{chart} has no input {name:quoted} of its own", chart=chart, name=lent)
        raise keys.error("from", cause, "reference")
    copy = _read_input(name, original, neighbours)
    label = keys.text("label", copy.label)
    return copy._replace(label=label, also=keys.texts("also"), required=keys.flag("required"))


def axis_choices(axis: Axis, battles: tuple[str, ...] = ()) -> tuple[Choice, ...]:
    names = [*(axis.labels[position].name for position in axis.positions), *axis.spec.unlisted]
    return tuple(Choice(name, name.replace(GROUP_JOINER, ": "), battles=battles) for name in names)


def battle_input(grid: Grid, inputs: Iterable[Input]) -> dict[str, Input]:
    """The battle is asked for only where it changes the headings or an input's choices."""
    sources = [source for each in inputs for source in each.rows_of]
    if not grid.column_axis.spec.scales and not any(source.battles for source in sources):
        return {}
    return {"battle": optional_battle(grid)._replace(required=True)}


def optional_battle(grid: Grid) -> Input:
    choices = tuple(Choice(*battle) for battle in grid.spec.game.battles.values())
    return Input("battle", "Battle", "choice", choices=choices)


def house_rule_inputs(grid: Grid) -> dict[str, Input]:
    inputs = {}
    for name, rule in grid.spec.house_rules.items():
        label = f"House rule: {name.replace('_', ' ')}"
        choices = tuple(Choice(setting, ruling) for setting, ruling in SETTINGS[name].items())
        inputs[name] = Input(name, label, "choice", default=rule.setting, choices=choices)
    return inputs


def named_input(keys: Keys, key: str, name: str, inputs: Mapping[str, Input]) -> Input:
    """The input that a key names."""
    if name not in inputs:
        raise keys.unknown(key, "there is no input", name, inputs)
    return inputs[name]


def number_input(keys: Keys, key: str, name: str, inputs: Mapping[str, Input]) -> Input:
    asked = named_input(keys, key, name, inputs)
    if asked.type == "choice":
        raise keys.error(key, Message("{name} must be a number", name=name))
    return asked


def own_names(inputs: Mapping[str, Input]) -> dict[str, str]:
    """Each name that an input may be given by, and its own name."""
    names: dict[str, str] = {}
    for name, each in inputs.items():
        names |= dict.fromkeys((name, *each.also), name)
    return names
