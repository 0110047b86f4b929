"""A plan, and each kind of step that it may have.

These types are the contract between the compiler and the two interpreters. The site's `plan.ts`
declares the same ones. A new kind of step is a type here and a case in each interpreter.
"""

from collections.abc import Mapping
from fractions import Fraction
from typing import Literal, NamedTuple

from playaid.core.answers import Step
from playaid.core.dice import Distribution
from playaid.core.plan.amounts import Measure, Restriction, Strength, Term, strengths_of
from playaid.core.plan.inputs import Input
from playaid.core.plan.scope import Scope
from playaid.core.plan.tables import Blend, FormationChange, Mover, Outcome, Result, Target
from playaid.core.question import Vocabulary
from playaid.core.records import Records
from playaid.core.refusal import Refusal
from playaid.core.scale import NumberLine, Scale

# Steps before the roll


class FindColumn(NamedTuple):
    """Settle the axis that is not rolled for: from the measure, or as given outright."""

    noun: str  # "row", where the dice run across.
    scales: Mapping[str, Scale | Refusal]  # By battle; under "" for any other.
    measure: Measure | None  # None, where there is only one column.
    strength_inputs: tuple[str, ...] = ()  # Those that change the measure, or limit it.


class Forbid(NamedTuple):
    text: str
    rule: str
    scope: Scope


class ShiftColumn(NamedTuple):
    terms: tuple[Term, ...]


class ModifyRoll(NamedTuple):
    terms: tuple[Term, ...]
    most: int | None = None  # The cap on the net modifier, either way.
    cap_mark: str = ""  # What to say after the cap, if it is only assumed.


class TakeTarget(NamedTuple):
    """Find the rolls that succeed, in the cell at the player's row and the settled column."""

    input: str  # Empty, where there is only one row.
    rows: Scale
    targets: tuple[tuple[Target | Refusal, ...], ...]


class EnterTarget(NamedTuple):
    """Take the number that a die needs from the player, or else as it is printed."""

    input: str
    printed: Fraction | None
    way: str  # at-least or at-most


class BuildPool(NamedTuple):
    """Work out how many dice are thrown. From here on, the roll is the number that hit."""

    dice: Strength


class AssumedRule(NamedTuple):
    text: str
    scope: Scope


class Assume(NamedTuple):
    """Name those of the unconfirmed rules that this answer rests on."""

    rules: tuple[AssumedRule, ...]


# Steps after the roll


class ReadResult(NamedTuple):
    rolls_are_in: Literal["rows", "columns", "cells"]
    rolls: NumberLine
    results: Mapping[int, tuple[Result | Refusal, ...]]  # By column, then by place on `rolls`.


class JudgeRoll(NamedTuple):
    """Success or failure, by the target."""


class CountHits(NamedTuple):
    one: str
    many: str


class ChooseOutcome(NamedTuple):
    """For a roll with no table: the first outcome that fits it."""

    outcomes: tuple[Outcome, ...]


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
    note: str
    misses: Scope | None  # If set, it is rolled first, and these of its results spoil the attack.


# Steps with no roll


class WalkPath(NamedTuple):
    units: Scale
    terrains: Scale
    movers: Mapping[int, Mover]
    forbidden: tuple[Forbid, ...]  # Tried at each step of the path.
    reminders: tuple[Remind, ...]
    prose: tuple[tuple[Step, ...] | Refusal, ...]  # For each row, what to print beside the answer.
    example: str  # A terrain to show how a path is written.
    ground: int | None  # The row that a step is taken to be on, if it names no ground.
    blends: tuple[Blend, ...]
    extras: Mapping[str, int]  # Terrains that have no row, by `name_key`: they follow the rows.
    changes: Mapping[str, FormationChange]  # By `name_key`.


class FindRecords(NamedTuple):
    records: Records


class AddUp(NamedTuple):
    """Work out a total, which later steps may use as they do an input."""

    name: str
    label: str
    rule: str
    added: tuple[str, ...]  # Inputs whose values are added.
    counted: tuple[str, ...]  # Inputs that add 1 for each value.
    terms: tuple[Term, ...]
    is_flag: bool  # It is only whether there is any.
    says: str  # Its part of the answer, with {total} or {signed} for its value.
    says_of_none: str


class Objection(NamedTuple):
    """A reason why the verdict is no; or if it is not sure, why it cannot be yes."""

    text: str
    rule: str
    scope: Scope
    is_sure: bool = True


class HoldToLimit(NamedTuple):
    restriction: Restriction


class Conclude(NamedTuple):
    """Answer with the totals; or with a verdict, where its words are given."""

    yes: str = ""
    no: str = ""
    unknown: str = ""


PlanStep = (
    FindColumn
    | Forbid
    | ShiftColumn
    | ModifyRoll
    | TakeTarget
    | EnterTarget
    | BuildPool
    | Assume
    | ReadResult
    | JudgeRoll
    | CountHits
    | ChooseOutcome
    | Substitute
    | Remind
    | CallFor
    | WalkPath
    | FindRecords
    | AddUp
    | Objection
    | HoldToLimit
    | Conclude
)


class Plan(NamedTuple):
    chart: str  # GAME/CHART
    title: str
    rule: str
    vocabulary: Vocabulary
    inputs: Mapping[str, Input]
    steps: tuple[PlanStep, ...]
    # Odds run the steps above once, and those below once for each roll.
    dice: Distribution | None = None  # Of a pool, one die.
    after_roll: tuple[PlanStep, ...] = ()
    # A column may be given outright, by the axis's name, in place of the inputs that decide it.
    column_axis: str = ""
    operands: tuple[str, ...] = ()
    name: str = ""  # Empty for a chart's main procedure.
    fight: tuple[str, ...] = ()  # The flags whose chances the odds of the whole fight give.

    @property
    def is_pool(self) -> bool:
        return any(isinstance(step, BuildPool) for step in self.steps)

    @property
    def terms(self) -> list[Term]:
        """Every shift, modifier and change of strength."""
        found: list[Term] = []
        for step in self.steps:
            if isinstance(step, ShiftColumn | ModifyRoll):
                found += step.terms
            elif isinstance(step, BuildPool):
                found += step.dice.terms
            elif isinstance(step, FindColumn):
                for strength in strengths_of(step.measure):
                    found += strength.terms
        return found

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
