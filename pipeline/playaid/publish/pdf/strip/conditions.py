"""Say when a shift or a modifier holds, where its own label does not."""

import re
from collections.abc import Iterable

from playaid.core.plan.inputs import Input
from playaid.core.plan.scope import TRUE, Pattern, Scope
from playaid.publish.pdf.strip.context import Procedure

_STEM_LENGTH = 4  # "bombarding" and "bombardment" are one word by their first letters.
_BATTLE = "battle"


def stems(text: str) -> set[str]:
    return {word[:_STEM_LENGTH] for word in re.findall(r"[^\W_]+", text.casefold())}


def can_hold(scope: Scope, procedure: Procedure) -> bool:
    """Whether it ever applies in this battle."""
    if not all(scope.only.values()) or not procedure.is_played(scope.only.get(_BATTLE, ())):
        return False
    return list(scope.unless) != [_BATTLE] or procedure.battle not in scope.unless[_BATTLE]


def qualified(label: str, scope: Scope, procedure: Procedure) -> str:
    """The label, with each condition that it leaves unsaid.

    "attacking uphill", only in Slope        ->   attacking uphill: Slope
    "cavalry charging", only for cavalry     ->   cavalry charging
    """
    required = _unsaid(label, scope.only, procedure)
    text = ": ".join(filter(None, (label, "; ".join(required))))
    barred = _unsaid(label, scope.unless, procedure)
    if not barred:
        return text
    # An exception holds only when all its parts do, so none of them can be left out.
    exception = " with ".join(_unsaid("", scope.unless, procedure))
    return f"{text} (but not {exception})".strip()


def _unsaid(label: str, pattern: Pattern, procedure: Procedure) -> list[str]:
    conditions = []
    for name, values in pattern.items():
        if name == _BATTLE and procedure.battle:
            continue
        asked = procedure.plan.inputs.get(name) or Input(name, procedure.label(name))
        if not _is_said(label, asked, values):
            conditions.append(_condition(asked, values, procedure))
    return conditions


def _is_said(label: str, asked: Input, values: Iterable[str]) -> bool:
    """Whether the label has a word for each value. A row of a chart must be there in full."""
    said = stems(label)
    for value in values:
        if value in (TRUE, "yes"):
            is_there = bool(said & stems(asked.name))
        elif asked.rows_of:
            is_there = stems(value) <= said
        else:
            is_there = bool(said & stems(value))
        if not is_there:
            return False
    return True


def _condition(asked: Input, values: tuple[str, ...], procedure: Procedure) -> str:
    subject = procedure.label(asked.name)
    if values in ((TRUE,), ("yes",)):
        return subject
    if values == ("no",):
        return f"unless {subject}"
    labels = {choice.id: choice.label for choice in asked.choices}
    if not labels:
        return f"{subject} {' or '.join(values)}"
    names = [labels.get(value, value) for value in values]
    separator = " or " if any("," in name for name in names) else ", "
    text = separator.join(names)
    # "Rough" alone would not say whether it is where the attack comes from or goes to.
    rivals = [each for each in procedure.plan.inputs.values() if each.rows_of == asked.rows_of]
    if asked.rows_of and len(rivals) > 1:
        return f"{asked.name.replace('_', ' ')} {text}"
    return text
