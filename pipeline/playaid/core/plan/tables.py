"""The tables that a plan's steps read, each worked out from a chart by the compiler.

Where a chart has no answer, or a fault, the table holds the `Refusal` in its place.
"""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from playaid.core.answers import Step
from playaid.core.hit import Hit
from playaid.core.house_rules import Rules
from playaid.core.plan.scope import Facts
from playaid.core.refusal import Refusal
from playaid.core.scale import Scale


class Limit(NamedTuple):
    """How far a row reaches, which may be to the middle of a band."""

    most: Fraction
    refusal: Refusal


class Figure(NamedTuple):
    """One field of another chart's cell, such as a terrain's shift or a weapon's multiplier."""

    row: str
    column: str
    amount: Fraction | None
    # Where the cell leaves the player a choice: the amount for each answer.
    options: Mapping[str, Fraction | None] | None
    standing: str
    meaning: str
    facts: Facts
    limit: Limit | None


class FigureTable(NamedTuple):
    """A figure for each position on another chart's axis, under that chart's house rules."""

    scale: Scale
    rules: Rules
    figures: tuple[Figure | Refusal, ...]


class MultiplierChart(NamedTuple):
    """For a sum: a table for each row of a chart, such as each weapon's multipliers by range."""

    battles: tuple[str, ...]  # Empty if every battle uses it.
    rule: str
    rows: Mapping[str, FigureTable]


class Change(NamedTuple):
    """What a substitution makes of a result."""

    result: "Result"
    working: tuple[Step, ...]


class Result(NamedTuple):
    """A cell of a roll table."""

    hit: Hit
    facts: Facts
    sides: Mapping[str, Facts]  # For a paired result, each side's own.
    becomes: Mapping[int, Change | Refusal]  # By the number of the substitution.
    row: int | None = None  # Where the cells hold the rolls: the row that holds this one.


class Crossing(NamedTuple):
    """What a bridge costs over these rows."""

    cost: Fraction
    rows: tuple[str, ...]


class Terrain(NamedTuple):
    """A row of a movement chart, as one kind of unit meets it."""

    name: str
    hit: Hit
    # `cost`, and `night_cost` and `road_cost` where it has them. None is not in the scan.
    costs: Mapping[str, Fraction | None]
    free_levels: Fraction  # Where this is not 0, the cost is by the level.
    crossings: tuple[Crossing, ...]
    negates: tuple[str, ...]  # The rows that it stands in for, by `name_key`.
    added: bool
    barrier: bool
    leaving: bool
    other_terrain: bool
    prohibited: bool
    road: bool
    stop: bool
    off_road: "Terrain | Refusal | None"  # What it is instead, without road movement.


class Mover(NamedTuple):
    """A column of a movement chart."""

    name: str
    allowance: Fraction | None
    terrains: tuple[Terrain | Refusal, ...]  # By row.
