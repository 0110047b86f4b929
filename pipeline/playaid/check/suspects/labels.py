"""Numbered labels that the schema allows, but that an editor should look at again."""

from collections.abc import Iterator, Sequence

from playaid.check.chart_file import ChartFile
from playaid.core.dice import Dice
from playaid.core.findings import Finding
from playaid.core.message import Message
from playaid.frames import axes
from playaid.frames.rolls import rolls_in
from playaid.frames.ruler import Cover, Extent, gaps
from playaid.frames.transcript import Breach, Edge

# In a shorter run of numbers, such as 1 2 4, one hole is as likely meant.
MIN_RUN_TO_MISS_A_NUMBER = 4


def odd_labels(chart: ChartFile) -> Iterator[Finding]:
    for edge in (chart.rows, chart.columns):
        for breach in _tolerated_breaches(chart, edge):
            yield chart.spot(breach.address).warning(breach.code, breach.cause)
        if edge.spec.dice and not edge.spec.modified:
            for numbering in axes.numberings(edge):
                for finding in _unreachable(chart, numbering.covers, edge.spec.dice):
                    yield finding.advised("If modifiers reach it, set modified = true on the axis.")
    if chart.spec.holds_rolls and chart.spec.dice and not chart.spec.modified:
        for column in chart.columns.positions:
            yield from _unreachable(chart, rolls_in(chart, column).covers, chart.spec.dice)


def _tolerated_breaches(chart: ChartFile, edge: Edge) -> Iterator[Breach]:
    """What is an error on an axis whose TOML asks for more."""
    if not axes.must_be_unbroken(edge.spec) and not axes.rounds_down(edge.spec):
        for numbering in axes.numberings(edge):
            if not numbering.unreadable and _has_one_hole(numbering.covers):
                yield from gaps(chart, numbering.covers, axes.ruler_of(edge.spec))
    if not edge.spec.shifts:
        yield from axes.labels_out_of_order(chart, edge)


def _has_one_hole(covers: Sequence[Cover]) -> bool:
    """Exact numbers may skip, as 1 2 4 8 do, but 1 2 3 5 6 has likely lost a label."""
    values = {cover.band[0].low or 0 for cover in covers}
    return len(values) >= MIN_RUN_TO_MISS_A_NUMBER and max(values) - min(values) == len(values)


def _unreachable(chart: ChartFile, covers: Sequence[Cover], dice: Dice) -> Iterator[Finding]:
    """The first that the dice cannot give, such as 13 on 2d6."""
    rolls = list(dice.ways())
    for cover in covers:
        is_unreachable = all(Extent.of(span).among(rolls).is_empty for span in cover.band)
        if is_unreachable and not chart.is_as_printed(cover.address):
            template = "{text:quoted} cannot be rolled: {reach}"
            cause = Message(template, text=cover.text, reach=dice.reach())
            yield chart.spot(cover.address).warning("unreachable", cause)
            return
