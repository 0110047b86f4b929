"""What is known so far, as a plan's steps are run. Each step reads it and adds to it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import NamedTuple

from playaid.core.answers import FollowUp, Step
from playaid.core.dice import Distribution
from playaid.core.hit import Hit
from playaid.core.numbers import number
from playaid.core.plan.inputs import Value
from playaid.core.plan.scope import Facts, facts_of
from playaid.core.plan.steps import Plan
from playaid.core.plan.tables import Result, Target
from playaid.core.question import Question
from playaid.core.scale import Scale

Values = Mapping[str, tuple[Value, ...]]


class SumPart(NamedTuple):
    """One part of a sum, such as one firer."""

    name: str
    given: Values  # Before any limit.
    facts: Facts


class Caller(NamedTuple):
    """Whoever may call for a follow-up: the whole result, one side, or one part of a sum."""

    name: str
    facts: Facts
    values: Values


class Callers(NamedTuple):
    sides: list[Caller]
    parts: list[Caller]
    of_any_part: list[Caller]  # The sides, as each part of an attack sees them.


class Column(NamedTuple):
    """The place on the axis that is not rolled for."""

    noun: str
    scale: Scale
    position: int

    @property
    def title(self) -> str:
        return self.scale.titles[self.position]

    def __str__(self) -> str:
        return f"{self.noun} {self.title}"


@dataclass
class Situation:
    plan: Plan
    question: Question
    values: Values
    facts: dict[str, frozenset[str]]
    # Where an attack is made in parts, each part's own values, with those that they all share.
    values_by_part: Sequence[Values] = ()

    # Settled before the roll
    parts: list[SumPart] = field(default_factory=list)
    column: Column | None = None
    modifier: int = 0
    target: Target | None = None
    dice: Distribution | None = None

    # For an answer that is worked out, and not read from a cell
    totals: dict[str, Fraction | bool] = field(default_factory=dict)
    statements: list[str] = field(default_factory=list)
    objections: list[Step] = field(default_factory=list)
    doubts: list[Step] = field(default_factory=list)  # Why the verdict cannot be yes.
    rests_on_inference: bool = False

    # The roll, and what it gives
    roll: int | None = None
    faces: tuple[int, ...] = ()  # Each die, where that is known.
    was_thrown: bool = False  # By playaid, and not by the player.
    printed: Result | None = None
    result: Result | None = None  # After any substitution.
    callers: Callers | None = None

    # The answer
    hit: Hit | None = None
    summary: list[str] = field(default_factory=list)
    working: list[Step] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    reminders: list[Step] = field(default_factory=list)
    follow_ups: list[FollowUp] = field(default_factory=list)

    def record(self, text: str, rule: str) -> None:
        """Add a line to the working."""
        self.working.append(Step(text, rule))

    def remark(self, remarks: Iterable[str], rule: str) -> None:
        """Name something besides the chart that decided the answer."""
        for remark in remarks:
            self.remarks.append(remark)
            self.record(remark, rule)

    def remind_once(self, reminder: Step) -> None:
        if reminder not in self.reminders:
            self.reminders.append(reminder)

    def total_of(self, name: str) -> Fraction:
        """The sum of an input's values: 0, if it has none."""
        return sum((number(name, value) for value in self.values.get(name, ())), Fraction(0))

    def each_part(self) -> list["Situation"]:
        """As each part of the attack sees it. They all write in the same working."""
        if not self.values_by_part:
            return [self]
        return [
            replace(self, values=values, facts=self.facts | facts_of(values))
            for values in self.values_by_part
        ]

    def with_roll(self, roll: int | None) -> "Situation":
        """A copy to go on with, so that this one can take another roll."""
        rolled = Situation(**vars(self))
        rolled.roll, rolled.callers = roll, None
        rolled.summary, rolled.working = list(self.summary), list(self.working)
        rolled.remarks, rolled.reminders = list(self.remarks), list(self.reminders)
        rolled.follow_ups = list(self.follow_ups)
        return rolled
