"""The steps that come after the dice: the result, substitutions, reminders and follow-ups."""

import re
from collections.abc import Mapping

from playaid.core.answers import FollowUp, Step
from playaid.core.bands import holds
from playaid.core.errors import PlayaidError
from playaid.core.frozen import Frozen
from playaid.core.message import Message
from playaid.core.plan.interpreter.situation import Caller, Callers, Situation
from playaid.core.plan.interpreter.terms import shown
from playaid.core.plan.scope import Facts
from playaid.core.plan.steps import CallFor, ChooseOutcome, ReadResult, Remind, Substitute
from playaid.core.plan.tables import Result
from playaid.core.question import needs
from playaid.core.refusal import granted
from playaid.core.scale import Landing, locate
from playaid.core.words import show, signed

CARRY_SLOT = re.compile(r"\{(\w+)\}")


def modified_roll(situation: Situation) -> int:
    assert situation.roll is not None
    return situation.roll + situation.modifier


def announce(result: Result, situation: Situation, aside: str = "", rule: str = "") -> None:
    """Take a result as the roll's, and put the roll in the working."""
    situation.printed = situation.result = result
    situation.hit = result.hit
    line = f"roll {situation.roll}"
    if situation.was_thrown:
        line += f" (threw {', '.join(map(str, situation.faces))})"
    if situation.modifier:
        line += f" {signed(situation.modifier)} = {modified_roll(situation)}"
    line += f"{aside}: {result.hit.text}"
    situation.summary.append(line)
    situation.record(line, rule or situation.plan.rule)


def result_at(step: ReadResult, situation: Situation, roll: int) -> tuple[Result, Landing]:
    assert situation.column is not None
    landing = locate(step.rolls, roll)
    return granted(step.results[situation.column.position][landing.position]), landing


def read_result(step: ReadResult, situation: Situation) -> None:
    assert situation.column is not None
    result, landing = result_at(step, situation, modified_roll(situation))
    announce(result, situation)
    if step.rolls_are_in == "rows":  # The battle may read its own line of the headings.
        situation.hit = result.hit._replace(column=situation.column.title)
    situation.remark(landing.remarks, situation.plan.rule)
    if result.hit.standing in ("inferred", "unknown"):
        situation.remark([f"the cell is {result.hit.standing}"], situation.plan.rule)


def choose_outcome(step: ChooseOutcome, situation: Situation) -> None:
    for outcome in step.outcomes:
        if not outcome.scope.applies(situation.facts):
            continue
        if outcome.against and not situation.values.get(outcome.against):
            raise needs(situation.plan.chart, [outcome.against])
        rival = situation.total_of(outcome.against)
        if holds(outcome.rolls, modified_roll(situation) - rival):
            aside = f" against {outcome.against} {show(rival)}" if outcome.against else ""
            announce(outcome.result, situation, aside, outcome.rule)
            return
    cause = Message("No outcome is given for a roll of {roll}.", roll=modified_roll(situation))
    raise PlayaidError(cause, "off-chart")


def substitute(step: Substitute, situation: Situation) -> None:
    assert situation.result is not None and situation.hit is not None
    if step.number not in situation.result.becomes or not step.scope.applies(situation.facts):
        return
    change = granted(situation.result.becomes[step.number])
    situation.result = change.result
    situation.hit = change.result.hit._replace(column=situation.hit.column)
    situation.working += change.working


def remind(step: Remind, situation: Situation) -> None:
    for caller in _callers(situation).of_any_part:
        if step.scope.applies(caller.facts):
            situation.reminders.append(Step(step.text, step.rule))
            return


def call_for(step: CallFor, situation: Situation) -> None:
    for _, follow_up in calls(step, situation):
        if follow_up not in situation.follow_ups:
            situation.follow_ups.append(follow_up)


def calls(step: CallFor, situation: Situation) -> list[tuple[int, FollowUp]]:
    """Each call for a follow-up, after the number of the part or the side that makes it."""
    callers, found = _callers(situation), []
    for number, caller in enumerate(callers.parts if step.each else callers.sides):
        if not step.scope.applies(caller.facts):
            continue
        title, side = step.title, ""
        if step.each:
            title = f"{title} for {caller.name}"
        elif caller.name and not step.missing:  # A rule that is missing is missing once.
            title, side = f"{caller.name}'s {title}", caller.name
        inputs = Frozen(_carried(step.carry, caller))
        follow_up = FollowUp(title, step.rule, step.chart, inputs, step.missing, step.note, side)
        found.append((number, follow_up))
    return found


def _callers(situation: Situation) -> Callers:
    """Reminders and follow-ups come after the last change of the result, so they all see these."""
    if situation.callers is None:
        sides = of_any_part = _sides(situation)
        if situation.values_by_part:
            of_any_part = [side for part in situation.each_part() for side in _sides(part)]
        situation.callers = Callers(sides, _parts(situation), of_any_part)
    return situation.callers


def _facts_with_result(situation: Situation) -> Facts:
    if situation.result is None:
        return situation.facts
    return {**situation.facts, **situation.result.facts}


def _sides(situation: Situation) -> list[Caller]:
    """Each side of a paired result, or else the result as a whole."""
    facts = _facts_with_result(situation)
    if situation.result is None or not situation.result.sides:
        return [Caller("", facts, situation.values)]
    callers = []
    for side, own_facts in situation.result.sides.items():
        values = dict(situation.values)
        # For the attacker's follow-up, `attacker_rating` answers to `rating`.
        for name, own in situation.values.items():
            if name.startswith(f"{side}_"):
                values[name.removeprefix(f"{side}_")] = own
        callers.append(Caller(side, {**facts, **own_facts}, values))
    return callers


def _parts(situation: Situation) -> list[Caller]:
    """A part answers for itself: another firer's fields say nothing of this one."""
    if not situation.parts:
        return []
    shared = dict(_facts_with_result(situation))
    for part in situation.parts:
        for name in part.facts:
            shared.pop(name, None)
    return [
        Caller(part.name, {**shared, **part.facts}, {**situation.values, **part.given})
        for part in situation.parts
    ]


def _carried(templates: Mapping[str, str], caller: Caller) -> dict[str, str]:
    """Fill each template from the inputs, or from a fact with one value. Drop what is not known."""
    carried = {}
    for name, template in templates.items():
        pieces = CARRY_SLOT.split(template)  # Words, a slot's name, words, and so on.
        for slot in range(1, len(pieces), 2):
            pieces[slot] = _filling(pieces[slot], caller)
        if all(pieces[1::2]):
            carried[name] = "".join(pieces)
    return carried


def _filling(name: str, caller: Caller) -> str:
    if values := caller.values.get(name):
        return ",".join(map(shown, values))
    held = caller.facts.get(name, ())
    return min(held) if len(held) == 1 else ""
