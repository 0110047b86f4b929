"""What a chart can be asked, as plain data from which a bot can make a command."""

from fractions import Fraction
from typing import Any, NamedTuple

from playaid.core.assumed import Assumed
from playaid.core.axis import Axis
from playaid.core.frozen import Frozen
from playaid.core.grid import Grid
from playaid.core.hit import plain
from playaid.core.lookup import COST_CONDITIONS, input_names
from playaid.core.numbers import Number, int_if_whole
from playaid.core.plan.compiler.inputs import (
    YES_OR_NO,
    axis_choices,
    house_rule_inputs,
    optional_battle,
)
from playaid.core.plan.inputs import Choice, Input
from playaid.core.plan.steps import Plan

MAIN = "main"  # What `procedure=` calls a chart's first procedure.


class DescribedChoice(NamedTuple):
    id: str
    label: str
    amount: Number | None
    battles: tuple[str, ...]


class DescribedInput(NamedTuple):
    name: str
    label: str
    type: str  # whole, number, choice or text
    required: bool
    many: bool
    default: str | None
    minimum: Number | None
    maximum: Number | None
    choices: tuple[DescribedChoice, ...]
    aliases: tuple[str, ...]


class DescribedProcedure(NamedTuple):
    name: str
    title: str
    dice: str | None
    inputs: tuple[DescribedInput, ...]


class Description(NamedTuple):
    id: str
    title: str
    rule: str
    dice: str | None
    legend: Frozen[str]
    lookup: tuple[DescribedInput, ...]
    procedures: tuple[DescribedProcedure, ...]
    assumed: tuple[Assumed, ...] = ()  # The rules that are not yet confirmed.

    def as_json(self) -> dict[str, Any]:
        described: dict[str, Any] = plain(self)
        return described


def describe(grid: Grid, plans: list[Plan]) -> Description:
    spec = grid.spec
    procedures = tuple(
        DescribedProcedure(
            name=plan.name or MAIN,
            title=plan.title,
            dice=plan.dice.name if plan.dice else None,
            inputs=tuple(map(_described, _procedure_inputs(plan))),
        )
        for plan in plans
    )
    legend = {code.shown: code.explanation for code in spec.legend.codes.values()}
    legend |= {mark.mark: mark.means for mark in spec.legend.marks.values()}
    return Description(
        id=spec.id,
        title=spec.title,
        rule=spec.rule,
        dice=procedures[0].dice if procedures else None,
        legend=Frozen(legend),
        lookup=tuple(map(_described, _lookup_inputs(grid))),
        procedures=procedures,
        assumed=tuple(spec.assumed.values()),
    )


def _described(asked: Input) -> DescribedInput:
    return DescribedInput(
        name=asked.name,
        label=asked.label,
        type=asked.type,
        required=asked.required,
        many=asked.many,
        default=asked.default or None,
        minimum=_plain_number(asked.minimum),
        maximum=_plain_number(asked.maximum),
        choices=_described_choices(asked),
        aliases=asked.also,
    )


def _plain_number(value: Fraction | None) -> Number | None:
    return None if value is None else int_if_whole(value)


def _described_choices(asked: Input) -> tuple[DescribedChoice, ...]:
    """Two battles' charts may have the same row, which is one choice."""
    choices: dict[str, DescribedChoice] = {}
    for choice in asked.choices:
        battles = choice.battles
        if earlier := choices.get(choice.id):
            battles = earlier.battles + battles if earlier.battles and battles else ()
        amount = _plain_number(choice.amount)
        choices[choice.id] = DescribedChoice(choice.id, choice.label, amount, battles)
    return tuple(choices.values())


def _procedure_inputs(plan: Plan) -> list[Input]:
    inputs = list(plan.inputs.values())
    if plan.dice is None:
        return inputs
    rolls = [Fraction(roll) for roll in plan.dice.chances]
    label = "What each die shows" if plan.is_pool else f"Roll ({plan.dice.name})"
    return [*inputs, Input("roll", label, many=plan.is_pool, minimum=rolls[0], maximum=rolls[-1])]


def _lookup_inputs(grid: Grid) -> list[Input]:
    known = {
        "row": _axis_input(grid, grid.rows),
        "column": _axis_input(grid, grid.columns),
        "roll": Input("roll", "Roll"),
        "shift": Input("shift", "Column shifts"),
        "attacker": Input("attacker", "Attacker's strength", "number"),
        "defender": Input("defender", "Defender's strength", "number"),
        "battle": optional_battle(grid)._replace(required=bool(grid.column_axis.spec.scales)),
        **house_rule_inputs(grid),
        **{
            name: Input(name, name.capitalize(), "choice", choices=YES_OR_NO)
            for name in COST_CONDITIONS
        },
    }
    if grid.spec.kind != "grid":  # Its fields may have any name.
        known = {name: known[name] for name in ("row", "column", "battle")}
    return [
        known.get(name) or Input(name, name.replace("_", " ").capitalize(), "text")
        for name in dict.fromkeys(input_names(grid).values())
    ]


def _axis_input(grid: Grid, axis: Axis) -> Input:
    spec = axis.spec
    # Odds may be given as two strengths, and where the cells hold rolls, a roll decides the row.
    has_other_way = spec.type == "ratios" or (grid.spec.cells == "rolls" and axis is grid.rows)
    required = bool(grid.spec.dice) and len(axis.positions) > 1 and not has_other_way
    label = spec.title or axis.name.capitalize()
    asked = Input(axis.name, label, "number", spec.also, required=required, minimum=spec.minimum)
    if spec.type == "names":
        return asked._replace(type="choice", choices=axis_choices(axis))
    if spec.type == "ratios":
        titles = [axis.title(position) for position in axis.positions]
        return asked._replace(type="text", choices=tuple(Choice(each, each) for each in titles))
    return asked._replace(type="whole") if spec.dice else asked
