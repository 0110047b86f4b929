"""Check a procedure of any kind."""

from collections.abc import Iterator

from playaid.check.procedures.path import path_faults
from playaid.check.procedures.rules import rule_faults
from playaid.core.errors import DataError
from playaid.core.explanations import explanations
from playaid.core.game_charts import GameCharts
from playaid.core.grid import Grid
from playaid.core.plan.compiler.entries import other_procedure_keys, procedure_keys
from playaid.core.plan.steps import FindRecords, WalkPath


def procedure_faults(grid: Grid, charts: GameCharts) -> Iterator[DataError]:
    explanations(grid)  # Printing the modifiers reads their keys, which may be mistyped.
    yield from _illegal_results_beyond(grid)
    if "procedure" not in grid.spec.keys and "procedures" not in grid.spec.keys:
        return
    keys = {"": procedure_keys(grid), **other_procedure_keys(grid)}
    for plan in charts.plans(grid.spec.name):
        if isinstance(plan.steps[0], WalkPath):
            yield from path_faults(grid, plan)
        elif not isinstance(plan.steps[0], FindRecords):
            yield from rule_faults(grid, keys[plan.name], plan, charts)


def _illegal_results_beyond(grid: Grid) -> Iterator[DataError]:
    """The result past an end of the table must be one that the chart can give."""
    spec = grid.spec
    for axis in (grid.rows, grid.columns):
        for position, beyond in enumerate(axis.spec.beyond, len(axis.labels)):
            if not beyond.result:
                continue
            results = (*grid.rows.names.labels, spec.otherwise)
            if not spec.holds_rolls:
                grid.readings_at(*((position, 0) if axis is grid.rows else (0, position)))
            elif beyond.result not in results:
                yield beyond.keys.unknown("result", "there is no row", beyond.result, results)
