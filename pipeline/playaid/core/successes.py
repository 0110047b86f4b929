"""Look up a chart whose cells hold the rolls that succeed.

Weapon    Short   Long
Bow       3+      5+          a roll of 4 with a bow at long range fails
Sling     4-6     6
"""

from typing import NamedTuple

from playaid.core.bands import Band
from playaid.core.dice import Dice
from playaid.core.errors import PlayaidError
from playaid.core.frozen import Frozen
from playaid.core.grid import Grid
from playaid.core.hit import Hit, cell_hit
from playaid.core.message import Message


class Attempt(NamedTuple):
    """One cell, and the answer for a roll on either side of it."""

    rolls: Band
    success: Hit
    failure: Hit


def _open_ended(rolls: Band, dice: Dice | None) -> Band:
    """`4-6` on a die means 4 or more: a bonus must not turn a 6 into a failure."""
    assert dice is not None
    possible = list(dice.ways())
    opened = []
    for span in rolls:
        if span.low == possible[0] and not span.strict_low:
            span = span._replace(low=None)
        if span.high == possible[-1] and not span.strict_high:
            span = span._replace(high=None)
        opened.append(span)
    return tuple(opened)


def attempt_at(grid: Grid, row: int, column: int) -> Attempt:
    cell = cell_hit(grid, row, column)
    if cell.standing == "unknown":
        template = "{row}, {column}: the scan does not give this, so it is unknown."
        raise PlayaidError(Message(template, row=cell.row, column=cell.column), "unknown-cell")

    def answer(text: str, success: bool) -> Hit:
        fields = Frozen({**cell.fields, "success": success, "rolls": cell.text})
        return cell._replace(text=text, fields=fields)

    return Attempt(
        _open_ended(grid.rolls(row, column), grid.spec.dice),
        answer(grid.spec.success, success=True),
        answer(grid.spec.otherwise or "Failure", success=False),
    )
