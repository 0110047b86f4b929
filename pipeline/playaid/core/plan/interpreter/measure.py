"""Work out the number that decides the column: a strength, a difference, odds or a sum."""

from fractions import Fraction
from typing import NamedTuple, assert_never

from playaid.core.errors import PlayaidError
from playaid.core.house_rules import credit
from playaid.core.message import Message
from playaid.core.numbers import number, ratio, rounded
from playaid.core.plan.amounts import Alone, Difference, Measure, Ratio, Restriction, Strength, Sum
from playaid.core.plan.inputs import Value
from playaid.core.plan.interpreter.inputs import for_battle
from playaid.core.plan.interpreter.limits import restricted, shares
from playaid.core.plan.interpreter.situation import Situation, SumPart
from playaid.core.plan.interpreter.terms import FoundFigure, amounts, look_up, shown, vouch_for
from playaid.core.plan.tables import MultiplierChart
from playaid.core.question import needs
from playaid.core.words import show, signed


class Worked(NamedTuple):
    value: Fraction
    working: str


class Changed(NamedTuple):
    value: Fraction
    was_scaled: bool


def measured(measure: Measure, situation: Situation) -> Worked:
    match measure:
        case Alone():
            value = strength_of(measure.strength, situation)
            return Worked(value, f"{measure.strength.noun} {show(value)}")
        case Difference():
            first, second = (strength_of(each, situation) for each in measure)
            difference = first - second
            return Worked(difference, f"{show(first)} - {show(second)} = {signed(difference)}")
        case Ratio():
            first, second = (strength_of(each, situation) for each in measure)
            return Worked(ratio(first, second), f"{show(first)} to {show(second)}")
        case Sum():
            return _sum(measure, situation)
        case _:
            assert_never(measure)


def strength_of(strength: Strength, situation: Situation) -> Fraction:
    """Its parts are added before anything is rounded."""
    parts = situation.each_part() if strength.in_parts else [situation]
    nouns = [strength.noun]
    if len(parts) > 1:
        nouns = [f"{strength.noun}'s part {number}," for number in range(1, len(parts) + 1)]
    changed = [_after_terms(strength, noun, part) for noun, part in zip(nouns, parts, strict=True)]
    value = sum((each.value for each in changed), Fraction(0))
    if len(parts) > 1:
        added = " + ".join(show(each.value) for each in changed)
        situation.record(f"{strength.noun} {added} = {show(value)}", situation.plan.rule)

    rules, was_scaled = situation.question.rules, any(each.was_scaled for each in changed)
    if not was_scaled or value.denominator == 1 or "halving" not in rules:
        return value
    whole = rounded(value, rules["halving"])
    remark = f"{strength.noun} {show(value)} counts as {show(whole)} by {credit('halving', rules)}"
    situation.remark([remark], "")
    return whole


def _after_terms(strength: Strength, noun: str, situation: Situation) -> Changed:
    if not situation.values.get(strength.input):
        raise needs(situation.plan.chart, [strength.input])
    given = value = number(strength.input, situation.values[strength.input][0])
    if strength.restriction:
        value = restricted(strength.restriction, value, situation)
    was_scaled = False
    for term in strength.terms:
        for amount in amounts(term, situation, of_strength=True):
            value, working = _changed(value, term.how, amount.value)
            was_scaled |= term.how == "times"
            situation.record(f"{amount.label}{amount.how_found}: {noun} {working}", term.rule)
    if value < 0 <= given:
        situation.remark([f"{noun} falls below 0, which the chart does not provide for"], "")
    return Changed(value, was_scaled)


def _changed(before: Fraction, how: str, amount: Fraction) -> Worked:
    if how == "becomes":
        return Worked(amount, f"{show(before)} becomes {show(amount)}")
    if how == "times":
        after = before * amount
        return Worked(after, f"{show(before)} x {show(amount)} = {show(after)}")
    after, sign = before + amount, "-" if amount < 0 else "+"
    return Worked(after, f"{show(before)} {sign} {show(abs(amount))} = {show(after)}")


def _sum(measure: Sum, situation: Situation) -> Worked:
    parts = _values_by_part(measure, situation)
    chart = for_battle(measure.charts, measure.row, situation.question.battle)
    quantities = [number(measure.quantity, part[measure.quantity]) for part in parts]
    if measure.restriction:
        groups = _counted_groups(measure, measure.restriction, chart, parts)
        quantities = _within_limit(measure.restriction, quantities, groups, situation)
    products = [
        _product(measure, chart, part, quantity, situation)
        for part, quantity in zip(parts, quantities, strict=True)
    ]
    _pool_facts(situation)
    total = sum((product.value for product in products), Fraction(0))
    working = " + ".join(product.working for product in products)
    return Worked(total, f"{working} = {show(total)}")


def _values_by_part(measure: Sum, situation: Situation) -> list[dict[str, Value]]:
    """`sp=4,2 weapon=SC range=1` is two parts: a value that is given once holds for them all."""
    names = (measure.quantity, measure.row, measure.across)
    count = max(len(situation.values[name]) for name in names)
    parts: list[dict[str, Value]] = [{} for _ in range(count)]
    for name in names:
        values = situation.values[name]
        if len(values) not in (1, count):
            cause = Message("Give {names:and} as lists of the same length.", names=names)
            raise PlayaidError(cause, "uneven-lists")
        for index, part in enumerate(parts):
            part[name] = values[index % len(values)]
    return parts


def _counted_groups(
    measure: Sum, restriction: Restriction, chart: MultiplierChart, parts: list[dict[str, Value]]
) -> list[list[int]]:
    """The numbers of the parts that a limit counts, with those that may share it together."""
    groups: dict[Value | None, list[int]] = {}
    for index, part in enumerate(parts):
        if restriction.counts.applies(_multiplier(measure, chart, part).figure.facts):
            groups.setdefault(part.get(restriction.shared_by), []).append(index)
    return list(groups.values())


def _within_limit(
    restriction: Restriction,
    quantities: list[Fraction],
    groups: list[list[int]],
    situation: Situation,
) -> list[Fraction]:
    """What the limit allows a group goes to its parts in the order in which they were given."""
    allowed = list(quantities)
    if not groups:
        return allowed
    totals = [sum((quantities[index] for index in group), Fraction(0)) for group in groups]
    dealt = shares(restriction, totals, situation)
    for group, total, share in zip(groups, totals, dealt, strict=True):
        left = restricted(restriction, total, situation, share)
        for index in group:
            allowed[index] = min(quantities[index], left)
            left -= allowed[index]
    return allowed


def _multiplier(measure: Sum, chart: MultiplierChart, part: dict[str, Value]) -> FoundFigure:
    across = number(measure.across, part[measure.across])
    return look_up(chart.rows[str(part[measure.row])], across)


def _product(
    measure: Sum,
    chart: MultiplierChart,
    part: dict[str, Value],
    quantity: Fraction,
    situation: Situation,
) -> Worked:
    found = _multiplier(measure, chart, part)
    axis = chart.rows[str(part[measure.row])].scale.name
    name = f"{found.figure.row} at {axis} {shown(part[measure.across])}"
    vouch_for(found, name, chart.rule, situation)

    multiplier = found.figure.amount
    if multiplier is None:
        reason = found.figure.meaning or "not allowed"
        raise PlayaidError(Message("{name}: {reason}.", name=name, reason=reason), "forbidden")
    counted = f"{show(quantity)} {measure.unit}".strip()
    product = Worked(quantity * multiplier, f"{counted} x {show(multiplier)}")
    situation.record(f"{name}: {product.working} = {show(product.value)}", chart.rule)
    given = {input_name: (value,) for input_name, value in part.items()}
    situation.parts.append(SumPart(name, given, found.figure.facts))
    return product


def _pool_facts(situation: Situation) -> None:
    """What any part has is a fact, and what they all have is one under `every_`."""
    for name in {name for part in situation.parts for name in part.facts}:
        held = [part.facts.get(name, frozenset()) for part in situation.parts]
        situation.facts[name] = frozenset.union(*held)
        situation.facts[f"every_{name}"] = frozenset.intersection(*held)
