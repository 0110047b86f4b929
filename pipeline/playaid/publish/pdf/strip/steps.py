"""Put each step of a plan into words, in the order in which a player takes them."""

from collections.abc import Iterator

from playaid.core.plan import steps
from playaid.core.plan.amounts import ByNumber
from playaid.core.plan.scope import EVERYWHERE
from playaid.core.words import listing
from playaid.publish.pdf.strip.amounts import items_of
from playaid.publish.pdf.strip.column import column_steps, shift_steps, strength_items
from playaid.publish.pdf.strip.conditions import can_hold
from playaid.publish.pdf.strip.context import (
    Item,
    Procedure,
    StripStep,
    flagged,
    with_items,
    with_rule,
)
from playaid.publish.pdf.strip.limits import charts_in_play, limit_items
from playaid.publish.pdf.strip.rolls import follow_up_steps, outcome_step, result_step, roll_step


def strip_of(procedure: Procedure) -> list[StripStep]:
    plan = procedure.plan
    every = (*plan.steps, *plan.after_roll)
    calls = [step for step in every if isinstance(step, steps.CallFor)]
    strip = [worded for step in plan.steps for worded in _worded(step, procedure)]
    strip += _verdict_steps(procedure)
    for call in calls:
        if call.misses:
            text = f"If called for, roll first for {with_rule(call.title, call.rule)}."
            strip.append(StripStep(text))
    # The plan settles the modifiers early, but a player adds them when the dice are down.
    strip += [roll_step(step, procedure) for step in every if isinstance(step, steps.ModifyRoll)]
    strip += [worded for step in plan.after_roll for worded in _worded(step, procedure)]
    strip += follow_up_steps([call for call in calls if not call.misses], procedure)
    return strip + _standing_reminders(procedure)


def _worded(step: steps.PlanStep, procedure: Procedure) -> Iterator[StripStep]:
    """A kind of step that is not here is either worded by `strip_of` or no work for a player."""
    match step:
        case steps.FindColumn():
            yield from column_steps(step, procedure)
        case steps.ShiftColumn():
            yield from shift_steps(step, procedure)
        case steps.TakeTarget() if step.input:
            yield StripStep(f"Find the row for the {procedure.label(step.input)}.")
        case steps.BuildPool():
            items = strength_items(step.dice, procedure)
            text = f"Count the dice, from the {procedure.label(step.dice.input)}"
            yield with_items(text, items, joiner=" and")
        case steps.ReadResult():
            yield result_step(step, procedure)
        case steps.JudgeRoll():
            yield StripStep(f"{procedure.grid.spec.success}, if the roll {_meets(procedure)}.")
        case steps.CountHits():
            yield StripStep(f"Count a {step.one} for each die that {_meets(procedure)}.")
        case steps.ChooseOutcome():
            yield outcome_step(step, procedure)
        case steps.WalkPath():
            yield from _path_steps(step, procedure)
        case steps.FindRecords():
            yield StripStep(f"Find the {procedure.label(procedure.grid.rows.name)}.")
            yield StripStep("Read every row that has it.")
        case steps.AddUp() if step.says and not step.is_flag:
            yield _total_step(step, procedure)


def _meets(procedure: Procedure) -> str:
    """What a die must do to succeed."""
    way, target = procedure.grid.spec.succeeds, "the cell's number"
    for step in procedure.plan.steps:
        if isinstance(step, steps.EnterTarget):
            way = step.way
            target = f"the {procedure.label(step.input)}" if step.input else str(step.printed)
    if way == "exactly":
        return "is among those in the cell"
    return f"is {way.replace('-', ' ')} {target}"


def _path_steps(step: steps.WalkPath, procedure: Procedure) -> Iterator[StripStep]:
    if len(step.movers) > 1:
        yield StripStep("Find the unit's column.")
    text = "Pay for each hex and hexside, within the unit's allowance"
    yield StripStep(flagged(text, procedure.assumes("procedure.path")) + ".")
    if step.changes:
        titles = map(procedure.chart_title, charts_of_changes(procedure))
        yield StripStep(f"Pay for any change of formation: {listing(titles, 'and')}.")


def charts_of_changes(procedure: Procedure) -> list[str]:
    """The charts that give what a change of formation costs."""
    path = procedure.grid.spec.keys.table("procedure").table("path")
    names = [change.text("chart", "") for change in path.tables("changes", None)]
    return list(dict.fromkeys(name or procedure.grid.spec.name for name in names))


def _total_step(step: steps.AddUp, procedure: Procedure) -> StripStep:
    items = [Item("+", procedure.label(name)) for name in step.added]
    items += [Item("+1", f"for each {procedure.label(name)}") for name in step.counted]
    items += items_of(step.terms, procedure)
    is_one_figure = len(items) == 1 and all(isinstance(t.source, ByNumber) for t in step.terms)
    verb = "Get" if is_one_figure else "Add up"
    return with_items(f"{verb} the {step.label}", items, joiner=" from")


def _verdict_steps(procedure: Procedure) -> Iterator[StripStep]:
    """On a chart of what may go with what, the cells stand for the objections."""
    own = procedure.plan.steps
    objections = [
        Item("•", with_rule(step.text, step.rule))
        for step in own
        if isinstance(step, steps.Objection) and can_hold(step.scope, procedure)
    ]
    if objections and "pairs" in procedure.grid.spec.keys.table("procedure"):
        yield StripStep("Look up each pair on this chart.")
    elif objections:
        yield StripStep("Check that none of these holds:", objections)

    restrictions = [step.restriction for step in own if isinstance(step, steps.HoldToLimit)]
    caps = [cap for restriction in restrictions for cap in restriction.caps]
    names = [chart.chart for cap in caps for chart in charts_in_play(cap, procedure)]
    if names and all(names):
        titles = map(procedure.chart_title, dict.fromkeys(names))
        yield StripStep(f"Keep within the limits on {listing(titles)}.")
    elif names:
        items = [item for each in restrictions for item in limit_items(each, procedure)]
        yield StripStep("Keep within each limit:", items)


def _standing_reminders(procedure: Procedure) -> list[StripStep]:
    """Those for a particular situation are left to the play screen, which knows the situation."""
    return [
        StripStep(with_rule(reminder.text, reminder.rule))
        for reminder in procedure.plan.reminders
        if reminder.scope == EVERYWHERE
    ]
