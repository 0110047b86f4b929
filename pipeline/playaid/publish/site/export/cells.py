"""What a tap on a cell tells: its meaning, its notes, its chance and where it comes from."""

from collections import Counter
from fractions import Fraction

from playaid.core.grid import Grid
from playaid.core.hit import cell_hit
from playaid.core.words import quoted
from playaid.publish.site.export.pool import Json, Pool, filled
from playaid.publish.site.links import shown_name
from playaid.publish.site.provenance import Provenance
from playaid.publish.table import percent

_STANDINGS = {
    "transcribed": "Matches the scan.",
    "typed": "Typed in, and not compared with a source.",
    "corrected": "Corrected from the scan.",
    "restated": "Restated in our own words.",
    "inferred": "Inferred: likely, but the scan does not prove it.",
    "unknown": "Unknown: the scan does not give it.",
}


def export_cells(grid: Grid, provenance: Provenance, pool: Pool) -> Json:
    chances = _chances(grid)
    cells: list[list[tuple[int, int, int]]] = [[] for _ in grid.rows.labels]
    for cell in grid:
        place = cell.row, cell.column
        hit = cell_hit(grid, *place)
        said = filled(text=hit.text, meaning=hit.meaning, notes=hit.notes)
        lines = [*provenance.cell_lines(grid, *place), *_label_repairs(grid, cell.row)]
        origin = filled(
            standing=hit.standing,
            words=_STANDINGS[hit.standing],
            lines=[pool.add(list(line)) for line in lines],
        )
        cells[cell.row].append((pool.add(said), pool.add(origin), pool.add(chances.get(place, ""))))
    rows, columns = (
        [
            f"{axis.name} {shown_name(label.name)}"
            if axis.spec.type != "names" and not label.is_field
            else shown_name(label.name)
            for label in axis.labels
        ]
        for axis in (grid.rows, grid.columns)
    )
    return {"rows": rows, "columns": columns, "cells": cells}


def _label_repairs(grid: Grid, row: int) -> list[tuple[str, str]]:
    """Without these, the scan's line would seem to be that of another row."""
    return [
        ("Label corrected:", f"{quoted(entry.was)} to {quoted(entry.now)}. {entry.reason}")
        for entry in grid.heading_entries(grid.rows, grid.rows.labels[row])
        if entry.kind == "correction" and entry.was and entry.now
    ]


def _chances(grid: Grid) -> dict[tuple[int, int], str]:
    dice, rolled = grid.spec.dice, grid.dice_axis
    if dice is None:
        return {}

    def odds(chance: Fraction) -> str:
        return f"{chance * dice.throws} in {dice.throws} ({percent(chance)})" if chance else "never"

    cells = [cell for cell in grid if cell.column in grid.columns.positions]
    if rolled is None:
        return {
            (cell.row, cell.column): f"Chance: {odds(chance)}."
            for cell in cells
            if (chance := grid.chance(grid.rolls(cell.row, cell.column)))
        }
    across = rolled is grid.columns
    of_roll = [grid.chance(band) for band in rolled.bands()]
    places = [(c, *((c.column, c.row) if across else (c.row, c.column))) for c in cells]
    of_result: Counter[tuple[int, str]] = Counter()
    for cell, roll, column in places:
        of_result[column, cell.text] += int(of_roll[roll] * dice.throws)
    return {
        (cell.row, cell.column): (
            f"This roll{', unmodified' * rolled.spec.modified}: {odds(of_roll[roll])}. "
            f"This result in this {'row' if across else 'column'}: "
            f"{odds(Fraction(of_result[column, cell.text], dice.throws))}."
        )
        for cell, roll, column in places
    }
