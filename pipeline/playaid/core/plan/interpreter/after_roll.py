"""The steps that come after the dice: the result, substitutions, reminders and follow-ups."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from playaid.core.answers import FollowUp, Step
from playaid.core.frozen import Frozen
from playaid.core.plan.interpreter.situation import Situation, Values
from playaid.core.plan.interpreter.terms import shown
from playaid.core.plan.scope import Facts
from playaid.core.plan.steps import CallFor, ReadResult, Remind, Substitute
from playaid.core.refusal import granted
from playaid.core.scale import locate
from playaid.core.words import signed

CARRY_SLOT = re.compile(r"\{(\w+)\}")


class Caller(NamedTuple):
    """Whoever may call for a follow-up: the whole result, one side, or one part of a sum."""

    title: str
    facts: Facts
    values: Values


def read_result(step: ReadResult, situation: Situation) -> None:
    assert situation.roll is not None and situation.column is not None
    modified = situation.roll + situation.modifier
    landing = locate(step.rolls, modified)
    result = granted(step.results[situation.column.position][landing.position])
    situation.printed = situation.result = result
    situation.hit = result.hit
    if step.rolls_are_in == "rows":  # The battle may read its own line of the headings.
        situation.hit = result.hit._replace(column=situation.column.title)

    line = f"roll {situation.roll}"
    if situation.thrown:
        line += f" (threw {', '.join(map(str, situation.thrown))})"
    if situation.modifier:
        line += f" {signed(situation.modifier)} = {modified}"
    line += f": {result.hit.text}"
    situation.summary.append(line)

    rule = situation.plan.rule
    situation.record(line, rule)
    situation.remark(landing.remarks, rule)
    if result.hit.standing in ("inferred", "unknown"):
        situation.remark([f"the cell is {result.hit.standing}"], rule)


def substitute(step: Substitute, situation: Situation) -> None:
    assert situation.result is not None and situation.hit is not None
    if step.number not in situation.result.becomes or not step.scope.applies(situation.facts):
        return
    change = granted(situation.result.becomes[step.number])
    situation.result = change.result
    situation.hit = change.result.hit._replace(column=situation.hit.column)
    situation.working += change.working


def remind(step: Remind, situation: Situation) -> None:
    if any(step.scope.applies(caller.facts) for caller in _sides("", situation)):
        situation.reminders.append(Step(step.text, step.rule))


def call_for(step: CallFor, situation: Situation) -> None:
    callers = _parts(step.title, situation) if step.each else _sides(step.title, situation)
    for caller in callers:
        if not step.scope.applies(caller.facts):
            continue
        # A rule that is missing is missing once, however many sides call for it.
        title = step.title if step.missing and not step.each else caller.title
        inputs = Frozen(_carried(step.carry, caller))
        follow_up = FollowUp(title, step.rule, step.chart, inputs, step.missing)
        if follow_up not in situation.follow_ups:
            situation.follow_ups.append(follow_up)


def _facts_with_result(situation: Situation) -> Facts:
    assert situation.result is not None
    return {**situation.facts, **situation.result.facts}


def _sides(title: str, situation: Situation) -> Iterator[Caller]:
    """Each side of a paired result, or else the result as a whole."""
    assert situation.result is not None
    facts = _facts_with_result(situation)
    if not situation.result.sides:
        yield Caller(title, facts, situation.values)
    for side, own_facts in situation.result.sides.items():
        values = dict(situation.values)
        # For the attacker's follow-up, `attacker_rating` answers to `rating`.
        for name, own in situation.values.items():
            if name.startswith(f"{side}_"):
                values[name.removeprefix(f"{side}_")] = own
        yield Caller(f"{side}'s {title}", {**facts, **own_facts}, values)


def _parts(title: str, situation: Situation) -> Iterator[Caller]:
    """A part answers for itself: another firer's fields say nothing of this one."""
    of_parts = {name for part in situation.parts for name in part.facts}
    facts = _facts_with_result(situation)
    shared = {name: held for name, held in facts.items() if name not in of_parts}
    for part in situation.parts:
        values = {**situation.values, **part.values}
        yield Caller(f"{title} for {part.name}", {**shared, **part.facts}, values)


def _carried(templates: Mapping[str, str], caller: Caller) -> dict[str, str]:
    """Fill each template from the inputs, or from a fact with one value. Drop what is not known."""
    known = {name: min(held) for name, held in caller.facts.items() if len(held) == 1}
    for name, values in caller.values.items():
        if values:
            known[name] = ",".join(map(shown, values))
    return {
        name: CARRY_SLOT.sub(lambda slot: known[slot[1]], template)
        for name, template in templates.items()
        if all(slot in known for slot in CARRY_SLOT.findall(template))
    }
