"""The tables that a plan's steps read, each worked out from a chart by the compiler.

Where a chart has no answer, or a fault, the table holds the `Refusal` in its place.
"""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from playaid.core.answers import Step
from playaid.core.bands import Band
from playaid.core.hit import Hit
from playaid.core.house_rules import Rules
from playaid.core.plan.scope import Facts, Scope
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


class Ceiling(NamedTuple):
    """A limit in one place."""

    most: Fraction | None  # None where the chart gives none, and 0 for a prohibition.
    where: str
    inferred: bool = False


class CeilingChart(NamedTuple):
    title: str
    battles: tuple[str, ...]  # Empty if every battle uses it.
    ceilings: Mapping[str, Ceiling]  # By the player's choice.
    otherwise: tuple[Ceiling, ...]  # Those that may hold, if the player names none of them.
    chart: str = ""  # Empty for a limit that is on no chart.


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


class Target(NamedTuple):
    """The rolls that succeed. A chart's cell also has the answer for each side of them."""

    text: str
    rolls: Band
    success: Result | None = None
    failure: Result | None = None


class Outcome(NamedTuple):
    scope: Scope
    rolls: Band
    against: str  # An input. If set, `rolls` holds the roll less its value.
    result: Result
    rule: str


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
    free_levels: Fraction | None  # Where this is set, the cost is by the level.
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
    unpriced: str  # What to say if it has no cost.


class Mover(NamedTuple):
    """A column of a movement chart."""

    name: str
    allowance: Fraction | None
    terrains: tuple[Terrain | Refusal, ...]  # By row.


class Ingredient(NamedTuple):
    name: str
    row: int
    shares_row: bool  # With another, as in "Woods, Rough". The typed name then tells them apart.


class Blend(NamedTuple):
    """A row of a movement chart that is two terrains in one hex."""

    row: int
    ingredients: tuple[Ingredient, ...]


class Transition(NamedTuple):
    cost: Fraction
    becomes: int  # A column of the movement chart.


class FormationChange(NamedTuple):
    """A step of a path that changes the unit's formation."""

    name: str
    rule: str
    transitions: Mapping[int, Transition]  # By the column that the unit is in.
    stop: bool
    first: bool  # It can only begin a move.
