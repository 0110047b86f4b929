"""Mark a plan with the rules that are only assumed, so that forms and answers can say so."""

from collections.abc import Iterator

from playaid.core.assumed import Assumptions, covering, marked
from playaid.core.plan.inputs import Choice, Input
from playaid.core.plan.scope import EVERYWHERE, TRUE, Scope
from playaid.core.plan.steps import Assume, AssumedRule, ModifyRoll, Plan, PlanStep, WalkPath

# The input that ticks a named rule, and the lists that such a rule may be in.
_LISTS_OF_INPUT = {"shifts": ("shifts",), "modifiers": ("modifiers", "strengths")}
_DICE_KEYS = ("dice", "rows.dice", "columns.dice")


def with_assumptions(plan: Plan, assumptions: Assumptions) -> Plan:
    """Assumed ends and meanings are not here: they mark the answers that they decide."""
    if not assumptions:
        return plan
    plan = plan._replace(steps=tuple(_marked_step(step, assumptions) for step in plan.steps))
    rules = list(_always_used(plan, assumptions))
    inputs = {name: _marked_input(asked, assumptions, rules) for name, asked in plan.inputs.items()}
    steps = (*plan.steps, Assume(tuple(rules))) if rules else plan.steps
    return plan._replace(inputs=inputs, steps=steps)


def _marked_step(step: PlanStep, assumptions: Assumptions) -> PlanStep:
    assumed = assumptions.get("procedure.max_modifier")
    if assumed and isinstance(step, ModifyRoll):
        return step._replace(cap_mark=marked("", assumed))
    return step


def _always_used(plan: Plan, assumptions: Assumptions) -> Iterator[AssumedRule]:
    for key in _DICE_KEYS:
        if plan.dice and key in assumptions:
            yield AssumedRule(assumptions[key].naming(f"the roll is {plan.dice.name}"), EVERYWHERE)
    assumed = covering(assumptions, "procedure", "path")
    if assumed and isinstance(plan.steps[0], WalkPath):
        yield AssumedRule(assumed.naming("the movement costs"), EVERYWHERE)


def _marked_input(asked: Input, assumptions: Assumptions, rules: list[AssumedRule]) -> Input:
    if assumed := covering(assumptions, "procedure", "inputs", asked.name):
        values = tuple(choice.id for choice in asked.choices) or (TRUE,)
        text = assumed.naming(f"the effect of {asked.name.replace('_', ' ')}")
        rules.append(AssumedRule(text, Scope({asked.name: values}, {})))
        return asked._replace(assumed=True)
    choices = [_marked_choice(asked.name, choice, assumptions, rules) for choice in asked.choices]
    return asked._replace(choices=tuple(choices))


def _marked_choice(
    input_name: str, choice: Choice, assumptions: Assumptions, rules: list[AssumedRule]
) -> Choice:
    for kind in _LISTS_OF_INPUT.get(input_name, ()):
        if assumed := covering(assumptions, "procedure", kind, choice.id):
            ticked = Scope({input_name: (choice.id,)}, {})
            rules.append(AssumedRule(assumed.naming(choice.label), ticked))
            return choice._replace(assumed=True)
    return choice
