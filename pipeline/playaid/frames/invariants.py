"""The rules that a `[check]` table declares, but for its trends: each key, then its breaches."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial
from itertools import combinations
from typing import NamedTuple

from playaid.core.bands import Span
from playaid.core.legend import Reading
from playaid.core.message import Message, Words
from playaid.core.names import slug
from playaid.core.spec import Spec
from playaid.frames.declarations import ChartRule, check_keys, known_names
from playaid.frames.transcript import Address, Breach, Transcript


class DueMark(NamedTuple):
    """A mark that a field's value must carry from some size up."""

    mark: str
    field: str
    at_least: Fraction
    exceptions: Mapping[str, Sequence[str]]  # For each row, the columns that must lack it.


def mark_rules(spec: Spec) -> Iterator[ChartRule]:
    for keys in check_keys(spec).tables("marks", "mark field at_least except"):
        mark, field = keys.text("mark"), keys.text("field")
        known_names(keys, "mark", spec.legend.marks, "mark")
        known_names(keys, "field", spec.legend.defaults, "field")
        at_least = keys.number("at_least")
        if at_least is None:
            at_least = Fraction(1)
        excepted = keys.table("except")
        due = DueMark(mark, field, at_least, {row: excepted.texts(row) for row in excepted})
        name = f"a {field} of {at_least} or more carries {mark}"
        yield ChartRule(name, partial(_missing_marks, due=due))


def _missing_marks(chart: Transcript, due: DueMark) -> Iterator[Breach]:
    for result in chart.results:
        for reading in result.readings:
            value = reading.fields.get(due.field)
            if not isinstance(value, int | Fraction) or value < due.at_least:
                continue
            row = chart.rows.labels[result.row].name
            is_excepted = chart.columns.labels[result.column].name in due.exceptions.get(row, ())
            has_mark = due.mark in reading.marks
            if has_mark == is_excepted and not chart.is_as_printed(result.address):
                yield chart.breach(
                    "missing-mark", result.address, _mark_cause(result.raw, due, has_mark)
                )


def _mark_cause(text: str, due: DueMark, has_mark: bool) -> Message:
    mark: Words = Message("{mark:quoted}", mark=due.mark)
    if due.mark == "*":
        mark = "asterisk"
    template = "{text:quoted} has no {mark}, which a {field} of {at_least} or more needs"
    if has_mark:
        template = "{text:quoted} is listed in [check] as a cell with no {mark}"
    return Message(template, text=text, mark=mark, field=due.field, at_least=due.at_least)


def symmetry_rules(spec: Spec) -> Iterator[ChartRule]:
    if check_keys(spec).flag("symmetric"):
        yield ChartRule("the chart is symmetric", _unlike_their_mirrors)


def _unlike_their_mirrors(chart: Transcript) -> Iterator[Breach]:
    rows, columns = chart.rows.positions, chart.columns.positions
    if len(rows) != len(columns):
        template = "a symmetric chart is square, but this has {rows} rows of {columns}"
        cause = Message(template, rows=len(rows), columns=len(columns))
        yield chart.breach("symmetry", Address(), cause)
        return
    for first, second in combinations(range(len(rows)), 2):
        cell = rows[second], columns[first]
        mirror = rows[first], columns[second]
        if chart.text(*cell) == chart.text(*mirror):
            continue
        if _is_held_to_rules(chart, *cell) and _is_held_to_rules(chart, *mirror):
            cause = Message(
                "{text:quoted} differs from its mirror, {other:quoted} at {mirror}",
                text=chart.text(*cell),
                other=chart.text(*mirror),
                mirror=chart.subject(Address(*mirror)),
            )
            yield chart.breach("symmetry", Address(*cell), cause)


def _is_held_to_rules(chart: Transcript, row: int, column: int) -> bool:
    """It is legal, known, and not kept as printed."""
    return bool(chart.readings(row, column)) and not chart.is_as_printed(Address(row, column))


def side_rules(spec: Spec) -> Iterator[ChartRule]:
    keys = check_keys(spec)
    pairs = known_names(keys, "pairs", spec.legend.codes, "code")
    one_sided = known_names(keys, "one_side", spec.legend.defaults, "field")
    if not pairs and not one_sided:
        return
    if not spec.sides:
        raise keys.error("pairs" if pairs else "one_side", 'this needs a chart with "sides"')
    breaches = partial(_lopsided_cells, pairs=pairs, one_sided=one_sided)
    yield ChartRule("the sides of each cell go together", breaches)


def _lopsided_cells(
    chart: Transcript, pairs: Sequence[str], one_sided: Sequence[str]
) -> Iterator[Breach]:
    for row, column in chart.grid_cells():
        if _is_held_to_rules(chart, row, column):
            text, sides = chart.text(row, column), chart.readings(row, column)
            for cause in _lopsided(text, sides, pairs, one_sided):
                yield chart.breach("pair", Address(row, column), cause)


def _lopsided(
    text: str, sides: Sequence[Reading], pairs: Sequence[str], one_sided: Sequence[str]
) -> Iterator[Message]:
    """A code of `pairs` is on every side or none. Any other cell has `one_side` on just one."""
    for code in pairs:
        count = sum(code in side.codes for side in sides)
        if 0 < count < len(sides):
            template = "{text:quoted} has {code:quoted} on one side only, but it comes in pairs"
            yield Message(template, text=text, code=code)
        if count:
            return
    for field in one_sided:
        count = sum(bool(side.fields.get(field)) for side in sides)
        if count != 1:
            template = "{text:quoted} has a {field} on {count} sides, but exactly one side has it"
            yield Message(template, text=text, field=field, count=count)


class RowLimit(NamedTuple):
    """A row's highest value on the axis, such as a weapon's range, and the cell that gives it."""

    row: int
    column: int
    value: Fraction | int


def limit_rules(spec: Spec) -> Iterator[ChartRule]:
    keys = check_keys(spec)
    if "beyond_limit" not in keys:
        return
    code = keys.text("beyond_limit")
    known_names(keys, "beyond_limit", spec.legend.codes, "code")
    if not spec.columns.limit or spec.columns.type == "names":
        raise keys.error("beyond_limit", 'this needs numbered columns with a "limit"')
    name = f"a cell is {code} exactly when it is past its row's {spec.columns.limit}"
    yield ChartRule(name, partial(_cells_at_odds_with_limits, code=code))


def _cells_at_odds_with_limits(chart: Transcript, code: str) -> Iterator[Breach]:
    for limit in _row_limits(chart):
        breaches = list(_at_odds_with(chart, limit, code))
        # Where several bands disagree with the limit, it is the limit that has changed.
        if len(breaches) > 1:
            cause = Message(
                "a maximum {axis} of {limit} does not fit columns {columns:and}",
                axis=chart.spec.columns.name,
                limit=limit.value,
                columns=tuple(breach.subject.column for breach in breaches),
            )
            breaches = [chart.breach("limit", Address(limit.row, limit.column), cause)]
        yield from (breach for breach in breaches if not chart.is_as_printed(breach.address))


def _row_limits(chart: Transcript) -> Iterator[RowLimit]:
    name = chart.spec.columns.limit
    for column, label in enumerate(chart.columns.labels):
        if not label.is_field:
            continue
        is_named_so = (label.spec.field or slug(label.name, "_")) == name
        for row in chart.rows.positions:
            for reading in chart.readings(row, column):
                value = reading.fields.get(name)
                if value is None and is_named_so:
                    value = reading.fields.get("value")
                if isinstance(value, int | Fraction):
                    yield RowLimit(row, column, value)


def _at_odds_with(chart: Transcript, limit: RowLimit, code: str) -> Iterator[Breach]:
    for column, band in enumerate(chart.columns.bands()):
        readings = chart.readings(limit.row, column)
        if not band or not readings:
            continue
        is_past = _starts_past(band[0], limit.value)
        if is_past != (code in readings[0].codes):
            cause = Message(
                "{text:quoted} is {where} this row's maximum {axis} of {limit}",
                text=chart.text(limit.row, column),
                where="past" if is_past else "within",
                axis=chart.spec.columns.name,
                limit=limit.value,
            )
            yield chart.breach("limit", Address(limit.row, column), cause)


def _starts_past(span: Span, limit: Fraction | int) -> bool:
    if span.low is None:
        return False
    if span.strict_low:
        return span.low + 1 > limit
    return span.low > limit
