"""The charts as data: a plain CSV and a JSON file of parsed cells each, and a data package."""

import json
import re
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any

from playaid import __version__
from playaid.clean.derive import derive
from playaid.core.axis import Axis
from playaid.core.explanations import explanations
from playaid.core.files import write_whole
from playaid.core.game_charts import GameCharts
from playaid.core.grid import Grid
from playaid.core.hit import cell_hit, plain
from playaid.core.names import name_key
from playaid.core.sheet import format_sheet
from playaid.core.spec import Spec

PACKAGE_NAME = "playaid"
# One game's share of the data package, kept beside its files until the shares are joined.
RESOURCES = ".resources.json"


def write_game_data(charts: GameCharts, folder: Path, without_plans: Collection[str] = ()) -> None:
    resources = []
    for grid in charts.grids():
        header = _unique([text or "Label" for text in grid.sheet.header.cells], " #")
        rows = [header, *(row.cells for row in grid.sheet.body)]
        write_whole(folder / f"{grid.spec.name}.csv", format_sheet(rows))
        write_whole(folder / f"{grid.spec.name}.json", _json(chart_json(grid)))
        resources.append(_resource(grid.spec, header))
    write_whole(folder / RESOURCES, _json(resources))


def write_package(shares: Iterable[Path], folder: Path) -> None:
    resources = [each for share in shares for each in json.loads(share.read_bytes())]
    names = _unique([resource["name"] for resource in resources], "-")
    for resource, name in zip(resources, names, strict=True):
        resource["name"] = name
    package = {
        "name": PACKAGE_NAME,
        "title": "Wargame charts",
        "description": "The charts belong to their publishers. Rule text is restated.",
        "profile": "tabular-data-package",
        "version": __version__,
        "resources": resources,
    }
    write_whole(folder / "datapackage.json", _json(package))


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


def _resource(spec: Spec, header: list[str]) -> dict[str, Any]:
    """A chart's entry in the data package."""
    return {
        "name": f"{_resource_name(spec.game.id)}/{_resource_name(spec.name)}",
        "title": f"{spec.game.title}: {spec.title}",
        "description": spec.game.credit,
        "path": f"{spec.id}.csv",
        "profile": "tabular-data-resource",
        "format": "csv",
        "mediatype": "text/csv",
        "encoding": "utf-8",
        "dialect": {"delimiter": ",", "header": True},
        "schema": {
            "fields": [{"name": name, "type": "string"} for name in header],
            "missingValues": [],
        },
    }


def _resource_name(name: str) -> str:
    """The specification allows only lower-case ASCII letters, digits and a few signs."""
    words = []
    for word in name.split("-"):
        words += re.findall("[a-z0-9]+", name_key(word))
    return "-".join(words) or "chart"


def _unique(names: list[str], joiner: str) -> list[str]:
    """A name that comes again is numbered: "Cost", "Cost #2"."""
    taken: list[str] = []
    for name in names:
        count, candidate = 1, name
        while candidate in taken:
            count += 1
            candidate = f"{name}{joiner}{count}"
        taken.append(candidate)
    return taken


def _json(value: object) -> str:
    return json.dumps(value, indent=1, ensure_ascii=False) + "\n"
