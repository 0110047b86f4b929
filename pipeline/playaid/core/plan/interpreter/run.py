"""Run a plan's steps in order, and give the answer."""

from collections.abc import Iterable
from typing import assert_never

from playaid.core.answers import Resolution
from playaid.core.dice import throw
from playaid.core.errors import PlayaidError
from playaid.core.hit import Hit
from playaid.core.inverted import natural_roll
from playaid.core.plan import steps
from playaid.core.plan.interpreter import after_roll as after
from playaid.core.plan.interpreter import before_roll as before
from playaid.core.plan.interpreter import pool, totals
from playaid.core.plan.interpreter.inputs import read_values
from playaid.core.plan.interpreter.parts import values_by_part
from playaid.core.plan.interpreter.path import walk_path
from playaid.core.plan.interpreter.situation import Situation
from playaid.core.plan.scope import facts_of
from playaid.core.plan.steps import FindRecords, Plan, PlanStep, WalkPath
from playaid.core.question import Inputs, needs, read_question
from playaid.core.records import find_records
from playaid.core.row_hit import with_label


def resolve(plan: Plan, inputs: Inputs) -> Resolution:
    """With no `roll` among the inputs, the dice are thrown: by `seed`, if it is given."""
    if plan.dice is None:
        inputs = {name: value for name, value in inputs.items() if name != "seed"}
    settled = settle(plan, inputs)
    given = settled.question.given
    if "roll" in given and plan.is_pool:
        return _finish(_with_given_faces(settled, given["roll"]))
    if settled.dice is None:
        return after_roll(settled, None)
    if "roll" in given:
        return after_roll(settled, natural_roll(settled.dice, given["roll"]))
    faces = throw(settled.dice, given.get("seed"))
    situation = settled.with_roll(sum(face.worth for face in faces))
    situation.faces, situation.was_thrown = tuple(face.shown for face in faces), True
    return _finish(situation)


def _with_given_faces(settled: Situation, given: object) -> Situation:
    assert settled.plan.dice is not None
    if settled.dice is None:
        raise needs_target(settled.plan)
    faces = pool.read_faces(settled.plan.dice, len(settled.dice.dice), given)
    hitting = {face.shown for die in settled.dice.dice for face in die if face.worth}
    situation = settled.with_roll(sum(face in hitting for face in faces))
    situation.faces = faces
    return situation


def needs_target(plan: Plan) -> PlayaidError:
    """A pool's dice cannot be read without the number that they need."""
    names = [step.input for step in plan.steps if isinstance(step, steps.EnterTarget)]
    return needs(plan.chart, names)


def settle(plan: Plan, inputs: Inputs) -> Situation:
    """Run the steps that come before any roll."""
    question = read_question(plan.vocabulary, inputs)
    # A path and a chart of records take their names as a lookup does, and read them themselves.
    reads_its_own = isinstance(plan.steps[0], WalkPath | FindRecords)
    values = {} if reads_its_own else read_values(plan, question)
    parts = values_by_part(plan, question, values)
    situation = Situation(plan, question, values, facts_of(values), parts, dice=plan.dice)
    _run(plan.steps, situation)
    return situation


def after_roll(settled: Situation, roll: int | None) -> Resolution:
    return _finish(settled.with_roll(roll))


def _finish(situation: Situation) -> Resolution:
    _run(situation.plan.after_roll, situation)
    return _resolution(situation)


def _run(plan_steps: Iterable[PlanStep], situation: Situation) -> None:
    for step in plan_steps:
        match step:
            case steps.Remind():
                after.remind(step, situation)
            case steps.CallFor():
                after.call_for(step, situation)
            case steps.Substitute():
                after.substitute(step, situation)
            case steps.ReadResult():
                after.read_result(step, situation)
            case steps.ChooseOutcome():
                after.choose_outcome(step, situation)
            case steps.FindColumn():
                before.find_column(step, situation)
            case steps.Forbid():
                for part in situation.each_part():
                    before.forbid(step, part.facts)
            case steps.ShiftColumn():
                before.shift_column(step, situation)
            case steps.ModifyRoll():
                before.modify_roll(step, situation)
            case steps.Assume():
                before.assume(step, situation)
            case steps.TakeTarget():
                pool.take_target(step, situation)
            case steps.EnterTarget():
                pool.enter_target(step, situation)
            case steps.BuildPool():
                pool.build_pool(step, situation)
            case steps.JudgeRoll():
                pool.judge_roll(situation)
            case steps.CountHits():
                pool.count_hits(step, situation)
            case steps.AddUp():
                totals.add_up(step, situation)
            case steps.Objection():
                totals.raise_objection(step, situation)
            case steps.HoldToLimit():
                totals.hold_to_limit(step, situation)
            case steps.Conclude():
                totals.conclude(step, situation)
            case steps.WalkPath():
                walk_path(step, situation)
            case steps.FindRecords():
                _list_records(step, situation)
            case _:
                assert_never(step)


def _list_records(step: FindRecords, situation: Situation) -> None:
    hit = situation.hit = find_records(step.records, situation.question.given)
    lines = [with_label(each) for each in hit.matches or (hit,)]
    for line in lines:
        situation.record(line, situation.plan.rule)
    situation.summary.append("\n".join(lines))
    situation.remarks += hit.remarks


def _own_remarks(hit: Hit, situation: Situation) -> list[str]:
    """A path's answer comes with remarks, which are in its summary already."""
    return [remark for remark in hit.remarks if remark not in situation.remarks]


def _resolution(situation: Situation) -> Resolution:
    assert situation.hit is not None
    hit, summary = situation.hit, "; ".join(situation.summary)
    if situation.result is not situation.printed:
        summary += f", which becomes {hit.text}"
    if situation.remarks:
        hit = hit._replace(remarks=(*_own_remarks(hit, situation), *situation.remarks))
        summary += f"  ({'; '.join(situation.remarks)})"
    return Resolution(
        result=hit,
        summary=summary,
        steps=tuple(situation.working),
        next=tuple(situation.follow_ups),
        reminders=tuple(situation.reminders),
        roll=situation.roll,
        dice=situation.faces if situation.was_thrown else (),
    )
