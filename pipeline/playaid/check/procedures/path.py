"""Check a movement chart's procedure: every row, column and field that it names is there."""

from collections.abc import Iterator

from playaid.check.procedures.scopes import ANYTHING, input_values, set_fields, unmatchable
from playaid.core.axis import Axis
from playaid.core.errors import DataError, PlayaidError
from playaid.core.grid import Grid
from playaid.core.keys import Keys
from playaid.core.message import Message
from playaid.core.name_index import all_named
from playaid.core.plan.compiler.entries import procedure_keys
from playaid.core.plan.compiler.path import path_keys, read_path_rules
from playaid.core.plan.interpreter.leg import ANY_GROUND
from playaid.core.plan.interpreter.path import CALLED
from playaid.core.plan.steps import Plan


def path_faults(grid: Grid, plan: Plan) -> Iterator[DataError]:
    for entry in procedure_keys(grid).tables("reminders", None, "text"):
        yield from unmatchable(entry, input_values(plan.inputs) | {CALLED: {ANYTHING}})

    keys, settings = path_keys(grid), list(set_fields(grid))
    rules = read_path_rules(keys)
    for extra in keys.named_tables("extras", None).values():
        settings += extra.values("sets").items()
    if rules.open_ground or ("off_road", "open") in settings:
        yield from _not_found(keys, "open_ground", grid.rows, rules.open_ground)
    for name in rules.remind:
        yield from _not_found(keys, "remind", grid.columns, name)

    fields, rows = dict(settings), grid.rows.names.labels
    for field, crossed in rules.crossings.items():
        if field not in fields or not crossed:
            yield keys.unknown("crossings", "no row is priced by", field, fields)
        for name in crossed:
            if name not in rows:
                yield keys.unknown("crossings", "there is no row", name, rows)

    for name, value in settings:
        if name == "negates":
            yield from _negation_faults(grid, value)


def _not_found(keys: Keys, key: str, axis: Axis, name: str) -> Iterator[DataError]:
    try:
        axis.find(name)
    except PlayaidError as error:
        yield keys.error(key, Message("{key}: {cause}", key=key, cause=error.cause), "reference")


def _negation_faults(grid: Grid, names: object) -> Iterator[DataError]:
    keys = grid.spec.rows.keys
    if not isinstance(names, tuple) or not all(isinstance(name, str) for name in names):
        yield keys.error("negates", '"negates" must be a list of rows')
        return
    for name in names:
        try:
            if name != ANY_GROUND:
                all_named(grid.rows.names, name)
        except PlayaidError as error:
            yield keys.error("labels", Message("negates: {cause}", cause=error.cause), "reference")
