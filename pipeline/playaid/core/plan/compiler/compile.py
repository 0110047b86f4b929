"""Choose the kind of plan that a procedure has."""

from playaid.core.grid import Grid
from playaid.core.plan.compiler.assumptions import with_assumptions
from playaid.core.plan.compiler.entries import Neighbours, other_procedure_keys, procedure_keys
from playaid.core.plan.compiler.path import compile_path
from playaid.core.plan.compiler.records import compile_records
from playaid.core.plan.compiler.rolled import compile_rolled
from playaid.core.plan.compiler.tableless import compile_tableless, is_tableless
from playaid.core.plan.steps import Plan


def compile_plans(grid: Grid, neighbours: Neighbours) -> list[Plan]:
    """The chart's main plan, if it has one, and then any others."""
    main = _main_plan(grid, neighbours)
    others = other_procedure_keys(grid)
    if others and main is None:
        raise grid.spec.keys.error("procedures", "a chart's first procedure is [procedure]")
    plans = [compile_tableless(grid, keys, neighbours, name) for name, keys in others.items()]
    return [with_assumptions(main, grid.spec.assumed), *plans] if main else []


def _main_plan(grid: Grid, neighbours: Neighbours) -> Plan | None:
    """Any roll table has a plan. Another chart has one only if it declares it."""
    keys = procedure_keys(grid)
    if grid.spec.dice:
        return compile_rolled(grid, grid.spec.dice, neighbours)
    if "path" in keys:
        return compile_path(grid, neighbours)
    if "procedure" not in grid.spec.keys:
        return None
    if is_tableless(keys) or grid.spec.kind == "grid":
        return compile_tableless(grid, keys, neighbours)
    return compile_records(grid)
