"""The steps from the roll onward: the dice and their modifiers, the result, and what follows."""

from collections.abc import Iterator, Sequence

from playaid.core.bands import Band
from playaid.core.explanations import explanations
from playaid.core.plan import steps
from playaid.core.plan.compiler.entries import procedure_keys
from playaid.core.plan.compiler.results import read_substitutions
from playaid.core.words import listing, show
from playaid.publish.pdf.strip.amounts import items_of, takes_any_other
from playaid.publish.pdf.strip.conditions import can_hold, qualified, stems
from playaid.publish.pdf.strip.context import (
    Item,
    Procedure,
    StripStep,
    flagged,
    with_items,
    with_rule,
)
from playaid.publish.pdf.strip.ends import clamped_ends

_DICE_KEYS = ("dice", "rows.dice", "columns.dice")
_COMPARISONS = {
    "1+": "Over",
    "0+": "At least",
    "0": "Equal to",
    "up to 0": "At most",
    "up to -1": "Under",
}


def roll_step(modify: steps.ModifyRoll, procedure: Procedure) -> StripStep:
    plan = procedure.plan
    dice = flagged(plan.dice.name if plan.dice else "", procedure.assumes(*_DICE_KEYS))
    text = f"Roll each die ({dice})" if plan.is_pool else f"Roll {dice}"
    items = items_of(modify.terms, procedure)
    cap = ""
    if modify.most is not None:
        is_assumed = procedure.assumes("procedure.max_modifier")
        cap = f" ({flagged(f'net {modify.most} at most', is_assumed)})"
    if items:
        return with_items(f"{text} and add{cap}", items, joiner=" what is on")
    if cap or (procedure.grid.spec.modified and takes_any_other(modify.terms)):
        return StripStep(f"{text} and add any modifiers{cap}.")
    return StripStep(f"{text}.")


def result_step(step: steps.ReadResult, procedure: Procedure) -> StripStep:
    text = "Read the result"
    if step.rolls_are_in == "cells":
        text = "Find the roll in that column: its row is the result"
        if otherwise := procedure.grid.spec.otherwise:
            text += f". Any other roll is {otherwise}"
    items = list(_substitutions(procedure))
    axis = procedure.grid.dice_axis
    ends = clamped_ends(axis, procedure) if axis else ""
    if items:
        return StripStep(f"{text}.{ends} Then change it:", items)
    return StripStep(f"{text}.{ends}")


def _substitutions(procedure: Procedure) -> Iterator[Item]:
    """Those that no note under the chart explains already."""
    explained = explanations(procedure.grid)
    notes = [stems(note.text) for note in (*explained.legend, *explained.marks, *explained.notes)]
    for change in read_substitutions(procedure_keys(procedure.grid)):
        subject = stems(change.label) - {"of", "the", "a"}
        if can_hold(change.scope, procedure) and not any(subject <= note for note in notes):
            changes = ", ".join(f"{old} to {new}" for old, new in change.replace.items())
            yield Item(changes, qualified(change.label, change.scope, procedure))


def outcome_step(step: steps.ChooseOutcome, procedure: Procedure) -> StripStep:
    spec = procedure.grid.spec
    if spec.kind == "list" and spec.has_scan:  # The outcomes were taken from that list.
        return StripStep("Read it as the list says for your case.")
    items = []
    for outcome in step.outcomes:
        if can_hold(outcome.scope, procedure):
            rolls = _rolls(outcome.rolls)
            if outcome.against:
                rolls = _compared(outcome.rolls, procedure.label(outcome.against))
            text = qualified(outcome.result.hit.text, outcome.scope, procedure)
            items.append(Item(f"{rolls} →", text))
    return StripStep("Take the first that fits:", items)


def _compared(margins: Band, subject: str) -> str:
    """`margins` holds the roll less the subject's value."""
    words = _rolls(margins)
    return f"{_COMPARISONS.get(words, f'{words} over')} the {subject}"


def _rolls(band: Band) -> str:
    texts = []
    for span in band:
        if span.low is None:
            texts.append(f"{'under' if span.strict_high else 'up to'} {show(span.high or 0)}")
        elif span.high is None:
            texts.append(f"over {show(span.low)}" if span.strict_low else f"{show(span.low)}+")
        elif span.low == span.high:
            texts.append(show(span.low))
        else:
            texts.append(f"{show(span.low)} to {show(span.high)}")
    return ", ".join(texts)


def follow_up_steps(calls: Sequence[steps.CallFor], procedure: Procedure) -> Iterator[StripStep]:
    calls = [call for call in calls if can_hold(call.scope, procedure)]
    names = dict.fromkeys(with_rule(call.title, call.rule) for call in calls)
    if not names:
        return
    if any(call.scope.only or call.scope.unless for call in calls):
        yield StripStep(f"Then, if called for: {', '.join(names)}.")
    else:
        yield StripStep(f"Then: {listing(names, 'and')}.")
