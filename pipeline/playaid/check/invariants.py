"""A chart's `[check]` table: what is true of the whole chart, and so of any faithful copy.

    [check]
    symmetric = true
    pairs = ["Engaged"]
    one_side = "retreat"
    beyond_limit = "—"
    marks = [{ mark = "*", field = "loss", at_least = 2 }]
    trends = [{ add = "loss", mean = "rises" }]

A cell that corrections.toml keeps `[[as_printed]]` is excused from all of them.
"""

from collections.abc import Collection, Iterator
from fractions import Fraction
from itertools import combinations, product

from playaid.check.facts import Facts, Flag, Match
from playaid.check.table import Table
from playaid.core.hit import field_name
from playaid.core.keys import Keys
from playaid.core.labels import read_bands
from playaid.core.names import suggestion
from playaid.core.spec import Spec
from playaid.core.words import listing, quoted, show

_CHECK_KEYS = "symmetric pairs one_side beyond_limit marks trends unused"


def check_keys(spec: Spec) -> Keys:
    return spec.keys.table("check", _CHECK_KEYS)


def known_names(keys: Keys, key: str, known: Collection[str], what: str) -> tuple[str, ...]:
    for name in keys.texts(key):
        if name not in known:
            cause = f"this chart has no {what} {quoted(name)}. {suggestion(name, known)}"
            raise keys.error(key, cause, "reference")
    return keys.texts(key)


def survey_invariants(table: Table, facts: Facts) -> None:
    keys = check_keys(table.spec)
    known_names(keys, "unused", table.spec.legend.marks, "mark")
    for rule in keys.tables("marks", "mark field at_least except"):
        facts.flags.extend(f for f in _flags(table, rule) if not table.is_as_printed(f.spot))
    for matches in (_mirrored, _sided, _within_limit):
        facts.matches.extend(m for m in matches(table, keys) if not table.is_as_printed(m.spot))


def _flags(table: Table, rule: Keys) -> Iterator[Flag]:
    legend, mark, field = table.spec.legend, rule.text("mark"), rule.text("field")
    known_names(rule, "mark", legend.marks, "mark")
    known_names(rule, "field", legend.defaults, "field")
    at_least, excepted = rule.number("at_least"), rule.table("except")
    for result in table.results:
        for reading in result.readings:
            value = reading.fields.get(field)
            if isinstance(value, int | Fraction):
                spot = table.at(result)
                yield Flag(
                    float(value),
                    1.0 if at_least is None else float(at_least),
                    mark in reading.marks,
                    spot.column in excepted.texts(spot.row or ""),
                    result.raw,
                    mark,
                    field,
                    spot,
                )


def _mirrored(table: Table, keys: Keys) -> Iterator[Match]:
    if not keys.flag("symmetric"):
        return
    rows, columns = table.rows.positions, table.columns.positions
    if len(rows) != len(columns):
        cause = f"a symmetric chart is square, but this has {len(rows)} rows of {len(columns)}"
        yield Match(str(len(rows)), str(len(columns)), "symmetry", cause, table.spot(None, None))
        return
    for first, second in combinations(range(len(rows)), 2):
        cell, mirror = (rows[second], columns[first]), (rows[first], columns[second])
        other = table.spot(*mirror)
        if table.readings(*cell) and table.readings(*mirror) and not table.is_as_printed(other):
            found, wanted = table.text(*cell), table.text(*mirror)
            cause = f"{quoted(found)} differs from its mirror, {quoted(wanted)} at {other}"
            yield Match(found, wanted, "symmetry", cause, table.spot(*cell))


def _sided(table: Table, keys: Keys) -> Iterator[Match]:
    """A code of `pairs` is on every side or none. Any other cell has `one_side` on just one."""
    legend = table.spec.legend
    pairs = known_names(keys, "pairs", legend.codes, "code")
    fields = known_names(keys, "one_side", legend.defaults, "field")
    if not (pairs or fields):
        return
    if not table.spec.sides:
        raise keys.error("pairs" if pairs else "one_side", 'this needs a chart with "sides"')
    for row, column in product(table.rows.positions, table.columns.positions):
        if not (readings := table.readings(row, column)):
            continue
        text, spot = quoted(table.text(row, column)), table.spot(row, column)
        paired = [code for code in pairs if any(code in each.codes for each in readings)]
        for code in paired[:1]:
            count = sum(code in each.codes for each in readings)
            cause = f"{text} has {quoted(code)} on one side only, but it comes in pairs"
            yield Match(str(count), str(len(readings)), "pair", cause, spot)
        for field in () if paired else fields:
            count = sum(bool(each.fields.get(field)) for each in readings)
            cause = f"{text} has a {field} on {count} sides, but exactly one side has it"
            yield Match(str(count), "1", "pair", cause, spot)


def _within_limit(table: Table, keys: Keys) -> Iterator[Match]:
    """A band holds the code `beyond_limit` exactly when it starts past its row's limit."""
    if "beyond_limit" not in keys:
        return
    axis, code = table.columns, keys.text("beyond_limit")
    known_names(keys, "beyond_limit", table.spec.legend.codes, "code")
    if not axis.spec.limit or axis.spec.type == "names":
        raise keys.error("beyond_limit", 'this needs numbered columns with a "limit"')
    bands = read_bands(axis.labels, axis.spec)
    for row in table.rows.positions:
        for field, limit in _limits(table, row):
            matches = []
            for column, band in enumerate(bands):
                if not band or not (readings := table.readings(row, column)):
                    continue
                past = band[0].low is not None and band[0].low > limit - band[0].strict_low
                cause = (
                    f"{quoted(table.text(row, column))} is {'past' if past else 'within'} "
                    f"this row's maximum {axis.name} of {show(limit)}"
                )
                closed = code in readings[0].codes
                matches.append(
                    Match(str(closed), str(past), "limit", cause, table.spot(row, column))
                )
            # Where several bands disagree with the limit, it is the limit that has changed.
            if len(odd := [match for match in matches if match.found != match.wanted]) > 1:
                columns = listing((match.spot.column or "" for match in odd), "and")
                cause = f"a maximum {axis.name} of {show(limit)} does not fit columns {columns}"
                matches = [odd[0]._replace(cause=cause, spot=table.spot(row, field))]
            yield from matches


def _limits(table: Table, row: int) -> Iterator[tuple[int, Fraction | int]]:
    """The column that holds a row's limit, and the limit."""
    name = table.columns.spec.limit
    for column, label in enumerate(table.columns.labels):
        for reading in table.readings(row, column) if label.is_field else ():
            value = reading.fields.get(name)
            if value is None and field_name(table.grid, column) == name:
                value = reading.fields.get("value")
            if isinstance(value, int | Fraction):
                yield column, value
