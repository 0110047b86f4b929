"""The `trends` of a chart's `[check]` table: a measure of each cell, and which way it runs.

trends = [{ add = "loss", mean = "rises" }, { ranks = ["-", "D", "R"], down = "rises" }]
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from playaid.core.keys import Keys
from playaid.core.legend import Reading
from playaid.core.message import Message
from playaid.core.spec import Spec
from playaid.frames.declarations import ChartRule, check_keys, known_names
from playaid.frames.transcript import Address, Breach, Transcript

Measures = dict[tuple[int, int], Fraction | int]  # By row and column.

_SIGNS = {"rises": 1, "falls": -1}
_NEVER = {"rises": "falls", "falls": "rises"}
_CLAIMS = {
    "across": "{measure} never {never} along a row",
    "down": "{measure} never {never} down a column",
    "mean": "the mean of {measure} over the dice never {never}",
}


class Trend(NamedTuple):
    added: tuple[str, ...]
    subtracted: tuple[str, ...]
    ranks: tuple[str, ...]
    directions: dict[str, str]  # Such as {"across": "rises"}.
    beyond_limit: str  # The code of a cell that is out of range, and so has no measure.

    def claim(self, way: str) -> Message:
        measure = " - ".join((" + ".join(self.added), *self.subtracted)).strip()
        if self.ranks:
            measure = f"the order {', '.join(self.ranks)}"
        return Message(_CLAIMS[way], measure=measure, never=_NEVER[self.directions[way]])


class Point(NamedTuple):
    """A cell's measure, or a column's mean."""

    value: Fraction | int
    address: Address
    mean: Message | None = None


class Reversal(NamedTuple):
    """Two neighbours that go against a trend. Either may be the one at fault."""

    earlier: Point
    later: Point
    claim: Message


def trend_rules(spec: Spec) -> Iterator[ChartRule]:
    """One rule for them all, since a cell that breaks several is the more surely at fault."""
    tables = check_keys(spec).tables("trends", "add subtract ranks mean across down")
    trends = [_read_trend(spec, keys) for keys in tables]
    if trends:
        claims = [str(trend.claim(way)) for trend in trends for way in trend.directions]
        yield ChartRule("; ".join(claims), partial(_broken_trends, trends=trends))


def _read_trend(spec: Spec, keys: Keys) -> Trend:
    ways = [way for way in _CLAIMS if way in keys]
    if not ways:
        raise keys.error(None, 'say what "rises" or "falls": give mean, across or down')
    fields = list(spec.legend.defaults)
    if spec.sides:
        fields = [f"{side}.{field}" for side in spec.sides for field in fields]
    added = known_names(keys, "add", fields, "field")
    subtracted = known_names(keys, "subtract", fields, "field")
    ranks = known_names(keys, "ranks", spec.legend.codes, "code")
    if bool(ranks) == bool(added or subtracted):
        cause = 'give the fields to "add" or "subtract", or else the codes\' "ranks"'
        raise keys.error(None, cause)
    directions = {way: keys.choice(way, _SIGNS) for way in ways}
    if "mean" in ways and not (spec.rows.dice or spec.columns.dice):
        raise keys.error("mean", "a mean needs an axis with dice")
    return Trend(added, subtracted, ranks, directions, check_keys(spec).text("beyond_limit", ""))


def _broken_trends(chart: Transcript, trends: Sequence[Trend]) -> Iterator[Breach]:
    reversals = []
    blame: dict[Address, float] = defaultdict(float)
    for trend in trends:
        measures = _measures(chart, trend)
        for way, direction in trend.directions.items():
            for series in _series(chart, measures, way):
                values = [point.value * _SIGNS[direction] for point in series]
                for later in _falls(values):
                    reversals.append(Reversal(series[later - 1], series[later], trend.claim(way)))
                    for index in (later - 1, later):
                        blame[series[index].address] += _blame(values, index)
    yield from _blamed(chart, reversals, blame)


def _falls(values: Sequence[Fraction | int]) -> list[int]:
    return [index for index in range(1, len(values)) if values[index] < values[index - 1]]


def _blame(values: Sequence[Fraction | int], index: int) -> float:
    """Most where the series is in order without it: in 1 2 9 3 4, more for 9 than for 3."""
    if index in (0, len(values) - 1):
        return 1.5
    if values[index - 1] <= values[index + 1]:
        return 2
    return 1


def _blamed(
    chart: Transcript, reversals: Sequence[Reversal], blame: dict[Address, float]
) -> Iterator[Breach]:
    """A breach for the likelier culprit of each reversal, naming all that it is at odds with."""
    rivals: dict[Address, list[Message]] = defaultdict(list)
    first_charges: dict[Address, tuple[Point, Message]] = {}
    for earlier, later, claim in reversals:
        culprit, other = later, earlier
        if blame[earlier.address] > blame[later.address]:
            culprit, other = earlier, later
        first_charges.setdefault(culprit.address, (culprit, claim))
        where = chart.subject(other.address)
        rival = Message("{shown} ({where})", shown=_shown(chart, other), where=where)
        if rival not in rivals[culprit.address]:
            rivals[culprit.address].append(rival)

    for address, (culprit, claim) in first_charges.items():
        cause = Message(
            "{shown} is out of line with {rivals:and}: {claim}",
            shown=_shown(chart, culprit),
            rivals=tuple(rivals[address]),
            claim=claim,
        )
        yield chart.breach("trend", address, cause)


def _shown(chart: Transcript, point: Point) -> Message:
    if point.mean:
        return point.mean
    row, column, _ = point.address
    return Message("{text:quoted}", text=chart.text(row or 0, column or 0))


def _measures(chart: Transcript, trend: Trend) -> Measures:
    """The measure of each cell that has one and is not kept as printed."""
    measures: Measures = {}
    for cell in chart.grid_cells():
        readings = chart.readings(*cell)
        if not readings or trend.beyond_limit in readings[0].codes:
            continue
        measure = _measure(chart.spec, trend, readings)
        if measure is not None and not chart.is_as_printed(Address(*cell)):
            measures[cell] = measure
    return measures


def _measure(spec: Spec, trend: Trend, readings: Sequence[Reading]) -> Fraction | int | None:
    if trend.ranks:
        ranks = (trend.ranks.index(code) for code in readings[0].codes if code in trend.ranks)
        return next(ranks, None)
    total: Fraction | int = 0
    for sign, names in ((1, trend.added), (-1, trend.subtracted)):
        for name in names:
            value = _field(spec, readings, name)
            if not isinstance(value, int | Fraction):
                return None
            total += sign * value
    return total


def _field(spec: Spec, readings: Sequence[Reading], name: str) -> object:
    """`loss`, or on a chart with sides `defender.loss`."""
    reading = readings[0]
    if spec.sides:
        side, _, name = name.rpartition(".")
        reading = readings[min(spec.sides.index(side), len(readings) - 1)]
    return reading.fields.get(name, spec.legend.defaults[name])


def _series(chart: Transcript, measures: Measures, way: str) -> Iterator[list[Point]]:
    if way == "mean":
        yield list(_means(chart, measures))
        return
    lines: dict[int, list[Point]] = defaultdict(list)
    for (row, column), value in measures.items():
        line = row if way == "across" else column
        lines[line].append(Point(value, Address(row, column)))
    for line in sorted(lines):
        yield lines[line]


def _means(chart: Transcript, measures: Measures) -> Iterator[Point]:
    """Each column's total over every throw of the dice. It needs each of its cells' measures."""
    rolled, other = chart.rows, chart.columns
    if other.spec.dice:
        rolled, other = other, rolled
    ways = rolled.spec.dice.ways() if rolled.spec.dice else {}
    weights = {}
    for position, band in enumerate(rolled.bands()):
        if band:
            rolls = [roll for roll in ways if any(span.holds(roll) for span in band)]
            weights[position] = sum(ways[roll] for roll in rolls)
    throws = sum(ways.values())
    if sum(weights.values()) != throws:
        return  # A gap or an overlap has its own breach.

    for position in other.positions:
        cells = [(roll, position) for roll in weights]
        if rolled.role == "column":
            cells = [(position, roll) for roll in weights]
        if all(cell in measures for cell in cells):
            pairs = zip(cells, weights.values(), strict=True)
            total = sum(measures[cell] * weight for cell, weight in pairs)
            mean = Message("a mean of {total}/{throws}", total=str(total), throws=throws)
            yield Point(total, other.address(position), mean)
