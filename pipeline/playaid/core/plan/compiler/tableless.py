"""Compile a procedure that reads no table of results.

It works out `totals`, and answers with those or with a `verdict`; or it rolls `dice`, for one of
its `outcomes` or as a `pool`.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from playaid.core.dice import Dice, Distribution
from playaid.core.grid import Grid
from playaid.core.keys import Keys
from playaid.core.plan.amounts import Restriction
from playaid.core.plan.compiler import pool
from playaid.core.plan.compiler.adjustments import compile_modify_roll
from playaid.core.plan.compiler.entries import (
    Neighbours,
    read_follow_ups,
    read_reminders,
)
from playaid.core.plan.compiler.inputs import (
    declared_inputs,
    house_rule_inputs,
    optional_battle,
    own_names,
)
from playaid.core.plan.compiler.limits import compile_limits, depends_on_battle
from playaid.core.plan.compiler.outcomes import compile_outcomes
from playaid.core.plan.compiler.terms import (
    refuse_other_strengths,
)
from playaid.core.plan.compiler.totals import as_inputs, compile_totals, concluding_steps
from playaid.core.plan.inputs import Input
from playaid.core.plan.steps import (
    BuildPool,
    Plan,
    PlanStep,
)
from playaid.core.question import vocabulary
from playaid.core.spec import declared_dice

_SHARED_KEYS = "title inputs totals reminders next"
_OWN_KEYS = {
    "pool": "dice pool strengths limits modifiers max_modifier fight",
    "outcomes": "dice outcomes modifiers max_modifier fight",
    "verdict": "verdict limits pairs objections",
    "totals": "",
}


class OwnSteps(NamedTuple):
    """What sets one kind of procedure apart."""

    before_roll: Sequence[PlanStep]
    dice: Distribution | None = None
    after_roll: Sequence[PlanStep] = ()


def is_tableless(procedure: Keys) -> bool:
    return any(kind in procedure for kind in _OWN_KEYS)


def compile_tableless(grid: Grid, keys: Keys, neighbours: Neighbours, name: str = "") -> Plan:
    kind = _kind(keys)
    keys.closed(f"{_SHARED_KEYS} {_OWN_KEYS[kind]}")
    inputs, reminders = declared_inputs(keys, neighbours), read_reminders(keys)
    totals = compile_totals(keys, inputs, neighbours)
    restrictions = compile_limits(keys, inputs | as_inputs(totals), inputs, neighbours)
    if depends_on_battle(restrictions):
        # A verdict cannot rest on a limit that is only named.
        inputs = {"battle": optional_battle(grid)._replace(required=kind == "verdict")} | inputs

    if kind == "pool":
        own = _pool(keys, inputs, restrictions, neighbours)
        inputs |= house_rule_inputs(grid)
    elif kind == "outcomes":
        own = _lone_roll(grid, keys, inputs, neighbours)
    else:
        own = OwnSteps(concluding_steps(grid, keys, inputs, restrictions))

    names = own_names(inputs)
    if own.dice:
        names |= {"roll": "roll", "seed": "seed"}
    return Plan(
        chart=grid.spec.id,
        title=keys.text("title", grid.spec.title),
        rule=grid.spec.rule,
        vocabulary=vocabulary(grid.spec, names),
        inputs=inputs,
        steps=(*totals, *reminders.forbidden, *own.before_roll),
        dice=own.dice,
        after_roll=(*own.after_roll, *reminders.shown, *read_follow_ups(keys, neighbours)),
        name=name,
        fight=keys.texts("fight"),
    )


def _kind(keys: Keys) -> str:
    for kind in _OWN_KEYS:
        if kind in keys:
            return kind
    cause = (
        "a procedure needs dice, a [procedure.path], or a chart of records; "
        "or else totals, a verdict, outcomes or a pool"
    )
    raise keys.error(None, cause)


def _dice(keys: Keys) -> Dice:
    dice = declared_dice(keys)
    if dice is None:
        raise keys.error(None, 'give the "dice" that are rolled, such as "1d6"')
    return dice


def _pool(
    keys: Keys,
    inputs: dict[str, Input],
    restrictions: Mapping[str, Restriction],
    neighbours: Neighbours,
) -> OwnSteps:
    dice = _dice(keys)
    modify_roll = compile_modify_roll(keys, inputs, neighbours, takes_any=False)
    count = pool.pool_count(keys, dice, inputs)
    refuse_other_strengths(keys, [count.name])
    build = BuildPool(pool.pool_strength(keys, count, inputs, restrictions, neighbours))
    before_roll = (modify_roll, pool.compile_enter_target(keys, inputs), build)
    return OwnSteps(before_roll, dice.distribution(), [pool.compile_count_hits(keys)])


def _lone_roll(
    grid: Grid, keys: Keys, inputs: dict[str, Input], neighbours: Neighbours
) -> OwnSteps:
    dice = _dice(keys)
    modify_roll = compile_modify_roll(keys, inputs, neighbours, takes_any=False)
    return OwnSteps(
        [modify_roll], dice.distribution(), [compile_outcomes(grid, keys, dice, inputs)]
    )
