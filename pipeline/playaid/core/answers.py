"""What `resolve` and `odds` give back. All of it is immutable."""

from collections.abc import Callable, Mapping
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
    note: str = ""
    side: str = ""  # Of a paired result, the side that it is for.

    def __str__(self) -> str:
        if not self.missing:
            return str(Step(self.title, self.rule))
        aside = f"rule {self.rule} is not in the scans: see the rulebook"
        return f"{self.title} ({self.note}; {aside})" if self.note else f"{self.title} ({aside})"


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


class FinalState(NamedTuple):
    """One way for the whole fight to end."""

    chance: Fraction
    results: tuple[tuple[str, str], ...]  # The title and the result of each roll, in order.
    numbers: Frozen[Fraction | int]  # Such as the loss, added up over those rolls.
    flags: tuple[str, ...]  # What is true after any of them, such as `routed`.


class Fight(NamedTuple):
    """The odds through the whole chain of rolls."""

    states: tuple[FinalState, ...]
    expected: Frozen[Fraction]
    chances: Frozen[Fraction]  # Of each flag.
    left_out: tuple[str, ...]  # What could not be counted, and why.
    notes: tuple[str, ...]  # What the counting takes for granted.


class OddsDetails(NamedTuple):
    column: str
    expected: Frozen[Fraction]
    then: Frozen[Chain]
    steps: tuple[Step, ...]
    remarks: tuple[str, ...]
    reminders: tuple[Step, ...]
    fight: Fight


class Odds(Frozen[Fraction]):
    """The exact chance of each result, by its text. One that cannot come up has a chance of 0."""

    __slots__ = ("_details", "_is_legal")

    def __init__(
        self, chances: Mapping[str, Fraction], details: OddsDetails, is_legal: Callable[[str], bool]
    ) -> None:
        super().__init__(chances)
        self._details = details
        self._is_legal = is_legal

    def __getitem__(self, text: str) -> Fraction:
        if text not in self and isinstance(text, str) and self._is_legal(text):
            return Fraction(0)
        return super().__getitem__(text)

    @property
    def column(self) -> str:
        return self._details.column

    @property
    def expected(self) -> Mapping[str, Fraction]:
        """The mean of each numeric field, such as `loss` or `defender.loss`."""
        return self._details.expected

    @property
    def then(self) -> Mapping[str, Chain]:
        return self._details.then

    @property
    def steps(self) -> tuple[Step, ...]:
        return self._details.steps

    @property
    def remarks(self) -> tuple[str, ...]:
        return self._details.remarks

    @property
    def reminders(self) -> tuple[Step, ...]:
        """Those that hold whatever the roll."""
        return self._details.reminders

    @property
    def fight(self) -> Fight:
        return self._details.fight

    def as_json(self) -> dict[str, Any]:
        details: dict[str, Any] = plain(self._details)
        return {"odds": plain(self)} | details
