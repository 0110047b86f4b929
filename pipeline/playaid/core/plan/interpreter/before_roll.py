"""The steps that come before the dice: the column, what is forbidden, shifts and modifiers."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from playaid.core.answers import Step
from playaid.core.errors import PlayaidError
from playaid.core.message import Message
from playaid.core.numbers import parse_number, whole_number
from playaid.core.plan.amounts import Alone, Sum, Term, strengths_of
from playaid.core.plan.interpreter.inputs import column_as_value
from playaid.core.plan.interpreter.measure import measured
from playaid.core.plan.interpreter.situation import Column, Situation
from playaid.core.plan.interpreter.terms import amounts
from playaid.core.plan.scope import Facts, fact
from playaid.core.plan.steps import Assume, FindColumn, Forbid, ModifyRoll, ShiftColumn
from playaid.core.refusal import granted
from playaid.core.scale import Landing, Scale, find, shift
from playaid.core.words import show, signed


class Net(NamedTuple):
    amount: int
    summary: str  # Empty if no term counts for anything.


def find_column(step: FindColumn, situation: Situation) -> None:
    question = situation.question
    scale = granted(step.scales.get(question.battle or "", step.scales[""]))
    value: object
    is_given = "column" in question.given and not _take_as_strength(step, scale, situation)
    if is_given:
        value = question.given["column"]
        working = f"{scale.name} {show(value) if isinstance(value, Fraction) else value}"
    elif step.measure is None:
        situation.column = Column(step.noun, scale, scale.positions[0])
        return
    else:
        value, working = measured(step.measure, situation)

    landing = find(scale, value, question.rules)
    column = situation.column = Column(step.noun, scale, landing.position)
    summary = str(column) if scale.type == "names" else f"{working}, {column}"
    situation.summary.append(summary)
    situation.record(summary, situation.plan.rule)
    situation.remark(landing.remarks, situation.plan.rule)

    if is_given:
        _stand_in_for_measure(step, column, situation)


def _take_as_strength(step: FindColumn, scale: Scale, situation: Situation) -> bool:
    """Where the axis and the strength have one name, a number is the strength before any change."""
    if not isinstance(step.measure, Alone) or not step.measure.strength.terms:
        return False
    value = parse_number(situation.question.given["column"])
    if step.measure.strength.input != scale.name or value is None:
        return False
    situation.values = {**situation.values, scale.name: (value,)}
    situation.facts[scale.name] = fact([value])
    return True


def _stand_in_for_measure(step: FindColumn, column: Column, situation: Situation) -> None:
    """The column was given outright, and later steps may depend on what would have decided it."""
    given, inputs = situation.question.given, situation.plan.inputs
    if isinstance(step.measure, Alone):
        name = step.measure.strength.input
        own_value = column_as_value(inputs[name], given["column"], column.title)
        situation.values = {**situation.values, name: (own_value,)}
        situation.facts[name] = fact([own_value])
    elif isinstance(step.measure, Sum):
        # With no parts to ask, what the player says of the attack holds for all of it.
        situation.facts |= {f"every_{name}": held for name, held in situation.facts.items()}

    labels = [inputs[name].label for name in step.strength_inputs if name in given]
    for strength in strengths_of(step.measure):
        ticked = [term for term in strength.terms if "modifiers" in term.scope.only]
        labels += [term.label for term in ticked if term.scope.applies(situation.facts)]
    if labels:
        text = f"The {column.noun} was given, so the strength was not changed or limited for: "
        situation.reminders.append(Step(f"{text}{'; '.join(labels)}."))


def forbid(step: Forbid, facts: Facts) -> None:
    if step.scope.applies(facts):
        template = "{text} ({rule})" if step.rule else "{text}"
        raise PlayaidError(Message(template, text=step.text, rule=step.rule), "forbidden")


def shift_column(step: ShiftColumn, situation: Situation) -> None:
    net = _net(step.terms, "shift", situation)
    if not net.summary:
        return
    assert situation.column is not None
    scale, start = situation.column.scale, situation.column.position
    landing = shift(scale, start, net.amount, situation.question.rules)
    situation.column = situation.column._replace(position=landing.position)
    if start not in scale.positions:
        _drop_automatic(scale, start, situation)
    situation.remark(landing.remarks, situation.plan.rule)
    situation.record(f"shifted to {situation.column}", situation.plan.rule)
    situation.summary.append(f"{net.summary}, {situation.column}")


def _drop_automatic(scale: Scale, start: int, situation: Situation) -> None:
    """Whether the result is automatic is for the shifted column to say."""
    for end in scale.ends:
        if isinstance(end, Landing) and end.position == start:
            situation.remarks = [each for each in situation.remarks if each not in end.remarks]
            situation.working = [each for each in situation.working if each.text not in end.remarks]


def assume(step: Assume, situation: Situation) -> None:
    used = [rule.text for rule in step.rules if rule.scope.applies(situation.facts)]
    if used:
        situation.remark([f"assumed: {', '.join(used)}"], "")


def modify_roll(step: ModifyRoll, situation: Situation) -> None:
    net = _net(step.terms, "roll modifier", situation)
    amount = net.amount
    if step.most is not None and abs(amount) > step.most:
        amount = step.most if amount > 0 else -step.most
        remark = f"net modifier {signed(net.amount)} capped at {signed(amount)}{step.cap_mark}"
        situation.remark([remark], situation.plan.rule)
    situation.modifier += amount
    if net.summary:
        situation.summary.append(net.summary)


def _net(terms: Iterable[Term], noun: str, situation: Situation) -> Net:
    # Every remark on the amounts comes before the first line of their sum.
    counted = [(term, amount) for term in terms for amount in amounts(term, situation)]
    if not counted:
        return Net(0, "")
    total, summaries = Fraction(0), []
    for term, amount in counted:
        line = f"{noun} {signed(amount.value)}"
        if amount.label not in noun:  # "shift: shift +1" would say it twice.
            line = f"{amount.label}{amount.how_found}: {line}"
        situation.record(line, term.rule)
        total += amount.value
        if amount.value:
            summaries.append(f"{amount.label} {signed(amount.value)}")
    return Net(whole_number(noun, total), ", ".join(summaries))
