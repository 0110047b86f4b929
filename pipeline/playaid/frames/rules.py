"""The rules that a chart's TOML lays down. To add one, write its breaches and list it here."""

from collections.abc import Callable, Iterator
from functools import partial

from playaid.core.errors import DataError
from playaid.core.spec import AxisSpec, Spec
from playaid.frames import axes, codes, invariants
from playaid.frames.declarations import ChartRule
from playaid.frames.rolls import misplaced_rolls, unreadable_rolls
from playaid.frames.transcript import Breach, Edge, Transcript
from playaid.frames.trends import trend_rules

EdgeBreaches = Callable[[Transcript, Edge], Iterator[Breach]]


def chart_rules(spec: Spec, faults: list[DataError] | None = None) -> list[ChartRule]:
    """Raises DataError for a faulty declaration, or adds it to `faults` and goes on without it."""
    rules: list[ChartRule] = []
    # Where two rules fail at one cell, `check` tells of the earlier.
    for declare in (
        _legend_rules,
        _range_rules,
        _span_rules,
        invariants.mark_rules,
        invariants.symmetry_rules,
        invariants.side_rules,
        invariants.limit_rules,
        trend_rules,
        _label_rules,
    ):
        try:
            rules.extend(declare(spec))
        except DataError as fault:
            if faults is None:
                raise
            faults.append(fault)
    return rules


def _legend_rules(spec: Spec) -> Iterator[ChartRule]:
    yield ChartRule("each text is legal by the legend", codes.illegal_cells)
    yield ChartRule("each mark on a label is defined", codes.undefined_label_marks)


def _range_rules(spec: Spec) -> Iterator[ChartRule]:
    for role, axis in _axes(spec):
        if axis.type != "names":
            name = f"the {role}s cover each {axis.name} once"
            yield _edge_rule(name, role, axes.gaps_and_overlaps)
    if spec.cells == "rolls" and spec.dice:
        name = f"each column holds each roll of {spec.dice.name} once"
        yield ChartRule(name, partial(misplaced_rolls, dice=spec.dice))
    if spec.cells == "successes":
        yield ChartRule("each cell reads as rolls", unreadable_rolls)


def _span_rules(spec: Spec) -> Iterator[ChartRule]:
    for role, axis in _axes(spec):
        if not axis.span:
            continue
        if len(axis.span) != 2:
            raise axis.keys.error("span", '"span" is the two ends, such as [-7, 16]')
        first, last = axis.span
        yield _edge_rule(f"the {role}s run from {first} to {last}", role, axes.ends_off_the_span)


def _label_rules(spec: Spec) -> Iterator[ChartRule]:
    for role, axis in _axes(spec):
        yield _edge_rule(f"the {role}s read as {axis.type}", role, axes.faulty_labels)
        # Shifts count along the labels as they stand, so there the order decides results.
        if axis.shifts and axis.type != "names":
            yield _edge_rule(f"the {role}s are in order", role, axes.labels_out_of_order)
        if axis.labels or axis.fields or axis.shift_only:
            yield _edge_rule(f"each {role} that the TOML names is there", role, axes.absent_labels)


def _axes(spec: Spec) -> Iterator[tuple[str, AxisSpec]]:
    yield "row", spec.rows
    yield "column", spec.columns


def _edge_rule(name: str, role: str, breaches: EdgeBreaches) -> ChartRule:
    return ChartRule(name, lambda chart: breaches(chart, chart.edge(role)))
