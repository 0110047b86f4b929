"""A plan, and each kind of step that it may have.

These types are the contract between the compiler and the two interpreters. The site's `plan.ts`
declares the same ones. A new kind of step is a type here and a case in each interpreter.
"""

from collections.abc import Mapping
from fractions import Fraction
from typing import Literal, NamedTuple

from playaid.core.answers import Step
from playaid.core.dice import Distribution
from playaid.core.plan.inputs import Input
from playaid.core.plan.scope import Scope
from playaid.core.plan.tables import Figure, FigureTable, Mover, MultiplierChart, Result
from playaid.core.question import Vocabulary
from playaid.core.records import Records
from playaid.core.refusal import Refusal
from playaid.core.scale import NumberLine, Scale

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


# What decides the column


class Strength(NamedTuple):
    """An input, and the terms that change it."""

    input: str
    terms: tuple[Term, ...]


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


Measure = Alone | Difference | Ratio | Sum


# Steps before the roll


class FindColumn(NamedTuple):
    """Settle the axis that is not rolled for: from the measure, or as given outright."""

    noun: str  # "row", where the dice run across.
    scales: Mapping[str, Scale | Refusal]  # By battle; under "" for any other.
    measure: Measure | None  # None, where there is only one column.


class Forbid(NamedTuple):
    text: str
    rule: str
    scope: Scope


class ShiftColumn(NamedTuple):
    terms: tuple[Term, ...]


class ModifyRoll(NamedTuple):
    terms: tuple[Term, ...]


# Steps after the roll


class ReadResult(NamedTuple):
    rolls_are_in: Literal["rows", "columns", "cells"]
    rolls: NumberLine
    results: Mapping[int, tuple[Result | Refusal, ...]]  # By column, then by place on `rolls`.


class Substitute(NamedTuple):
    number: int  # Its key in each result's `becomes`.
    scope: Scope


class Remind(NamedTuple):
    text: str
    rule: str
    scope: Scope


class CallFor(NamedTuple):
    """A follow-up, such as a morale check."""

    title: str
    rule: str
    scope: Scope
    chart: str
    carry: Mapping[str, str]  # Inputs of that chart, such as {"cause": "{kind}-k"}.
    each: bool  # Once for each part of the sum that calls for it.
    missing: bool  # Its rule is not in the scans.


# Steps with no roll


class WalkPath(NamedTuple):
    units: Scale
    terrains: Scale
    movers: Mapping[int, Mover]
    forbidden: tuple[Forbid, ...]  # Tried at each step of the path.
    reminders: tuple[Remind, ...]
    prose: tuple[tuple[Step, ...] | Refusal, ...]  # For each row, what to print beside the answer.
    example: str  # A terrain to show how a path is written.


class FindRecords(NamedTuple):
    records: Records


PlanStep = (
    FindColumn
    | Forbid
    | ShiftColumn
    | ModifyRoll
    | ReadResult
    | Substitute
    | Remind
    | CallFor
    | WalkPath
    | FindRecords
)


class Plan(NamedTuple):
    chart: str  # GAME/CHART
    title: str
    rule: str
    vocabulary: Vocabulary
    inputs: Mapping[str, Input]
    steps: tuple[PlanStep, ...]
    # Odds run the steps above once, and those below once for each roll.
    dice: Distribution | None = None
    after_roll: tuple[PlanStep, ...] = ()
    # A column may be given outright, by the axis's name, in place of the inputs that decide it.
    column_axis: str = ""
    operands: tuple[str, ...] = ()

    @property
    def reminders(self) -> list[Forbid | Remind]:
        """Every rule that the plan states in words, whether or not it refuses."""
        found: list[Forbid | Remind] = []
        for step in (*self.steps, *self.after_roll):
            if isinstance(step, Forbid | Remind):
                found.append(step)
            elif isinstance(step, WalkPath):
                found += (*step.forbidden, *step.reminders)
        return found
