"""Resolve every roll that the dice can give, of a situation and of its follow-ups."""

from collections.abc import Callable, Hashable, Iterator
from fractions import Fraction
from typing import NamedTuple

from playaid.core.answers import FollowUp, Resolution
from playaid.core.errors import PlayaidError
from playaid.core.hit import Hit
from playaid.core.legend import Reading
from playaid.core.plan.interpreter.after_roll import result_at
from playaid.core.plan.interpreter.run import after_roll, needs_target, settle
from playaid.core.plan.interpreter.situation import Situation
from playaid.core.plan.steps import Plan, ReadResult
from playaid.core.tally import Tally
from playaid.core.words import listing

# Gives the plan of a follow-up's chart, from its id.
Plans = Callable[[str], Plan | None]


class Rolls(NamedTuple):
    """Each answer that the dice can give, and in how many of `throws` they give it."""

    answers: list[tuple[Resolution, int]]
    throws: int = 1
    why_none: str = ""

    def by_text(self) -> Tally[str]:
        return Tally(self.throws, ((answer.text, ways) for answer, ways in self.answers))


def every_roll(situation: Situation) -> Rolls:
    """Rolls that read the same result go on alike, so only the first of them is worked through."""
    if situation.dice is None:
        raise needs_target(situation.plan)
    first_rolls: dict[Hashable, int] = {}
    tally: dict[int, int] = {}
    for roll, ways in situation.dice.ways.items():
        first = first_rolls.setdefault(_result_read(situation, roll), roll)
        tally[first] = tally.get(first, 0) + ways
    answers = [(after_roll(situation, roll), ways) for roll, ways in tally.items()]
    return Rolls(answers, situation.dice.throws)


def _result_read(situation: Situation, roll: int) -> Hashable:
    step = situation.plan.after_roll[0]
    if not isinstance(step, ReadResult):
        return roll
    result, _ = result_at(step, situation, roll + situation.modifier)
    return result.hit.text, result.hit.standing, *result.facts.items()


class FollowUps:
    """Many rolls call for the same follow-up, so within one question each is resolved once."""

    def __init__(self, plans: Plans) -> None:
        self._plans = plans
        self._rolls: dict[FollowUp, Rolls] = {}

    def rolls(self, follow_up: FollowUp) -> Rolls:
        if follow_up not in self._rolls:
            self._rolls[follow_up] = self._resolve(follow_up)
        return self._rolls[follow_up]

    def _resolve(self, follow_up: FollowUp) -> Rolls:
        if follow_up.missing:
            return Rolls([], why_none="its rule is not in the scans")
        plan = self._plans(follow_up.chart) if follow_up.chart else None
        if plan is None or plan.dice is None:
            return Rolls([], why_none="no chart gives its roll")
        required = [asked for asked in plan.inputs.values() if asked.required]
        carried = {plan.vocabulary.names.get(name, name) for name in follow_up.inputs}
        if "column" in carried:
            carried |= {*plan.operands, "battle"}
        lacking = [asked.label for asked in required if asked.name not in carried]
        if lacking:
            return Rolls([], why_none=f"it needs the {listing(lacking, 'and').lower()}")
        try:
            return every_roll(settle(plan, follow_up.inputs))
        except PlayaidError as error:
            if error.code != "missing-input":
                raise
            return Rolls([], why_none=str(error).removesuffix("."))


def named_fields(result: Hit | Reading, prefix: str = "") -> Iterator[tuple[str, object]]:
    """Each field of a result. One side's is named as in `attacker.loss`."""
    for name, value in result.fields.items():
        if isinstance(value, Reading):
            yield from named_fields(value, f"{name}.")
        else:
            yield prefix + name, value


def numeric_fields(result: Hit | Reading) -> Iterator[tuple[str, Fraction | int]]:
    for name, value in named_fields(result):
        if type(value) is int or type(value) is Fraction:  # Not isinstance, since true is an int.
            yield name, value


def unknown_fields(hit: Hit) -> set[str]:
    """Those that the scan does not give, so that they have no mean."""
    return {
        name
        for name, value in named_fields(hit)
        if value is None and (hit.standing == "unknown" or name.rpartition(".")[2] in hit.unknown)
    }
