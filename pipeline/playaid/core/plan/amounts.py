"""The numbers that a plan works out: shifts and modifiers, limits, and what decides the column."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from playaid.core.plan.scope import Scope
from playaid.core.plan.tables import CeilingChart, Figure, FigureTable, MultiplierChart
from playaid.core.refusal import Refusal

# Where a term's amount comes from


class Fixed(NamedTuple):
    amount: Fraction


class Entered(NamedTuple):
    """The number that the player gave, or the amount of the choice that they made."""


class ByName(NamedTuple):
    """Looked up on another chart, in the row that the player chose."""

    figures: Mapping[str, Figure | Refusal]
    choose: str  # The input that settles a cell which leaves the player a choice.


class ByNumber(NamedTuple):
    """Looked up on another chart, in the band that holds the player's number."""

    table: FigureTable
    along_rows: bool
    choose: str


class Term(NamedTuple):
    """A shift, a roll modifier or a change of strength. It counts once for each value given."""

    label: str
    rule: str
    scope: Scope
    input: str
    source: Fixed | Entered | ByName | ByNumber
    per: str = ""  # The input that it is multiplied by.
    at_least: Fraction | None = None
    how: str = "add"  # For a strength: add, times or becomes.
    most: Fraction | None = None  # The most that it comes to, either way, once it is multiplied.
    chart: str = ""  # Where it is looked up, for a play aid to put beside the procedure.
    column: str = ""
    field: str = ""


# Limits


class Cap(NamedTuple):
    """One limit, such as that on mounted cavalry."""

    label: str
    rule: str
    scope: Scope
    at: str  # The input that says where, such as the terrain.
    charts: tuple[CeilingChart, ...]
    waived: Scope | None  # Where it does not hold, unless it is a prohibition.


class Restriction(NamedTuple):
    """Every limit on one number. Until it is known which of them holds, the loosest does."""

    of: str
    caps: tuple[Cap, ...]
    per: str  # The input that counts how many times over it is allowed, such as the hexsides.
    counts: Scope  # In a sum, the parts that it counts.
    unapplied: str  # Why it is only ever named, if it is.
    shared_by: str  # In a sum, parts that differ in this input cannot share one of `per`.


# What decides the column


class Strength(NamedTuple):
    """An input, and the terms that change it."""

    input: str
    noun: str
    terms: tuple[Term, ...]
    restriction: Restriction | None = None
    in_parts: bool = False  # Each part is changed by its own terms, and then they are added.


class Alone(NamedTuple):
    strength: Strength


class Difference(NamedTuple):
    first: Strength
    second: Strength


class Ratio(NamedTuple):
    first: Strength
    second: Strength


class Sum(NamedTuple):
    """Each part's quantity, times the multiplier at its row and its place across a chart."""

    quantity: str
    row: str
    across: str
    unit: str
    charts: tuple[MultiplierChart, ...]
    restriction: Restriction | None = None


Measure = Alone | Difference | Ratio | Sum


def strengths_of(measure: Measure | None) -> list[Strength]:
    return [operand for operand in measure or () if isinstance(operand, Strength)]
