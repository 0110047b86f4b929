"""Check a procedure of any kind."""

from collections.abc import Iterator

from playaid.check.procedures.path import path_faults
from playaid.check.procedures.rolled import rolled_faults
from playaid.core.errors import DataError
from playaid.core.explanations import explanations
from playaid.core.game_charts import GameCharts
from playaid.core.grid import Grid
from playaid.core.plan.compiler.entries import procedure_keys


def procedure_faults(grid: Grid, charts: GameCharts) -> Iterator[DataError]:
    explanations(grid)  # Printing the modifiers reads their keys, which may be mistyped.
    if "procedure" not in grid.spec.keys:
        return
    plan = charts.required_plan(grid.spec.name)
    if plan.dice:
        yield from rolled_faults(grid, plan, charts)
    elif "path" in procedure_keys(grid):
        yield from path_faults(grid, plan)
