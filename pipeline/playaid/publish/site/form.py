"""What the play screen needs for a chart: a form for each of its plans, and for what they call."""

from typing import NamedTuple
from urllib.parse import urlencode

from playaid.core.errors import PlayaidError
from playaid.core.explanations import explanations
from playaid.core.game_charts import PROCEDURE, GameCharts
from playaid.core.grid import Grid
from playaid.core.hit import entry_note, mark_note
from playaid.core.plan.amounts import ByNumber, Sum, strengths_of
from playaid.core.plan.steps import AddUp, CallFor, FindColumn, Plan
from playaid.publish.site.controls import Control, column_picker, control_for
from playaid.publish.site.links import page_address
from playaid.publish.site.places import names_read, places


class Form(NamedTuple):
    plan: Plan
    heading: str
    controls: list[Control]
    tones: dict[str, str]  # The colour of each result, by its text.
    otherwise: str  # What the chart says where no row fits.
    footnotes: dict[str, str]  # Each note that a mark adds to a result, as it is printed.
    asides: list[str]  # The notes of its results that belong in the working, and not the summary.


class Shortcut(NamedTuple):
    title: str
    address: str


class PlayForms(NamedTuple):
    forms: list[Form]  # The chart's own, with its main one first.
    others: dict[str, Form]  # Those of follow-ups and counters, by their charts' ids.
    shortcuts: dict[str, Shortcut]  # To the main form of each of the game's charts, by its id.
    notes: list[str]  # The chart's own, which may hold rules that no plan applies.


def form_place(plan: Plan) -> str:
    """What follows the page's address, to reach this plan's form."""
    return f"?{urlencode({PROCEDURE: plan.name})}#resolve" if plan.name else "#resolve"


def play_forms(shelf: GameCharts, grid: Grid) -> PlayForms:
    if not shelf.plans(grid.spec.name):
        return PlayForms([], {}, {}, [])
    game_plans = _main_plans(shelf)
    forms = [_form(grid, plan, game_plans) for plan in shelf.plans(grid.spec.name)]

    others: dict[str, Form] = {}
    wanted = [chart for form in forms for chart in _charts_used_by(form)]
    while wanted:
        chart = wanted.pop(0)
        if chart in game_plans and chart not in others:
            others[chart] = _form(shelf.grid(_name_of(chart)), game_plans[chart], game_plans)
            wanted += _charts_used_by(others[chart])

    shortcuts = {
        chart: Shortcut(plan.title, page_address(_name_of(chart)))
        for chart, plan in game_plans.items()
    }
    notes = [note.text for note in explanations(grid).notes]
    return PlayForms(forms, others, shortcuts, notes)


def _name_of(chart: str) -> str:
    return chart.partition("/")[2]


def _main_plans(shelf: GameCharts) -> dict[str, Plan]:
    plans = {}
    for name in shelf.game.chart_names:
        try:
            plan = shelf.plan(name)
        except PlayaidError:
            continue  # A draft may have a broken chart. That has its own findings.
        if plan:
            plans[plan.chart] = plan
    return plans


def _charts_used_by(form: Form) -> list[str]:
    """What follows an answer with no roll is a fight of its own, so it is linked and not held."""
    charts = [control.counter for control in form.controls]
    if form.plan.dice:
        charts += [step.chart for step in form.plan.after_roll if isinstance(step, CallFor)]
    return charts


def _form(grid: Grid, plan: Plan, game_plans: dict[str, Plan]) -> Form:
    place_of = places(plan, game_plans)
    # A number that is looked up in bands is seldom near 0, so stepping to it would be slow.
    banded = {term.input for term in plan.terms if isinstance(term.source, ByNumber)}
    controls = []
    for name, asked in plan.inputs.items():
        control = control_for(grid, asked)._replace(
            place=place_of[name],
            in_part=asked.in_parts or (_has_sum(plan) and name in plan.operands),
            counter=_counter_of(name, plan, game_plans),
        )
        if control.style == "stepper" and name in banded:
            control = control._replace(style="number")
        if control.style == "number" and _only_picks_column(name, plan):
            control = control._replace(style="chips", options=column_picker(grid).options)
        controls.append(control)
    if plan.operands and plan.column_axis not in plan.inputs:
        controls.append(column_picker(grid)._replace(place="more"))
    marks = grid.spec.legend.marks.values()
    footnotes = {mark_note(mark): f"{mark.mark.lstrip('^')} {mark.means}" for mark in marks}
    # The chart's own title stands just above it.
    heading = "Resolve" if plan.title == grid.spec.title else plan.title
    return Form(
        plan, heading, controls, _tones(grid), grid.spec.otherwise, footnotes, _asides(grid, plan)
    )


def _asides(grid: Grid, plan: Plan) -> list[str]:
    """How a cell was mended, and the marks that the plan acts on. A player must see the rest."""
    settled = [entry_note(entry) for entry in grid.entries if entry.kind != "doubt"]
    read = names_read(plan)
    acted_on = [mark for mark in grid.spec.legend.marks.values() if read & set(mark.sets)]
    return [*settled, *map(mark_note, acted_on)] if plan.dice else []


def _only_picks_column(name: str, plan: Plan) -> bool:
    """Then its exact value does not matter, and one tap on the column's heading will do."""
    measures = [step.measure for step in plan.steps if isinstance(step, FindColumn)]
    is_changed = any(each.terms for measure in measures for each in strengths_of(measure))
    return name == plan.column_axis and name not in names_read(plan) and not is_changed


def _has_sum(plan: Plan) -> bool:
    columns = [step for step in plan.steps if isinstance(step, FindColumn)]
    return any(isinstance(step.measure, Sum) for step in columns)


def _counter_of(name: str, plan: Plan, game_plans: dict[str, Plan]) -> str:
    """The chart that adds something up with no roll, and then carries it to this input."""
    for other in game_plans.values():
        if other.dice or not any(isinstance(step, AddUp) for step in other.steps):
            continue
        for step in other.after_roll:
            if isinstance(step, CallFor) and step.chart == plan.chart and name in step.carry:
                return other.chart
    return ""


def _tones(grid: Grid) -> dict[str, str]:
    """A cell with a result for each side has no one tone."""
    single = [cell for cell in grid if len(cell.readings) == 1]
    return {cell.text: cell.readings[0].tone for cell in single if cell.readings[0].tone}
