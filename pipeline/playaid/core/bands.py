"""Read an axis label as the numbers that it covers: `9-13`, `-5 -6`, `68+`, `3:1`."""

import re
from enum import Enum
from fractions import Fraction
from typing import NamedTuple

from playaid.core.dice import Dice
from playaid.core.numbers import PLAIN_DASHES


class Span(NamedTuple):
    """The numbers from `low` to `high`. None is an open end, and a strict end is left out."""

    low: Fraction | None
    high: Fraction | None
    strict_low: bool = False
    strict_high: bool = False

    def holds(self, value: Fraction | int) -> bool:
        if self.low is not None and (value < self.low or (self.strict_low and value == self.low)):
            return False
        if self.high is None:
            return True
        return value < self.high or (value == self.high and not self.strict_high)

    @property
    def anchor(self) -> Fraction:
        """The number that a point, or a span with an open end, is printed with."""
        return self.low or self.high or Fraction(0)


Band = tuple[Span, ...]


class Relation(Enum):
    """How a label's words widen its number."""

    EXACTLY = "="
    AT_MOST = "≤"
    AT_LEAST = "≥"
    UNDER = "<"
    OVER = ">"
    OUTWARD = "et seq."  # Away from zero.


def _linked(*words: str) -> tuple[str, ...]:
    return tuple(f"{link} {word}" for link in ("or", "and", "&") for word in words)


# Each is tried in order, so that "<=" is not taken for "<".
_WORDS_BEFORE = {
    Relation.AT_MOST: ("<=", "=<", "≤", "≦", "⩽", "up to", "at most"),
    Relation.AT_LEAST: (">=", "=>", "≥", "≧", "⩾", "at least"),
    Relation.UNDER: ("<", "less than", "fewer than", "under", "below", "worse than"),
    Relation.OVER: (">", "more than", "greater than", "over", "above", "better than"),
}
_WORDS_AFTER = {
    Relation.AT_MOST: (
        *_linked("less", "lower", "fewer", "below", "under", "worse"),
        *("oder weniger", "ou moins", "o menos", "o meno", "-"),
    ),
    Relation.AT_LEAST: (
        *_linked("more", "greater", "higher", "above", "over", "up", "better"),
        *("oder mehr", "ou plus", "o más", "o più", "+"),
    ),
    Relation.OUTWARD: ("et seq.", "et seq"),
}

_PLAIN_SIGNS = str.maketrans("—∶⚀⚁⚂⚃⚄⚅", "-:123456")

# None of these makes a difference to what a label covers.
_UNIT = r"(?<=[0-9+]) ?(?:%|[\"”″'’]|(?:hex(?:es)?|inch(?:es)?|cm|km|yards|yds|[ms]ps?|pts)\b\.?)"
_THOUSANDS_COMMA = r"(?<=[0-9]),(?=[0-9]{3}\b)"
_CLOSING_STOP = r"(?<=[0-9])[.:]$"
_IGNORED = re.compile(f"{_UNIT}|{_THOUSANDS_COMMA}|{_CLOSING_STOP}")

_AND_A_HALF = re.compile(r"([0-9]*) ?½")

_NUMBER = r"[+-]?[0-9]{1,9}(?:\.[0-9]{1,6})?"
# A dash with a space before it and none after is the sign of the next number in a list: -5 -6.
_THROUGH = r" (?:to|bis|à|a) |- ?| - |\.\."
_END_OF_ITEM = r"$|(?: ?[,/;] ?| or | )(?!$)"
_ITEM = re.compile(rf"(?P<first>{_NUMBER})(?:(?:{_THROUGH})(?P<last>{_NUMBER}))?(?:{_END_OF_ITEM})")

_STRENGTH = r"[0-9]{1,6}(?:[.,][0-9]{1,3})?"
_RATIO = re.compile(
    rf"(?P<attacker>{_STRENGTH})(?P<plus>\+?) ?(?::|-|/|to) ?(?P<defender>{_STRENGTH})"
)


def parse_band(label: str, dice: Dice | None = None) -> Band | None:
    text, relation = _split_relation(label)
    spans = _listed_spans(text, dice)
    if not spans:
        return None
    if relation is Relation.EXACTLY:
        return _merged(spans)
    if len(spans) > 1 or spans[0].low != spans[0].high:
        return None
    return (_widened(spans[0].anchor, relation),)


def parse_ratio(label: str) -> Span | None:
    """The odds that a label names, as one point or one open end."""
    text, relation = _split_relation(label)
    match = _RATIO.fullmatch(text)
    if not match or relation is Relation.OUTWARD:
        return None
    attacker = Fraction(match["attacker"].replace(",", "."))
    defender = Fraction(match["defender"].replace(",", "."))
    if not attacker or not defender:
        return None
    odds = attacker / defender
    if match["plus"]:
        relation = Relation.AT_LEAST
    elif label.rstrip().endswith("+") and odds < 1:
        relation = Relation.AT_MOST  # In 1:5+ it is the defender who has more.
    return _widened(odds, relation)


def parse_threshold(label: str) -> Span | None:
    """The one number that a label names, or its open end."""
    band = parse_band(label)
    if band is None or len(band) > 1:
        return None
    span = band[0]
    is_range = span.low is not None and span.high is not None and span.low != span.high
    return None if is_range else span


def stretched_up(points: list[Span], open_top: bool) -> list[Band]:
    """Stretch each point up to the next. On odds, that rounds in the defender's favour.

    points       1:2      1:1      2:1
    stretched    [-------)[-------)[--- ...     the last goes on only with `open_top`
    """
    order = sorted(points, key=_rising_order)
    stretched = {}
    for point, above in zip(order, [*order[1:], None], strict=False):
        if above is not None:
            span = point._replace(high=above.anchor, strict_high=not above.strict_low)
        elif open_top:
            span = point._replace(high=None, strict_high=False)
        else:
            span = point._replace(strict_high=False)
        stretched[point] = span
    return [(stretched[point],) for point in points]


def _rising_order(point: Span) -> tuple[Fraction, bool, bool]:
    """`<3` comes before `3`, and `>3` after it."""
    return point.anchor, not point.strict_high, point.strict_low


def _split_relation(label: str) -> tuple[str, Relation]:
    """`"5 hexes or more"` gives `"5"` and AT_LEAST."""
    text = " ".join(label.casefold().translate(PLAIN_DASHES).split())
    if text.isdigit():
        return text, Relation.EXACTLY
    text = _IGNORED.sub("", text.translate(_PLAIN_SIGNS))
    text = _AND_A_HALF.sub(lambda half: f"{half[1] or 0}.5", text)
    for relation, phrases in _WORDS_BEFORE.items():
        for phrase in phrases:
            if text.startswith(phrase):
                return text.removeprefix(phrase).strip(), relation
    for relation, phrases in _WORDS_AFTER.items():
        for phrase in phrases:
            if text.endswith(phrase):
                return text.removesuffix(phrase).strip(), relation
    return text, Relation.EXACTLY


def _listed_spans(text: str, dice: Dice | None) -> list[Span]:
    """The items of a list such as `1, 3-5`. None at all, if any of it does not read."""
    spans = []
    while text:
        item = _ITEM.match(text)
        if not item:
            return []
        spans.append(_span_between(item["first"], item["last"] or item["first"], dice))
        text = text[item.end() :]
    return spans


def _span_between(first: str, last: str, dice: Dice | None) -> Span:
    spellings = dice.spellings if dice else {}
    start = Fraction(spellings.get(first, first))
    end = Fraction(spellings.get(last, last))
    if last == "0" and start > 0 and dice and dice.faces[-1] == 10:
        end = Fraction(10)  # A d10's ten is printed as 0, as in 8-0.
    return Span(min(start, end), max(start, end))


def _widened(value: Fraction, relation: Relation) -> Span:
    if relation is Relation.OUTWARD:
        relation = Relation.AT_MOST if value < 0 else Relation.AT_LEAST
    if relation in (Relation.AT_MOST, Relation.UNDER):
        return Span(None, value, strict_high=relation is Relation.UNDER)
    if relation in (Relation.AT_LEAST, Relation.OVER):
        return Span(value, None, strict_low=relation is Relation.OVER)
    return Span(value, value)


def _merged(spans: list[Span]) -> Band:
    """Join neighbours, so that `-1 0 +1` is one span."""
    merged: list[Span] = []
    for span in sorted(spans):
        if merged and merged[-1].high is not None and merged[-1].high + 1 == span.low:
            merged[-1] = Span(merged[-1].low, span.high)
        else:
            merged.append(span)
    return tuple(merged)
