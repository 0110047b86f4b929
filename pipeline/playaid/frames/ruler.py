"""Lay bands along a ruler of whole steps, and find the gaps and overlaps between them.

roll     2  3  4  5  6  7  8  9  10  11  12
bands       [3-5   ]    [7-9   ]
                              [9-12        ]
faults   gap         gap      overlap
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import ceil, floor, inf, isfinite, nextafter
from typing import NamedTuple

from playaid.core.bands import Band, Span
from playaid.core.dice import Dice
from playaid.core.message import Message
from playaid.frames.transcript import Address, Breach, Transcript


class Cover(NamedTuple):
    """A label, or a cell that holds rolls, and the numbers in it."""

    band: Band
    text: str
    address: Address


class Extent(NamedTuple):
    """The least and the greatest number of a span. An open end is infinite."""

    low: float
    high: float

    @classmethod
    def of(cls, span: Span) -> "Extent":
        """An end that is left out, as in `Less Than 1`, becomes the nearest number inside it."""
        low, high = -inf, inf
        if span.low is not None:
            low = float(span.low)
        if span.high is not None:
            high = float(span.high)
        if span.strict_low:
            low = nextafter(low, inf)
        if span.strict_high:
            high = nextafter(high, -inf)
        return cls(low, high)

    def among(self, rolls: Sequence[int]) -> "Extent":
        """The same, counted in rolls: on d66, 16 and 21 are one step apart."""
        return Extent(bisect_left(rolls, self.low), bisect_right(rolls, self.high) - 1)

    @property
    def is_empty(self) -> bool:
        return self.low > self.high

    @property
    def first(self) -> float:
        """The first whole step that it holds."""
        return ceil(self.low) if isfinite(self.low) else self.low

    @property
    def last(self) -> float:
        return floor(self.high) if isfinite(self.high) else self.high


class Stretch(NamedTuple):
    """One unbroken piece of a cover. With no text, it is a fence just past an end of the ruler."""

    extent: Extent
    text: str
    address: Address


class Ruler:
    """What a run of bands measures. `low` and `high`, if given, are ends that must be reached."""

    def __init__(
        self, noun: str, dice: Dice | None, low: Fraction | int | None, high: int | None
    ) -> None:
        self.noun = noun
        self.dice = dice
        self.low = low
        self.high = high
        self.uneven_rolls: list[int] = []
        if dice and dice.has_gaps:
            self.uneven_rolls = list(dice.ways())

    def extent(self, span: Span) -> Extent:
        if self.uneven_rolls:
            return Extent.of(span).among(self.uneven_rolls)
        return Extent.of(span)

    def step(self, number: Fraction | int) -> Fraction | int:
        if self.uneven_rolls:
            return self.uneven_rolls.index(int(number))
        return number

    def numbers(self, first_step: float, last_step: float) -> Message:
        """Such as `roll 34-36`."""
        first, last = int(first_step), int(last_step)
        if self.uneven_rolls:
            first, last = self.uneven_rolls[first], self.uneven_rolls[last]
        if first == last:
            template = "{noun} {first}"
        elif first < 0:
            template = "{noun} {first} to {last}"
        else:
            template = "{noun} {first}-{last}"
        return Message(template, noun=self.noun, first=first, last=last)


def gaps(chart: Transcript, covers: Sequence[Cover], ruler: Ruler) -> Iterator[Breach]:
    for before, after in _neighbours(_fenced(_stretches(covers, ruler), ruler)):
        is_gap = after.extent.first > before.extent.last + 1
        if is_gap and not _is_kept_gap(chart, ruler, before, after):
            yield _gap(chart, ruler, before, after)


def overlaps(chart: Transcript, covers: Sequence[Cover], ruler: Ruler) -> Iterator[Breach]:
    for before, after in _neighbours(_stretches(covers, ruler)):
        if after.extent.low <= before.extent.high:
            yield chart.breach("overlap", after.address, _overlap(chart, ruler, before, after))


def _stretches(covers: Sequence[Cover], ruler: Ruler) -> list[Stretch]:
    stretches = []
    for cover in covers:
        for span in cover.band:
            extent = ruler.extent(span)
            if not extent.is_empty:
                stretches.append(Stretch(extent, cover.text, cover.address))
    return sorted(stretches, key=lambda stretch: stretch.extent)


def _fenced(stretches: list[Stretch], ruler: Ruler) -> list[Stretch]:
    """A fence just past each end that must be reached makes a missing end a gap like any other."""
    if not stretches:
        return []
    fenced = list(stretches)
    if ruler.low is not None and stretches[0].extent.first > ruler.step(ruler.low):
        fenced.insert(0, _fence(stretches[0], ceil(ruler.step(ruler.low)) - 1))
    reach = max(stretch.extent.last for stretch in stretches)
    if ruler.high is not None and reach < ruler.step(ruler.high):
        fenced.append(_fence(stretches[-1], floor(ruler.step(ruler.high)) + 1))
    return fenced


def _fence(beside: Stretch, step: int) -> Stretch:
    return Stretch(Extent(step, step), "", beside.address)


def _neighbours(stretches: Sequence[Stretch]) -> Iterator[tuple[Stretch, Stretch]]:
    """Each stretch but the first, after whichever earlier one reaches furthest."""
    furthest = None
    for stretch in stretches:
        if furthest:
            yield furthest, stretch
        if not furthest or stretch.extent.high >= furthest.extent.high:
            furthest = stretch


def _is_kept_gap(chart: Transcript, ruler: Ruler, before: Stretch, after: Stretch) -> bool:
    """A gap may be as printed, so long as the dice alone cannot fall into it."""
    if ruler.uneven_rolls:
        return False
    rolls = ruler.dice.ways() if ruler.dice else ()
    if any(before.extent.last < roll < after.extent.first for roll in rolls):
        return False
    return chart.is_as_printed(before.address) or chart.is_as_printed(after.address)


def _gap(chart: Transcript, ruler: Ruler, before: Stretch, after: Stretch) -> Breach:
    address = after.address
    if not before.text:
        where = Message("before {after:quoted}", after=after.text)
    elif not after.text:
        where = Message("after {before:quoted}", before=before.text)
        address = before.address
    else:
        where = Message(
            "between {before:quoted} and {after:quoted}", before=before.text, after=after.text
        )
    if ruler.dice:
        where = Message("{where} ({reach})", where=where, reach=ruler.dice.reach())
    missing = ruler.numbers(before.extent.last + 1, after.extent.first - 1)
    cause = Message(
        "nothing covers {missing}: there is a gap {where}", missing=missing, where=where
    )
    return chart.breach("gap", address, cause)


def _overlap(chart: Transcript, ruler: Ruler, before: Stretch, after: Stretch) -> Message:
    if after.text == before.text:
        in_one_column = after.address.column is not None and after.address.row != before.address.row
        if in_one_column:
            row = chart.subject(before.address).row
            template = "{text:quoted} is in row {row} too, so they overlap"
            return Message(template, text=after.text, row=row)
        return Message("{text:quoted} is there twice, so they overlap", text=after.text)

    cause = Message("{text:quoted} overlaps {other:quoted}", text=after.text, other=before.text)
    first = after.extent.first
    last = min(after.extent.last, before.extent.last)
    if first <= last and isfinite(first) and isfinite(last):
        return Message(
            "{cause}: both cover {shared}", cause=cause, shared=ruler.numbers(first, last)
        )
    return cause
