"""Hold a number to its printed limits, or name those that more facts would be needed for."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from playaid.core.answers import Step
from playaid.core.errors import PlayaidError
from playaid.core.message import Message
from playaid.core.plan.amounts import Cap, Restriction
from playaid.core.plan.inputs import MAX_VALUES
from playaid.core.plan.interpreter.situation import Situation
from playaid.core.plan.tables import Ceiling, CeilingChart
from playaid.core.words import listing, show


class Bound(NamedTuple):
    """A limit that may hold in this situation."""

    cap: Cap
    chart: str  # Named only where another chart may be the one that holds.
    ceiling: Ceiling
    undecided: tuple[str, ...]  # The inputs that would tell whether it holds.

    @property
    def most(self) -> Fraction:
        assert self.ceiling.most is not None
        return self.ceiling.most

    @property
    def where(self) -> str:
        asides = [self.chart] if self.chart else []
        if self.ceiling.inferred:
            asides.append("inferred")
        return f"{self.ceiling.where} ({', '.join(asides)})" if asides else self.ceiling.where


class Excess(NamedTuple):
    """A limit that is passed for certain."""

    allowed: Fraction
    words: Step


def restricted(
    restriction: Restriction, amount: Fraction, situation: Situation, share: int = 0
) -> Fraction:
    """The part of `amount` that counts. `share` is its own of `per`, if it has not all."""
    excess = excess_of(restriction, amount, situation, share)
    if excess is None:
        return amount
    counts = f"{show(amount)} counts as {show(excess.allowed)}"
    situation.remark([f"{excess.words.text}, so {counts}"], excess.words.rule)
    return excess.allowed


def shares(
    restriction: Restriction, amounts: Sequence[Fraction], situation: Situation
) -> list[int]:
    """Deal out `per`, such as the hexsides: one each, and the rest where the need is greatest."""
    dealt = [1] * len(amounts)
    if not situation.values.get(restriction.per):
        return dealt
    spare = int(situation.total_of(restriction.per)) - len(amounts)
    if spare < 0:
        template = "{name} must be at least {least}: parts that differ in {by} cannot share one."
        cause = Message(
            template, name=restriction.per, least=len(amounts), by=restriction.shared_by
        )
        raise PlayaidError(cause, "too-small")
    for _ in range(min(spare, MAX_VALUES)):
        dealt[max(range(len(dealt)), key=lambda index: amounts[index] / dealt[index])] += 1
    return dealt


def excess_of(
    restriction: Restriction, amount: Fraction, situation: Situation, share: int = 0
) -> Excess | None:
    """A limit that is only perhaps passed is named in the answer's reminders."""
    bounds = list(_bounds(restriction, situation))
    printed = [bound for bound in bounds if bound.ceiling.most is not None]
    if amount and len(printed) < len(bounds):
        _name_unprinted([bound for bound in bounds if bound not in printed], situation)

    times = share or situation.total_of(restriction.per) or 1
    passed = [bound for bound in printed if amount > bound.most * times]
    can_apply = not restriction.unapplied and not _lacks_count(restriction, situation)
    excess = None
    if passed and can_apply and len(passed) == len(bounds):
        loosest = max(bound.most for bound in passed)
        words = _in_words([bound for bound in passed if bound.most == loosest])
        excess = Excess(loosest * times, Step(words, passed[0].cap.rule))
        passed = [bound for bound in passed if bound.most < loosest]
    if passed:
        advice = restriction.unapplied or _advice(passed, restriction, situation)
        text = f"Not applied: {_in_words(passed)}. {advice}"
        situation.remind_once(Step(text, passed[0].cap.rule))
    return excess


def _lacks_count(restriction: Restriction, situation: Situation) -> bool:
    return bool(restriction.per) and not situation.values.get(restriction.per)


def _bounds(restriction: Restriction, situation: Situation) -> Iterator[Bound]:
    battle = situation.question.battle
    for cap in restriction.caps:
        undecided = cap.scope.undecided_by(situation.facts)
        if undecided is None:
            continue
        charts = [each for each in cap.charts if not battle or battle in (each.battles or [battle])]
        is_waived = cap.waived and cap.waived.applies(situation.facts)
        for chart in charts:
            ceilings = _ceilings(cap, chart, situation)
            names = list(undecided)
            if len(charts) > 1:
                names.append("battle")
            if len(ceilings) > 1:
                names.append(cap.at)
            for ceiling in ceilings:
                if not is_waived or ceiling.most == 0:
                    yield Bound(cap, chart.title if len(charts) > 1 else "", ceiling, tuple(names))


def _ceilings(cap: Cap, chart: CeilingChart, situation: Situation) -> Sequence[Ceiling]:
    """Of several places that hold at once, as woods and a rifle pit do, the tightest."""
    chosen = [str(value) for value in situation.values.get(cap.at, ())]
    named = [chart.ceilings[name] for name in chosen if name in chart.ceilings]
    printed = [ceiling for ceiling in named if ceiling.most is not None]
    if printed:
        return [min(printed, key=lambda ceiling: ceiling.most or 0)]
    return named[:1] or chart.otherwise


def _in_words(bounds: Sequence[Bound]) -> str:
    """Such as `fire for each hexside is at most 4 in Woods, or 8 in Clear or Marsh`."""
    places: dict[str, dict[str, list[str]]] = {}
    for bound in bounds:
        limit = f"at most {show(bound.most)}" if bound.most else "not allowed"
        places.setdefault(bound.cap.label, {}).setdefault(limit, []).append(bound.where)
    clauses = []
    for label, by_limit in places.items():
        limits = [_at(limit, wheres) for limit, wheres in by_limit.items()]
        clauses.append(f"{label} is {', or '.join(limits)}")
    return "; ".join(clauses)


def _at(limit: str, wheres: list[str]) -> str:
    return f"{limit} in {listing(dict.fromkeys(wheres))}" if any(wheres) else limit


def _advice(bounds: Sequence[Bound], restriction: Restriction, situation: Situation) -> str:
    names = [name for bound in bounds for name in bound.undecided]
    if _lacks_count(restriction, situation):
        names.insert(0, restriction.per)
    asked = situation.plan.inputs
    wanted = [f"{asked[name].label} ({name}=)" for name in dict.fromkeys(names) if name in asked]
    return f"To apply it, give {listing(wanted, 'and')}." if wanted else "It may not hold here."


def _name_unprinted(bounds: Sequence[Bound], situation: Situation) -> None:
    places = [bound.where for bound in bounds]
    text = f"The chart gives no limit for {listing(dict.fromkeys(places))}."
    situation.remind_once(Step(text, bounds[0].cap.rule))
