"""A chart's `[procedure]`, or the plain one that any roll table has without declaring it."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from playaid.core.errors import PlayaidError
from playaid.core.grid import Grid
from playaid.core.house_rules import SETTINGS
from playaid.core.keys import Keys
from playaid.core.names import suggestion
from playaid.core.procedure.facts import Facts, Scope, read_scope
from playaid.core.procedure.inputs import (
    Choice,
    Input,
    Sibling,
    axis_choices,
    read_inputs,
    sibling_of,
)
from playaid.core.words import quoted

COLUMN_FORMS = ("value", "difference", "ratio", "sum")

_PROCEDURE_KEYS = "title inputs column strengths shifts modifiers substitutions reminders next path"
_SCOPE_KEYS = "rule only except lines"
_TERM_KEYS = f"label amount input chart field choose per at_least of how {_SCOPE_KEYS}"


class Term(NamedTuple):
    """A fixed, entered or looked-up amount. With `input`, it counts once for each value."""

    label: str
    input: str = ""
    rule: str = ""
    scope: Scope = Scope({}, {})
    amount: Fraction | None = None
    chart: Grid | None = None
    field: str = ""
    choose: str = ""  # The input that settles a cell which leaves the player a choice.
    per: str = ""  # The input that it is multiplied by.
    at_least: Fraction | None = None
    # For a change of strength: whose, and whether it is added, a factor or a new value.
    of: str = ""
    how: str = "add"


class Column(NamedTuple):
    form: str
    # One input for a value, two for a difference or ratio; for a sum: quantity, row and column.
    inputs: tuple[str, ...]
    field: str = ""  # The multiplier of a sum.
    unit: str = ""


class Substitution(NamedTuple):
    label: str
    rule: str
    scope: Scope
    replace: dict[str, str]


class Reminder(NamedTuple):
    text: str
    rule: str
    scope: Scope
    refuses: bool  # The rules forbid the situation, so there is no answer.


class Next(NamedTuple):
    title: str
    rule: str
    scope: Scope
    chart: str
    carry: dict[str, str]  # Inputs of that chart, such as {"cause": "{kind}-k"}.
    each: bool  # Once for each part of the sum that calls for it.
    missing: bool  # Its rule is not in the scans.


class Procedure(NamedTuple):
    grid: Grid
    title: str
    inputs: dict[str, Input]
    column: Column
    strengths: tuple[Term, ...]
    shifts: tuple[Term, ...]
    modifiers: tuple[Term, ...]
    substitutions: tuple[Substitution, ...]
    reminders: tuple[Reminder, ...]
    next: tuple[Next, ...]


def procedure_keys(grid: Grid) -> Keys:
    return grid.spec.keys.table("procedure", _PROCEDURE_KEYS)


def read_reminders(keys: Keys) -> tuple[Reminder, ...]:
    return tuple(
        Reminder(
            entry.text("text"), entry.text("rule", ""), read_scope(entry), entry.flag("refuses")
        )
        for entry in keys.tables("reminders", f"text refuses {_SCOPE_KEYS}", "text")
    )


def refuse_forbidden(reminders: Iterable[Reminder], facts: Facts) -> None:
    for each in reminders:
        if each.refuses and each.scope.applies(facts):
            raise PlayaidError(each.text + (f" ({each.rule})" if each.rule else ""))


def read_procedure(grid: Grid, sibling: Sibling) -> Procedure:
    keys, axis = procedure_keys(grid), grid.column_axis
    inputs = read_inputs(keys, sibling)
    column = _column(keys, inputs) if "column" in keys else _plain_column(grid, inputs)
    terms = {
        kind: tuple(_term(entry, inputs, sibling) for entry in keys.tables(kind, _TERM_KEYS))
        for kind in ("strengths", "shifts", "modifiers")
    }
    for entry in keys.tables("strengths", None):
        entry.choice("of", column.inputs if column.form != "sum" else ())
    if axis.spec.shifts and "shift" not in inputs:
        inputs["shift"] = Input("shift", "Other shifts" if terms["shifts"] else "Column shifts")
        terms["shifts"] += (Term("shift", "shift"),)
    rolled = grid.dice_axis
    open_ended = rolled is not None and (rolled.spec.modified or "procedure" not in grid.spec.keys)
    if open_ended and grid.spec.dice and not grid.spec.dice.has_gaps and "modifier" not in inputs:
        label = "Other roll modifier" if terms["modifiers"] else "Roll modifier"
        inputs["modifier"] = Input("modifier", label, also=("drm",))
        terms["modifiers"] += (Term("modifier", "modifier"),)
    return Procedure(
        grid,
        keys.text("title", grid.spec.title),
        _battle_input(grid, inputs) | inputs | _house_rule_inputs(grid),
        column,
        terms["strengths"],
        terms["shifts"],
        terms["modifiers"],
        tuple(map(_substitution, keys.tables("substitutions", f"label replace {_SCOPE_KEYS}"))),
        read_reminders(keys),
        tuple(
            _next(entry, sibling)
            for entry in keys.tables("next", f"title chart carry each missing {_SCOPE_KEYS}")
        ),
    )


def _battle_input(grid: Grid, inputs: dict[str, Input]) -> dict[str, Input]:
    charts = [chart for each in inputs.values() for chart in each.rows_of]
    if not grid.column_axis.spec.scales and not any(chart.spec.battles for chart in charts):
        return {}
    choices = tuple(Choice(*battle) for battle in grid.spec.game.battles.values())
    return {"battle": Input("battle", "Battle", "choice", required=True, choices=choices)}


def _house_rule_inputs(grid: Grid) -> dict[str, Input]:
    return {
        name: Input(
            name,
            f"House rule: {name.replace('_', ' ')}",
            "choice",
            default=rule.setting,
            choices=tuple(Choice(*setting) for setting in SETTINGS[name].items()),
        )
        for name, rule in grid.spec.house_rules.items()
    }


def _plain_column(grid: Grid, inputs: dict[str, Input]) -> Column:
    axis = grid.column_axis
    if axis.spec.type == "ratios":
        for side in ("attacker", "defender"):
            inputs.setdefault(
                side, Input(side, f"{side.capitalize()}'s strength", "number", required=True)
            )
        return Column("ratio", ("attacker", "defender"))
    if len(axis.positions) == 1:
        return Column("value", ())
    label = axis.spec.title or axis.name.capitalize()
    choices = axis_choices(axis) if axis.spec.type == "names" else ()
    plain = Input(
        axis.name, label, "choice" if choices else "number", required=True, choices=choices
    )
    # The column comes first on the form, wherever the TOML has it.
    declared = {axis.name: plain} | inputs
    inputs.clear()
    inputs.update(declared)
    return Column("value", (axis.name,))


def _column(procedure: Keys, inputs: dict[str, Input]) -> Column:
    keys = procedure.table("column", " ".join((*COLUMN_FORMS, "field", "unit")))
    forms = [form for form in COLUMN_FORMS if form in keys]
    if len(forms) != 1:
        raise keys.error(None, "give one of value, difference, ratio or sum")
    form, names = forms[0], keys.texts(forms[0])
    count = {"value": 1, "sum": 3}.get(form, 2)
    if len(names) != count:
        raise keys.error(form, f"{form} takes {count} of the procedure's inputs")
    for index, name in enumerate(names):
        _known_input(keys, form, name, inputs)
        is_row = form == "sum" and index == 1
        if not (inputs[name].rows_of if is_row else inputs[name].type != "choice"):
            raise keys.error(form, f"{name} must {'have rows_of' if is_row else 'be a number'}")
        inputs[name] = inputs[name]._replace(required=True)
    return Column(
        form, names, keys.text("field", None if form == "sum" else ""), keys.text("unit", "")
    )


def _known_input(keys: Keys, key: str, name: str, inputs: dict[str, Input]) -> str:
    if name and name not in inputs:
        raise keys.error(
            key, f"there is no input {quoted(name)}. {suggestion(name, inputs)}", "reference"
        )
    return name


def _term(keys: Keys, inputs: dict[str, Input], sibling: Sibling) -> Term:
    name, choose, per = (
        _known_input(keys, key, keys.text(key, ""), inputs) for key in ("input", "choose", "per")
    )
    if not name and ("amount" not in keys or "chart" in keys):
        raise keys.error(None, 'give an "amount", or the "input" that it comes from')
    if per and inputs[per].type == "choice":
        raise keys.error("per", f"{per} must be a number")
    chart = sibling_of(keys, "chart", keys.text("chart"), sibling) if "chart" in keys else None
    field = keys.text("field", None if chart else "")
    if chart and field not in chart.spec.legend.defaults:
        known = chart.spec.legend.defaults
        raise keys.error(
            "field", f"no code sets {quoted(field)}. {suggestion(field, known)}", "reference"
        )
    return Term(
        keys.text("label", "" if name else None),
        name,
        keys.text("rule", chart.spec.rule if chart else ""),
        read_scope(keys),
        keys.number("amount"),
        chart,
        field,
        choose,
        per,
        keys.number("at_least"),
        keys.text("of", ""),
        keys.choice("how", ("add", "times", "becomes"), "add"),
    )


def _texts(keys: Keys, key: str) -> dict[str, str]:
    table = keys.table(key)
    return {name: table.text(name) for name in table}


def _substitution(keys: Keys) -> Substitution:
    return Substitution(
        keys.text("label"), keys.text("rule", ""), read_scope(keys), _texts(keys, "replace")
    )


def _next(keys: Keys, sibling: Sibling) -> Next:
    chart = sibling_of(keys, "chart", keys.text("chart"), sibling) if "chart" in keys else None
    return Next(
        keys.text("title"),
        keys.text("rule", chart.spec.rule if chart else ""),
        read_scope(keys),
        chart.spec.name if chart else "",
        _texts(keys, "carry"),
        keys.flag("each"),
        keys.flag("missing"),
    )
