"""What `resolve` and `odds` give back. All of it is immutable."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from playaid.core.frozen import Frozen
from playaid.core.hit import Hit, plain


class Step(NamedTuple):
    """A line of the working, or a reminder, with the rule that it comes from."""

    text: str
    rule: str = ""

    def __str__(self) -> str:
        return f"{self.text} ({self.rule})" if self.rule else self.text


class FollowUp(NamedTuple):
    """A check that the result calls for. Where it has a `chart`, `inputs` start resolving it."""

    title: str
    rule: str = ""
    chart: str = ""
    inputs: Frozen[str] = Frozen()
    missing: bool = False  # Its rule is not in the scans, so the answer stops here.

    def __str__(self) -> str:
        if self.missing:
            return f"{self.title} (rule {self.rule} is not in the scans: see the rulebook)"
        return str(Step(self.title, self.rule))


class Resolution(NamedTuple):
    """A result and its working. Whatever `result` has reads as an attribute here too."""

    result: Hit
    summary: str
    steps: tuple[Step, ...]
    next: tuple[FollowUp, ...] = ()
    reminders: tuple[Step, ...] = ()
    roll: int | None = None
    dice: tuple[int, ...] = ()  # Each die, where playaid threw them.

    @property
    def text(self) -> str:
        return self.result.text

    def __getattr__(self, name: str) -> Any:
        return getattr(self.result, name)

    def __str__(self) -> str:
        if not self.next:
            return self.summary
        return f"{self.summary}\nnext: {', '.join(map(str, self.next))}"

    def as_json(self) -> dict[str, Any]:
        own = {name: plain(value) for name, value in self._asdict().items() if name != "result"}
        return self.result.as_json() | own


class Chain(NamedTuple):
    """A follow-up's chance of being called for, and of being called for and ending each way."""

    chance: Fraction
    odds: Frozen[Fraction]


class Odds(Frozen[Fraction]):
    """The exact chance of each result, by its text."""

    __slots__ = ("_column", "_expected", "_remarks", "_steps", "_then")

    def __init__(
        self,
        chances: Mapping[str, Fraction],
        column: str,
        expected: Mapping[str, Fraction],
        then: Mapping[str, Chain],
        steps: tuple[Step, ...],
        remarks: tuple[str, ...],
    ) -> None:
        super().__init__(chances)
        self._column = column
        self._expected = Frozen(expected)
        self._then = Frozen(then)
        self._steps = steps
        self._remarks = remarks

    @property
    def column(self) -> str:
        return self._column

    @property
    def expected(self) -> Mapping[str, Fraction]:
        """The mean of each numeric field, such as `loss` or `defender.loss`."""
        return self._expected

    @property
    def then(self) -> Mapping[str, Chain]:
        return self._then

    @property
    def steps(self) -> tuple[Step, ...]:
        return self._steps

    @property
    def remarks(self) -> tuple[str, ...]:
        return self._remarks

    def as_json(self) -> dict[str, Any]:
        names = ("column", "expected", "then", "steps", "remarks")
        return {"odds": plain(self)} | {name: plain(getattr(self, name)) for name in names}
