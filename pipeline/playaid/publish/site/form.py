"""Lay a plan's inputs out as a form: which control each gets, and which come first."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from playaid.core.grid import Grid
from playaid.core.plan.inputs import Input
from playaid.core.plan.scope import Scope
from playaid.core.plan.steps import FindColumn, ModifyRoll, Plan, ShiftColumn, Substitute, Sum, Term
from playaid.publish.site.controls import Control, column_picker, control_for, in_sum

MAX_INPUTS_IN_VIEW = 5  # A longer form folds away what does not change the result.


class Form(NamedTuple):
    title: str
    first: list[Control]
    repeated: list[Control]  # Asked once for each part of a sum.
    main: list[Control]
    more: list[Control]


def form(grid: Grid, plan: Plan) -> Form:
    controls = [control_for(grid, asked) for asked in plan.inputs.values()]
    if plan.dice is None:
        return Form(plan.title, [], [], _paired(controls), [])

    first = [control for control in controls if control.name == "battle"]
    if plan.operands and plan.column_axis not in plan.inputs:
        first.append(column_picker(grid))
        controls = [each._replace(operand=each.name in plan.operands) for each in controls]
    repeated = []
    if _has_sum(plan):
        repeated = [in_sum(control) for control in controls if control.name in plan.operands]

    placed = {control.name for control in (*first, *repeated)}
    rest = [control for control in controls if control.name not in placed]
    in_view = _inputs_in_view(plan)
    main = [control for control in rest if control.name in in_view]
    more = [control for control in rest if control.name not in in_view]
    return Form(plan.title, first, repeated, _paired(main), _paired(more))


def _has_sum(plan: Plan) -> bool:
    return any(
        isinstance(step, FindColumn) and isinstance(step.measure, Sum) for step in plan.steps
    )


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
    if len(asked) <= MAX_INPUTS_IN_VIEW:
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
        elif isinstance(step, FindColumn) and step.measure and not isinstance(step.measure, Sum):
            for strength in step.measure:
                yield from strength.terms
