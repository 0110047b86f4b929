"""Compile a roll table: column, shifts, modifiers, the roll, and what comes next."""

from collections.abc import Mapping

from playaid.core.dice import Dice
from playaid.core.grid import Grid
from playaid.core.keys import Keys
from playaid.core.plan.compiler import pool
from playaid.core.plan.compiler.adjustments import (
    compile_adjustments,
    compile_modify_roll,
    entered_term,
)
from playaid.core.plan.compiler.column import column_form, compile_find_column
from playaid.core.plan.compiler.entries import (
    Neighbours,
    procedure_keys,
    read_follow_ups,
    read_reminders,
)
from playaid.core.plan.compiler.inputs import (
    battle_input,
    declared_inputs,
    house_rule_inputs,
    optional_battle,
    own_names,
)
from playaid.core.plan.compiler.limits import compile_limits, depends_on_battle
from playaid.core.plan.compiler.results import compile_results, read_substitutions
from playaid.core.plan.compiler.terms import refuse_other_strengths
from playaid.core.plan.inputs import Input
from playaid.core.plan.steps import BuildPool, JudgeRoll, Plan, PlanStep, ShiftColumn, Substitute
from playaid.core.question import vocabulary

_SHARED_KEYS = (
    "title inputs column strengths limits shifts modifiers max_modifier reminders next fight"
)


def compile_rolled(grid: Grid, dice: Dice, neighbours: Neighbours) -> Plan:
    spec, has_targets = grid.spec, grid.spec.cells == "successes"
    own_keys = "pool" if has_targets else "substitutions path"
    keys = procedure_keys(grid).closed(f"{_SHARED_KEYS} {own_keys}")
    declared = declared_inputs(keys, neighbours)
    form = column_form(grid, keys, (pool.row_input(grid) if has_targets else {}) | declared)
    inputs = dict(form.inputs)
    counts = [pool.pool_count(keys, dice, inputs)] if "pool" in keys else []
    count_names = [count.name for count in counts]
    refuse_other_strengths(keys, [*form.strengths, *count_names])
    limited = {name: inputs[name] for name in (*form.operands[:1], *form.strengths, *count_names)}
    restrictions = compile_limits(keys, limited, inputs, neighbours)

    reminders = read_reminders(keys)
    steps: list[PlanStep] = [
        compile_find_column(grid, keys, form, restrictions, neighbours),
        *reminders.forbidden,
        _shift_column(grid, keys, inputs, neighbours),
        compile_modify_roll(keys, inputs, neighbours, _takes_any_modifier(grid, dice)),
    ]
    if has_targets:
        steps.append(pool.compile_take_target(grid))
    for count in counts:
        steps.append(BuildPool(pool.pool_strength(keys, count, inputs, restrictions, neighbours)))

    battle = {"battle": optional_battle(grid)} if depends_on_battle(restrictions) else {}
    inputs = battle | battle_input(grid, inputs.values()) | inputs | house_rule_inputs(grid)
    return Plan(
        chart=spec.id,
        title=keys.text("title", spec.title),
        rule=spec.rule,
        vocabulary=vocabulary(spec, _input_names(grid, inputs)),
        inputs=inputs,
        steps=tuple(steps),
        dice=dice.distribution(),
        after_roll=(
            *_reading_steps(grid, dice, keys),
            *reminders.shown,
            *read_follow_ups(keys, neighbours),
        ),
        column_axis=grid.column_axis.name,
        operands=form.operands,
        fight=keys.texts("fight"),
    )


def _shift_column(
    grid: Grid, keys: Keys, inputs: dict[str, Input], neighbours: Neighbours
) -> ShiftColumn:
    shifts = compile_adjustments(keys, "shifts", inputs, neighbours)
    if grid.column_axis.spec.shifts and "shift" not in inputs:
        label = "Other shifts" if shifts else "Column shifts"
        way = "right" if grid.column_axis is grid.columns else "down"
        inputs["shift"] = Input("shift", f"{label} (+ is {way})")
        shifts += (entered_term("shift"),)
    return ShiftColumn(shifts)


def _reading_steps(grid: Grid, dice: Dice, keys: Keys) -> list[PlanStep]:
    """How the roll becomes a result."""
    if "pool" in keys:
        return [pool.compile_count_hits(keys)]
    if grid.spec.cells == "successes":
        return [JudgeRoll()]
    substitutions = read_substitutions(keys)
    changes = [Substitute(number, each.scope) for number, each in enumerate(substitutions)]
    return [compile_results(grid, dice, substitutions), *changes]


def _takes_any_modifier(grid: Grid, dice: Dice) -> bool:
    """A table that declares no procedure may have modifiers that only its rulebook gives."""
    if dice.has_gaps:
        return False
    if grid.spec.cells == "rolls":  # They may be exact rolls, which no modifier moves.
        return grid.spec.modified
    return grid.spec.modified or "procedure" not in grid.spec.keys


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
