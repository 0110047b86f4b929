"""When a cell of a terrain chart is corrected, read it again as `import` would have.

    Woods   Defender doubled -> Defender tripled      "Defender tripled" = {defender_times = 3}

Otherwise the chart would say one thing, and the combat table that is joined to it do another.
"""

from contextlib import suppress
from pathlib import Path
from typing import Any

import tomlkit

from playaid.core.errors import DataError
from playaid.core.game import Game
from playaid.core.game_charts import GameCharts
from playaid.core.grid import Grid
from playaid.importer.rules.movement import read_cost
from playaid.importer.rules.terrain_rules import TERRAIN, terrain_rules
from playaid.review.edit.chart import ChartEdit
from playaid.review.pieces.paths import append, put, value_at
from playaid.review.saving import WorkingCopy

_Entry = tuple[str, dict[str, Any]]  # The name of a procedure's list, and a member of it.


def read_terrain_again(copy: WorkingCopy, original: Path, name: str) -> None:
    """Nothing happens to a chart that is no terrain chart, or that does not load."""
    with suppress(DataError):
        charts = GameCharts(copy.game())
        terrain = charts.grid(name)
        if terrain.spec.dice:
            return
        before = GameCharts(Game(original)).grid(name)
        edit = ChartEdit(copy, name)
        joined = [each for each in charts.game.chart_names if _is_joined(charts, each, name)]
        reads = {column: _costs(terrain, column) for column in _columns_of_costs(terrain)}
        for table in map(charts.grid, joined):
            rules = terrain_rules(terrain, table)
            reads |= rules.reads if rules else {}
            if _names(before) == _names(terrain):  # A new name is followed, and not read again.
                _replace_entries(copy, table, _entries(before, table), _entries(terrain, table))
        for column, fields in reads.items():
            _replace_reads(edit, column, _texts(before, column), _texts(terrain, column), fields)
        edit.write_toml()


def _is_joined(charts: GameCharts, table: str, terrain: str) -> bool:
    with suppress(DataError):
        data = charts.grid(table).spec.keys.data
        return bool(value_at(data, ("procedure", "inputs", TERRAIN, "rows_of")) == [terrain])
    return False


def _names(grid: Grid) -> list[str]:
    return [label.name for label in (*grid.rows.labels, *grid.columns.labels)]


def _texts(grid: Grid, column: str) -> list[str]:
    return [
        grid.bare_text(row, position)
        for position, label in enumerate(grid.columns.labels)
        if label.name == column
        for row in range(len(grid.rows.labels))
    ]


def _columns_of_costs(terrain: Grid) -> list[str]:
    return [
        label.name
        for label in terrain.columns.labels
        if any("cost" in fields for fields in label.spec.reads.values())
    ]


def _costs(terrain: Grid, column: str) -> dict[str, dict[str, Any]]:
    return {text: read_cost(text) or {} for text in _texts(terrain, column)}


def _replace_reads(
    edit: ChartEdit, column: str, was: list[str], now: list[str], fields: dict[str, Any]
) -> None:
    """Only texts that have come or gone are touched, so the editor's own readings stay."""
    path = ("columns", "labels", column, "reads")
    for text in now:
        if was and text not in was and text in fields:
            put(edit.document, (*path, text), fields[text])
    for text in set(was) - set(now):
        put(edit.document, (*path, text), None)


def _entries(terrain: Grid, table: Grid) -> list[_Entry]:
    rules = terrain_rules(terrain, table)
    entries = rules.entries if rules else []
    return [(kind, tomlkit.item(keys).unwrap()) for kind, keys in entries]


def _replace_entries(copy: WorkingCopy, table: Grid, was: list[_Entry], now: list[_Entry]) -> None:
    edit = ChartEdit(copy, table.spec.name)
    for kind, keys in now:
        if (kind, keys) not in was:
            append(edit.document, ("procedure", kind), keys)
            if kind == "modifiers" and not table.spec.holds_rolls:
                axis = "columns" if table.spec.columns.dice else "rows"
                put(edit.document, (axis, "modified"), True)
    for kind, keys in was:
        listed = value_at(edit.document.unwrap(), ("procedure", kind)) or []
        if (kind, keys) not in now and keys in listed:
            put(edit.document, ("procedure", kind, listed.index(keys)), None)
    edit.write_toml()
