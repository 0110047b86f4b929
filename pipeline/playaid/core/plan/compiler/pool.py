"""Compile a roll against a target: a chart of successes, or a `[procedure.pool]` of dice."""

from collections.abc import Mapping

from playaid.core.dice import Dice
from playaid.core.grid import Grid
from playaid.core.hit import Hit
from playaid.core.keys import Keys
from playaid.core.message import Message
from playaid.core.plan.amounts import Restriction, Strength
from playaid.core.plan.compiler.entries import Neighbours
from playaid.core.plan.compiler.inputs import axis_choices, number_input
from playaid.core.plan.compiler.terms import compile_strength
from playaid.core.plan.inputs import Input, RowSource
from playaid.core.plan.scope import field_facts
from playaid.core.plan.steps import CountHits, EnterTarget, TakeTarget
from playaid.core.plan.tables import Result, Target
from playaid.core.refusal import attempt
from playaid.core.successes import attempt_at


def pool_keys(procedure: Keys) -> Keys:
    return procedure.table("pool", "count needs way hit hits lines")


def pool_count(procedure: Keys, dice: Dice, inputs: dict[str, Input]) -> Input:
    """The input that the number of dice starts from, which is then required."""
    keys = pool_keys(procedure)
    if not dice.is_one_die:
        cause = Message(
            "a pool reads each die by itself, so it cannot be of {dice}", dice=dice.name
        )
        raise keys.error(None, cause)
    asked = number_input(keys, "count", keys.text("count"), inputs)
    inputs[asked.name] = asked._replace(required=not asked.default)
    return asked


def pool_strength(
    procedure: Keys,
    count: Input,
    inputs: Mapping[str, Input],
    restrictions: Mapping[str, Restriction],
    neighbours: Neighbours,
) -> Strength:
    strength = compile_strength(procedure, count.name, inputs, restrictions, neighbours)
    return strength._replace(noun="dice")


def compile_count_hits(procedure: Keys) -> CountHits:
    keys = pool_keys(procedure)
    one = keys.text("hit", "hit")
    return CountHits(one, keys.text("hits", f"{one}s"))


def compile_enter_target(procedure: Keys, inputs: Mapping[str, Input]) -> EnterTarget:
    """`needs` is the number that a die needs, or the input that gives it."""
    keys = pool_keys(procedure)
    way = keys.choice("way", ("at-least", "at-most"), "at-least")
    if isinstance(keys.data.get("needs"), int):
        return EnterTarget("", keys.number("needs"), way)
    asked = number_input(keys, "needs", keys.text("needs"), inputs)
    return EnterTarget(asked.name, None, way)


def row_input(grid: Grid) -> dict[str, Input]:
    """On a chart of successes, the player chooses the row as well as the column."""
    rows = grid.rows
    if len(rows.positions) == 1:
        return {}
    label, also = rows.spec.title or rows.name.capitalize(), ("row", *rows.spec.also)
    asked = Input(rows.name, label, "number", also, required=True)
    if rows.spec.type == "names":
        source = RowSource(grid.spec.name, (), rows.scale())
        asked = asked._replace(type="choice", choices=axis_choices(rows), rows_of=(source,))
    return {rows.name: asked}


def compile_take_target(grid: Grid) -> TakeTarget:
    columns = range(len(grid.columns.labels))
    targets = tuple(
        tuple(attempt(_target, grid, row, column) for column in columns)
        for row in range(len(grid.rows.labels))
    )
    return TakeTarget("".join(row_input(grid)), grid.rows.scale(), targets)


def _target(grid: Grid, row: int, column: int) -> Target:
    rolls, success, failure = attempt_at(grid, row, column)
    text = grid.cell(row, column).text if rolls else "more than any roll gives"
    if rolls and grid.spec.succeeds != "exactly" and text.isdigit():
        text += " or more" if grid.spec.succeeds == "at-least" else " or less"
    return Target(text, rolls, plain_result(success, row), plain_result(failure, row))


def plain_result(hit: Hit, row: int | None = None) -> Result:
    return Result(hit, field_facts(hit.fields), {}, {}, row)
