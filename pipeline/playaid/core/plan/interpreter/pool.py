"""The steps of a roll against a target: one that succeeds or fails, or a pool of dice."""

import re
from fractions import Fraction

from playaid.core.bands import Span, holds, widened
from playaid.core.dice import MAX_POOL, Distribution, pool
from playaid.core.errors import PlayaidError
from playaid.core.frozen import Frozen
from playaid.core.hit import Hit
from playaid.core.inverted import natural_roll
from playaid.core.message import Message
from playaid.core.numbers import whole_number
from playaid.core.plan.interpreter.after_roll import announce, modified_roll
from playaid.core.plan.interpreter.measure import strength_of
from playaid.core.plan.interpreter.situation import Situation
from playaid.core.plan.scope import field_facts
from playaid.core.plan.steps import BuildPool, CountHits, EnterTarget, TakeTarget
from playaid.core.plan.tables import Result, Target
from playaid.core.refusal import granted
from playaid.core.scale import Landing, find
from playaid.core.words import show, signed


def take_target(step: TakeTarget, situation: Situation) -> None:
    assert situation.column is not None
    row = Landing(step.rows.positions[0])
    if step.input:
        row = find(step.rows, situation.values[step.input][0], situation.question.rules)
    target = situation.target = granted(step.targets[row.position][situation.column.position])
    line = f"{step.rows.titles[row.position]} needs {target.text}"
    situation.summary.append(line)
    situation.record(line, situation.plan.rule)
    situation.remark(row.remarks, situation.plan.rule)
    if target.success and target.success.hit.standing == "inferred":
        situation.remark(["the cell is inferred"], situation.plan.rule)


def enter_target(step: EnterTarget, situation: Situation) -> None:
    needed = situation.total_of(step.input) if situation.values.get(step.input) else step.printed
    if needed is not None:
        text = f"{show(needed)} or {'more' if step.way == 'at-least' else 'less'}"
        situation.target = Target(text, widened((Span(needed, needed),), step.way))


def judge_roll(situation: Situation) -> None:
    target = situation.target
    assert target and target.success and target.failure
    succeeds = holds(target.rolls, modified_roll(situation))
    announce(target.success if succeeds else target.failure, situation)


def build_pool(step: BuildPool, situation: Situation) -> None:
    die, target, modifier = situation.plan.dice, situation.target, situation.modifier
    assert die is not None
    count = max(whole_number("The number of dice", strength_of(step.dice, situation)), 0)
    if count > MAX_POOL:
        template = "That comes to {count} dice, which is past the limit of {most} in a pool."
        raise PlayaidError(Message(template, count=count, most=MAX_POOL), "too-large")

    text = "1 die" if count == 1 else f"{count} dice"
    if modifier:
        text += f" at {signed(modifier)}"
    if target:
        text += f", needing {target.text}"
    situation.summary.append(text)
    situation.record(text, situation.plan.rule)
    situation.totals |= {"dice_count": Fraction(count), "modifier": Fraction(modifier)}
    situation.hit = Hit(text, "", "", fields=Frozen({**situation.totals, "hits": None}))
    situation.dice = target and pool(die, count, lambda face: holds(target.rolls, face + modifier))


def read_faces(die: Distribution, count: int, given: object) -> tuple[int, ...]:
    """What each die of a pool shows, as in `6,3,5`."""
    listed = given if isinstance(given, list | tuple) else re.findall(r"[^\s,]+", str(given))
    if len(listed) != count:
        template = "The pool has {count} dice, so roll= takes what each one shows, not {found}."
        raise PlayaidError(Message(template, count=count, found=len(listed)), "not-a-roll")
    return tuple(natural_roll(die, each) for each in listed)


def count_hits(step: CountHits, situation: Situation) -> None:
    if situation.roll is None:  # With no number to hit, the answer is the pool.
        return
    text = f"{situation.roll} {step.one if situation.roll == 1 else step.many}"
    hit = Hit(text, "", "", fields=Frozen({**situation.totals, "hits": situation.roll}))
    situation.printed = situation.result = Result(hit, field_facts(hit.fields), {}, {})
    situation.hit = hit
    if situation.faces:
        verb = "threw" if situation.was_thrown else "roll"
        text = f"{verb} {', '.join(map(str, situation.faces))}: {text}"
    situation.summary.append(text)
    situation.record(text, situation.plan.rule)
