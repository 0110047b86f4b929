"""Decide where on the play screen each of a plan's inputs is asked.

main           always in view
for-follow-up  in view too, since a follow-up has no odds without it
more           folded away, since it is rarely needed
with-choice    in view once a choice needs it, as a wall needs to know who is behind it
with-column    folded away until the column is picked outright
after-roll     asked once the roll has called for it, as the outcome of a check is
"""

from collections.abc import Mapping

from playaid.core.plan.amounts import Entered, Term
from playaid.core.plan.inputs import Input
from playaid.core.plan.interpreter.after_roll import CARRY_SLOT
from playaid.core.plan.scope import Scope
from playaid.core.plan.steps import (
    CallFor,
    EnterTarget,
    FindRecords,
    Forbid,
    Objection,
    Plan,
    Remind,
    Substitute,
)
from playaid.publish.site.controls import is_yes_or_no

MAX_INPUTS_IN_SHORT_FORM = 9  # A form with no more than this has room for all of them.
MAX_CHOICES_IN_SHORT_FILTER = 3

_Conditional = CallFor | Forbid | Objection | Remind | Substitute


def places(plan: Plan, follow_ups: Mapping[str, Plan]) -> dict[str, str]:
    """`follow_ups` has the plans that this one calls for, by their charts' ids."""
    in_view, details = _common_inputs(plan), _details_of_choices(plan)
    needed_later = _needed_by_follow_ups(plan, follow_ups)
    found = {}
    for name, asked in plan.inputs.items():
        if name in plan.vocabulary.house_rules:
            found[name] = "more"
        elif _is_outcome_of_check(asked, plan):
            found[name] = "after-roll"
        elif name in details:
            found[name] = "with-choice"
        elif name in needed_later and not asked.required:
            found[name] = "for-follow-up"
        elif name in in_view:
            found[name] = "main"
        elif f"every_{name}" in names_read(plan):
            found[name] = "with-column"
        else:
            found[name] = "more"
    return found


def names_read(plan: Plan) -> set[str]:
    """The inputs that any term, condition or follow-up looks at."""
    steps = (*plan.steps, *plan.after_roll)
    scopes = [step.scope for step in steps if isinstance(step, _Conditional)]
    scopes += [term.scope for term in plan.terms]
    names = _names_in(scopes)
    for term in plan.terms:
        names |= {term.input, term.per}
    for step in steps:
        if isinstance(step, CallFor):
            names |= set(CARRY_SLOT.findall(" ".join(step.carry.values())))
    return names


def _common_inputs(plan: Plan) -> set[str]:
    """All of a short form. Of a long one, what is required or can change the result."""
    if isinstance(plan.steps[0], FindRecords):
        return _short_filters(plan)
    own = set(plan.inputs) - set(plan.vocabulary.house_rules)
    if len(own) <= MAX_INPUTS_IN_SHORT_FORM or plan.dice is None:
        return own

    common = {step.input for step in plan.steps if isinstance(step, EnterTarget)}
    common |= {term.input for term in plan.terms if not _is_typed_amount(term, plan)}
    scopes = [term.scope for term in plan.terms]
    scopes += [step.scope for step in plan.after_roll if isinstance(step, Substitute)]
    common |= _names_in(scopes) & {name for name, asked in plan.inputs.items() if asked.choices}
    common |= {name for name, asked in plan.inputs.items() if _is_kind_of_attack(asked)}
    # Each part shows its strength and its kind, or the second would be a long way down.
    common -= {name for name, asked in plan.inputs.items() if _is_detail_of_part(asked)}
    return common | {name for name, asked in plan.inputs.items() if asked.required}


def _short_filters(plan: Plan) -> set[str]:
    """The rows' labels, which come first, and those filters that leave the rows room to be seen."""
    labels, *filters = plan.inputs.values()
    short = [asked for asked in filters if len(asked.choices) <= MAX_CHOICES_IN_SHORT_FILTER]
    return {asked.name for asked in (labels, *short)}


def _is_kind_of_attack(asked: Input) -> bool:
    """Such as melee or charge: it always has a value, so the player must see which."""
    return bool(asked.default and asked.choices) and not is_yes_or_no(asked)


def _is_detail_of_part(asked: Input) -> bool:
    return asked.in_parts and (asked.joined or is_yes_or_no(asked) or not asked.choices)


def _is_typed_amount(term: Term, plan: Plan) -> bool:
    """Such as "Other shifts", which is for what the chart does not list."""
    asked = plan.inputs.get(term.input)
    return isinstance(term.source, Entered) and asked is not None and not asked.choices


def _needed_by_follow_ups(plan: Plan, follow_ups: Mapping[str, Plan]) -> set[str]:
    """The numbers without which a follow-up has no odds, such as the target's morale rating."""
    slots = set()
    for step in plan.after_roll:
        if isinstance(step, CallFor) and step.chart in follow_ups:
            inputs = follow_ups[step.chart].inputs
            for name, template in step.carry.items():
                if name in inputs and inputs[name].required and not inputs[name].choices:
                    slots |= set(CARRY_SLOT.findall(template))
    # For the attacker's follow-up, `attacker_rating` answers to `rating`.
    return {name for name in plan.inputs if slots & {name, name.partition("_")[2]}}


def _details_of_choices(plan: Plan) -> set[str]:
    """Inputs that mean nothing until some choice of another input is made."""
    details = set()
    for term in plan.terms:
        asked = plan.inputs.get(term.input)
        if asked and asked.choices:
            details |= {term.per, getattr(term.source, "choose", "")}
    used_alone = {term.input for term in plan.terms}
    required = {name for name, asked in plan.inputs.items() if asked.required}
    return details - used_alone - required


def _is_outcome_of_check(asked: Input, plan: Plan) -> bool:
    """Such as passed or failed: each choice replaces the result, and does nothing else."""
    if asked.required or asked.default or asked.many or not asked.choices:
        return False
    if not any(isinstance(step, CallFor) and not step.chart for step in plan.after_roll):
        return False
    before_roll = [term.scope for term in plan.terms]
    before_roll += [step.scope for step in plan.steps if isinstance(step, Forbid)]
    if asked.name in _names_in(before_roll) | {term.input for term in plan.terms}:
        return False
    replacing = {
        choice
        for step in plan.after_roll
        if isinstance(step, Substitute)
        for choice in step.scope.only.get(asked.name, ())
    }
    return replacing == {choice.id for choice in asked.choices}


def _names_in(scopes: list[Scope]) -> set[str]:
    return {name for scope in scopes for name in (*scope.only, *scope.unless)}
