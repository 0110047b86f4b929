"""How the labels of an axis follow one another, and whether they are the rolls of some dice."""

import re
from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import pairwise

from playaid.core.bands import Band, Span, parse_band, parse_ratio, spelt_out
from playaid.core.dice import Dice, parse_dice, read_dice
from playaid.importer.looks import HALF, TEXTS_REMEMBERED, bare, is_numeric, share

# In order of how common they are, which settles a tie.
COMMON_DICE = ("1d6", "2d6", "d10", "d0-9", "d20", "d66", "d100", "d00-99")
UNCOMMON_DICE = ("3d6", "2d10", "d12", "d8", "d4")
USUAL_DICE = {name: dice for name in (*COMMON_DICE, *UNCOMMON_DICE) if (dice := parse_dice(name))}

ENDS_OF_DICE = {dice: (min(dice.ways()), max(dice.ways())) for dice in USUAL_DICE.values()}
_MOSTLY = 0.7
_PERCENTILE = read_dice("d100")

# 3:1, 1-3, 4/1, 1 to 2: odds have a colon, or nearly always a 1 on one side.
_LIKE_ODDS = re.compile(r"[:：∶]|(?<![\d.])1\+? ?(?:[-–/]|to)|(?:[-–/]|to) ?1(?![\d.])")


class Step(IntEnum):
    """How one label follows another, from the worst way to the best."""

    ASTRAY = 0  # It goes against the way that the axis runs.
    REPEATS = 1
    SKIPS = 2  # 4, 8
    ADJOINS = 3  # 1-3, 4; or 2:1, 3:1


def steps(labels: Sequence[str]) -> list[Step]:
    """Between labels that are all numeric, read as ranges or odds, up or down, as suits best."""
    labels = in_full(labels)
    readings = [_steps_of_bands(labels), _steps_of_bands(labels[::-1])]
    if share(map(_LIKE_ODDS.search, labels)) > HALF:
        readings += [_steps_of_odds(labels), _steps_of_odds(labels[::-1])]
    return max(readings, key=sum)


def are_a_run(labels: Sequence[str]) -> bool:
    """Whether they are numbers that follow on, as rolls do, allowing for a misread one."""
    numbers = list(filter(is_numeric, in_full(labels)))
    if len(numbers) < max(len(labels) * _MOSTLY, 2):
        return False
    own = steps(numbers)
    return Step.ASTRAY not in own and share(step is Step.ADJOINS for step in own) >= _MOSTLY


def in_full(labels: Sequence[str]) -> list[str]:
    """With a lone `-` or `+` at an end spelt out, and a `0` that follows 9 as ten."""
    return spelt_out(labels, is_ten_sided="10" not in labels)


def covered_dice(labels: Sequence[str]) -> Dice | None:
    """The usual dice whose rolls these labels share out, with none left over."""
    bands = [band for label in in_full(labels) if (band := band_of(label))]
    if len(bands) < max(len(labels), 2):
        return None
    if bands[0][0].anchor > bands[-1][0].anchor:
        bands.reverse()
    if not all(adjoins(lower, upper) for lower, upper in pairwise(bands)):
        return None
    ends = _least_printed(bands[0][0]), _greatest_printed(bands[-1][-1])
    return next((dice for dice, own in ENDS_OF_DICE.items() if own == ends), None)


def _least_printed(span: Span) -> object:
    return span.high if span.low is None else span.low


def _greatest_printed(span: Span) -> object:
    return span.low if span.high is None else span.high


@lru_cache(TEXTS_REMEMBERED)
def band_of(label: str) -> Band | None:
    """With `96-00` ending at 100, and `9-0` at ten."""
    if not is_numeric(label):
        return None
    text = bare(label)
    if re.fullmatch(r"[1-9][-–]0", text):
        return parse_band(text, USUAL_DICE["d10"])
    return parse_band(text, None if re.match(r"00\D", text) else _PERCENTILE)


def adjoins(lower: Band, upper: Band) -> bool:
    """As `1-3` and `4` do, or `<4` and `4`, or `16` and `21` on two dice read as digits."""
    end, start = lower[-1].high, upper[0].low
    if end is None or start is None:
        return False
    if start == end:
        return lower[-1].strict_high or upper[0].strict_low
    is_next_ten = end > 10 and end % 10 == 6 and start - end == 5
    return start - end == 1 or is_next_ten


def _steps_of_bands(labels: Sequence[str]) -> list[Step]:
    return [_step_up(lower, upper) for lower, upper in pairwise(map(band_of, labels))]


def _step_up(lower: Band | None, upper: Band | None) -> Step:
    if not lower or not upper:
        return Step.ASTRAY
    if adjoins(lower, upper):
        return Step.ADJOINS
    if lower == upper:
        return Step.REPEATS
    if upper[0].low is not None and (lower[0].low is None or lower[0].low < upper[0].low):
        return Step.SKIPS
    return Step.ASTRAY


def _steps_of_odds(labels: Sequence[str]) -> list[Step]:
    found = []
    for lower, upper in pairwise(parse_ratio(bare(label)) for label in labels):
        if not lower or not upper or lower.anchor > upper.anchor:
            found.append(Step.ASTRAY)
        elif lower == upper:
            found.append(Step.REPEATS)
        else:
            found.append(Step.ADJOINS)
    return found
