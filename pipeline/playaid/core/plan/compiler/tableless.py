"""Compile a procedure that reads no table of results.

It works out `totals`, and answers with those or with a `verdict`; or it rolls `dice`, for one of
its `outcomes` or as a `pool`.
"""

from collections.abc import Iterator, Mapping
from itertools import combinations

from playaid.core.bands import parse_band
from playaid.core.dice import Dice
from playaid.core.frozen import Frozen
from playaid.core.grid import Grid
from playaid.core.hit import Hit, cell_hit
from playaid.core.keys import Keys
from playaid.core.message import Message
from playaid.core.plan.amounts import Restriction
from playaid.core.plan.compiler import pool
from playaid.core.plan.compiler.adjustments import compile_modify_roll
from playaid.core.plan.compiler.entries import (
    SCOPE_KEYS,
    Neighbours,
    label_position,
    read_follow_ups,
    read_reminders,
    read_texts,
)
from playaid.core.plan.compiler.figures import known_field
from playaid.core.plan.compiler.inputs import (
    declared_inputs,
    house_rule_inputs,
    named_input,
    optional_battle,
    own_names,
)
from playaid.core.plan.compiler.limits import compile_limits, depends_on_battle
from playaid.core.plan.compiler.terms import (
    TERM_KEYS,
    compile_terms,
    refuse_other_strengths,
)
from playaid.core.plan.inputs import Input
from playaid.core.plan.scope import TRUE, Scope, read_scope
from playaid.core.plan.steps import (
    AddUp,
    BuildPool,
    ChooseOutcome,
    Conclude,
    HoldToLimit,
    Objection,
    Plan,
    PlanStep,
)
from playaid.core.plan.tables import Outcome
from playaid.core.question import vocabulary
from playaid.core.spec import declared_dice

_SHARED_KEYS = "title inputs totals reminders next"
_OWN_KEYS = {
    "pool": "dice pool strengths limits modifiers max_modifier fight",
    "outcomes": "dice outcomes modifiers max_modifier fight",
    "verdict": "verdict limits pairs",
    "totals": "",
}


def is_tableless(procedure: Keys) -> bool:
    return any(kind in procedure for kind in _OWN_KEYS)


def compile_tableless(grid: Grid, keys: Keys, neighbours: Neighbours, name: str = "") -> Plan:
    kind = next((kind for kind in _OWN_KEYS if kind in keys), None)
    if kind is None:
        cause = (
            "a procedure needs dice, a [procedure.path], or a chart of records; "
            "or else totals, a verdict, outcomes or a pool"
        )
        raise keys.error(None, cause)
    keys.closed(f"{_SHARED_KEYS} {_OWN_KEYS[kind]}")
    inputs, reminders = declared_inputs(keys, neighbours), read_reminders(keys)
    totals: dict[str, Input] = {}
    steps: list[PlanStep] = [*_totals(keys, inputs, totals, neighbours), *reminders.forbidden]
    restrictions = compile_limits(keys, inputs | totals, inputs, neighbours)
    if depends_on_battle(restrictions):
        inputs = {"battle": optional_battle(grid)._replace(required=kind == "verdict")} | inputs

    dice = None
    reading: list[PlanStep] = []
    if kind in ("pool", "outcomes"):
        dice = _dice(keys)
        steps.append(compile_modify_roll(keys, inputs, neighbours, takes_any=False))
    if dice and kind == "pool":
        steps += _pool_steps(keys, dice, inputs, restrictions, neighbours)
        reading.append(pool.compile_count_hits(keys))
    elif dice:
        reading.append(ChooseOutcome(tuple(_outcomes(keys, dice, inputs))))
    else:
        steps += _concluding_steps(grid, keys, inputs, restrictions)

    if kind == "pool":
        inputs |= house_rule_inputs(grid)
    names = own_names(inputs) | ({"roll": "roll", "seed": "seed"} if dice else {})
    known = vocabulary(grid.spec, names)
    return Plan(
        chart=grid.spec.id,
        title=keys.text("title", grid.spec.title),
        rule=grid.spec.rule,
        vocabulary=known if kind == "pool" else known._replace(house_rules=()),
        inputs=inputs,
        steps=tuple(steps),
        dice=dice.distribution() if dice else None,
        after_roll=(*reading, *reminders.shown, *read_follow_ups(keys, neighbours)),
        name=name,
        fight=keys.texts("fight"),
    )


def _dice(keys: Keys) -> Dice:
    dice = declared_dice(keys)
    if dice is None:
        raise keys.error(None, 'give the "dice" that are rolled, such as "1d6"')
    return dice


def _totals(
    procedure: Keys, inputs: Mapping[str, Input], totals: dict[str, Input], neighbours: Neighbours
) -> Iterator[AddUp]:
    """Each total is put in `totals` as it is compiled, for those after it to use."""
    allowed = "label rule add count amounts type says says_of_none lines"
    for name, keys in procedure.named_tables("totals", allowed).items():
        known = {**inputs, **totals}
        if name in known:
            raise keys.error(None, Message("{name} is the name of an input already", name=name))
        for key in ("add", "count"):
            for each in keys.texts(key):
                if named_input(keys, key, each, known).type == "choice" and key == "add":
                    raise keys.error(key, Message("{name} must be a number", name=each))
        entries = keys.tables("amounts", TERM_KEYS)
        label, says = keys.text("label"), keys.text("says", "")
        is_flag = keys.choice("type", ("number", "yes-no"), "number") == "yes-no"
        yield AddUp(
            name=name,
            label=label,
            rule=keys.text("rule", ""),
            added=keys.texts("add"),
            counted=keys.texts("count"),
            terms=tuple(
                term for each in entries for term in compile_terms(each, known, neighbours)
            ),
            is_flag=is_flag,
            says=says,
            says_of_none=keys.text("says_of_none", "" if is_flag else says),
        )
        totals[name] = Input(name, label, "number")


def _pool_steps(
    keys: Keys,
    dice: Dice,
    inputs: dict[str, Input],
    restrictions: Mapping[str, Restriction],
    neighbours: Neighbours,
) -> list[PlanStep]:
    count = pool.pool_count(keys, dice, inputs)
    refuse_other_strengths(keys, [count.name])
    strength = pool.pool_strength(keys, count, inputs, restrictions, neighbours)
    return [pool.compile_enter_target(keys, inputs), BuildPool(strength)]


def _outcomes(procedure: Keys, dice: Dice, inputs: Mapping[str, Input]) -> Iterator[Outcome]:
    entries = procedure.tables("outcomes", f"text means sets rolls against {SCOPE_KEYS}")
    flags = {
        name: False
        for each in entries
        for name, value in each.values("sets").items()
        if value is True
    }
    for keys in entries:
        against = keys.text("against", "")
        if against and named_input(keys, "against", against, inputs).type == "choice":
            raise keys.error("against", Message("{name} must be a number", name=against))
        rolls = parse_band(keys.text("rolls"), None if against else dice)
        if rolls is None:
            raise keys.error("rolls", '"rolls" must be numbers, such as "6", "1-5" or "1 or more"')
        fields = Frozen({**flags, **keys.values("sets")})
        hit = Hit(keys.text("text"), "", "", keys.text("means", ""), fields, "restated")
        yield Outcome(
            read_scope(keys), rolls, against, pool.plain_result(hit), keys.text("rule", "")
        )


def _concluding_steps(
    grid: Grid, keys: Keys, inputs: Mapping[str, Input], restrictions: Mapping[str, Restriction]
) -> list[PlanStep]:
    if "verdict" not in keys:
        if not any("says" in total for total in keys.named_tables("totals", None).values()):
            raise keys.error("totals", 'no total "says" anything, so there would be no answer')
        return [Conclude("", "")]
    verdict = keys.table("verdict", "yes no")
    limits = map(HoldToLimit, restrictions.values())
    return [*_pairs(grid, keys, inputs), *limits, Conclude(verdict.text("yes"), verdict.text("no"))]


def _pairs(grid: Grid, procedure: Keys, inputs: Mapping[str, Input]) -> Iterator[Objection]:
    """On a chart of what may go with what: an objection for each two inputs that may not."""
    if "pairs" not in procedure:
        return
    keys = procedure.table("pairs", "field labels says")
    field, labels = known_field(keys, "field", grid), read_texts(keys, "labels")
    for name in labels:
        named_input(keys, "labels", name, inputs)
    for first, second in combinations(labels, 2):
        row = label_position(keys, "labels", grid.rows, labels[first])
        column = label_position(keys, "labels", grid.columns, labels[second])
        if cell_hit(grid, row, column).fields.get(field) is False:
            text = f"{labels[first]} and {labels[second]} {keys.text('says')}"
            yield Objection(text, grid.spec.rule, Scope({first: (TRUE,), second: (TRUE,)}, {}))
