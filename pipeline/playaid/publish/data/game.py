"""Write one game's data files, and its share of the package and the database."""

import hashlib
import json
from collections.abc import Collection
from pathlib import Path
from typing import Any

from playaid.core.files import write_whole
from playaid.core.game import is_shipped
from playaid.core.game_charts import GameCharts
from playaid.core.grid import Grid
from playaid.core.plan.steps import Plan
from playaid.core.sheet import format_sheet
from playaid.core.spec import Spec
from playaid.publish.data.chart import chart_json
from playaid.publish.data.database import cell_rows, chart_row, game_row
from playaid.publish.data.frame import TypedFrame
from playaid.publish.data.naming import json_text, resource_name, unique
from playaid.publish.data.plan import plans_json

# The game's share, kept beside its files until the shares are joined.
RESOURCES = ".resources.json"

_RESOURCE_PROFILE = "https://datapackage.org/profiles/2.0/dataresource.json"
_CSV = {
    "type": "table",
    "profile": "tabular-data-resource",  # How version 1 says the same.
    "format": "csv",
    "mediatype": "text/csv",
    "dialect": {"delimiter": ",", "header": True},
}
_JSON = {"format": "json", "mediatype": "application/json"}


def write_game_data(charts: GameCharts, folder: Path, without_plans: Collection[str] = ()) -> None:
    share: dict[str, Any] = {
        "game": game_row(charts.game),
        "is_shipped": is_shipped(charts.game),
        "printed": [],
        "derived": [],
        "charts": [],
        "cells": [],
    }
    for grid in charts.grids():
        name = grid.spec.name
        files = _ChartFiles(grid.spec, folder)
        frame, described = TypedFrame(grid), chart_json(grid)
        share["printed"].append(files.write_printed(grid))
        share["derived"] += [files.write_meanings(described), files.write_frame(frame)]
        if name not in without_plans and charts.plans(name):
            share["derived"].append(files.write_plans(charts.plans(name)))
        share["charts"].append(chart_row(described, charts.game))
        share["cells"] += cell_rows(described, frame)
    write_whole(folder / RESOURCES, json.dumps(share))


class _ChartFiles:
    """Each method writes one file of a chart, and gives its entry in the package."""

    def __init__(self, spec: Spec, folder: Path) -> None:
        self._spec = spec
        self._folder = folder

    def write_printed(self, grid: Grid) -> dict[str, Any]:
        header = unique([text or "Label" for text in grid.sheet.header.cells], " #")
        text = format_sheet([header, *(row.cells for row in grid.sheet.body)])
        schema = {
            "fields": [{"name": name, "type": "string"} for name in header],
            "missingValues": [],
        }
        return self._write(f"{self._spec.name}.csv", text) | _CSV | {"schema": schema}

    def write_meanings(self, described: dict[str, Any]) -> dict[str, Any]:
        return self._write(f"{self._spec.name}.json", json_text(described), "meanings") | _JSON

    def write_frame(self, frame: TypedFrame) -> dict[str, Any]:
        entry = self._write(f"frames/{self._spec.name}.csv", frame.csv(), "frame")
        return entry | _CSV | {"schema": frame.schema()}

    def write_plans(self, plans: list[Plan]) -> dict[str, Any]:
        text = json_text(plans_json(self._spec.id, plans))
        return self._write(f"plans/{self._spec.name}.json", text, "plan") | _JSON

    def _write(self, path: str, text: str, part: str = "") -> dict[str, Any]:
        spec, content = self._spec, text.encode()
        write_whole(self._folder / path, content)
        name = f"{resource_name(spec.game.id)}/{resource_name(spec.name)}"
        title = f"{spec.game.title}: {spec.title}"
        if part:
            name, title = f"{name}/{part}", f"{title} ({part})"
        return {
            "$schema": _RESOURCE_PROFILE,
            "name": name,
            "title": title,
            "description": spec.game.credit,
            "chart": spec.id,
            "path": f"{spec.game.id}/{path}",
            "encoding": "utf-8",
            "bytes": len(content),
            "hash": f"sha256:{hashlib.sha256(content).hexdigest()}",
        }
