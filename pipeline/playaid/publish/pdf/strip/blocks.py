"""Number the steps, and cut them into blocks that can be dealt into columns."""

from collections.abc import Iterator, Sequence

from playaid.core.marks import Piece
from playaid.publish.pdf.runs import TERM, Block, Run, runs_of
from playaid.publish.pdf.strip.context import Procedure, StripStep
from playaid.publish.pdf.strip.steps import strip_of

_ITEMS_KEPT_WITH_STEP = 2  # The rest of a step's list may run on into the next column.


def strip_blocks(procedures: Sequence[Procedure]) -> Iterator[Block]:
    """A chart with several procedures has a strip for each, under that procedure's title."""
    for procedure in procedures:
        for number, step in enumerate(strip_of(procedure), 1):
            first, *others = _step_blocks(number, step)
            if number == 1 and len(procedures) > 1:
                first.insert(0, runs_of([Piece(procedure.plan.title, TERM)]))
            yield first
            yield from others


def _step_blocks(number: int, step: StripStep) -> list[Block]:
    heading = [Run(str(number), "step"), *runs_of([Piece(f" {step.text}")])]
    items = [runs_of([Piece(item.amount, TERM), Piece(f" {item.text}")]) for item in step.items]
    kept, others = items[:_ITEMS_KEPT_WITH_STEP], items[_ITEMS_KEPT_WITH_STEP:]
    return [[heading, *kept], *([item] for item in others)]
