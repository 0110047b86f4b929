"""Work out, once, what an axis answers for every number.

Clamps, rounding down, gaps and damaged labels are all settled here. What is left for a lookup is
to find the stretch that holds its number.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import pairwise

from playaid.core.assumed import marked
from playaid.core.bands import Band, Span, parse_ratio
from playaid.core.beyond import Beyond, beyond_title, next_whole_odds
from playaid.core.dice import Dice
from playaid.core.labels import Label, printed_point, text_at_level
from playaid.core.message import Message
from playaid.core.numbers import int_if_whole
from playaid.core.place import Place
from playaid.core.refusal import Refusal
from playaid.core.scale import End, Gap, Landing, NumberLine
from playaid.core.spec import AxisSpec
from playaid.core.words import show, signed


def refusing_line(refusal: Refusal) -> NumberLine:
    """A line with the same refusal for every number."""
    return NumberLine((), (Gap(refusal),))


def line_of_rolls(dice: Dice) -> NumberLine:
    """A line whose positions are the rolls that the dice can give, in order."""
    rolls = tuple(dice.ways())
    gap = Gap(not_a_roll(dice))
    stretches: list[Landing | Gap] = [gap]
    for position in range(len(rolls)):
        stretches += [Landing(position), gap]
    return NumberLine(rolls, tuple(stretches))


def line_of_numbers(numbers: Sequence[int]) -> NumberLine:
    """A line on which any number answers as the nearest of these below it, or else the first."""
    stretches = [Landing(0)]
    for position in range(len(numbers)):
        stretches += [Landing(position)] * 2
    return NumberLine(tuple(numbers), tuple(stretches))


def not_a_roll(dice: Dice) -> Refusal:
    return Refusal(Message("{value} is not a roll: {reach}.", reach=dice.reach()), "not-a-roll")


def unreadable_label(axis: AxisSpec, label: Label, place: Place) -> Refusal:
    template = "the label {label:quoted} does not read as {type}"
    return Refusal(Message(template, label=label.raw, type=axis.type), "label", place)


class LineMaker:
    """One line of an axis's headings, read as numbers."""

    def __init__(
        self,
        axis: AxisSpec,
        labels: Sequence[Label],
        places: Sequence[Place],
        bands: Sequence[Band | None],
        level: int,
    ) -> None:
        self.axis = axis
        self.labels = labels
        self.places = places
        # A damaged label covers nothing, so that the sound ones can still be looked up.
        self.bands = [band or () for band in bands]
        self.damaged = [position for position, band in enumerate(bands) if band is None]
        self.spans = [span for band in self.bands for span in band]
        self.texts = [text_at_level(label, level) for label in labels]
        self.rounds_down = axis.type == "ratios" or axis.between == "down"
        self.rolls = axis.dice.ways() if axis.dice else {}
        self.numbers = self._printed_numbers()
        self.edges = self._edges()
        self.holders = self._holders()

    def line(self) -> NumberLine:
        if not self.numbers:
            cause = Message("{axis} has no numbered label", axis=self.axis.name)
            return refusing_line(Refusal(cause, "label", self.places[0]))
        for beyond in self.axis.beyond:
            if beyond.start is not None and self._is_among_the_labels(beyond, beyond.start):
                raise beyond.keys.error("from", '"from" must lie past the labels at that end')
        samples = _one_number_from_each_stretch(self.edges)
        stretches = tuple(map(self._answer, samples, self.holders))
        no_fractions = not_a_roll(self.axis.dice) if self.axis.dice else None
        return NumberLine(tuple(map(int_if_whole, self.edges)), stretches, no_fractions)

    def _is_among_the_labels(self, beyond: Beyond, start: Fraction) -> bool:
        return start <= self.numbers[-1] if beyond.is_above else start >= self.numbers[0]

    def ends(self) -> tuple[End, End]:
        """What lies past the first label and past the last, whichever way the numbers run."""
        places = [at for at, label in enumerate(self.labels) if not label.is_field]
        if not self.numbers:
            return None, None
        if self.spans and self.spans[0].anchor > self.spans[-1].anchor:
            return self._end("above", places[0]), self._end("below", places[-1])
        return self._end("below", places[0]), self._end("above", places[-1])

    def _end(self, end: str, last: int) -> End:
        for beyond in self.axis.beyond:
            if beyond.end == end:
                return beyond.refusal or self._automatic(beyond)
        if getattr(self.axis, end) != "clamp" or not self.axis.clamps_shifts:
            return None
        remark = f"the shift stops at {self.labels[last].name}, the end of the table"
        return Landing(last, (marked(remark, self.axis.assumed.get(end)),))

    def titles_beyond(self) -> tuple[str, ...]:
        if not self.numbers:
            return ()
        return tuple(map(self._title_of, self.axis.beyond))

    def _title_of(self, beyond: Beyond) -> str:
        return beyond_title(beyond, self.numbers[-1 if beyond.is_above else 0], self.axis.type)

    def _automatic(self, beyond: Beyond) -> Landing:
        """A result past an end stands after every label."""
        position = len(self.labels) + self.axis.beyond.index(beyond)
        remark = f"automatic at {self._title_of(beyond)}"
        return Landing(position, (marked(remark, self.axis.assumed.get(beyond.end)),))

    def _printed_numbers(self) -> list[Fraction]:
        """In rising order. Odds that only a shift can reach still mark the end of the chart."""
        if self.axis.type == "ratios":
            return _ends_of(filter(None, map(parse_ratio, self.texts)))
        return _ends_of(self.spans)

    def _edges(self) -> list[Fraction]:
        """The numbers at which the answer may change."""
        edges = set(self.numbers)
        if self.axis.minimum is not None:
            edges.add(self.axis.minimum)
        if self.axis.type == "ratios":
            edges.add(Fraction(0))
        if self.axis.type == "ratios" and self.numbers:
            edges.add(next_whole_odds(self.numbers[-1]))
        for start in (beyond.start for beyond in self.axis.beyond if beyond.start is not None):
            edges.add(start)
            if self.axis.type == "ratios":
                edges.add(next_whole_odds(start))
        if self.axis.dice and self.axis.dice.has_gaps:
            edges.update(map(Fraction, self.rolls))
        return sorted(edges)

    def _holders(self) -> list[list[int]]:
        """For each stretch, the labels that cover it."""
        stretch_at = {edge: 2 * index + 1 for index, edge in enumerate(self.edges)}
        holders: list[list[int]] = [[] for _ in range(2 * len(self.edges) + 1)]
        for position, band in enumerate(self.bands):
            covered: set[int] = set()
            for span in band:
                first, last = 0, len(holders) - 1
                if span.low is not None:
                    first = stretch_at[span.low] + span.strict_low
                if span.high is not None:
                    last = stretch_at[span.high] - span.strict_high
                covered.update(range(first, last + 1))
            for stretch in covered:
                holders[stretch].append(position)
        return holders

    def _answer(self, value: Fraction, holders: list[int]) -> Landing | Gap:
        """What the axis says of one number, and so of the whole stretch that it stands for."""
        if refusal := self._impossible(value):
            return Gap(refusal)
        if len(holders) > 1:
            return Gap(self._overlap(holders))
        is_within_ends = self.numbers[0] <= value <= self.numbers[-1]
        if self.damaged and not (holders and is_within_ends):
            # The number may well belong to the label that cannot be read.
            return Gap(self._unreadable(self.damaged[0]))
        for beyond in self.axis.beyond:
            if self._is_past(value, beyond.is_above, beyond.start):
                return Gap(beyond.refusal) if beyond.refusal else self._automatic(beyond)
        if clamped := self._clamped(value):
            return clamped
        if not holders:
            return Gap(self._off_the_chart(value), may_round=True)
        if self._is_refused_above_odds(value):
            return Gap(self._off_the_chart(value))
        if self.rounds_down:
            return self._rounded_down(value, holders[0])
        return Landing(holders[0])

    def _is_past(self, value: Fraction, is_above: bool, start: Fraction | None = None) -> bool:
        """Odds round down, so the best column reaches up to the next whole odds."""
        is_odds = self.axis.type == "ratios"
        if not is_above and start is None:
            return value < self.numbers[0]
        if not is_above and start is not None:
            return (
                value < min(next_whole_odds(start), self.numbers[0]) if is_odds else value <= start
            )
        if start is None and is_odds:
            start = next_whole_odds(self.numbers[-1])
        return value > self.numbers[-1] if start is None else value >= start

    def _is_refused_above_odds(self, value: Fraction) -> bool:
        has_own_words = any(beyond.is_above for beyond in self.axis.beyond)
        refuses = self.axis.type == "ratios" and self.axis.above == "refuse" and not has_own_words
        return refuses and self._is_past(value, is_above=True)

    def _impossible(self, value: Fraction) -> Refusal | None:
        axis = self.axis
        if axis.dice and axis.dice.has_gaps and value not in self.rolls:
            return not_a_roll(axis.dice)
        if axis.minimum is not None and value < axis.minimum:
            cause = Message(
                "{axis} cannot be less than {least}.", axis=axis.name, least=axis.minimum
            )
            return Refusal(cause, "too-small")
        if axis.type == "ratios" and value <= 0:
            return Refusal(Message("{axis} must be more than 0.", axis=axis.name), "too-small")
        return None

    def _clamped(self, value: Fraction) -> Landing | Gap | None:
        """The label at the end of the axis, for a number past an end that clamps."""
        if value < self.numbers[0] and self.axis.below == "clamp":
            end, assumed = self.numbers[0], self.axis.assumed.get("below")
        elif value > self.numbers[-1] and self.axis.above == "clamp":
            end, assumed = self.numbers[-1], self.axis.assumed.get("above")
        else:
            return None
        holders = self.holders[2 * self.edges.index(end) + 1]
        if not holders:
            return None
        if len(holders) > 1:
            return Gap(self._overlap(holders))
        remark = f"treated as {self._as_printed(end, holders[0])}"
        return Landing(holders[0], (marked(remark, assumed),))

    def _as_printed(self, value: Fraction, position: int) -> str:
        label = self.labels[position]
        if self.axis.type == "ratios":
            return label.name
        return signed(value) if label.path[-1].startswith("+") else show(value)

    def _rounded_down(self, value: Fraction, position: int) -> Landing | Gap:
        printed = printed_point(self.texts[position], self.axis)
        if printed is None or printed.holds(value):
            return Landing(position)
        for neighbour in (position - 1, position + 1):
            if neighbour in self.damaged:
                return Gap(self._unreadable(neighbour))
        title = self.texts[position] if self.axis.scales else self.labels[position].name
        if self.axis.type == "ratios":
            return Landing(position, (f"rounded to {title} in the defender's favour",))
        return Landing(position, (f"rounded down to {title}",))

    def _unreadable(self, position: int) -> Refusal:
        return unreadable_label(self.axis, self.labels[position], self.places[position])

    def _overlap(self, holders: list[int]) -> Refusal:
        labels = tuple(self.labels[position].raw for position in holders)
        cause = Message(
            "{axis} {value} is in {labels:quoted-and}", axis=self.axis.name, labels=labels
        )
        return Refusal(cause, "overlap", self.places[holders[1]])

    def _off_the_chart(self, value: Fraction) -> Refusal:
        axis = self.axis
        if axis.type == "ratios":
            names = [label.name for label in self.labels if not label.is_field]
            template = "Odds of {value:odds} are off the chart, which runs from {first} to {last}."
            cause = Message(template, first=names[0], last=names[-1])
        elif self.numbers[0] < value < self.numbers[-1]:
            cause = Message("The chart has no place for {axis} {value}.", axis=axis.name)
        else:
            template = "{axis} {value} is off the chart, which covers {covered}."
            cause = Message(template, axis=axis.name, covered=self._coverage())
        return Refusal(cause, "off-chart")

    def _coverage(self) -> str:
        """Such as `2-12 (2d6)`, `-7 to 16` or `1 or more`."""
        low, high = self.numbers[0], self.numbers[-1]
        if any(span.high is None for span in self.spans):
            covered = f"{show(low)} or more"
        elif any(span.low is None for span in self.spans):
            covered = f"{show(high)} or less"
        elif low < 0:
            covered = f"{show(low)} to {show(high)}"
        else:
            covered = f"{show(low)}-{show(high)}"
        if self.axis.dice:
            covered += f" ({self.axis.dice.name})"
        return covered


def _ends_of(spans: Iterable[Span]) -> list[Fraction]:
    ends = {end for span in spans for end in (span.low, span.high)}
    return sorted(end for end in ends if end is not None)


def _one_number_from_each_stretch(edges: Sequence[Fraction]) -> list[Fraction]:
    samples = [edges[0] - 1]
    for edge, following in pairwise([*edges, edges[-1] + 1]):
        samples += [edge, (edge + following) / 2]
    return samples
