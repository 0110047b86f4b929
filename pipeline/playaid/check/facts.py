"""The rows of the long frames that pandera validates, and what each says when it fails.

They hold plain values, taken from a chart's CSV and TOML, so that one frame can hold every chart.
"""

from collections.abc import Sequence
from typing import NamedTuple

from playaid.check.findings import ERROR, Finding, Spot
from playaid.core.dice import Dice
from playaid.core.words import listing, quoted


class Symbol(NamedTuple):
    """A code or mark, as used. Text that the legend cannot cut into codes is one symbol."""

    symbol: str
    # Only that text has its finding ready, since advice on it needs the whole chart.
    complaint: Finding | None = None


class Scale(NamedTuple):
    """What one run of bands measures: an axis, or the rolls in one column."""

    noun: str
    dice: Dice | None
    gaps: str  # The severity of a gap, or nothing where gaps are allowed.

    def numbers(self, first: float, last: float) -> str:
        """The whole numbers, or the rolls, from one step of the scale to another."""
        ends = [int(first), int(last)]
        if self.dice and self.dice.has_gaps:
            ends = [list(self.dice.ways())[end] for end in ends]
        if ends[0] == ends[1]:
            return str(ends[0])
        return f"{ends[0]} to {ends[1]}" if ends[0] < 0 else f"{ends[0]}-{ends[1]}"


class Stretch(NamedTuple):
    """A stretch of a scale that one label or cell covers. A scale's stretches come sorted."""

    opens: bool  # It is the first of its scale.
    low: float
    high: float
    first: float  # The first and last whole steps that it holds.
    last: float
    may_gap: bool  # Whether steps may be missing before it.
    text: str  # Empty for the fence that stands just past each end of what must be covered.
    spot: Spot
    scale: Scale

    def gap(self, before: "Stretch") -> Finding:
        scale = self.scale
        missing = scale.numbers(before.last + 1, self.first - 1)
        if before.text and self.text:
            where = f"there is a gap between {quoted(before.text)} and {quoted(self.text)}"
        elif before.text or self.text:
            side = "after" if before.text else "before"
            where = f"there is a gap {side} {quoted(before.text or self.text)}"
        else:
            where = "there is a gap"
        dice = f" ({scale.dice.reach()})" if scale.dice else ""
        spot = self.spot if self.text else before.spot
        return spot.finding(
            "gap", f"nothing covers {scale.noun} {missing}: {where}{dice}", scale.gaps
        )

    def overlap(self, before: "Stretch") -> Finding:
        first, last = self.first, min(self.last, before.last)
        if self.text == before.text and self.spot.row != before.spot.row and self.spot.column:
            cause = f"{quoted(self.text)} is in row {before.spot.row} too, so they overlap"
        elif self.text == before.text:
            cause = f"{quoted(self.text)} is there twice, so they overlap"
        else:
            cause = f"{quoted(self.text)} overlaps {quoted(before.text)}"
            if first <= last and abs(first) + abs(last) != float("inf"):
                cause += f": both cover {self.scale.noun} {self.scale.numbers(first, last)}"
        return self.spot.finding("overlap", cause)


class End(NamedTuple):
    """An end of an axis, and the value that its `span` declares for it."""

    found: str
    declared: str
    which: str
    spot: Spot

    def finding(self) -> Finding:
        cause = f"the chart {self.which} at {self.found}, but its span says {self.declared}"
        return self.spot.finding("span", cause)


class Flag(NamedTuple):
    """A value, and the mark that it must carry from some size up."""

    value: float
    at_least: float
    marked: bool
    excepted: bool
    text: str
    mark: str
    field: str
    spot: Spot

    def finding(self) -> Finding:
        mark = "asterisk" if self.mark == "*" else quoted(self.mark)
        if self.excepted:
            cause = f"is listed in [check] as a cell with no {mark}"
        else:
            cause = f"has no {mark}, which a {self.field} of {self.at_least:g} or more needs"
        return self.spot.finding("missing-mark", f"{quoted(self.text)} {cause}")


class Match(NamedTuple):
    """Something about a cell, and what the rest of the chart says that it must be."""

    found: str
    wanted: str
    code: str
    cause: str
    spot: Spot

    def finding(self) -> Finding:
        return self.spot.finding(self.code, self.cause)


class Step(NamedTuple):
    """A value in a series that must never fall. One that must never rise is negated."""

    opens: bool
    value: float
    text: str
    rule: str
    spot: Spot


class Facts(NamedTuple):
    legend: frozenset[str]  # The codes and marks that the chart's TOML defines.
    symbols: list[Symbol]
    stretches: list[Stretch]
    ends: list[End]
    flags: list[Flag]
    matches: list[Match]
    steps: list[Step]


def broken_trends(steps: Sequence[Step], fallen: Sequence[int]) -> list[Finding]:
    """A fall is between two values. Blame the one that is at odds with most of the others."""
    blame: dict[Spot, float] = {}
    for index in fallen:
        for culprit in (index, index - 1):
            weight = 1 + _fits_without(steps, culprit)
            blame[steps[culprit].spot] = blame.get(steps[culprit].spot, 0) + weight
    against: dict[Spot, list[tuple[Step, Step]]] = {}
    for index in fallen:
        blamed, other = sorted((steps[index], steps[index - 1]), key=lambda s: -blame[s.spot])
        against.setdefault(blamed.spot, []).append((blamed, other))
    findings = []
    for spot, pairs in against.items():
        others = listing(dict.fromkeys(f"{step.text} ({step.spot})" for _, step in pairs), "and")
        cause = f"{pairs[0][0].text} is out of line with {others}: {pairs[0][0].rule}"
        findings.append(spot.finding("trend", cause, ERROR))
    return findings


def _fits_without(steps: Sequence[Step], index: int) -> float:
    """1 if the values on both sides are in order, and a half if there is only one side."""
    if steps[index].opens or index + 1 == len(steps) or steps[index + 1].opens:
        return 0.5
    return steps[index - 1].value <= steps[index + 1].value
