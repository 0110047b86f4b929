"""Which dice a chart is rolled with, from its labels and from what its text says."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from playaid.core.band_words import in_plain_signs
from playaid.core.bands import Span, parse_band
from playaid.core.dice import Dice, parse_dice, read_dice
from playaid.importer.looks import DICE_NOTATION, is_dice_word
from playaid.importer.runs import UNCOMMON_DICE, USUAL_DICE

# How the report says that the dice are known.
AS_STATED = "as the chart says"
BY_THE_LABELS = "by the labels"
A_GUESS = "a guess: check it"

_FUDGE = read_dice("4dF")

# The same dice in the hand: a d10 is read from 0 or 1, and two dice are added or read as digits.
_KIN = ({"d10", "d0-9"}, {"2d6", "d66"}, {"d100", "d00-99", "2d10"})

_COUNT_WORDS = {"one": 1, "a": 1, "an": 1, "two": 2, "a pair of": 2, "three": 3, "four": 4}
_SIDE_WORDS = {"four": 4, "six": 6, "eight": 8, "ten": 10, "twelve": 12, "twenty": 20}

_IN_NOTATION = re.compile(rf"(?<![\w.]){DICE_NOTATION}(?!\w)")
# With no count before it, `D2` is likelier a result than a die.
_USUAL_SIDES = ("4", "6", "8", "10", "12", "20", "30", "66", "100", "%")
# 2d6+1, d6 + d8, 1d6-1d6.
_SUM = re.compile(r"(?<![\w.])\d?d(?:\d+|f)(?: ?[+-] ?(?:\d?d\d+|\d\d?))+(?!\w)")
# two dice, a ten-sided die, 2 6-sided dice, four Fudge dice, two d10s.
_COUNT = rf"\b(?P<count>{'|'.join(_COUNT_WORDS)}|[1-4]) "
_IN_WORDS = re.compile(
    rf"{_COUNT}(?:(?P<sides>{'|'.join(_SIDE_WORDS)}|\d+)[- ]sided |(?P<fudge>fudge|fate) )?"
    r"di(?:e|ce)\b"
)
_COUNTED_NOTATION = re.compile(r"\b(?P<count>two|three|four) d(?P<sides>\d+)s?\b")
_SPEAKS_OF_MODIFIERS = re.compile(r"(?i)modif|drm|(?:add|subtract)\b.*\b(?:die|dice|roll)")

_NEARLY_ALL_POSSIBLE = 0.95  # Of the numbers in the labels, for the dice to fit them exactly.

# What each sign that the labels do not suit some dice costs. The dice that cost least are guessed.
_COST_OF_ROLL_WITH_NO_LABEL = 1.5
_COST_OF_STOPPING_SHORT = 2
_COST_OF_STEP_SHORT_OR_BEYOND = 0.4
_COST_OF_STEP_OFF_CENTRE = 0.8
_COST_OF_IMPOSSIBLE_LABEL = 10  # Such as 17 on d66.
_COST_OF_DIE_FOR_DICE = 3  # The heading says "die" of two dice, or "dice" of one.
_COST_OF_RARE_DICE = 5
_RARE = (*UNCOMMON_DICE, "d0-9", "d00-99")

# Dice that a note names may be for another roll. They are this chart's if they cost less.
_COST_TO_DISBELIEVE_NOTE = 6


class DiceFit(NamedTuple):
    dice: Dice
    is_modified: bool  # The labels run past the dice, or have an open end.
    is_exact: bool  # The labels run from the least roll to the greatest, and no further.
    is_stated: bool = False  # The chart names these dice.


def stated_dice(text: str) -> Dice | None:
    text = unicodedata.normalize("NFKC", text).lower()
    if counted := _COUNTED_NOTATION.search(text):
        return _dice(str(_COUNT_WORDS[counted["count"]]), counted["sides"])
    for written in _IN_NOTATION.finditer(text):
        if written["count"] or written["sides"] in _USUAL_SIDES or written[0] == text:
            return _dice(written["count"] or "1", written["sides"].replace("%", "100"))
    if "percentile" in text:
        return parse_dice("d100")
    found = _IN_WORDS.search(text)
    if not found:
        return None
    count = _COUNT_WORDS.get(found["count"]) or int(found["count"])
    if found["fudge"]:
        return _dice(str(count), "f")
    if count == 1 and not found["sides"]:
        return None  # "Roll a die" does not say which.
    sides = _SIDE_WORDS.get(found["sides"]) or int(found["sides"] or 6)
    return _dice(str(count), str(sides))


def _dice(count: str, sides: str) -> Dice | None:
    """By the name that players use: 1d6, but d10."""
    if count == "1" and sides != "6":
        return parse_dice(f"d{sides}")
    return parse_dice(f"{count}d{sides}")


def fit_dice(labels: Sequence[str], heading: str, notes: str) -> DiceFit | None:
    """`heading` is the axis's own title, and `notes` any other text of the chart."""
    if not any(map(parse_band, labels)):
        return None
    fits = [_fit(dice, labels) for dice in USUAL_DICE.values()]
    if is_dice_word(heading) and _fit(_FUDGE, labels).is_exact:
        fits.append(_fit(_FUDGE, labels))
    exact_fits = [fit for fit in fits if fit.is_exact]

    stated = _fitting_sum(labels, f"{heading} {notes}") or _stated_fit(
        labels, heading, notes, exact_fits
    )
    if stated:
        return stated._replace(is_stated=True)

    has_modifiers = _SPEAKS_OF_MODIFIERS.search(heading + notes)
    for fit in exact_fits:
        # With modifiers, rows from 1 to 8 are likelier a d6 that runs over than a d8.
        may_run_over = has_modifiers and fit.dice.name in ("d8", "d12")
        is_cut_short = fit.is_modified and fit.dice.name == "d4"  # 1, 2, 3, 4+
        if not may_run_over and not is_cut_short:
            return fit
    return min(fits, key=lambda fit: _cost_of_guess(fit.dice, labels, heading))


def _fitting_sum(labels: Sequence[str], text: str) -> DiceFit | None:
    """`2d6+1` is the roll only if the labels are its rolls. Else the 1 is some modifier."""
    for written in _SUM.findall(in_plain_signs(text)):
        dice = parse_dice(written)
        if dice and (fit := _fit(dice, labels)) and (fit.is_exact or dice.others):
            return fit
    return None


def _stated_fit(
    labels: Sequence[str], heading: str, notes: str, exact_fits: Sequence[DiceFit]
) -> DiceFit | None:
    in_heading = stated_dice(heading)
    dice = in_heading or stated_dice(notes)
    if dice is None:
        return None
    own = _fit(dice, labels)
    kin = [fit for fit in exact_fits if _are_kin(fit.dice, dice)]
    if kin and not own.is_exact:
        return kin[0]
    if kin or in_heading or _cost(dice, labels) < _COST_TO_DISBELIEVE_NOTE:
        return own
    return None


def _are_kin(one: Dice, other: Dice) -> bool:
    return any({one.name, other.name} <= kin for kin in _KIN)


def _spans(dice: Dice, labels: Sequence[str]) -> list[Span]:
    spans: list[Span] = []
    for label in labels:
        spans += parse_band(label, dice) or ()
    return spans


def _printed_numbers(spans: Sequence[Span]) -> list[int]:
    """The numbers that are written out: 2, 4 and 9 of `2-4` and `9+`."""
    numbers = []
    for span in spans:
        numbers += [int(end) for end in (span.low, span.high) if end is not None]
    return numbers


def _fit(dice: Dice, labels: Sequence[str]) -> DiceFit:
    rolls = list(dice.ways())
    spans = _spans(dice, labels)
    printed = _printed_numbers(spans)
    has_open_end = any(span.low is None or span.high is None for span in spans)
    runs_beyond = min(printed) < rolls[0] or max(printed) > rolls[-1]

    possible = sum(number in rolls for number in printed)
    has_same_ends = min(printed) == rolls[0] and max(printed) == rolls[-1]
    is_exact = has_same_ends and possible >= len(printed) * _NEARLY_ALL_POSSIBLE
    if dice.name == "d00-99" and not labels[0].startswith("00"):
        is_exact = False
    return DiceFit(dice, is_modified=runs_beyond or has_open_end, is_exact=is_exact)


def _cost_of_guess(dice: Dice, labels: Sequence[str], heading: str) -> float:
    cost = _cost(dice, labels)
    if _heading_has_wrong_number(dice, heading):
        cost += _COST_OF_DIE_FOR_DICE
    if dice.name in _RARE:
        cost += _COST_OF_RARE_DICE
    return cost


def _heading_has_wrong_number(dice: Dice, heading: str) -> bool:
    if not dice.is_one_die:
        return bool(re.search(r"(?i)\bdie\b", heading))
    is_percentile = len(dice.faces) == 100  # Thrown with two dice, so either word will do.
    return not is_percentile and bool(re.search(r"(?i)\bdice\b", heading))


def _cost(dice: Dice, labels: Sequence[str]) -> float:
    """How badly the labels suit these dice.

    Labels from 0 to 8 leave out no roll of 1d6, run 3 steps beyond it, and are 0.5 off centre.
    """
    rolls = list(dice.ways())
    least, greatest = rolls[0], rolls[-1]
    spans = _spans(dice, labels)
    printed = _printed_numbers(spans)
    low, high = min(printed), max(printed)

    with_no_label = sum(not any(span.holds(roll) for span in spans) for roll in rolls)
    steps_short = max(low - least, 0) + max(greatest - high, 0)
    steps_beyond = max(least - low, 0) + max(high - greatest, 0)
    steps_off_centre = abs(low + high - least - greatest) / 2
    impossible = sum(least < number < greatest and number not in rolls for number in printed)

    cost = with_no_label * _COST_OF_ROLL_WITH_NO_LABEL
    if steps_short:
        cost += _COST_OF_STOPPING_SHORT
    cost += steps_short * _COST_OF_STEP_SHORT_OR_BEYOND
    cost += steps_beyond * _COST_OF_STEP_SHORT_OR_BEYOND
    cost += steps_off_centre * _COST_OF_STEP_OFF_CENTRE
    return cost + impossible * _COST_OF_IMPOSSIBLE_LABEL
