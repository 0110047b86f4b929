"""The rules of an axis: its labels read, run in order, and cover their range once, end to end."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from playaid.core.bands import parse_ratio
from playaid.core.findings import Subject
from playaid.core.keys import Keys
from playaid.core.labels import GROUP_JOINER
from playaid.core.message import Message, Words
from playaid.core.names import suggestion
from playaid.core.numbers import parse_number
from playaid.core.spec import AxisSpec
from playaid.frames.ruler import Cover, Extent, Ruler, gaps, overlaps
from playaid.frames.transcript import Address, Breach, Edge, Transcript, scale_levels

_EXAMPLES = {"ratios": "odds, such as 3:1", "numbers": "a number"}
_ENDS_THAT_ANSWER = ("clamp", "result")
_BAND_EXAMPLE = "numbers, such as 4, 9-13 or 68+"


class Numbering(NamedTuple):
    """One line of numbered labels. A heading of stacked scales has several."""

    covers: list[Cover]
    unreadable: list[Cover]


def numberings(edge: Edge) -> Iterator[Numbering]:
    for level in scale_levels(edge.spec):
        numbering = Numbering([], [])
        for position, band in enumerate(edge.bands(level)):
            path = edge.labels[position].path
            text = path[level] if level < len(path) else ""
            address = edge.address(position)
            if band is None:
                numbering.unreadable.append(Cover((), text, address))
            elif band:
                numbering.covers.append(Cover(band, text, address))
        yield numbering


def _as_named(edge: Edge, covers: Sequence[Cover]) -> list[Cover]:
    """A lookup stretches odds up to the next column. Here `3:1` is the one point that it names."""
    if edge.spec.type != "ratios":
        return list(covers)
    named = []
    for cover in covers:
        point = parse_ratio(cover.text)
        named.append(cover._replace(band=(point,)) if point else cover)
    return named


def unreadable(text: str, axis_type: str) -> Words:
    if not text:
        return "the label is blank"
    example = _EXAMPLES.get(axis_type, _BAND_EXAMPLE)
    return Message("{unread:quoted} does not read as {example}", unread=text, example=example)


def faulty_labels(chart: Transcript, edge: Edge) -> Iterator[Breach]:
    if not edge.positions:
        cause = Message("every {role} is listed under fields", role=edge.role)
        yield chart.breach("empty", edge.address(0), cause)
        return
    if edge.spec.type == "names":
        yield from _faulty_names(chart, edge)
    for numbering in numberings(edge):
        for label in numbering.unreadable:
            yield chart.breach("label", label.address, unreadable(label.text, edge.spec.type))
        if not numbering.covers and not numbering.unreadable:
            cause = Message("{axis} has no numbered label", axis=edge.spec.name)
            yield chart.breach("label", edge.address(0), cause)


def _faulty_names(chart: Transcript, edge: Edge) -> Iterator[Breach]:
    """Records may share a label. On a grid, a name must lead to one place."""
    must_differ = edge.role == "column" or chart.spec.kind == "grid"
    seen = set()
    for position, label in enumerate(edge.labels):
        if not label.path[-1]:
            yield chart.breach("label", edge.address(position), "the label is blank")
        elif must_differ and label.path in seen:
            cause = Message("{label:quoted} is there twice", label=label.raw)
            yield chart.breach("doubled", edge.address(position), cause)
        seen.add(label.path)


def rounds_down(axis: AxisSpec) -> bool:
    """Whether a value between two labels takes the lower, so that there can be no gap."""
    return axis.type == "ratios" or axis.between == "down"


def must_be_unbroken(axis: AxisSpec) -> bool:
    """Exact numbers may skip, as 1 2 4 8 do, unless they have dice or a span."""
    if rounds_down(axis):
        return False
    return axis.type == "bands" or bool(axis.dice or axis.span)


def ruler_of(axis: AxisSpec) -> Ruler:
    """The labels must reach each end of the dice, or the `minimum`, unless that end answers."""
    low: Fraction | int | None = axis.minimum
    high = None
    if axis.dice:
        rolls = axis.dice.ways()
        low, high = min(rolls), max(rolls)
    if axis.below in _ENDS_THAT_ANSWER:
        low = None
    if axis.above in _ENDS_THAT_ANSWER:
        high = None
    return Ruler(axis.name, axis.dice, low, high)


def gaps_and_overlaps(chart: Transcript, edge: Edge) -> Iterator[Breach]:
    ruler = ruler_of(edge.spec)
    for numbering in numberings(edge):
        covers = _as_named(edge, numbering.covers)
        # An unreadable label leaves a gap, but has a breach of its own.
        if must_be_unbroken(edge.spec) and not numbering.unreadable:
            yield from gaps(chart, covers, ruler)
        yield from overlaps(chart, covers, ruler)


def labels_out_of_order(chart: Transcript, edge: Edge) -> Iterator[Breach]:
    """The first label to go against the way that most run, as `5-8` does in 1-4 9-13 5-8 14+."""
    for numbering in numberings(edge):
        covers = _as_named(edge, numbering.covers)
        if any(len(cover.band) > 1 for cover in covers):
            continue  # Lists such as "2, 12" have no order.
        rises, falls = [], []
        for before, after in pairwise(covers):
            if Extent.of(after.band[0]) > Extent.of(before.band[0]):
                rises.append((before, after))
            elif Extent.of(after.band[0]) < Extent.of(before.band[0]):
                falls.append((before, after))
        if not rises or not falls:
            continue
        before, after = min(falls, rises, key=len)[0]
        if not chart.is_as_printed(before.address) and not chart.is_as_printed(after.address):
            template = "{text:quoted} is out of order: it comes after {other:quoted}"
            cause = Message(template, text=after.text, other=before.text)
            yield chart.breach("order", after.address, cause)


class Terminus(NamedTuple):
    """A number at which a label's band starts or stops."""

    value: Fraction
    cover: Cover


def ends_off_the_span(chart: Transcript, edge: Edge) -> Iterator[Breach]:
    """`span` gives each end as a number, as odds or as its label. That is where a clamp falls."""
    if not edge.positions:
        return
    termini = []
    if edge.spec.type != "names":
        numbering = next(numberings(edge))
        if numbering.unreadable or not numbering.covers:
            return
        termini = _termini(_as_named(edge, numbering.covers))

    first, last = edge.spec.span
    lowest = min(termini, key=lambda terminus: terminus.value, default=None)
    highest = max(termini, key=lambda terminus: terminus.value, default=None)
    yield from _wrong_end(chart, edge, "starts", first, lowest, edge.positions[0])
    yield from _wrong_end(chart, edge, "ends", last, highest, edge.positions[-1])


def _termini(covers: Sequence[Cover]) -> list[Terminus]:
    termini = []
    for cover in covers:
        for span in cover.band:
            termini += [Terminus(end, cover) for end in (span.low, span.high) if end is not None]
    return termini


def _wrong_end(
    chart: Transcript,
    edge: Edge,
    verb: str,
    declared: str,
    terminus: Terminus | None,
    position: int,
) -> Iterator[Breach]:
    template = "the chart {verb} at {found}, but its span says {declared}"
    odds = parse_ratio(declared)
    number = parse_number(declared)
    if terminus and odds and edge.spec.type == "ratios":
        if terminus.value != (odds.low or odds.high):
            cause = Message(template, verb=verb, found=terminus.cover.text, declared=declared)
            yield chart.breach("span", terminus.cover.address, cause)
    elif terminus and number is not None:
        if terminus.value != number:
            cause = Message(template, verb=verb, found=terminus.value, declared=number)
            yield chart.breach("span", terminus.cover.address, cause)
    elif edge.labels[position].name != declared:
        template = "the chart {verb} at {found:quoted}, but its span says {declared:quoted}"
        cause = Message(template, verb=verb, found=edge.labels[position].name, declared=declared)
        yield chart.breach("span", edge.address(position), cause)


def absent_labels(chart: Transcript, edge: Edge) -> Iterator[Breach]:
    """Labels that the TOML names, under `labels`, `fields` or `shift_only`, and the chart lacks."""
    axis = edge.spec
    paths_and_parts = []
    for label in edge.labels:
        paths_and_parts += [GROUP_JOINER.join(label.path), *label.path]
    names = [label.name for label in edge.labels]
    last_parts = [label.path[-1] for label in edge.labels]

    def absent(name: str, known: list[str], keys: Keys, key: str) -> Iterator[Breach]:
        if name not in known:
            cause = Message(
                "{file} has no {role} {name:quoted}. {suggestion}",
                file=chart.spec.csv_path.name,
                role=edge.role,
                name=name,
                suggestion=suggestion(name, known),
            )
            subject = Subject(row=name) if edge.role == "row" else Subject(column=name)
            yield Breach("reference", Address(), subject, cause, keys.error(key, cause).place)

    for name in axis.labels:
        yield from absent(name, paths_and_parts, axis.keys.table("labels"), name)
    for name in axis.fields:
        yield from absent(name, names, axis.keys, "fields")
    for name in axis.shift_only:
        yield from absent(name, last_parts, axis.keys, "shift_only")
