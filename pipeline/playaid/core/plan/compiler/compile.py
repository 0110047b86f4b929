"""Choose the kind of plan that a chart has."""

from playaid.core.grid import Grid
from playaid.core.plan.compiler.entries import Neighbours, procedure_keys
from playaid.core.plan.compiler.path import compile_path
from playaid.core.plan.compiler.records import compile_records
from playaid.core.plan.compiler.rolled import compile_rolled
from playaid.core.plan.steps import Plan


def compile_plan(grid: Grid, neighbours: Neighbours) -> Plan | None:
    """Any roll table has a plan. Another chart has one only if it declares it."""
    keys = procedure_keys(grid)
    if grid.spec.dice:
        return compile_rolled(grid, grid.spec.dice, neighbours)
    if "path" in keys:
        return compile_path(grid)
    if "procedure" not in grid.spec.keys:
        return None
    if grid.spec.kind == "grid":
        raise keys.error(None, "a procedure needs dice, a [procedure.path], or a chart of records")
    return compile_records(grid)
