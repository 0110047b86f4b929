"""A procedure of any kind as the tables that the page's evaluator reads."""

from collections.abc import Iterable
from fractions import Fraction
from functools import partial

from playaid.core.game_charts import AnyProcedure
from playaid.core.grid import Grid
from playaid.core.hit import Hit, cell_hit, row_hit
from playaid.core.lookup import held_texts
from playaid.core.names import name_key
from playaid.core.procedure.declared import Next, Procedure, Reminder
from playaid.core.procedure.path import PathProcedure
from playaid.core.procedure.records import RecordsProcedure, resolve_records
from playaid.publish.site.export.pool import Json, Pool, filled
from playaid.publish.site.export.results import Results
from playaid.publish.site.export.scales import answer_to, edges, scale
from playaid.publish.site.export.terms import export_multipliers, export_scope, export_term
from playaid.publish.site.names import axis_keys

_PATH_FLAGS = ("added", "prohibited", "road", "other_terrain", "barrier", "stop", "leaving")


def export_procedure(procedure: AnyProcedure, pool: Pool) -> Json:
    inputs = {
        name: filled(
            label=each.label,
            type=each.type,
            many=each.many,
            required=each.required,
            default=each.default,
            minimum=each.minimum,
            maximum=each.maximum,
            choices=each.type == "choice" and [choice.id for choice in each.choices],
        )
        for name, each in procedure.inputs.items()
    }
    shared = {"rule": procedure.grid.spec.rule, "inputs": inputs}
    if isinstance(procedure, Procedure):
        return shared | _rolled(procedure, pool)
    if isinstance(procedure, PathProcedure):
        return shared | _path(procedure, pool)
    return shared | _records(procedure)


def _scoped(entries: Iterable[Reminder | Next]) -> list[Json]:
    return [filled(**each._asdict() | {"scope": export_scope(each.scope)}) for each in entries]


def _rolled(procedure: Procedure, pool: Pool) -> Json:
    dice, column = procedure.grid.spec.dice, procedure.column
    terms = {
        kind: [export_term(procedure, term, pool) for term in getattr(procedure, kind)]
        for kind in ("strengths", "shifts", "modifiers")
    }
    return terms | {
        "kind": "rolled",
        "dice": dice
        and {
            "faces": list(dice.faces),
            "weights": dice.weights,
            "ways": list(dice.ways().items()),
            "throws": dice.throws,
            "reach": dice.reach(),
        },
        "column": filled(form=column.form, unit=column.unit) | {"inputs": column.inputs},
        "axis": _column_axis(procedure.grid, pool),
        "multipliers": export_multipliers(procedure, pool) if column.form == "sum" else [],
        "results": Results(procedure, pool).by_column(),
        "substitutions": [export_scope(each.scope) for each in procedure.substitutions],
        "reminders": _scoped(procedure.reminders),
        "next": _scoped(procedure.next),
    }


def _column_axis(grid: Grid, pool: Pool) -> Json:
    axis, rounding = grid.column_axis, grid.spec.house_rules.get("rounding")

    def find(battle: str | None, value: object, setting: str = "off") -> Json:
        on = {"rounding": rounding._replace(setting=setting)} if rounding else {}
        place = axis.find(value, battle, {} if setting == "off" else on)
        return filled(position=place.position, remarks=place.remarks)

    def heading(battles: tuple[str, ...]) -> Json:
        battle = battles[0] if battles else None
        titles = [axis.title(position, battle) for position in range(len(axis.labels))]
        by_number = axis.spec.type != "names" and scale(
            pool, edges(axis, battle), partial(find, battle), whole=False, rounding=rounding
        )
        labels = {titles[at]: answer_to(partial(find, battle, titles[at])) for at in axis.positions}
        return filled(battles=battles, titles=titles, labels=labels, scale=by_number)

    return filled(
        name=axis.name,
        noun="column" if axis is grid.columns else "row",
        positions=axis.positions,
        cap=axis.spec.max_shift,
        headings=[heading(battles) for battles in axis.spec.scales or [()]],
    )


def _path(procedure: PathProcedure, pool: Pool) -> Json:
    grid = procedure.grid
    rows = range(len(grid.rows.labels))
    remind = [grid.columns.find(name).position for name in procedure.remind]
    return {
        "kind": "path",
        "unit": grid.columns.name,
        "units": {
            grid.columns.title(column): filled(
                column=column,
                allowance=grid.columns.labels[column].spec.sets.get("allowance"),
                features=[pool.add(_feature(procedure, row, column)) for row in rows],
            )
            for column in grid.columns.positions
        },
        "terrains": axis_keys(grid.rows),
        "prose": [[t for at in remind if (t := grid.cell(row, at).text)] for row in rows],
        "reminders": _scoped(procedure.reminders),
    }


def _feature(procedure: PathProcedure, row: int, column: int) -> Json:
    """A terrain as one unit meets it, and what changes when the unit is not using the road."""
    grid = procedure.grid
    hit = cell_hit(grid, row, column)
    fields, way = hit.fields, hit.fields.get("off_road")
    off_road: Json = {"other_terrain": True} if way else {}
    if way == "open":
        ground = cell_hit(grid, grid.rows.find(procedure.open_ground).position, column)
        costs = {name: ground.fields.get(name) for name in ("cost", "night_cost")}
        off_road = {"name": f"{hit.row} as {ground.row}", "costs": _costs(hit, costs)}
    return {"costs": _costs(hit, {})} | filled(
        **{flag: bool(fields.get(flag)) for flag in (*_PATH_FLAGS, "road_cost")},
        name=hit.row,
        text=hit.text,
        inferred=hit.standing == "inferred",
        notes=hit.notes,
        negates=[name_key(name) for name in fields.get("negates") or ()],
        free_levels=fields.get("free_levels") or None,
        crossings=[
            (Fraction(fields[field]), crossed)
            for field, crossed in procedure.crossings.items()
            if fields.get(field) is not None
        ],
        off_road=off_road,
    )


def _costs(hit: Hit, instead: Json) -> Json:
    """The costs that a cell has. One that it has, but the scan does not give, is null."""
    fields = {**hit.fields, **instead}
    return {
        name: None if fields.get(name) is None else str(fields[name])
        for name in ("cost", "night_cost", "road_cost")
        if fields.get(name) is not None or name in hit.unknown
    }


def _records(procedure: RecordsProcedure) -> Json:
    """For each choice, the rows that it finds; and each row's line of the answer."""
    grid = procedure.grid
    rows = {label.name: row for row, label in enumerate(grid.rows.labels)}
    lines = {}
    finds: dict[str, dict[str, list[int]]] = {grid.rows.name: {}}
    for choice in procedure.inputs[grid.rows.name].choices:
        answer = resolve_records(procedure, {grid.rows.name: choice.id})
        finds[grid.rows.name][choice.id] = [rows[hit.row] for hit in answer.result.matches]
        for hit, step in zip(answer.result.matches, answer.steps, strict=True):
            lines[rows[hit.row]] = filled(text=step.text, notes=hit.notes)
    records = {row: row_hit(grid, row) for row in grid.rows.positions}
    for name in grid.spec.find:
        holders: dict[str, list[int]] = {}
        for row, record in records.items():
            for key in set(map(name_key, held_texts(grid, record, name))):
                holders.setdefault(key, []).append(row)
        finds[name] = {c.id: holders[name_key(c.id)] for c in procedure.inputs[name].choices}
    return {"kind": "records", "lines": lines, "finds": finds}
