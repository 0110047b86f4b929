"""Compile a roll table: column, shifts, modifiers, the roll, and what comes next."""

from collections.abc import Mapping

from playaid.core.dice import Dice
from playaid.core.grid import Grid
from playaid.core.keys import Keys
from playaid.core.plan.compiler.column import column_form, compile_find_column
from playaid.core.plan.compiler.entries import (
    SCOPE_KEYS,
    Neighbours,
    neighbour,
    procedure_keys,
    read_reminders,
    read_texts,
)
from playaid.core.plan.compiler.inputs import (
    battle_input,
    declared_inputs,
    house_rule_inputs,
    own_names,
)
from playaid.core.plan.compiler.results import compile_results, read_substitutions
from playaid.core.plan.compiler.terms import TERM_KEYS, compile_term
from playaid.core.plan.inputs import Input
from playaid.core.plan.scope import EVERYWHERE, read_scope
from playaid.core.plan.steps import (
    CallFor,
    Entered,
    ModifyRoll,
    Plan,
    ShiftColumn,
    Substitute,
    Term,
)
from playaid.core.question import vocabulary

_NEXT_KEYS = f"title chart carry each missing {SCOPE_KEYS}"


def compile_rolled(grid: Grid, dice: Dice, neighbours: Neighbours) -> Plan:
    spec, keys = grid.spec, procedure_keys(grid)
    form = column_form(grid, keys, declared_inputs(keys, neighbours))
    find_column = compile_find_column(grid, keys, form, neighbours)

    inputs = dict(form.inputs)
    shifts = _terms(keys, "shifts", inputs, neighbours)
    modifiers = _terms(keys, "modifiers", inputs, neighbours)
    if grid.column_axis.spec.shifts and "shift" not in inputs:
        inputs["shift"] = Input("shift", "Other shifts" if shifts else "Column shifts")
        shifts += (_entered("shift"),)
    if _takes_any_modifier(grid, dice) and "modifier" not in inputs:
        label = "Other roll modifier" if modifiers else "Roll modifier"
        inputs["modifier"] = Input("modifier", label, also=("drm",))
        modifiers += (_entered("modifier"),)
    inputs = battle_input(grid, inputs.values()) | inputs | house_rule_inputs(grid)

    substitutions = read_substitutions(keys)
    reminders = read_reminders(keys)
    return Plan(
        chart=spec.id,
        title=keys.text("title", spec.title),
        rule=spec.rule,
        vocabulary=vocabulary(spec, _input_names(grid, inputs)),
        inputs=inputs,
        steps=(find_column, *reminders.forbidden, ShiftColumn(shifts), ModifyRoll(modifiers)),
        dice=dice.distribution(),
        after_roll=(
            compile_results(grid, dice, substitutions),
            *(Substitute(number, each.scope) for number, each in enumerate(substitutions)),
            *reminders.shown,
            *(_follow_up(entry, neighbours) for entry in keys.tables("next", _NEXT_KEYS)),
        ),
        column_axis=grid.column_axis.name,
        operands=form.operands,
    )


def _terms(
    procedure: Keys, key: str, inputs: Mapping[str, Input], neighbours: Neighbours
) -> tuple[Term, ...]:
    entries = procedure.tables(key, TERM_KEYS)
    return tuple(compile_term(entry, inputs, neighbours) for entry in entries)


def _entered(name: str) -> Term:
    return Term(label=name, rule="", scope=EVERYWHERE, input=name, source=Entered())


def _takes_any_modifier(grid: Grid, dice: Dice) -> bool:
    """A table that declares no procedure may have modifiers that only its rulebook gives."""
    if grid.dice_axis is None or dice.has_gaps:
        return False
    return grid.dice_axis.spec.modified or "procedure" not in grid.spec.keys


def _input_names(grid: Grid, inputs: Mapping[str, Input]) -> dict[str, str]:
    """The procedure's own inputs, and the column and the roll as a lookup names them."""
    settled, rolled = grid.column_axis, grid.dice_axis
    settled_role, rolled_role = ("column", "row") if settled is grid.columns else ("row", "column")
    names = own_names(inputs)
    names |= dict.fromkeys((settled.name, *settled.spec.also, settled_role), "column")
    names["roll"] = "roll"
    if rolled:
        names |= dict.fromkeys((rolled.name, *rolled.spec.also, rolled_role), "roll")
    names["seed"] = "seed"
    return names


def _follow_up(keys: Keys, neighbours: Neighbours) -> CallFor:
    chart_id = rule = ""
    if "chart" in keys:
        chart = neighbour(keys, "chart", keys.text("chart"), neighbours)
        chart_id, rule = chart.spec.id, chart.spec.rule
    return CallFor(
        title=keys.text("title"),
        rule=keys.text("rule", rule),
        scope=read_scope(keys),
        chart=chart_id,
        carry=read_texts(keys, "carry"),
        each=keys.flag("each"),
        missing=keys.flag("missing"),
    )
