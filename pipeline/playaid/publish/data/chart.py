"""A chart as JSON: its axes, its legend, and each cell as a lookup gives it."""

from typing import Any

from playaid.clean.derive import derive
from playaid.core.axis import Axis
from playaid.core.explanations import explanations
from playaid.core.grid import Grid
from playaid.core.hit import cell_hit, plain


def chart_json(grid: Grid) -> dict[str, Any]:
    spec = grid.spec
    return {
        "id": spec.id,
        "title": spec.title,
        "rule": spec.rule,
        "kind": spec.kind,
        "battles": spec.battles,
        "credit": spec.game.credit,
        "dice": spec.dice.name if spec.dice else None,
        "rows": _axis_json(grid.rows),
        "columns": _axis_json(grid.columns),
        **plain(explanations(grid)),
        "cells": _cells_json(grid),
    }


def _cells_json(grid: Grid) -> list[dict[str, Any]]:
    """Each cell as a lookup gives it, with its places in the scan."""
    spec = grid.spec
    scanned_lines = derive(spec).rows[1:] if spec.has_scan else []
    cells = []
    for cell in grid:
        sides = len(cell.raws)  # The CSV has a line for each.
        sources = []
        for line in scanned_lines[cell.row * sides : (cell.row + 1) * sides]:
            sources += [str(place) for place in line[spec.label_columns + cell.column].places]
        answer = cell_hit(grid, cell.row, cell.column).as_json()
        del answer["matches"], answer["remarks"]
        cells.append(answer | {"sources": sources})
    return cells


def _axis_json(axis: Axis) -> dict[str, Any]:
    return {
        "name": axis.name,
        "type": axis.spec.type,
        "labels": [each.name for each in axis.labels],
    }
