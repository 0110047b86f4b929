"""Answer a lookup: from named inputs to a row and a column."""

from collections.abc import Iterable, Mapping
from fractions import Fraction

from playaid.core.axis import Axis, Place
from playaid.core.errors import DataError, PlayaidError
from playaid.core.frozen import Frozen
from playaid.core.grid import Grid
from playaid.core.hit import Hit, cell_hit, combined, field_name, row_hit
from playaid.core.house_rules import HouseRule, in_force
from playaid.core.labels import matching
from playaid.core.names import name_key, slug, suggestion
from playaid.core.numbers import number, parse_number, whole_number
from playaid.core.spec import Spec
from playaid.core.words import listing, quoted, show

Inputs = Mapping[str, object]

YES, NO = ("yes", "true", "y", "1", "on"), ("no", "false", "n", "0", "off")
# An input that picks the field NAME_cost in place of `cost`. The later one wins.
COST_CONDITIONS = ("night", "road")


def input_names(grid: Grid) -> dict[str, str]:
    """Every input that a lookup on this chart takes, and the input that it stands for."""
    spec = grid.spec
    names: dict[str, str] = {}
    for role, axis in (("row", spec.rows), ("column", spec.columns)):
        names |= dict.fromkeys((axis.name, *axis.also, role), role)
    extra = list(spec.house_rules)
    if spec.cells == "rolls":
        extra.append("roll")
    if spec.dice and grid.column_axis.spec.shifts:
        extra.append("shift")
    if grid.column_axis.spec.type == "ratios":
        extra += ["attacker", "defender"]
    extra += [name for name in COST_CONDITIONS if f"{name}_cost" in spec.legend.defaults]
    if spec.game.battles:
        extra.append("battle")
    if spec.kind != "grid":
        extra += [*spec.find, *(field_name(grid, i) for i in range(len(grid.columns.labels)))]
    return names | {name: name for name in extra if name not in names}


def rename_inputs(inputs: Inputs, names: Mapping[str, str], chart: str) -> dict[str, object]:
    """The inputs under their own names, in whatever case or alias they came. None is not given."""
    by_key = {name_key(name): target for name, target in names.items()}
    renamed: dict[str, object] = {}
    for name, value in inputs.items():
        target = by_key.get(name_key(name))
        if target is None:
            raise PlayaidError(f"{chart} has no input {quoted(name)}. {suggestion(name, names)}")
        if value is None:
            continue
        if target in renamed:
            raise PlayaidError(f"The {target} is given twice, the second time as {name}=.")
        renamed[target] = value
    return renamed


def chosen_battle(spec: Spec, given: Inputs) -> str | None:
    if "battle" not in given:
        return None
    battle = spec.game.battle(given["battle"])
    if spec.battles and battle.id not in spec.battles:
        raise PlayaidError(
            f"{spec.id} is not used at {battle.title}, only at {listing(spec.battles, 'and')}."
        )
    return battle.id


def lookup(grid: Grid, inputs: Inputs) -> Hit:
    spec = grid.spec
    names = input_names(grid)
    for name in spec.keys.table("procedure").table("inputs"):
        if name in inputs and name not in names:
            raise PlayaidError(
                f"{name}= is an input of resolve. "
                f"A lookup takes {spec.rows.name}= and {spec.columns.name}=."
            )
    given = rename_inputs(inputs, names, spec.id)
    battle, rules = chosen_battle(spec, given), in_force(spec.house_rules, given)
    if unlisted := unlisted_name(grid.rows, given.get("row")):
        return _no_effect(grid, unlisted, given)
    if spec.kind != "grid":
        return _records(grid, given)
    if spec.cells == "rolls" and "roll" in given:
        if "row" in given:
            raise PlayaidError(f"Give either roll= or {spec.rows.name}=: each decides the other.")
        column = settle(grid, given, battle, rules)
        hit = inverted_hit(grid, column.position, given["roll"])
        return hit._replace(remarks=column.remarks)
    if (
        not spec.dice
        and "column" not in given
        and "attacker" not in given
        and len(grid.columns.positions) > 1
    ):
        return row_hit(grid, _place(grid.rows, "row", given, battle, rules).position)
    if not spec.dice and "row" not in given and len(grid.rows.positions) > 1:
        column = _place(grid.columns, "column", given, battle, rules)
        return combined([cell_hit(grid, row, column.position) for row in grid.rows.positions])
    if grid.column_axis is grid.columns:
        column = settle(grid, given, battle, rules)
        row = _place(grid.rows, "row", given, battle, rules)
    else:
        row = settle(grid, given, battle, rules)
        column = _place(grid.columns, "column", given, battle, rules)
    hit = cell_hit(grid, row.position, column.position)
    beyond = past_limit(grid, hit, given.get("column"))
    if beyond and not hit.fields.get("prohibited"):
        raise PlayaidError(beyond)  # The limit ends inside this cell's band.
    hit = hit._replace(
        row=grid.rows.title(row.position, battle),
        column=grid.columns.title(column.position, battle),
        remarks=(*column.remarks, *row.remarks),
    )
    return _priced(hit, given)


def _priced(hit: Hit, given: Inputs) -> Hit:
    """Make `cost` the one that holds at night, or by road, where the cell has one."""
    cost, holds = hit.fields.get("cost"), ""
    for name in COST_CONDITIONS:
        answer = str(given.get(name, "")).casefold()
        if answer and answer not in (*YES, *NO):
            raise PlayaidError(f"{name} is yes or no, not {quoted(answer)}.")
        if answer in YES and hit.fields.get(f"{name}_cost") is not None:
            cost = hit.fields[f"{name}_cost"]
            holds = f"{name} cost {show(cost)}"
        elif answer in NO and hit.fields.get(f"off_{name}"):
            cost, holds = None, f"this cost needs {name} movement: see its mark"
    if not holds:
        return hit
    return hit._replace(fields=Frozen({**hit.fields, "cost": cost}), remarks=(*hit.remarks, holds))


def settle(grid: Grid, given: Inputs, battle: str | None, rules: Mapping[str, HouseRule]) -> Place:
    """The place on the axis that is not rolled for, after any shift."""
    axis = grid.column_axis
    role = "column" if axis is grid.columns else "row"
    if "attacker" in given or "defender" in given:
        if role in given or not ("attacker" in given and "defender" in given):
            raise PlayaidError(f"Give either {axis.name}=, or both attacker= and defender=.")
        strengths = [number(side, given[side]) for side in ("attacker", "defender")]
        given = {**given, role: ratio(*strengths)}
    place = _place(axis, role, given, battle, rules)
    if amount := whole_number("shift", given.get("shift", 0)):
        shifted = axis.shift(place.position, amount, rules)
        return Place(shifted.position, (*place.remarks, *shifted.remarks))
    return place


def ratio(attacker: Fraction, defender: Fraction) -> Fraction:
    if attacker <= 0 or defender <= 0:
        raise PlayaidError("Odds need a strength of more than 0 on each side.")
    return attacker / defender


def _place(
    axis: Axis, role: str, given: Inputs, battle: str | None, rules: Mapping[str, HouseRule]
) -> Place:
    if role in given:
        return axis.find(given[role], battle, rules)
    if len(axis.positions) == 1 and not axis.spec.dice:
        return Place(axis.positions[0])
    if axis.spec.dice:
        raise PlayaidError(f"Give {axis.name}=: {axis.spec.dice.reach()}.")
    names = [label.name for label in axis.labels[:30] if label.name not in axis.spec.shift_only]
    raise PlayaidError(f"Give {axis.name}= for {listing(names)}.")


def inverted_hit(grid: Grid, column: int, value: object) -> Hit:
    """Where the cells hold the rolls, the answer is the label of the row that holds this one."""
    spec = grid.spec
    roll = natural_roll(spec, value)
    rows = [
        row
        for row in grid.rows.positions
        if any(span.holds(roll) for span in grid.rolls(row, column))
    ]
    name = grid.columns.labels[column].name
    if len(rows) > 1:
        both = listing((quoted(grid.rows.labels[row].name) for row in rows), "and")
        cause = f"column {name}: a roll of {roll} is in {both}"
        raise DataError(grid.sheet.path, grid.lines[rows[1]][0].line, cause, "overlap", None, name)
    blank = {
        key: False for label in grid.rows.labels for key, v in label.spec.sets.items() if v is True
    }
    if rows:
        hit = cell_hit(grid, rows[0], column)
        fields = Frozen(blank | dict(hit.fields) | {"rolls": hit.text})
        return hit._replace(text=hit.row, fields=fields)
    if any(grid.cell(row, column).standing == "unknown" for row in grid.rows.positions):
        return Hit("unknown", "", name, standing="unknown")
    if not spec.otherwise:
        raise PlayaidError(f"Column {name} of the chart has no place for a roll of {roll}.")
    return Hit(spec.otherwise, "", name, fields=Frozen(blank | {"rolls": ""}))


def natural_roll(spec: Spec, value: object) -> int:
    """A roll as the dice show it, before any modifier."""
    if spec.dice is None:
        raise PlayaidError(f"{spec.id} is not rolled on.")
    roll = parse_number(100 if value == "00" and spec.dice.faces[-1] == 100 else value)
    if roll is None or roll not in spec.dice.ways():
        shown = "That" if roll is None else show(roll)
        raise PlayaidError(f"{shown} is not a roll: {spec.dice.reach()}.")
    return int(roll)


def past_limit(grid: Grid, hit: Hit, value: object) -> str:
    """Why the row cannot reach this value on the columns, or nothing if it can."""
    limit, wanted = hit.fields.get(grid.columns.spec.limit), parse_number(value)
    if isinstance(limit, int | Fraction) and wanted is not None and wanted > limit:
        name = grid.columns.name
        return (
            f"{hit.row} has a maximum {name} of {show(limit)}, so it cannot reach {show(wanted)}."
        )
    return ""


def unlisted_name(axis: Axis, value: object) -> str | None:
    key = name_key(str(value))
    return next((name for name in axis.spec.unlisted if name_key(name) == key), None)


def _no_effect(grid: Grid, name: str, given: Inputs) -> Hit:
    columns = grid.columns
    column = columns.title(columns.find(given["column"]).position) if "column" in given else ""
    fields = dict.fromkeys(field_name(grid, index) for index in columns.positions)
    fields |= {
        field: blank for field, blank in grid.spec.legend.defaults.items() if field != "value"
    }
    meaning = f"The chart does not list {name}" + ", so it has no effect" * (
        not grid.spec.otherwise
    )
    return Hit(grid.spec.otherwise or "—", name, column, meaning, Frozen(fields))


def _records(grid: Grid, given: Inputs) -> Hit:
    """The rows that fit every input, whole or in one column."""
    spec = grid.spec
    filters = {
        n: v for n, v in given.items() if n not in ("row", "column", "battle", *spec.house_rules)
    }
    if "row" not in given and not filters:
        names = [spec.rows.name, *spec.find, *(field_name(grid, i) for i in grid.columns.positions)]
        raise PlayaidError(
            f"Say which rows you want: give {listing(f'{name}=' for name in names)}."
        )
    rows = _named_rows(grid, given["row"]) if "row" in given else list(grid.rows.positions)
    records = [row_hit(grid, row) for row in grid.rows.positions] if filters else []
    for name, value in filters.items():
        held = [list(held_texts(grid, record, name)) for record in records]
        wanted = _record_key(str(value))
        fits = [row for row, texts in enumerate(held) if wanted in map(_record_key, texts)]
        if not fits:
            known = [text for texts in held for text in texts]
            raise PlayaidError(
                f"No row has {name} {quoted(str(value))}. {suggestion(str(value), known)}"
            )
        rows = [row for row in rows if row in fits]
    if not rows:
        raise PlayaidError(f"No row of {spec.title} fits all of those.")
    if "column" in given or len(grid.columns.labels) == 1:
        column = _place(grid.columns, "column", given, None, {}).position
        return combined([cell_hit(grid, row, column) for row in rows])
    return combined([row_hit(grid, row) for row in rows])


def _named_rows(grid: Grid, value: object) -> list[int]:
    axis = grid.rows
    if axis.spec.type != "names":
        found = [axis.find(value).position]
    elif "#" in str(value) and (exact := matching(axis.labels, axis.spec, str(value))):
        return exact
    else:
        found = axis.named(str(value))
    paths = {axis.labels[row].path for row in found}
    return [row for row, label in enumerate(axis.labels) if label.path in paths]


def held_texts(grid: Grid, record: Hit, name: str) -> Iterable[str]:
    """The texts that a record answers to for one input, other spellings included."""
    for field in grid.spec.find.get(name, (name,)):
        value = record.fields.get(field)
        for each in value if isinstance(value, tuple) else () if value is None else (value,):
            text = {True: "Yes", False: "No"}[each] if isinstance(each, bool) else str(each)
            yield from (text, *grid.spec.spellings.get(text, ()))


def _record_key(text: str) -> str:
    """Hex 0006 is found by 6, as a program may well hold it."""
    return slug(text, "").lstrip("0") if text.isdigit() else name_key(text)
