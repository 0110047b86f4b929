"""What is added to a chart as printed: the chance of each roll, and boxes to tick."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from playaid.core.axis import Axis
from playaid.core.grid import Grid
from playaid.core.marks import Piece
from playaid.publish.table.typography import percent
from playaid.publish.table.view import Line, Options, TableBox

_NAME_OF_A_TIME = re.compile(r"(game[- ])?turn|time|hour|day|date", re.IGNORECASE)


class Margin(NamedTuple):
    """A column that is added on the right."""

    kind: Literal["chance", "tick"]
    title: str
    texts: Sequence[str]  # One for each row.


def margins_of(grid: Grid, options: Options) -> list[Margin]:
    margins = []
    if options.chances and grid.dice_axis is grid.rows:
        chances = [percent(grid.chance(rolls)) for rolls in grid.rows.bands()]
        margins.append(Margin("chance", _chance_title(grid.rows), chances))
    if options.tick_boxes and _is_schedule(grid):
        margins.append(Margin("tick", "Done", ["☐" for _ in grid.rows.labels]))
    return margins


def line_of_chances(grid: Grid, columns: Sequence[int]) -> Line:
    """Where the dice run across, their chances go below."""
    label_columns = grid.spec.label_columns
    title = Piece(_chance_title(grid.columns))
    boxes = [TableBox(("chance",), [title], 0, "row", colspan=label_columns)]
    bands = grid.columns.bands()
    for start, column in enumerate(columns, label_columns):
        chance = percent(grid.chance(bands[column]))
        boxes.append(TableBox(("chance",), [Piece(chance)], start))
    return Line(boxes, ("chances",))


def _chance_title(axis: Axis) -> str:
    return "Unmodified chance" if axis.spec.modified else "Chance"


def _is_schedule(grid: Grid) -> bool:
    """Whether the rows happen one after another, with no roll.

    Turn   Unit          <- told by this name
    1      I Corps
    3      II Corps
    """
    if grid.spec.dice:
        return False
    return any(_NAME_OF_A_TIME.fullmatch(name) for name in (grid.corner, grid.rows.name))
