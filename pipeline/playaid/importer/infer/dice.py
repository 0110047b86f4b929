"""Which dice a chart is rolled with, from its labels and from what its text says."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from playaid.core.bands import Band, parse_band
from playaid.core.dice import Dice, parse_dice

# In order of how common they are, which settles a tie.
USUAL = tuple(
    dice
    for name in [
        "1d6",
        "2d6",
        "d10",
        "d0-9",
        "d20",
        "d66",
        "d100",
        "d00-99",
        "3d6",
        "2d10",
        "d12",
        "d8",
        "d4",
    ]
    if (dice := parse_dice(name))
)
_COUNTS = {"one": 1, "a": 1, "two": 2, "three": 3}
_SIDES = {"six": 6, "eight": 8, "ten": 10, "twelve": 12, "twenty": 20}


class Fit(NamedTuple):
    dice: Dice
    modified: bool
    exact: bool  # The labels run from its least roll to its greatest, and no further.
    stated: bool  # The chart names these dice.


def stated_dice(text: str) -> Dice | None:
    text = text.lower()
    if found := re.search(r"(?<![\w.])(\d?)[dw](66|100|10|12|20|4|6|8|%)(?!\w)", text):
        count, sides = found[1], found[2].replace("%", "100")
        return parse_dice(f"{count or 1}d6" if sides == "6" else f"{count.lstrip('1')}d{sides}")
    if "percentile" in text:
        return parse_dice("d100")
    pattern = rf"\b(one|a|two|three|[123]) (?:({'|'.join(_SIDES)}|\d+)[- ]sided )?di(?:e|ce)\b"
    if (found := re.search(pattern, text)) and (found[2] or found[1] not in ("one", "a", "1")):
        number = _COUNTS.get(found[1]) or int(found[1])
        faces = _SIDES.get(found[2]) or int(found[2] or 6)
        return parse_dice(f"{number}d{faces}" if number > 1 or faces == 6 else f"d{faces}")
    return None


def fit_dice(labels: Sequence[str], heading: str, notes: str) -> Fit | None:
    """`heading` is the axis's own title, and `notes` any other text of the chart."""
    if not any(map(parse_band, labels)):
        return None
    in_heading, in_notes = stated_dice(heading), stated_dice(notes)
    fits = [_fit(dice, labels) for dice in USUAL]
    for stated in filter(None, (in_heading, in_notes)):
        # A d10 may be read from 0 or from 1, and two dice added or read as tens and units.
        kin = [fit for fit in fits if fit.exact and _are_kin(fit.dice, stated)]
        own = _fit(stated, labels)
        if kin or stated is in_heading or _distance(stated, labels) < 6:
            return (kin[0] if kin and not own.exact else own)._replace(stated=True)
    has_modifiers = re.search(
        r"(?i)modif|drm|(?:add|subtract)\b.*\b(?:die|dice|roll)", heading + notes
    )
    for fit in fits:
        if fit.exact and not (has_modifiers and fit.dice.name in ("d8", "d12")):
            return fit
    plural = re.search(r"(?i)\bdice\b", heading)
    single = re.search(r"(?i)\bdie\b", heading)

    def cost(dice: Dice) -> float:
        many = len(dice.weights) > 1
        against = (plural and not many and len(dice.faces) < 100) or (single and many)
        rare = dice.name in ("3d6", "2d10", "d12", "d8", "d4", "d0-9", "d00-99")
        return _distance(dice, labels) + 3 * bool(against) + 5 * rare

    return _fit(min(USUAL, key=cost), labels)


def _are_kin(one: Dice, other: Dice) -> bool:
    names = {one.name, other.name}
    return any(
        names <= kin for kin in ({"d10", "d0-9"}, {"2d6", "d66"}, {"d100", "d00-99", "2d10"})
    )


def _bands(dice: Dice, labels: Sequence[str]) -> list[Band]:
    return [band for label in labels if (band := parse_band(label, dice))]


def _printed(dice: Dice, labels: Sequence[str]) -> list[int]:
    spans = [span for band in _bands(dice, labels) for span in band]
    return [int(end) for span in spans for end in (span.low, span.high) if end is not None]


def _fit(dice: Dice, labels: Sequence[str]) -> Fit:
    rolls, printed = list(dice.ways()), _printed(dice, labels)
    is_open = any(None in span[:2] for band in _bands(dice, labels) for span in band)
    beyond = min(printed) < rolls[0] or max(printed) > rolls[-1]
    possible = sum(number in rolls for number in printed) >= len(printed) * 0.95
    exact = (min(printed), max(printed)) == (rolls[0], rolls[-1]) and possible
    if dice.name == "d00-99":
        exact &= labels[0].startswith("00")
    return Fit(dice, beyond or is_open, exact, False)


def _distance(dice: Dice, labels: Sequence[str]) -> float:
    """How badly the labels suit these dice: rolls with no label cost most."""
    rolls, printed, bands = list(dice.ways()), _printed(dice, labels), _bands(dice, labels)
    low, high = min(printed), max(printed)
    unheld = sum(not any(span.holds(roll) for band in bands for span in band) for roll in rolls)
    unprinted = max(low - rolls[0], 0) + max(rolls[-1] - high, 0)
    beyond = max(rolls[0] - low, 0) + max(high - rolls[-1], 0)
    off_centre = abs(low + high - rolls[0] - rolls[-1]) / 2
    impossible = sum(rolls[0] < number < rolls[-1] and number not in rolls for number in printed)
    return (
        unheld * 1.5
        + 2 * bool(unprinted)
        + unprinted * 0.4
        + beyond * 0.4
        + off_centre * 0.8
        + impossible * 10
    )
