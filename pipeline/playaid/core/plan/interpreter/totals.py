"""The steps of an answer that needs no roll: totals, limits, and a verdict."""

from dataclasses import replace
from fractions import Fraction

from playaid.core.answers import Step
from playaid.core.frozen import Frozen
from playaid.core.hit import Hit
from playaid.core.plan.interpreter.limits import excess_of
from playaid.core.plan.interpreter.situation import Situation
from playaid.core.plan.interpreter.terms import amounts, shown
from playaid.core.plan.scope import fact
from playaid.core.plan.steps import AddUp, Conclude, HoldToLimit, Objection
from playaid.core.words import show, signed


def add_up(step: AddUp, situation: Situation) -> None:
    total = _of_inputs(step, situation)
    for term in step.terms:
        for amount in amounts(term, situation):
            total += amount.value
            effect = step.label if step.is_flag else f"{step.label} {signed(amount.value)}"
            if amount.value or not step.is_flag:
                situation.record(f"{amount.label}{amount.how_found}: {effect}", term.rule)

    situation.values = {**situation.values, step.name: (total,)}
    situation.facts[step.name] = fact([total])
    situation.totals[step.name] = bool(total) if step.is_flag else total
    says = step.says if total else step.says_of_none
    if says:
        says = says.replace("{total}", show(total)).replace("{signed}", signed(total))
        situation.statements.append(says)


def _of_inputs(step: AddUp, situation: Situation) -> Fraction:
    added = [value for name in step.added for value in situation.values.get(name, ())]
    count = sum(len(situation.values.get(name, ())) for name in step.counted)
    total = sum(map(situation.total_of, step.added), Fraction(count))
    if step.counted and total:
        situation.record(f"{step.label}: {show(total)}", step.rule)
    elif total:
        working = f"{' + '.join(map(shown, added))} = " if len(added) > 1 else ""
        situation.record(f"{step.label}: {working}{show(total)}", step.rule)
    return total


def raise_objection(step: Objection, situation: Situation) -> None:
    reason = Step(step.text, step.rule)
    reasons = situation.objections if step.is_sure else situation.doubts
    if step.scope.applies(situation.facts) and reason not in reasons:
        reasons.append(reason)


def hold_to_limit(step: HoldToLimit, situation: Situation) -> None:
    amount = situation.total_of(step.restriction.of)
    # A limit that could only be named leaves the verdict in doubt.
    doubting = replace(situation, reminders=situation.doubts)
    if excess := excess_of(step.restriction, amount, doubting):
        text = excess.words.text
        if excess.allowed:
            text += f", and this is {show(amount)}"
        situation.objections.append(Step(text, excess.words.rule))


def conclude(step: Conclude, situation: Situation) -> None:
    fields: dict[str, object] = dict(situation.totals)
    statements = situation.statements
    if situation.objections:
        fields["allowed"], statements = False, [step.no, *statements]
    elif situation.doubts:
        fields["allowed"], statements = None, [step.unknown, *statements]
    elif step.yes:
        fields["allowed"], statements = True, [step.yes, *statements]
    reasons = situation.objections or situation.doubts
    situation.working += reasons
    meaning = "; ".join(map(str, reasons))
    situation.hit = Hit(
        text="; ".join(statements),
        row="",
        column="",
        meaning=meaning[:1].upper() + meaning[1:],
        fields=Frozen(fields),
        standing="inferred" if situation.rests_on_inference else "transcribed",
    )
    situation.summary.append(situation.hit.text)
