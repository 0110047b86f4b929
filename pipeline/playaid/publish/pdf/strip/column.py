"""The steps that come before the roll: finding the column, and shifting it."""

from collections.abc import Iterator

from playaid.core.plan.amounts import Alone, Difference, Ratio, Strength, Sum, strengths_of
from playaid.core.plan.steps import FindColumn, ShiftColumn
from playaid.core.words import listing
from playaid.publish.pdf.strip.amounts import in_columns, in_rows, items_of
from playaid.publish.pdf.strip.context import (
    Item,
    Procedure,
    StripStep,
    capitalized,
    flagged,
    with_items,
)
from playaid.publish.pdf.strip.ends import clamped_ends
from playaid.publish.pdf.strip.limits import limit_items


def column_steps(step: FindColumn, procedure: Procedure) -> Iterator[StripStep]:
    measure = step.measure
    for strength in strengths_of(measure):
        if items := strength_items(strength, procedure):
            whose = "each part of the" if strength.in_parts else "the"
            yield with_items(f"Adjust {whose} {procedure.label(strength.input)}", items)
    names = [procedure.label(strength.input) for strength in strengths_of(measure)]
    limits: list[Item] = []
    match measure:
        case Sum():
            text = f"{_multiplying(measure, procedure)} The total gives the {step.noun}."
            limits = limit_items(measure.restriction, procedure)
        case Difference():
            text = f"{capitalized(names[0])} minus {names[1]} gives the {step.noun}."
        case Ratio():
            text = f"The odds of {names[0]} to {names[1]} give the {step.noun}."
        case Alone() if names[0] in ("column", "row"):  # The chart does not say what they are.
            text = f"Choose the {step.noun}."
        case Alone():
            text = f"The {names[0]} gives the {step.noun}."
        case None:
            return
    yield StripStep(text + clamped_ends(procedure.grid.column_axis, procedure), limits)


def strength_items(strength: Strength, procedure: Procedure) -> list[Item]:
    return limit_items(strength.restriction, procedure) + items_of(strength.terms, procedure)


def _multiplying(measure: Sum, procedure: Procedure) -> str:
    sources = procedure.plan.inputs[measure.row].rows_of
    charts = [source.chart for source in sources if procedure.is_played(source.battles)]
    quantity = measure.unit or procedure.label(measure.quantity)
    titles = listing(map(procedure.chart_title, charts))
    return f"Multiply each {procedure.label(measure.row)}'s {quantity} by its figure on {titles}."


def shift_steps(step: ShiftColumn, procedure: Procedure) -> Iterator[StripStep]:
    grid = procedure.grid
    if grid.column_axis is grid.columns:
        noun, items = "column", items_of(step.terms, procedure, in_columns)
    else:
        noun, items = "row", items_of(step.terms, procedure, in_rows)
    cap = grid.column_axis.spec.max_shift
    if cap is None and not items:
        return
    text = f"Shift the {noun}"
    if cap is not None:
        limit = flagged(f"net {cap} at most", procedure.assumes(f"{noun}s.max_shift"))
        text += f" ({limit})"
    if not items:
        text += " as the rules say"
    yield with_items(text, items)
