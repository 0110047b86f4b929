"""What each axis covers, as stretches for the schemas: gaps and overlaps know their dice."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from math import ceil, floor, inf, nextafter
from typing import NamedTuple

from playaid.check.damage import guess_damage
from playaid.check.facts import End, Facts, Scale, Stretch
from playaid.check.findings import ERROR, WARNING, Finding, Spot
from playaid.check.suspects.readings import likely_reading
from playaid.check.table import Table
from playaid.core.axis import Axis
from playaid.core.bands import Band, Span, parse_band, parse_ratio
from playaid.core.codes import UNKNOWN
from playaid.core.grid import NO_ROLL
from playaid.core.labels import read_bands
from playaid.core.numbers import parse_number
from playaid.core.words import quoted, show


class Cover(NamedTuple):
    """A label, or a cell that holds rolls, and the numbers in it."""

    band: Band
    text: str
    spot: Spot


def survey_axes(table: Table, facts: Facts) -> Iterator[Finding]:
    for axis in (table.rows, table.columns):
        if not axis.positions:
            yield table.spot(0, None).finding("empty", "every row is listed under fields")
        elif axis.spec.type == "names":
            yield from _names(table, axis)
            facts.ends.extend(_ends(table, axis, []))
        else:
            for level in range(len(axis.spec.scales)) or [-1]:
                yield from _numbered(table, axis, level, facts)
    for column in table.columns.positions if table.spec.cells == "rolls" else ():
        yield from _rolls(table, column, facts)


def _names(table: Table, axis: Axis) -> Iterator[Finding]:
    """Records may share a label. On a grid, a name must lead to one place."""
    seen = set()
    for position, label in enumerate(axis.labels):
        spot = table.label_spot(axis, position)
        if not label.path[-1]:
            yield spot.finding("label", "the label is blank")
        elif label.path in seen and (axis is table.columns or table.spec.kind == "grid"):
            yield spot.finding("doubled", f"{quoted(label.raw)} is there twice")
        seen.add(label.path)


def _numbered(table: Table, axis: Axis, level: int, facts: Facts) -> Iterator[Finding]:
    spec, covers, whole = axis.spec, [], True
    for position, band in enumerate(read_bands(axis.labels, spec, level)):
        label, spot = axis.labels[position], table.label_spot(axis, position)
        text = label.path[level] if level < len(label.path) else ""
        if band is None:
            whole = False
            yield _unreadable(spot, "label", text, axis)
        elif band:
            point = parse_ratio(text) if spec.type == "ratios" else None
            covers.append(Cover((point,) if point else band, text, spot))
    if not covers:
        if whole:
            yield table.label_spot(axis, 0).finding("label", f"{spec.name} has no numbered label")
        return
    if whole and level <= 0:
        facts.ends.extend(_ends(table, axis, covers))
    yield from _out_of_order(table, axis, covers)
    if spec.dice and not spec.modified:
        yield from _unreachable(table, covers, axis)
    rolls = (min(spec.dice.ways()), max(spec.dice.ways())) if spec.dice else (spec.minimum, None)
    needed = (
        rolls[0] if spec.below != "clamp" else None,
        rolls[1] if spec.above != "clamp" else None,
    )
    scale = Scale(spec.name, spec.dice, _gap_severity(axis, covers) if whole else "")
    facts.stretches.extend(_stretches(table, covers, scale, needed))


def _gap_severity(axis: Axis, covers: Sequence[Cover]) -> str:
    if axis.spec.type == "ratios" or axis.spec.between == "down":
        return ""
    if axis.spec.type == "bands" or axis.spec.dice or axis.spec.span:
        return ERROR
    # Exact numbers may skip, as 1 2 4 8 do, but one hole in a long run is likely a loss.
    values = {cover.band[0].low or 0 for cover in covers}
    return WARNING if max(values) - min(values) == len(values) > 3 else ""


def _unreadable(spot: Spot, code: str, text: str, axis: Axis | None) -> Finding:
    kind = axis.spec.type if axis else "rolls"
    parse = parse_ratio if kind == "ratios" else parse_band
    if damage := guess_damage(text, lambda original: bool(parse(original))):
        return spot.finding("spreadsheet", f"{damage.cause}\n{damage.advice}")
    example = {"ratios": "odds, such as 3:1", "numbers": "a number"}.get(
        kind, "numbers, such as 4, 9-13 or 68+"
    )
    cause = f"{quoted(text)} does not read as {example}" if text else "the label is blank"
    if reading := likely_reading(text, lambda reading: bool(parse(reading))):
        cause += f". Did you mean {quoted(reading)}?"
    return spot.finding(code, cause)


def _rolls(table: Table, column: int, facts: Facts) -> Iterator[Finding]:
    """In an inverted chart, each column must hold each roll once."""
    dice, covers, whole = table.spec.dice, [], not table.spec.otherwise
    for row in table.rows.positions:
        spot, raw = table.spot(row, column), table.cell(row, column)[0].raw
        text = table.spec.legend.finder.split(raw)[0]
        band = () if text in NO_ROLL else parse_band(text, dice)
        whole = whole and band is not None and text != UNKNOWN
        if band is None:
            yield _unreadable(spot, "illegal-code", text, None)
        elif band:
            covers.append(Cover(band, text, spot))
    if dice:
        yield from _unreachable(table, covers, None)
        scale, rolls = Scale("roll", dice, ERROR if whole else ""), list(dice.ways())
        if not covers and whole:
            yield table.spot(None, column).finding("gap", "no cell of this column holds a roll")
        facts.stretches.extend(_stretches(table, covers, scale, (rolls[0], rolls[-1])))


def _stretches(
    table: Table,
    covers: Sequence[Cover],
    scale: Scale,
    needed: tuple[Fraction | int | None, Fraction | int | None],
) -> list[Stretch]:
    rolls = list(scale.dice.ways()) if scale.dice and scale.dice.has_gaps else []
    found = [
        Stretch(False, *_steps(span, rolls), not scale.gaps, cover.text, cover.spot, scale)
        for cover in covers
        for span in cover.band
    ]
    found = sorted((each for each in found if each.low <= each.high), key=lambda each: each[1:3])
    if not found:
        return []
    # A fence just past each end of what must be covered makes a missing end a gap like any other.
    low, high = (0, len(rolls) - 1) if rolls else needed
    if low is not None and needed[0] is not None and found[0].first > low:
        found.insert(0, _fence(found[0], ceil(low) - 1))
    if high is not None and needed[1] is not None and max(each.last for each in found) < high:
        found.append(_fence(found[-1], floor(high) + 1))
    for index, (before, stretch) in enumerate(pairwise(found), 1):
        if stretch.first > before.last + 1 and _is_kept_gap(table, before, stretch):
            found[index] = stretch._replace(may_gap=True)
    return [found[0]._replace(opens=True), *found[1:]]


def _steps(span: Span, rolls: Sequence[int]) -> tuple[float, float, float, float]:
    """Its exact ends, then its first and last whole steps. On d66, 16 and 21 are one step apart."""
    low = -inf if span.low is None else float(span.low)
    high = inf if span.high is None else float(span.high)
    low = nextafter(low, inf) if span.strict_low else low
    high = nextafter(high, -inf) if span.strict_high else high
    if rolls:
        low, high = float(bisect_left(rolls, low)), float(bisect_right(rolls, high) - 1)
    first = low if low == -inf else float(ceil(low))
    return low, high, first, high if high == inf else float(floor(high))


def _fence(beside: Stretch, step: int) -> Stretch:
    at = float(step)
    return beside._replace(low=at, high=at, first=at, last=at, text="")


def _is_kept_gap(table: Table, before: Stretch, after: Stretch) -> bool:
    """A gap may be as printed, so long as the dice alone cannot fall into it."""
    dice = after.scale.dice
    if dice and (dice.has_gaps or any(before.last < roll < after.first for roll in dice.ways())):
        return False
    return table.is_as_printed(before.spot) or table.is_as_printed(after.spot)


def _ends(table: Table, axis: Axis, covers: Sequence[Cover]) -> Iterator[End]:
    """`span` gives each end as a number, as odds or as its label."""
    span = axis.spec.span
    if span and len(span) != 2:
        raise axis.spec.keys.error("span", '"span" is the two ends, such as [-7, 16]')
    numbers = [
        (end, cover)
        for cover in covers
        for each in cover.band
        for end in (each.low, each.high)
        if end is not None
    ]
    ends = zip(span, ("starts", "ends"), (min, max), (0, -1), strict=False)
    for declared, which, extreme, index in ends:
        value, odds = parse_number(declared), parse_ratio(declared)
        if numbers and axis.spec.type == "ratios" and odds:
            end, cover = extreme(numbers, key=lambda pair: pair[0])
            agrees = end == (odds.low or odds.high)
            yield End(declared if agrees else cover.text, declared, which, cover.spot)
        elif numbers and value is not None:
            end, cover = extreme(numbers, key=lambda pair: pair[0])
            yield End(show(end), show(value), which, cover.spot)
        else:
            position = axis.positions[index]
            name = quoted(axis.labels[position].name)
            yield End(name, quoted(declared), which, table.label_spot(axis, position))


def _out_of_order(table: Table, axis: Axis, covers: Sequence[Cover]) -> Iterator[Finding]:
    """Shifts count along the labels as they stand, so there the order decides results."""
    if any(len(cover.band) > 1 for cover in covers):
        return  # Lists such as "2, 12" have no order.
    keys = [_steps(cover.band[0], ())[:2] for cover in covers]
    turns = [(after > before) - (after < before) for before, after in pairwise(keys)]
    wrong = -1 if sum(turns) >= 0 else 1
    if wrong in turns:
        before, after = covers[turns.index(wrong) :][:2]
        if not (table.is_as_printed(before.spot) or table.is_as_printed(after.spot)):
            cause = f"{quoted(after.text)} is out of order: it comes after {quoted(before.text)}"
            yield after.spot.finding("order", cause, ERROR if axis.spec.shifts else WARNING)


def _unreachable(table: Table, covers: Sequence[Cover], axis: Axis | None) -> Iterator[Finding]:
    dice = table.spec.dice
    rolls = list(dice.ways()) if dice else []
    for cover in covers:
        steps = (_steps(span, rolls) for span in cover.band)
        if dice and all(low > high for low, high, *_ in steps):
            cause = f"{quoted(cover.text)} cannot be rolled: {dice.reach()}"
            advice = "\nIf modifiers reach it, set modified = true on the axis." * bool(axis)
            if not table.is_as_printed(cover.spot):
                yield cover.spot.finding("unreachable", cause + advice, WARNING)
                return
