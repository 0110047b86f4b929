"""Run a plan's steps in order, and give the answer."""

from collections.abc import Iterable
from typing import assert_never

from playaid.core.answers import Resolution
from playaid.core.dice import throw
from playaid.core.hit import with_label
from playaid.core.inverted import natural_roll
from playaid.core.plan.interpreter.after_roll import call_for, read_result, remind, substitute
from playaid.core.plan.interpreter.before_roll import find_column, forbid, modify_roll, shift_column
from playaid.core.plan.interpreter.inputs import read_values
from playaid.core.plan.interpreter.path import walk_path
from playaid.core.plan.interpreter.situation import Situation
from playaid.core.plan.scope import fact
from playaid.core.plan.steps import (
    CallFor,
    FindColumn,
    FindRecords,
    Forbid,
    ModifyRoll,
    Plan,
    PlanStep,
    ReadResult,
    Remind,
    ShiftColumn,
    Substitute,
    WalkPath,
)
from playaid.core.question import Inputs, read_question
from playaid.core.records import find_records


def resolve(plan: Plan, inputs: Inputs) -> Resolution:
    """With no `roll` among the inputs, the dice are thrown: by `seed`, if it is given."""
    if plan.dice is None:
        unseeded = {name: value for name, value in inputs.items() if name != "seed"}
        return _resolution(settle(plan, unseeded))
    situation = settle(plan, inputs)
    given = situation.question.given
    if "roll" in given:
        return after_roll(situation, natural_roll(plan.dice, given["roll"]))
    faces = throw(plan.dice, given.get("seed"))
    roll = sum(face.worth for face in faces)
    return after_roll(situation, roll, tuple(face.shown for face in faces))


def settle(plan: Plan, inputs: Inputs) -> Situation:
    """Run the steps that come before any roll."""
    question = read_question(plan.vocabulary, inputs)
    # A path and a chart of records take their names as a lookup does, and read them themselves.
    values = read_values(plan, question) if plan.dice else {}
    facts = {name: fact(own) for name, own in values.items()}
    situation = Situation(plan, question, values, facts)
    _run(plan.steps, situation)
    return situation


def after_roll(settled: Situation, roll: int, thrown: tuple[int, ...] = ()) -> Resolution:
    situation = settled.with_roll(roll, thrown)
    _run(situation.plan.after_roll, situation)
    return _resolution(situation)


def _run(steps: Iterable[PlanStep], situation: Situation) -> None:
    for step in steps:
        match step:
            case FindColumn():
                find_column(step, situation)
            case Forbid():
                forbid(step, situation.facts)
            case ShiftColumn():
                shift_column(step, situation)
            case ModifyRoll():
                modify_roll(step, situation)
            case ReadResult():
                read_result(step, situation)
            case Substitute():
                substitute(step, situation)
            case Remind():
                remind(step, situation)
            case CallFor():
                call_for(step, situation)
            case WalkPath():
                walk_path(step, situation)
            case FindRecords():
                _list_records(step, situation)
            case _:
                assert_never(step)


def _list_records(step: FindRecords, situation: Situation) -> None:
    hit = situation.hit = find_records(step.records, situation.question.given)
    lines = [with_label(each) for each in hit.matches or (hit,)]
    for line in lines:
        situation.record(line, situation.plan.rule)
    situation.summary.append("\n".join(lines))


def _resolution(situation: Situation) -> Resolution:
    assert situation.hit is not None
    hit, summary = situation.hit, "; ".join(situation.summary)
    if situation.result is not situation.printed:
        summary += f", which becomes {hit.text}"
    if situation.remarks:
        hit = hit._replace(remarks=tuple(situation.remarks))
        summary += f"  ({'; '.join(situation.remarks)})"
    return Resolution(
        result=hit,
        summary=summary,
        steps=tuple(situation.working),
        next=tuple(situation.follow_ups),
        reminders=tuple(situation.reminders),
        roll=situation.roll,
        dice=situation.thrown,
    )
