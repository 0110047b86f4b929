"""Part the inputs of an attack that is made by several arms, or from several hexes.

attacker=6,4  unit=infantry,cavalry  across=bridge,none  terrain=town

part 1   6 infantry, across a bridge, into the town
part 2   4 cavalry, into the town
"""

from playaid.core.errors import PlayaidError
from playaid.core.message import Message
from playaid.core.plan.inputs import Value
from playaid.core.plan.interpreter.inputs import read_parts, reconciled
from playaid.core.plan.interpreter.situation import Values
from playaid.core.plan.steps import Plan
from playaid.core.question import Question


def values_by_part(plan: Plan, question: Question, shared: Values) -> list[Values]:
    battle = plan.vocabulary.battles.get(question.battle or "")
    listed = {
        name: read_parts(asked, question.given.get(name, asked.default), battle)
        for name, asked in plan.inputs.items()
        if asked.in_parts
    }
    if not listed:
        return []
    # The strength says how many parts there are. With the column given outright there is one.
    count = max((len(listed[name]) for name in plan.operands if name in listed), default=1)
    for name, parts in listed.items():
        if len(parts) not in (1, count):
            template = (
                "{name} has {found} parts, and the attack has {count}: give one, or one each."
            )
            cause = Message(template, name=name, found=len(parts), count=count)
            raise PlayaidError(cause, "uneven-lists")
    return [
        _with_own(plan, shared, {name: parts[index % len(parts)] for name, parts in listed.items()})
        for index in range(count)
    ]


def _with_own(plan: Plan, shared: Values, own: dict[str, tuple[Value, ...]]) -> Values:
    values = {**shared, **own}
    for name in own:
        if other := plan.inputs[name].adds_to:
            values[other] = reconciled(plan.inputs[other], [*values.get(other, ()), *own[name]])
    return values
