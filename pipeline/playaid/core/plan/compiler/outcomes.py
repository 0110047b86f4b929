"""Compile the outcomes of a roll that has no table, such as a die against a rating."""

from collections.abc import Mapping

from playaid.core.bands import parse_band
from playaid.core.dice import Dice
from playaid.core.frozen import Frozen
from playaid.core.grid import Grid
from playaid.core.hit import Hit
from playaid.core.keys import Keys
from playaid.core.plan.compiler import pool
from playaid.core.plan.compiler.entries import (
    SCOPE_KEYS,
)
from playaid.core.plan.compiler.inputs import (
    number_input,
)
from playaid.core.plan.inputs import Input
from playaid.core.plan.scope import read_scope
from playaid.core.plan.steps import (
    ChooseOutcome,
)
from playaid.core.plan.tables import Outcome


def compile_outcomes(
    grid: Grid, procedure: Keys, dice: Dice, inputs: Mapping[str, Input]
) -> ChooseOutcome:
    entries = procedure.tables("outcomes", f"text means sets rolls against {SCOPE_KEYS}")
    cleared: dict[str, bool] = {}  # A flag that one outcome sets is false for the others.
    for keys in entries:
        cleared |= {name: False for name, value in keys.values("sets").items() if value is True}
    standing = "restated" if grid.spec.has_scan else "typed"

    outcomes = []
    for keys in entries:
        against = keys.text("against", "")
        if against:
            number_input(keys, "against", against, inputs)
        rolls = parse_band(keys.text("rolls"), None if against else dice)
        if rolls is None:
            raise keys.error("rolls", '"rolls" must be numbers, such as "6", "1-5" or "1 or more"')
        fields = Frozen({**cleared, **keys.values("sets")})
        hit = Hit(keys.text("text"), "", "", keys.text("means", ""), fields, standing)
        result, rule = pool.plain_result(hit), keys.text("rule", "")
        outcomes.append(Outcome(read_scope(keys), rolls, against, result, rule))
    return ChooseOutcome(tuple(outcomes))
