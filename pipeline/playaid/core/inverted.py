"""Look up a chart whose cells hold the rolls, so that a row's label is the answer.

Result      Melee    Charge
Wounded     2-3      2-5          a roll of 4 in a charge gives "Wounded"
Killed      12       11-12
"""

from playaid.core.bands import holds
from playaid.core.dice import Distribution
from playaid.core.errors import DataError, PlayaidError
from playaid.core.frozen import Frozen
from playaid.core.grid import Grid
from playaid.core.hit import Hit, cell_hit
from playaid.core.message import Message
from playaid.core.numbers import parse_number


def natural_roll(dice: Distribution, given: object) -> int:
    """A roll as the dice show it, before any modifier."""
    if isinstance(given, str):
        given = dice.spellings.get(given, given)
    roll = parse_number(given)
    if roll is None or roll not in dice.chances:
        shown = "That" if roll is None else roll
        cause = Message("{value} is not a roll: {reach}.", value=shown, reach=dice.reach)
        raise PlayaidError(cause, "not-a-roll")
    return int(roll)


def row_holding(grid: Grid, column: int, roll: int) -> int | None:
    rows = []
    for row in grid.rows.positions:
        if holds(grid.rolls(row, column), roll):
            rows.append(row)
    if len(rows) > 1:
        name = grid.columns.labels[column].name
        labels = tuple(grid.rows.labels[row].name for row in rows)
        template = "column {column}: a roll of {roll} is in {labels:quoted-and}"
        cause = Message(template, column=name, roll=roll, labels=labels)
        raise DataError(grid.sheet.path, grid.line_of(rows[1]), cause, "overlap", None, name)
    return rows[0] if rows else None


def inverted_hit(grid: Grid, column: int, roll: int) -> Hit:
    if beyond := grid.columns.beyond_at(column):
        sets = [label.spec.sets for label in grid.rows.labels if label.name == beyond.result]
        fields = {**_cleared_flags(grid), **(sets[0] if sets else {}), "rolls": ""}
        return Hit(beyond.result, "", grid.columns.title(column), fields=Frozen(fields))
    name = grid.columns.labels[column].name
    row = row_holding(grid, column, roll)
    if row is not None:
        hit = cell_hit(grid, row, column)
        fields = {**_cleared_flags(grid), **hit.fields, "rolls": hit.text}
        return hit._replace(text=hit.row, fields=Frozen(fields))
    if any(grid.cell(row, column).standing == "unknown" for row in grid.rows.positions):
        return Hit("unknown", "", name, standing="unknown")
    if not grid.spec.otherwise:
        template = "Column {column} of the chart has no place for a roll of {roll}."
        raise PlayaidError(Message(template, column=name, roll=roll), "off-chart")
    return Hit(grid.spec.otherwise, "", name, fields=Frozen({**_cleared_flags(grid), "rolls": ""}))


def _cleared_flags(grid: Grid) -> dict[str, bool]:
    """A flag that one row sets is false for the others."""
    flags: dict[str, bool] = {}
    for label in grid.rows.labels:
        flags |= {name: False for name, value in label.spec.sets.items() if value is True}
    return flags
