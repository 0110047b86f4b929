"""Tell from its labels whether an axis is names, exact numbers, ranges or odds."""

import math
import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import pairwise

from playaid.check.damage import guess_damage
from playaid.core.bands import Band, parse_band, parse_ratio, parse_span
from playaid.core.dice import parse_dice
from playaid.importer.looks import has_colon, is_numeric, share
from playaid.importer.settings import AxisType
from playaid.sources.lookalikes import likely_reading

_ONE_NAME_IN = 3  # An axis of numbers may have a name, such as "Notes", for one label in so many.
_MOST_LABELS = 0.7  # The share that has to agree, allowing for misread labels.
_HALF = 0.5
_DISTINCT_NUMBERS = 0.8  # With a lower share of distinct numbers, the rows are records.
_OPEN_ENDS = 2  # Labels of an axis of exact numbers that may be ranges: `0 or less`, `16+`.

_WIDER_THAN_A_LOST_LABEL = 20

_MAX_LABEL_TO_MEND = 12  # Characters.
# They look like 5, 8, 2, 6 and 1, but alone they are likelier to be names.
_LETTERS_FOR_NAMES = ("S", "B", "Z", "G", "L")

# 1-3, 4/1, 1 to 2: odds nearly always have a 1 on one side.
_ONE_ON_A_SIDE = re.compile(r"(?<![\d.])1\+? ?(?:[-–/]|to)|(?:[-–/]|to) ?1(?![\d.])")

_TIMES_OF_DAY = re.compile(r"[012]\d[03]0 ?[-–] ?[012]\d[03]0")  # 0600-0830
_NUMBER_AMONG_WORDS = re.compile(r"(?=.*[^\W\d]{2})\D*?(?P<number>[+-]?\d+(?:[:/]\d+)?)\D*")

_Value = Fraction | float  # A float only for an open end, which is infinite.


def axis_type(labels: Sequence[str]) -> AxisType:
    """From the whole header, since `1-2` is odds beside `2-1` and a range beside `3-4`."""
    if all(map(_TIMES_OF_DAY.fullmatch, labels)):
        return "names"
    labels = [opened_end(labels, index) or label for index, label in enumerate(labels)]
    numbers = list(filter(None, map(_as_number, labels)))
    if not any(map(is_numeric, labels)) or _has_too_many_names(len(labels), len(numbers)):
        return "names"

    # On d100 a last label of `96-00` ends at 100, unless the first one starts at 00.
    dice = None if re.match(r"00\b", labels[0]) else parse_dice("d100")
    bands = list(filter(None, (parse_band(label, dice) for label in numbers)))
    if _are_odds(numbers, bands):
        return "ratios"
    if len(bands) < len(numbers) * _MOST_LABELS or not _start_in_order(bands):
        return "names"
    return _type_of_ordered_labels(numbers, bands)


def opened_end(labels: Sequence[str], index: int) -> str | None:
    """What an end label with unknown words must say, where all those between the ends are numbers.

    2 ve altı   3-7   8-10   11 ve üstü          ≤2 and 11+
    """
    inner, label = labels[1:-1], labels[index]
    if not inner or index not in (0, len(labels) - 1) or is_numeric(label):
        return None
    found = _NUMBER_AMONG_WORDS.fullmatch(label)
    if not found or not all(map(is_numeric, inner)) or mended_label(label, is_numeric):
        return None
    number = found["number"]
    in_order = [number, *inner] if index == 0 else [*inner, number][::-1]
    parse = parse_ratio if all(map(is_odds, in_order)) else parse_span
    own, neighbour = parse(in_order[0]), parse(in_order[1])
    if not own or not neighbour:
        return None
    if own.anchor == neighbour.anchor:
        return f"<{number}" if index == 0 else f">{number}"
    if own.anchor == neighbour.high:
        return f">{number}"
    return f"≤{number}" if own.anchor < neighbour.anchor else f"{number}+"


def _as_number(label: str) -> str | None:
    """The label if it is a number, a range or odds, or the one that it is a misreading of."""
    if is_numeric(label):
        return label
    is_word = (len(label) > 1 and label.isalpha()) or label in _LETTERS_FOR_NAMES
    if is_word and not guess_damage(label, is_numeric):
        return None
    return mended_label(label, is_numeric)


def mended_label(label: str, is_legal: Callable[[str], bool]) -> str | None:
    """The label that OCR or a spreadsheet would have turned into this one: `l-3`, or `3-Jan`."""
    if not label or len(label) > _MAX_LABEL_TO_MEND:
        return None
    damage = guess_damage(label, is_legal)
    if damage:
        return next(iter(damage.originals), None)
    return likely_reading(label, is_legal)


def is_band(label: str) -> bool:
    return bool(parse_band(label))


def is_odds(label: str) -> bool:
    return bool(parse_ratio(label))


def _has_too_many_names(labels: int, numbers: int) -> bool:
    allowed = labels // _ONE_NAME_IN
    if numbers > 1:
        allowed = max(allowed, 1)
    return labels - numbers > allowed


def _are_odds(numbers: Sequence[str], bands: Sequence[Band]) -> bool:
    """Whether they have colons, or have ones and make no sense as ranges.

    1:2   1:1   2:1        odds
    1-3   1-2   1-1   2-1  odds, since as ranges they overlap
    1-2   3-4   5-8        not odds
    """
    odds = list(filter(is_odds, numbers))
    if len(odds) < len(numbers) * _MOST_LABELS:
        return False
    if share(map(has_colon, odds)) > _HALF:
        return True
    extents = [(_low(band), _high(band)) for band in bands]
    return share(map(_ONE_ON_A_SIDE.search, odds)) >= _HALF and _share_in_order(extents) < 1


def _start_in_order(bands: Sequence[Band]) -> bool:
    """Only the starts count, so that an overlap is a fault in an axis of ranges."""
    starts = [(_low(band), _low(band)) for band in bands]
    return len(bands) <= 1 or _share_in_order(starts) >= _MOST_LABELS


def _low(band: Band) -> _Value:
    return -math.inf if band[0].low is None else band[0].low


def _high(band: Band) -> _Value:
    return math.inf if band[-1].high is None else band[-1].high


def _share_in_order(extents: Sequence[tuple[_Value, _Value]]) -> float:
    """The share of steps that run the way that most do, from each (low, high) clear to the next."""
    rising, falling = [], []
    for (low, high), (next_low, next_high) in pairwise(extents):
        rising.append(high < next_low)
        falling.append(next_high < low)
    return max(share(rising), share(falling))


def _type_of_ordered_labels(labels: Sequence[str], bands: Sequence[Band]) -> AxisType:
    """Tell ranges from numbers that skip.

    1   2   3   4-5   6    bands: every value is covered
    1   2   4   8   16+    numbers
    1   1   2   2   3      names: records that share a turn or a hex
    """
    points = [_low(band) for band in bands if _is_one_number(band)]
    are_all_points = len(points) == len(bands)
    if are_all_points and len(set(points)) < len(points) * _DISTINCT_NUMBERS:
        return "names"

    if not are_all_points and _are_thresholds(bands):
        return "numbers"
    skips = sum(abs(following - number) != 1 for number, following in pairwise(points))
    # A single skip in a longer axis is likelier a lost label.
    if skips > 1 and len(points) >= len(bands) - _OPEN_ENDS:
        return "numbers" if all(map(parse_span, labels)) else "names"
    are_doubled = all(following == 2 * number for number, following in pairwise(sorted(points)))
    if skips and are_all_points and (len(points) == 2 or are_doubled):
        return "numbers"
    return "bands"


def _are_thresholds(bands: Sequence[Band]) -> bool:
    """Whether each lone number plainly runs up to the next label, and no range leaves a gap.

    50%   100%   150-199%   200%+
    """
    gaps = []
    for lower, upper in pairwise(sorted(bands, key=_low)):
        gap = _low(upper) - _high(lower) - 1
        if _is_one_number(lower):
            gaps.append(gap)
        elif gap > 0:
            return False
    wide = [gap for gap in gaps if gap > 0]
    return len(wide) > 1 or any(gap >= _WIDER_THAN_A_LOST_LABEL for gap in wide)


def _is_one_number(band: Band) -> bool:
    return len(band) == 1 and band[0].low == band[0].high
