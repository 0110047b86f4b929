"""Exact odds, by resolving every roll that the dice can give."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from playaid.core.answers import Chain, FollowUp, Odds, Resolution
from playaid.core.errors import PlayaidError
from playaid.core.frozen import Frozen
from playaid.core.hit import Hit
from playaid.core.legend import Reading
from playaid.core.message import Message
from playaid.core.plan.interpreter.run import after_roll, settle
from playaid.core.plan.interpreter.situation import Situation
from playaid.core.plan.steps import Plan
from playaid.core.question import Inputs

# Gives the plan of a follow-up's chart, from its id.
Plans = Callable[[str], Plan | None]


class RollOutcome(NamedTuple):
    chance: Fraction
    resolution: Resolution


def odds(plan: Plan, inputs: Inputs, plans: Plans) -> Odds:
    if plan.dice is None:
        cause = Message("{chart} is not rolled on, so it has no odds.", chart=plan.chart)
        raise PlayaidError(cause, "no-dice")
    situation = settle(plan, inputs)
    if "roll" in situation.question.given:
        raise PlayaidError("Odds are over every roll, so leave out roll=.", "unknown-input")
    assert situation.column is not None
    outcomes = _outcomes(situation)
    return Odds(
        chances=_chances(outcomes),
        column=situation.column.title,
        expected=expected((each.chance, each.resolution.result) for each in outcomes),
        then=_chains(outcomes, plans),
        steps=tuple(situation.working),
        remarks=_remarks(situation, outcomes),
    )


def _outcomes(situation: Situation) -> list[RollOutcome]:
    assert situation.plan.dice is not None
    chances = situation.plan.dice.chances
    return [RollOutcome(chance, after_roll(situation, roll)) for roll, chance in chances.items()]


def _chances(outcomes: Iterable[RollOutcome]) -> dict[str, Fraction]:
    chances: dict[str, Fraction] = defaultdict(Fraction)
    for chance, resolution in outcomes:
        chances[resolution.text] += chance
    return chances


def _remarks(situation: Situation, outcomes: Sequence[RollOutcome]) -> tuple[str, ...]:
    remarks = list(situation.remarks)
    standings = {each.resolution.result.standing for each in outcomes}
    for standing in ("inferred", "unknown"):
        if standing in standings:
            remarks.append(f"some of these cells are {standing}")
    for follow_up in _follow_up_chances(outcomes):
        if follow_up.missing:
            remarks.append(
                f"whatever rule {follow_up.rule} adds is not counted: it is not in the scans"
            )
    return tuple(dict.fromkeys(remarks))


def numeric_fields(result: Hit | Reading, prefix: str = "") -> Iterator[tuple[str, Fraction | int]]:
    """Each number that a result sets. One side's is named as in `attacker.loss`."""
    for name, value in result.fields.items():
        if isinstance(value, Reading):
            yield from numeric_fields(value, f"{name}.")
        elif isinstance(value, int | Fraction) and not isinstance(value, bool):
            yield prefix + name, value


def expected(results: Iterable[tuple[Fraction, Hit]]) -> dict[str, Fraction]:
    """A field has a mean only if every result gives it a value."""
    means: dict[str, Fraction] = defaultdict(Fraction)
    chance_of_value: dict[str, Fraction] = defaultdict(Fraction)
    for chance, hit in results:
        for name, value in numeric_fields(hit):
            means[name] += chance * value
            chance_of_value[name] += chance
    return {name: mean for name, mean in means.items() if chance_of_value[name] == 1}


def _follow_up_chances(outcomes: Iterable[RollOutcome]) -> dict[FollowUp, Fraction]:
    chances: dict[FollowUp, Fraction] = defaultdict(Fraction)
    for chance, resolution in outcomes:
        for follow_up in resolution.next:
            chances[follow_up] += chance
    return chances


def _chains(outcomes: Iterable[RollOutcome], plans: Plans) -> dict[str, Chain]:
    """One title may be called for in several ways, each with its own inputs."""
    ways_by_title: dict[str, dict[FollowUp, Fraction]] = defaultdict(dict)
    for follow_up, chance in _follow_up_chances(outcomes).items():
        ways_by_title[follow_up.title][follow_up] = chance
    return {title: _chain(ways, plans) for title, ways in ways_by_title.items()}


def _chain(ways: dict[FollowUp, Fraction], plans: Plans) -> Chain:
    called_for = sum(ways.values(), Fraction(0))
    results = {follow_up: _follow_up_odds(follow_up, plans) for follow_up in ways}
    if not all(results.values()):
        return Chain(called_for, Frozen())  # Endings for only some of the ways would mislead.
    endings: dict[str, Fraction] = defaultdict(Fraction)
    for follow_up, chance in ways.items():
        for text, share in results[follow_up].items():
            endings[text] += chance * share
    return Chain(called_for, Frozen(endings))


def _follow_up_odds(follow_up: FollowUp, plans: Plans) -> dict[str, Fraction]:
    """Nothing, where the follow-up has no dice or the player has not given what it needs."""
    plan = plans(follow_up.chart) if follow_up.chart else None
    if plan is None or plan.dice is None:
        return {}
    required = [name for name, asked in plan.inputs.items() if asked.required]
    if any(name not in follow_up.inputs for name in required):
        return {}
    return _chances(_outcomes(settle(plan, follow_up.inputs)))
