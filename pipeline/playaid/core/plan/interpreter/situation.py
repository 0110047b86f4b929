"""What is known so far, as a plan's steps are run. Each step reads it and adds to it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from playaid.core.answers import FollowUp, Step
from playaid.core.hit import Hit
from playaid.core.plan.inputs import Value
from playaid.core.plan.scope import Facts
from playaid.core.plan.steps import Plan
from playaid.core.plan.tables import Result
from playaid.core.question import Question
from playaid.core.scale import Scale

Values = Mapping[str, tuple[Value, ...]]


class SumPart(NamedTuple):
    """One part of a sum, such as one firer."""

    name: str
    values: Values
    facts: Facts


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

    # Settled before the roll
    parts: list[SumPart] = field(default_factory=list)
    column: Column | None = None
    modifier: int = 0

    # The roll, and what it gives
    roll: int | None = None
    thrown: tuple[int, ...] = ()
    printed: Result | None = None
    result: Result | None = None  # After any substitution.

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

    def with_roll(self, roll: int, thrown: tuple[int, ...] = ()) -> "Situation":
        """A copy to go on with, so that this one can take another roll."""
        return replace(
            self,
            roll=roll,
            thrown=thrown,
            summary=list(self.summary),
            working=list(self.working),
            remarks=list(self.remarks),
            reminders=list(self.reminders),
            follow_ups=list(self.follow_ups),
        )
