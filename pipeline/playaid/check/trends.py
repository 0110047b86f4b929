"""The `trends` of a chart's `[check]` table: a measure of each cell, and which way it runs."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product

from playaid.check.facts import Facts, Step
from playaid.check.findings import Spot
from playaid.check.invariants import check_keys, known_names
from playaid.check.table import Table
from playaid.core.keys import Keys
from playaid.core.labels import read_bands
from playaid.core.legend import Reading
from playaid.core.words import quoted

Value = Fraction | int
Values = dict[tuple[int, int], Value]
Point = tuple[Value, str, Spot]

_SIGNS = {"rises": 1, "falls": -1}


def survey_trends(table: Table, facts: Facts) -> None:
    for trend in check_keys(table.spec).tables("trends", "add subtract ranks mean across down"):
        if not any(way in trend for way in ("mean", "across", "down")):
            raise trend.error(None, 'say what "rises" or "falls": give mean, across or down')
        measure, values = _measure(table, trend)
        rows, columns = table.rows.positions, table.columns.positions
        for way, series in (
            ("across", ([(row, column) for column in columns] for row in rows)),
            ("down", ([(row, column) for row in rows] for column in columns)),
        ):
            if way not in trend:
                continue
            sign = _SIGNS[trend.choice(way, _SIGNS)]
            along = "along a row" if way == "across" else "down a column"
            rule = f"{measure} never {'falls' if sign > 0 else 'rises'} {along}"
            for cells in series:
                points = [
                    (values[cell], quoted(table.text(*cell)), table.spot(*cell))
                    for cell in cells
                    if cell in values
                ]
                kept = [point for point in points if not table.is_as_printed(point[2])]
                facts.steps.extend(_steps(kept, sign, rule))
        if "mean" in trend:
            sign = _SIGNS[trend.choice("mean", _SIGNS)]
            rule = f"the mean of {measure} over the dice never {'falls' if sign > 0 else 'rises'}"
            facts.steps.extend(_steps(list(_means(table, trend, values)), sign, rule))


def _steps(points: Sequence[Point], sign: int, rule: str) -> Iterator[Step]:
    for index, (value, text, spot) in enumerate(points):
        yield Step(index == 0, float(value) * sign, text, rule, spot)


def _measure(table: Table, trend: Keys) -> tuple[str, Values]:
    """Its name, and its value in each cell that has one."""
    spec = table.spec
    fields = [f"{side}.{field}" for side in spec.sides for field in spec.legend.defaults]
    added, subtracted = (
        known_names(trend, key, fields or spec.legend.defaults, "field")
        for key in ("add", "subtract")
    )
    ranks = known_names(trend, "ranks", spec.legend.codes, "code")
    if bool(ranks) == bool(added or subtracted):
        raise trend.error(
            None, 'give the fields to "add" or "subtract", or else the codes\' "ranks"'
        )
    values: Values = {}
    closed = check_keys(spec).text("beyond_limit", "")
    for cell in product(table.rows.positions, table.columns.positions):
        readings = table.readings(*cell)
        if not readings or closed in readings[0].codes:
            continue
        if ranks:
            if found := [ranks.index(code) for code in readings[0].codes if code in ranks]:
                values[cell] = found[0]
            continue
        terms = [_field(table, readings, name) for name in (*added, *subtracted)]
        if len(numbers := [term for term in terms if term is not None]) == len(terms):
            values[cell] = sum(numbers[: len(added)]) - sum(numbers[len(added) :])
    if ranks:
        return f"the order {', '.join(ranks)}", values
    return " - ".join((" + ".join(added), *subtracted)).strip(), values


def _field(table: Table, readings: list[Reading], name: str) -> Value | None:
    spec = table.spec
    side, _, field = name.rpartition(".") if spec.sides else ("", "", name)
    reading = readings[min(spec.sides.index(side), len(readings) - 1) if side else 0]
    value = reading.fields.get(field, spec.legend.defaults[field])
    return value if isinstance(value, int | Fraction) else None


def _means(table: Table, trend: Keys, values: Values) -> Iterator[Point]:
    """Each column's mean, weighted by the chance of each row. It needs every cell's value."""
    rolled, dice = table.grid.dice_axis, table.spec.dice
    if rolled is None or dice is None:
        raise trend.error("mean", "a mean needs an axis with dice")
    ways = dice.ways()
    weights = {
        position: sum(count for roll, count in ways.items() if any(s.holds(roll) for s in band))
        for position, band in enumerate(read_bands(rolled.labels, rolled.spec))
        if band
    }
    axis = table.grid.column_axis
    for place in axis.positions if sum(weights.values()) == dice.throws else ():
        cells = {
            (roll, place) if rolled is table.rows else (place, roll): weight
            for roll, weight in weights.items()
        }
        if all(cell in values and not table.is_as_printed(table.spot(*cell)) for cell in cells):
            total = sum(values[cell] * weight for cell, weight in cells.items())
            text = f"a mean of {total}/{dice.throws}"
            yield total, text, table.label_spot(axis, place)
