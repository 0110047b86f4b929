"""Exact odds: of one roll, of what it calls for next, and of the whole fight."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from fractions import Fraction

from playaid.core.answers import Chain, FollowUp, Odds, OddsDetails, Step
from playaid.core.errors import PlayaidError
from playaid.core.frozen import Frozen
from playaid.core.hit import Hit
from playaid.core.message import Message
from playaid.core.plan.interpreter.fight import FirstRoll, first_rolls, whole_fight
from playaid.core.plan.interpreter.outcomes import (
    FollowUps,
    Plans,
    Rolls,
    every_roll,
    numeric_fields,
    unknown_fields,
)
from playaid.core.plan.interpreter.run import settle
from playaid.core.plan.interpreter.situation import Situation
from playaid.core.plan.steps import Plan
from playaid.core.question import Inputs
from playaid.core.tally import Tally, mixed


def odds(plan: Plan, inputs: Inputs, plans: Plans, is_legal: Callable[[str], bool]) -> Odds:
    """`is_legal` tells a result that cannot come up here from one that the chart does not have."""
    if plan.dice is None:
        cause = Message("{chart} is not rolled on, so it has no odds.", chart=plan.chart)
        raise PlayaidError(cause, "no-dice")
    situation = settle(plan, inputs)
    if "roll" in situation.question.given:
        raise PlayaidError("Odds are over every roll, so leave out roll=.", "unknown-input")
    rolls, follow_ups = every_roll(situation), FollowUps(plans)
    called_for = Tally(
        rolls.throws, ((each, ways) for answer, ways in rolls.answers for each in answer.next)
    )
    means = expected(((ways, answer.result) for answer, ways in rolls.answers), rolls.throws)
    firsts = list(first_rolls(situation))
    details = OddsDetails(
        column=situation.column.title if situation.column else "",
        expected=Frozen({name: means[name] for name in means if name not in situation.totals}),
        then=Frozen(_chains(called_for, follow_ups)),
        steps=tuple(situation.working),
        remarks=_remarks(situation, rolls, called_for.ways, firsts),
        reminders=_whatever_the_roll(rolls),
        fight=whole_fight(situation, rolls, firsts, follow_ups),
    )
    return Odds(rolls.by_text().chances(), details, is_legal)


def _remarks(
    situation: Situation, rolls: Rolls, called_for: Iterable[FollowUp], firsts: Iterable[FirstRoll]
) -> tuple[str, ...]:
    remarks = list(situation.remarks)
    standings = {answer.result.standing for answer, _ in rolls.answers}
    for standing in ("inferred", "unknown"):
        if standing in standings:
            remarks.append(f"some of these cells are {standing}")
    for follow_up in called_for:
        if follow_up.missing:
            remarks.append(
                f"whatever rule {follow_up.rule} adds is not counted: it is not in the scans"
            )
    for first in firsts:
        remarks.append(
            f"the table's odds leave out {first.step.title}, which comes first: "
            "see the odds of the whole fight"
        )
    return tuple(dict.fromkeys(remarks))


def _whatever_the_roll(rolls: Rolls) -> tuple[Step, ...]:
    lists = [answer.reminders for answer, _ in rolls.answers]
    return tuple(reminder for reminder in lists[0] if all(reminder in own for own in lists))


def expected(results: Iterable[tuple[Fraction | int, Hit]], throws: int = 1) -> dict[str, Fraction]:
    """A result that does not set a number counts as 0 for it, as a retreat does for the loss."""
    totals: dict[str, Fraction | int] = defaultdict(int)
    unknown: set[str] = set()
    for ways, hit in results:
        if hit.standing == "unknown":
            return {}
        if hit.unknown:
            unknown |= unknown_fields(hit)
        for name, value in numeric_fields(hit):
            totals[name] += ways * value
    return {name: Fraction(total, throws) for name, total in totals.items() if name not in unknown}


def _chains(called_for: Tally[FollowUp], follow_ups: FollowUps) -> dict[str, Chain]:
    """One title may be called for in several ways, each with its own inputs."""
    by_title: dict[str, list[tuple[int, Tally[str]]]] = defaultdict(list)
    for follow_up, ways in called_for:
        by_title[follow_up.title].append((ways, follow_ups.rolls(follow_up).by_text()))
    return {title: _chain(branches, called_for.throws) for title, branches in by_title.items()}


def _chain(branches: list[tuple[int, Tally[str]]], throws: int) -> Chain:
    chance = Fraction(sum(ways for ways, _ in branches), throws)
    if not all(results.ways for _, results in branches):
        return Chain(chance, Frozen())  # Endings for only some of the ways would mislead.
    return Chain(chance, Frozen(mixed(throws, branches).chances()))
