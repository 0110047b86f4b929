"""Find a value's place on an axis, and shift along it."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from playaid.core.bands import Band, parse_band, parse_ratio, parse_threshold
from playaid.core.errors import DataError, PlayaidError
from playaid.core.house_rules import HouseRule
from playaid.core.labels import Label, matching, name_tiers, read_bands
from playaid.core.names import unknown_name
from playaid.core.numbers import number, parse_number, rounded
from playaid.core.spec import AxisSpec
from playaid.core.words import listing, quoted, show, signed

NO_RULES: Mapping[str, HouseRule] = {}


class Place(NamedTuple):
    position: int
    # Whatever decided it besides the labels: a clamp, a cap, a house rule.
    remarks: tuple[str, ...] = ()


class Axis:
    def __init__(
        self, spec: AxisSpec, labels: Sequence[Label], path: Path, lines: Sequence[int]
    ) -> None:
        self.spec = spec
        self.name = spec.name
        self.labels = tuple(labels)
        self.positions = tuple(i for i, label in enumerate(labels) if not label.is_field)
        self._path = path
        self._lines = lines

    @cached_property
    def _scales(self) -> list[list[Band | None]]:
        levels = range(len(self.spec.scales)) if self.spec.scales else [-1]
        return [read_bands(self.labels, self.spec, level) for level in levels]

    def level(self, battle: str | None) -> int:
        """Which line of a stacked heading a battle reads."""
        if not self.spec.scales:
            return -1
        for level, battles in enumerate(self.spec.scales):
            if battle in battles:
                return level
        choices = listing(each for battles in self.spec.scales for each in battles)
        raise PlayaidError(f"The {self.name} bands differ by battle. Give battle= {choices}.")

    def bands(self, battle: str | None = None) -> list[Band]:
        self._refuse_unreadable(battle, self.positions)
        return self._readable(battle)

    def _readable(self, battle: str | None) -> list[Band]:
        """A damaged label covers nothing, so that the sound ones can still be looked up."""
        return [band or () for band in self._scales[self.level(battle)]]

    def _refuse_unreadable(self, battle: str | None, positions: Sequence[int]) -> None:
        for index, band in enumerate(self._scales[self.level(battle)]):
            if band is None and index in positions:
                cause = (
                    f"the label {quoted(self.labels[index].raw)} does not read as {self.spec.type}"
                )
                raise DataError(self._path, self._lines[index], cause, "label")

    def title(self, position: int, battle: str | None = None) -> str:
        label = self.labels[position]
        return label.path[self.level(battle)] if self.spec.scales and battle else label.name

    def named(self, name: str) -> list[int]:
        """Every label that answers to a name; there is at least one."""
        found = matching(self.labels, self.spec, name)
        if not found:
            names = [label.name.partition(" #")[0] for label in self.labels]
            aliases = {
                alias: own
                for own, label in zip(names, self.labels, strict=True)
                for tier in name_tiers(label, self.spec)
                for alias in tier
            }
            raise unknown_name(self.name, name, (*names, *self.spec.unlisted), aliases)
        return found

    def find(
        self, value: object, battle: str | None = None, rules: Mapping[str, HouseRule] = NO_RULES
    ) -> Place:
        if self.spec.type == "names":
            found = self.named(str(value))
            if len(found) > 1:
                options = listing(quoted(self.labels[index].name) for index in found)
                raise PlayaidError(f"The {self.name} {quoted(str(value))} could be {options}.")
            return Place(found[0])
        if isinstance(value, str) and parse_number(value) is None:
            position = self._labelled(value, battle)
            if position is not None:
                return Place(position)
        return self._locate(self.value(value), battle, rules)

    def value(self, value: object) -> Fraction:
        """The number that an input stands for on this axis."""
        dice = self.spec.dice
        if dice and dice.faces[-1] == 100 and value == "00":
            return Fraction(100)
        if self.spec.type == "ratios" and (odds := parse_ratio(str(value))):
            return odds.low or odds.high or Fraction(0)
        if isinstance(value, str) and parse_number(value) is None:
            labels = listing(label.name for label in self.labels[:30])
            raise PlayaidError(
                f"{self.name} takes a number or a label ({labels}), not {quoted(value)}."
            )
        return number(self.name, value)

    def _labelled(self, text: str, battle: str | None) -> int | None:
        wanted = "".join(text.casefold().split())
        for position, label in enumerate(self.labels):
            own = [self.title(position, battle)] if self.spec.scales and battle else label.path
            for name in (label.raw, label.name, *own):
                if wanted == "".join(name.casefold().split()):
                    return position
        if any(letter.isalpha() for letter in text) and parse_band(text) is None:
            return next(iter(matching(self.labels, self.spec, text)), None)
        band = parse_band(text, self.spec.dice) if self.spec.type != "ratios" else None
        bands = self._readable(battle)
        return bands.index(band) if band and band in bands else None

    def _locate(self, value: Fraction, battle: str | None, rules: Mapping[str, HouseRule]) -> Place:
        spec, bands = self.spec, self._readable(battle)
        if spec.dice and (
            value.denominator != 1 or (spec.dice.has_gaps and value not in spec.dice.ways())
        ):
            raise PlayaidError(f"{show(value)} is not a roll: {spec.dice.reach()}.")
        if spec.minimum is not None and value < spec.minimum:
            raise PlayaidError(f"{self.name} cannot be less than {show(spec.minimum)}.")
        if spec.type == "ratios" and value <= 0:
            raise PlayaidError(f"{self.name} must be more than 0.")
        position = self._holding(bands, value)
        low, high = self.ends(battle)
        if position is None or not low <= value <= high:
            self._refuse_unreadable(battle, self.positions)
        for end, rule, past in ((low, spec.below, value < low), (high, spec.above, value > high)):
            if past and rule == "clamp" and (at_end := self._holding(bands, end)) is not None:
                return Place(at_end, (f"treated as {self._shown(end, at_end)}",))
        if position is not None and spec.type == "ratios":
            if value > high and spec.above == "refuse":
                raise self._outside(value, battle)
            printed = parse_ratio(self.labels[position].path[-1])
            if printed and not printed.holds(value):
                self._refuse_unreadable(battle, (position - 1, position + 1))
                remark = f"rounded to {self.title(position)} in the defender's favour"
                return Place(position, (remark,))
        if position is not None and spec.between == "down":
            printed = parse_threshold(self.labels[position].path[self.level(battle)])
            if printed and not printed.holds(value):
                self._refuse_unreadable(battle, (position - 1, position + 1))
                return Place(position, (f"rounded down to {self.title(position, battle)}",))
        if position is not None:
            return Place(position)
        if value.denominator != 1 and (rounding := rules.get("rounding")):
            whole = rounded(value, rounding.setting)
            place = self._locate(whole, battle, NO_RULES)
            remark = f"{show(value)} counts as {show(whole)} by {rounding.credit}"
            return Place(place.position, (remark, *place.remarks))
        raise self._outside(value, battle)

    def ends(self, battle: str | None = None) -> tuple[Fraction, Fraction]:
        """The least and greatest numbers that the labels print."""
        spans = [span for band in self._readable(battle) for span in band]
        if self.spec.type == "ratios":
            spans = [p for label in self.labels if (p := parse_ratio(label.path[-1]))]
        numbers = [end for span in spans for end in (span.low, span.high) if end is not None]
        if not numbers:
            raise DataError(
                self._path, self._lines[0], f"{self.name} has no numbered label", "label"
            )
        return min(numbers), max(numbers)

    def _holding(self, bands: list[Band], value: Fraction) -> int | None:
        found = [i for i, band in enumerate(bands) if any(span.holds(value) for span in band)]
        if len(found) > 1:
            both = listing((quoted(self.labels[index].raw) for index in found), "and")
            cause = f"{self.name} {show(value)} is in {both}"
            raise DataError(self._path, self._lines[found[1]], cause, "overlap")
        return found[0] if found else None

    def _shown(self, value: Fraction, position: int) -> str:
        if self.spec.type == "ratios":
            return self.title(position)
        return signed(value) if self.labels[position].path[-1].startswith("+") else show(value)

    def _outside(self, value: Fraction, battle: str | None) -> PlayaidError:
        low, high = self.ends(battle)
        if self.spec.type == "ratios":
            first, last = (self.title(self.positions[end]) for end in (0, -1))
            odds = f"{value.numerator}:{value.denominator}"
            return PlayaidError(
                f"Odds of {odds} are off the chart, which runs from {first} to {last}."
            )
        if low < value < high:
            return PlayaidError(f"The chart has no place for {self.name} {show(value)}.")
        spans = [span for band in self.bands(battle) for span in band]
        if any(span.high is None for span in spans):
            covered = f"{show(low)} or more"
        elif any(span.low is None for span in spans):
            covered = f"{show(high)} or less"
        else:
            covered = f"{show(low)}{' to ' if low < 0 else '-'}{show(high)}"
        dice = f" ({self.spec.dice.name})" if self.spec.dice else ""
        return PlayaidError(
            f"{self.name} {show(value)} is off the chart, which covers {covered}{dice}."
        )

    def shift(self, position: int, amount: int, rules: Mapping[str, HouseRule] = NO_RULES) -> Place:
        """Move right (or down) by `amount`, as printed, within the cap on the net shift."""
        remarks = []
        cap = self.spec.max_shift
        if cap is not None and abs(amount) > cap:
            capped = cap if amount > 0 else -cap
            remarks.append(f"net shift {signed(amount)} capped at {signed(capped)}")
            amount = capped
        if position not in self.positions:
            raise PlayaidError(f"There is no shifting from {quoted(self.title(position))}.")
        target = self.positions.index(position) + amount
        kept = min(max(target, 0), len(self.positions) - 1)
        if kept != target:
            if "off_table" not in rules:
                start = self.title(position)
                raise PlayaidError(
                    f"A shift of {signed(amount)} from {start} goes off the table, "
                    "and the chart does not say what happens then."
                )
            remarks.append(f"stopped at the end of the table by {rules['off_table'].credit}")
        return Place(self.positions[kept], tuple(remarks))
