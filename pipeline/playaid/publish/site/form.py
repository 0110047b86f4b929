"""Lay a plan's inputs out as a form: which control each gets, and which come first."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple
from urllib.parse import urlencode

from playaid.core.dice import Distribution
from playaid.core.game_charts import PROCEDURE
from playaid.core.grid import Grid
from playaid.core.plan.amounts import Sum, Term, strengths_of
from playaid.core.plan.inputs import Input
from playaid.core.plan.scope import Scope
from playaid.core.plan.steps import BuildPool, FindColumn, ModifyRoll, Plan, ShiftColumn, Substitute
from playaid.publish.site.controls import Control, column_picker, control_for, in_part

MAX_INPUTS_IN_VIEW = 5  # A longer form folds away what does not change the result.


class Form(NamedTuple):
    name: str
    title: str
    place: str
    first: list[Control]
    repeated: list[Control]  # Asked once for each part of a sum or of an attack.
    main: list[Control]
    more: list[Control]
    dice: Distribution | None
    is_pool: bool


def form_place(plan: Plan) -> str:
    """What follows the page's address, to reach this plan's form."""
    return f"?{urlencode({PROCEDURE: plan.name})}#resolve" if plan.name else "#resolve"


def form(grid: Grid, plan: Plan) -> Form:
    controls = [control_for(grid, asked) for asked in plan.inputs.values()]
    first = [control for control in controls if control.name == "battle"]
    if plan.operands and plan.column_axis not in plan.inputs:
        first.append(column_picker(grid))
        controls = [each._replace(operand=each.name in plan.operands) for each in controls]
    repeated = [in_part(control) for control in controls if _is_repeated(control, plan)]

    placed = {control.name for control in (*first, *repeated)}
    rest = [control for control in controls if control.name not in placed]
    in_view = _inputs_in_view(plan)
    return Form(
        name=plan.name,
        title=plan.title,
        place=form_place(plan),
        first=first,
        repeated=repeated,
        main=_paired([control for control in rest if control.name in in_view]),
        more=_paired([control for control in rest if control.name not in in_view]),
        dice=plan.dice,
        is_pool=plan.is_pool,
    )


def _is_repeated(control: Control, plan: Plan) -> bool:
    columns = [step for step in plan.steps if isinstance(step, FindColumn)]
    has_sum = any(isinstance(step.measure, Sum) for step in columns)
    return control.asked.in_parts or (has_sum and control.name in plan.operands)


def _paired(controls: list[Control]) -> list[Control]:
    """What is required comes first. Half-width controls go two to a line, and an odd one widens."""
    required = [control for control in controls if control.asked.required]
    optional = [control for control in controls if not control.asked.required]
    optional.sort(key=lambda control: not control.wide)
    paired = []
    for wide, group in groupby(required + optional, lambda control: control.wide):
        run = list(group)
        if not wide and len(run) % 2:
            run[-1] = run[-1]._replace(wide=True)
        paired += run
    return paired


def _inputs_in_view(plan: Plan) -> set[str]:
    asked: dict[str, Input] = dict(plan.inputs)
    for name in plan.vocabulary.house_rules:
        del asked[name]
    if len(asked) <= MAX_INPUTS_IN_VIEW or not plan.column_axis:
        return set(asked)

    in_view = {name for name, each in asked.items() if each.required}
    scopes: list[Scope] = [step.scope for step in plan.after_roll if isinstance(step, Substitute)]
    for term in _terms(plan):
        in_view |= {term.input, term.per}
        scopes.append(term.scope)
    for scope in scopes:
        in_view |= {*scope.only, *scope.unless}
    return in_view


def _terms(plan: Plan) -> Iterator[Term]:
    for step in plan.steps:
        if isinstance(step, ShiftColumn | ModifyRoll):
            yield from step.terms
        elif isinstance(step, BuildPool):
            yield from step.dice.terms
        elif isinstance(step, FindColumn):
            for strength in strengths_of(step.measure):
                yield from strength.terms
