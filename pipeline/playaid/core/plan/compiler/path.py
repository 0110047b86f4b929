"""Compile a movement chart's `[procedure.path]`: what each terrain is to each kind of unit."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from playaid.core.answers import Step
from playaid.core.axis import Axis
from playaid.core.grid import Grid
from playaid.core.hit import Hit, cell_hit
from playaid.core.keys import Keys
from playaid.core.names import name_key
from playaid.core.numbers import parse_number
from playaid.core.plan.compiler.changes import compile_changes
from playaid.core.plan.compiler.entries import (
    Neighbours,
    label_position,
    procedure_keys,
    read_reminders,
)
from playaid.core.plan.compiler.inputs import YES_OR_NO, axis_choices, own_names
from playaid.core.plan.inputs import Choice, Input
from playaid.core.plan.steps import Plan, WalkPath
from playaid.core.plan.tables import Blend, Crossing, Ingredient, Mover, Terrain
from playaid.core.question import vocabulary
from playaid.core.refusal import attempt
from playaid.core.words import quoted

_COST_FIELDS = ("cost", "night_cost", "road_cost")
_NUMBER_FIELDS = (*_COST_FIELDS, "free_levels", "allowance")


class PathRules(NamedTuple):
    open_ground: str  # The row that a road counts as when off_road is "open".
    crossings: Mapping[str, tuple[str, ...]]  # A cost field, and the rows whose crossing it prices.
    remind: tuple[str, ...]  # Columns of prose to print beside the answer.


def path_keys(grid: Grid) -> Keys:
    return procedure_keys(grid).table(
        "path", "units road night open_ground ground crossings remind extras changes combinations"
    )


def read_path_rules(keys: Keys) -> PathRules:
    table = keys.table("crossings")
    crossings = {field: table.texts(field) for field in table}
    return PathRules(keys.text("open_ground", ""), crossings, keys.texts("remind"))


def compile_path(grid: Grid, neighbours: Neighbours) -> Plan:
    procedure = procedure_keys(grid).closed("title path reminders")
    keys = path_keys(grid)
    rules = read_path_rules(keys)
    _refuse_mistyped_fields(grid, [*_NUMBER_FIELDS, *rules.crossings])
    extras = keys.named_tables("extras", "means sets aliases lines")
    changes = compile_changes(keys, grid.columns, neighbours)
    inputs = _inputs(grid, keys, [*extras, *dict.fromkeys(each.name for each in changes.values())])
    ground = None
    if "ground" in keys:
        ground = label_position(keys, "ground", grid.rows, keys.text("ground"))
    prose = [attempt(_prose, grid, rules, row) for row in grid.rows.positions]
    prose += [(Step(f"{name}: {extra.text('means')}"),) for name, extra in extras.items()]
    reminders = read_reminders(procedure)
    walk = WalkPath(
        units=grid.columns.scale(),
        terrains=grid.rows.scale(),
        movers={
            column: _mover(grid, rules, extras, column) for column in _unit_columns(grid, keys)
        },
        forbidden=reminders.forbidden,
        reminders=reminders.shown,
        prose=tuple(prose),
        example=grid.rows.labels[0].path[-1].lower(),
        ground=ground,
        blends=_blends(grid.rows, keys),
        extras=_extra_rows(extras, len(grid.rows.positions)),
        changes=changes,
    )
    return Plan(
        chart=grid.spec.id,
        title=procedure.text("title", grid.spec.title),
        rule=grid.spec.rule,
        vocabulary=vocabulary(grid.spec, own_names(inputs)),
        inputs=inputs,
        steps=(walk,),
    )


def _unit_columns(grid: Grid, keys: Keys) -> Sequence[int]:
    """Every column is a kind of unit, unless `units` lists those that are."""
    listed = [label_position(keys, "units", grid.columns, name) for name in keys.texts("units")]
    return listed or grid.columns.positions


def _refuse_mistyped_fields(grid: Grid, number_fields: list[str]) -> None:
    """Reading a key as a number or a list is what refuses it, with its line."""
    chart = grid.spec.keys
    labels = [chart.table(axis).table("labels") for axis in ("rows", "columns")]
    for entries in (chart.table("legend"), chart.table("marks"), *labels):
        for name in entries:
            sets = entries.table(name, short="means").table("sets")
            sets.texts("negates")
            for field in number_fields:
                sets.number(field)


def _inputs(grid: Grid, keys: Keys, other_steps: list[str]) -> dict[str, Input]:
    units, terrains = grid.columns, grid.rows
    unit = Input(
        name=units.name,
        label=units.spec.title or "Unit",
        type="choice",
        also=("column", *units.spec.also),
        required=True,
        choices=axis_choices(units),
    )
    if "units" in keys:
        names = [units.labels[column].name for column in _unit_columns(grid, keys)]
        choices = tuple(choice for choice in unit.choices if choice.id in names)
        unit = unit._replace(choices=choices, also=tuple(dict.fromkeys((*unit.also, "unit"))))
        if len(names) == 1:
            unit = unit._replace(required=False, default=names[0])
    path = Input(
        name="path",
        label="Path",
        type="text",
        also=("row", terrains.name),
        many=True,
        required=True,
        choices=(*axis_choices(terrains), *(Choice(name, name) for name in other_steps)),
    )
    inputs = [unit, path]
    if "road" in keys:
        inputs.append(Input("road", keys.text("road"), "choice", ("march",), choices=YES_OR_NO))
    if "night" in keys:
        inputs.append(Input("night", keys.text("night"), "choice", ("rain",), choices=YES_OR_NO))
    inputs.append(Input("allowance", "Movement allowance", "number", minimum=Fraction(0)))
    return {each.name: each for each in inputs}


def _blends(rows: Axis, path: Keys) -> tuple[Blend, ...]:
    """The chart's combinations, and those that hold only in a path."""
    own = path.table("combinations")
    combinations = rows.spec.combinations | {whole: own.texts(whole) for whole in own}

    def row_of(name: str) -> int:
        return label_position(rows.spec.keys, "combinations", rows, name)

    names = {name for parts in combinations.values() for name in parts}
    names_by_row = Counter(map(row_of, names))

    def ingredient(name: str) -> Ingredient:
        return Ingredient(name, row_of(name), shares_row=names_by_row[row_of(name)] > 1)

    return tuple(
        Blend(row_of(whole), tuple(map(ingredient, parts))) for whole, parts in combinations.items()
    )


def _mover(grid: Grid, rules: PathRules, extras: Mapping[str, Keys], column: int) -> Mover:
    label = grid.columns.labels[column]
    terrains = [attempt(_row_terrain, grid, rules, row, column) for row in grid.rows.positions]
    for name, keys in extras.items():
        hit = Hit(keys.text("means"), name, label.name, fields=keys.values("sets"))
        terrains.append(_terrain(grid, rules, hit, column))
    return Mover(label.name, parse_number(label.spec.sets.get("allowance")), tuple(terrains))


def _extra_rows(extras: Mapping[str, Keys], first_row: int) -> dict[str, int]:
    """Each extra terrain is numbered on from the chart's rows, and found by any of its names."""
    rows: dict[str, int] = {}
    for row, (name, keys) in enumerate(extras.items(), first_row):
        rows |= dict.fromkeys(map(name_key, (name, *keys.texts("aliases"))), row)
    return rows


def _row_terrain(grid: Grid, rules: PathRules, row: int, column: int) -> Terrain:
    return _terrain(grid, rules, cell_hit(grid, row, column), column)


def _terrain(grid: Grid, rules: PathRules, hit: Hit, column: int) -> Terrain:
    fields = hit.fields
    terrain = Terrain(
        name=hit.row,
        hit=hit,
        costs=_costs(fields, hit),
        free_levels=parse_number(fields.get("free_levels")),
        crossings=_crossings(rules, hit),
        negates=_negated(fields.get("negates")),
        added=bool(fields.get("added")),
        barrier=bool(fields.get("barrier")),
        leaving=bool(fields.get("leaving")),
        other_terrain=bool(fields.get("other_terrain")),
        prohibited=bool(fields.get("prohibited")),
        road=bool(fields.get("road")),
        stop=bool(fields.get("stop")),
        off_road=None,
        unpriced=_why_unpriced(grid, hit, column),
    )
    if fields.get("off_road") == "open":
        return terrain._replace(off_road=attempt(_as_open_ground, grid, rules, terrain, column))
    if fields.get("off_road"):
        return terrain._replace(off_road=terrain._replace(other_terrain=True))
    return terrain


def _why_unpriced(grid: Grid, hit: Hit, column: int) -> str:
    """A column that `reads` its costs may have a cell in words, which the player has to read."""
    if grid.columns.labels[column].spec.reads and hit.text and hit.standing != "unknown":
        return f"the cost of {hit.row} is not one number: {quoted(' '.join(hit.text.split()))}"
    return f"the scan does not give the cost of {hit.row}"


def _costs(fields: Mapping[str, object], hit: Hit) -> dict[str, Fraction | None]:
    costs = {name: parse_number(fields.get(name)) for name in _COST_FIELDS}
    return {name: cost for name, cost in costs.items() if cost is not None or name in hit.unknown}


def _crossings(rules: PathRules, hit: Hit) -> tuple[Crossing, ...]:
    crossings = []
    for field, rows in rules.crossings.items():
        cost = parse_number(hit.fields.get(field))
        if cost is not None:
            crossings.append(Crossing(cost, rows))
    return tuple(crossings)


def _negated(names: object) -> tuple[str, ...]:
    listed = names if isinstance(names, tuple) else (names,)
    return tuple(name_key(str(name)) for name in listed if name)


def _as_open_ground(grid: Grid, rules: PathRules, road: Terrain, column: int) -> Terrain:
    ground = cell_hit(grid, grid.rows.find(rules.open_ground).position, column)
    fields = {
        **road.hit.fields,
        **{name: ground.fields.get(name) for name in ("cost", "night_cost")},
    }
    name = f"{road.name} as {ground.row}"
    unpriced = f"the scan does not give the cost of {name}"
    return road._replace(name=name, costs=_costs(fields, road.hit), unpriced=unpriced)


def _prose(grid: Grid, rules: PathRules, row: int) -> tuple[Step, ...]:
    columns = [grid.columns.find(name).position for name in rules.remind]
    texts = [grid.cell(row, column).text for column in columns]
    return tuple(Step(f"{grid.rows.title(row)}: {text}") for text in texts if text)
