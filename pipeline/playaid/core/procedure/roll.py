"""Throw the dice in a settled situation, and see what the result calls for."""

import random
import re
from collections.abc import Iterator, Mapping, Sequence

from playaid.core.errors import DataError, PlayaidError
from playaid.core.frozen import Frozen
from playaid.core.hit import cell_hit
from playaid.core.legend import IllegalCell, Reading
from playaid.core.lookup import inverted_hit, natural_roll
from playaid.core.procedure.answers import FollowUp, Resolution, Step
from playaid.core.procedure.declared import Next, Substitution
from playaid.core.procedure.facts import Facts, field_facts
from playaid.core.procedure.inputs import Value
from playaid.core.procedure.situation import Situation
from playaid.core.spec import Spec
from playaid.core.words import show, signed


def resolve_roll(situation: Situation) -> Resolution:
    spec = situation.grid.spec
    if "roll" in situation.given:
        return outcome(situation, natural_roll(spec, situation.given["roll"]))
    if spec.dice is None:
        raise PlayaidError(f"{spec.id} is not rolled on.")
    seed = situation.given.get("seed")
    thrower = random.Random(None if seed is None else str(seed))
    # `random()` is the one method whose sequence Python promises to keep for a seed.
    thrown = tuple(
        spec.dice.faces[int(thrower.random() * len(spec.dice.faces))] for _ in spec.dice.weights
    )
    return outcome(situation, spec.dice.total(thrown), thrown)


def outcome(situation: Situation, roll: int, thrown: tuple[int, ...] = ()) -> Resolution:
    grid, rule = situation.grid, situation.grid.spec.rule
    modified = roll + situation.modifier
    rolled = f"roll {roll}" + (f" (threw {', '.join(map(str, thrown))})" if thrown else "")
    if situation.modifier:
        rolled += f" {signed(situation.modifier)} = {modified}"
    changes: list[Step] = []
    remarks: tuple[str, ...] = ()
    if grid.dice_axis is None:
        printed = hit = inverted_hit(grid, situation.position, modified)
    else:
        position, remarks = grid.dice_axis.find(modified)
        across = grid.dice_axis is grid.columns
        row, column = (situation.position, position) if across else (position, situation.position)
        printed = cell_hit(grid, row, column)
        replaced = _substituted(situation, row, column, changes)
        hit = cell_hit(grid, row, column, replaced) if changes else printed
        hit = hit._replace(column=grid.columns.title(column, situation.battle))
    if hit.standing in ("inferred", "unknown"):
        remarks += (f"the cell is {hit.standing}",)
    all_remarks = (*situation.remarks, *remarks)
    ending = f"{rolled}: {printed.text}" + (f", which becomes {hit.text}" if changes else "")
    summary = "; ".join(filter(None, (*situation.summary, situation.modifier_summary, ending)))
    sides = [
        (side, field_facts(hit.fields[side].fields))
        for side in grid.spec.sides
        if side in hit.fields
    ]
    facts = situation.facts | field_facts(hit.fields)
    all_facts = [facts | own for _, own in sides] or [facts]
    return Resolution(
        hit._replace(remarks=all_remarks),
        summary + (f"  ({'; '.join(all_remarks)})" if all_remarks else ""),
        (
            *situation.steps,
            Step(f"{rolled}: {printed.text}", rule),
            *(Step(r, rule) for r in remarks),
            *changes,
        ),
        tuple(dict.fromkeys(_follow_ups(situation, facts, sides))),
        tuple(
            Step(reminder.text, reminder.rule)
            for reminder in situation.procedure.reminders
            if not reminder.refuses and any(map(reminder.scope.applies, all_facts))
        ),
        roll,
        thrown,
    )


def _substituted(
    situation: Situation, row: int, column: int, changes: list[Step]
) -> tuple[Reading, ...]:
    readings = situation.grid.cell(row, column).readings
    for substitution in situation.procedure.substitutions:
        if substitution.scope.applies(situation.facts):
            readings, steps = substitute(situation.grid.spec, substitution, readings)
            changes += steps
    return readings


def substitute(
    spec: Spec, substitution: Substitution, readings: Sequence[Reading]
) -> tuple[tuple[Reading, ...], list[Step]]:
    """A substitution names a result without its marks, and the marks stay."""
    replaced, steps = list(readings), []
    for index, reading in enumerate(readings):
        bare, _ = spec.legend.finder.split(reading.text)
        if bare not in substitution.replace:
            continue
        signs = reading.text.removeprefix(bare) if reading.text.startswith(bare) else ""
        notes = "".join(f" {mark}" for mark in reading.marks if mark.startswith("^"))
        try:
            new = spec.legend.read(substitution.replace[bare] + signs + notes, derived=True)
        except IllegalCell as error:
            line = spec.keys.table("procedure").line("substitutions")
            raise DataError(spec.keys.path, line, str(error), error.code) from None
        replaced[index] = new
        change = f"{substitution.label}: {reading.text} becomes {new.text}"
        steps.append(Step(change, substitution.rule))
    return tuple(replaced), steps


def _follow_ups(
    situation: Situation, facts: Facts, sides: list[tuple[str, dict[str, frozenset[str]]]]
) -> Iterator[FollowUp]:
    values = situation.values
    for step in situation.procedure.next:
        if step.each:
            cases = [
                (f"{step.title} for {part.name}", part.facts, values | part.values)
                for part in situation.parts
            ]
        elif sides:
            # A rule that is missing is missing once, however many sides call for it.
            cases = [
                (
                    step.title if step.missing else f"{side}'s {step.title}",
                    own,
                    values | _own_values(values, side),
                )
                for side, own in sides
            ]
        else:
            cases = [(step.title, {}, values)]
        for title, own, known in cases:
            # A part answers for itself: another firer's fields say nothing of this one.
            shared = {
                n: f for n, f in facts.items() if not any(n in p.facts for p in situation.parts)
            }
            seen = {**(shared if step.each else facts), **own}
            if step.scope.applies(seen):
                chart = f"{situation.grid.spec.game.id}/{step.chart}" if step.chart else ""
                yield FollowUp(
                    title, step.rule, chart, Frozen(_carried(step, known, seen)), step.missing
                )


def _own_values(values: Mapping[str, tuple[Value, ...]], side: str) -> dict[str, tuple[Value, ...]]:
    """For the attacker's follow-up, `attacker_rating` answers to `rating`."""
    return {
        name.removeprefix(f"{side}_"): value
        for name, value in values.items()
        if name.startswith(f"{side}_")
    }


def _carried(
    step: Next, values: Mapping[str, tuple[Value, ...]], facts: Facts
) -> Iterator[tuple[str, str]]:
    """Fill each template from the inputs, or from a fact with one value. Drop what is not known."""
    known = {name: next(iter(found)) for name, found in facts.items() if len(found) == 1}
    known |= {
        name: ",".join(each if isinstance(each, str) else show(each) for each in found)
        for name, found in values.items()
        if found
    }
    for name, template in step.carry.items():
        pieces = re.split(r"\{(\w+)\}", template)
        if all(slot in known for slot in pieces[1::2]):
            yield (
                name,
                "".join(known[piece] if index % 2 else piece for index, piece in enumerate(pieces)),
            )
