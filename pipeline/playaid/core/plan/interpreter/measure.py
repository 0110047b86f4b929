"""Work out the number that decides the column: a strength, a difference, odds or a sum."""

from fractions import Fraction
from typing import NamedTuple, assert_never

from playaid.core.errors import PlayaidError
from playaid.core.house_rules import credit
from playaid.core.message import Message
from playaid.core.numbers import number, ratio, rounded
from playaid.core.plan.inputs import Value
from playaid.core.plan.interpreter.inputs import for_battle
from playaid.core.plan.interpreter.situation import Situation, SumPart
from playaid.core.plan.interpreter.terms import amounts, look_up, vouch_for
from playaid.core.plan.steps import Alone, Difference, Measure, Ratio, Strength, Sum
from playaid.core.plan.tables import MultiplierChart
from playaid.core.question import needs
from playaid.core.words import show, signed


class Worked(NamedTuple):
    value: Fraction
    working: str


def measured(measure: Measure, situation: Situation) -> Worked:
    match measure:
        case Alone():
            value = _strength(measure.strength, situation)
            return Worked(value, f"{measure.strength.input} {show(value)}")
        case Difference():
            first, second = (
                _strength(measure.first, situation),
                _strength(measure.second, situation),
            )
            return Worked(
                first - second, f"{show(first)} - {show(second)} = {signed(first - second)}"
            )
        case Ratio():
            first, second = (
                _strength(measure.first, situation),
                _strength(measure.second, situation),
            )
            return Worked(ratio(first, second), f"{show(first)} to {show(second)}")
        case Sum():
            return _sum(measure, situation)
        case _:
            assert_never(measure)


def _strength(strength: Strength, situation: Situation) -> Fraction:
    name = strength.input
    if not situation.values.get(name):
        raise needs(situation.plan.chart, [name])
    given = number(name, situation.values[name][0])
    value, was_scaled = given, False
    for term in strength.terms:
        for amount in amounts(term, situation, of_strength=True):
            value, working = _changed(value, term.how, amount.value)
            was_scaled |= term.how == "times"
            situation.record(f"{amount.label}{amount.how_found}: {name} {working}", term.rule)
    if value < 0 <= given:
        situation.remark([f"{name} falls below 0, which the chart does not provide for"], "")

    rules = situation.question.rules
    if not was_scaled or value.denominator == 1 or "halving" not in rules:
        return value
    whole = rounded(value, rules["halving"])
    remark = f"{name} {show(value)} counts as {show(whole)} by {credit('halving', rules)}"
    situation.remark([remark], "")
    return whole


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
    products = [_product(measure, chart, values, situation) for values in parts]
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


def _product(
    measure: Sum, chart: MultiplierChart, values: dict[str, Value], situation: Situation
) -> Worked:
    quantity = number(measure.quantity, values[measure.quantity])
    across = number(measure.across, values[measure.across])
    table = chart.rows[str(values[measure.row])]
    found = look_up(table, across)
    name = f"{found.figure.row} at {table.scale.name} {show(across)}"
    vouch_for(found, name, chart.rule, situation)

    multiplier = found.figure.amount
    if multiplier is None:
        reason = found.figure.meaning or "not allowed"
        raise PlayaidError(Message("{name}: {reason}.", name=name, reason=reason), "forbidden")
    counted = f"{show(quantity)} {measure.unit}".strip()
    product = Worked(quantity * multiplier, f"{counted} x {show(multiplier)}")
    situation.record(f"{name}: {product.working} = {show(product.value)}", chart.rule)
    own_values = {input_name: (value,) for input_name, value in values.items()}
    situation.parts.append(SumPart(name, own_values, found.figure.facts))
    return product


def _pool_facts(situation: Situation) -> None:
    """What any part has is a fact, and what they all have is one under `every_`."""
    for name in {name for part in situation.parts for name in part.facts}:
        held = [part.facts.get(name, frozenset()) for part in situation.parts]
        situation.facts[name] = frozenset.union(*held)
        situation.facts[f"every_{name}"] = frozenset.intersection(*held)
