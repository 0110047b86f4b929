"""Read an axis label as the numbers that it covers: `9-13`, `-5 -6`, `68+`, `3:1`."""

import re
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
        if self.low is not None and (value <= self.low if self.strict_low else value < self.low):
            return False
        return self.high is None or (value < self.high if self.strict_high else value <= self.high)


Band = tuple[Span, ...]

_BEFORE = {
    "<=": "≤", "=<": "≤", "≤": "≤", "≦": "≤", "⩽": "≤", "up to": "≤", "at most": "≤",
    ">=": "≥", "=>": "≥", "≥": "≥", "≧": "≥", "⩾": "≥", "at least": "≥",
    "<": "<", "less than": "<", "fewer than": "<", "under": "<", "below": "<",
    "worse than": "<", "better than": ">",
    ">": ">", "more than": ">", "greater than": ">", "over": ">", "above": ">",
}  # fmt: skip
_AFTER = {
    **{f"{link} {word}": "≤" for link in ("or", "and", "&") for word in
       ("less", "lower", "fewer", "below", "under", "worse")},
    **{f"{link} {word}": "≥" for link in ("or", "and", "&") for word in
       ("more", "greater", "higher", "above", "over", "up", "better")},
    **dict.fromkeys(("oder weniger", "ou moins", "o menos", "o meno"), "≤"),
    **dict.fromkeys(("oder mehr", "ou plus", "o más", "o più"), "≥"),
    "+": "≥", "-": "≤", "et seq.": "outward", "et seq": "outward",
}  # fmt: skip

_SIGNS = str.maketrans("—∶⚀⚁⚂⚃⚄⚅", "-:123456")
# Units, the commas of thousands and a closing stop make no difference to what a label covers.
_UNITS = (
    r"(?<=[0-9+]) ?(?:%|[\"”″'’]|(?:hex(?:es)?|inch(?:es)?|cm|km|yards|yds|[ms]ps?|pts)\b\.?)"
    r"|(?<=[0-9]),(?=[0-9]{3}\b)|(?<=[0-9])[.:]$"
)
_VALUE = r"[+-]?[0-9]{1,9}(?:\.[0-9]{1,6})?"
# A dash with a space before it and none after is the sign of the next number in a list.
_ITEM = (
    rf"({_VALUE})(?:(?: (?:to|bis|à|a) |- ?| - |\.\.)({_VALUE}))?(?:$|(?: ?[,/;] ?| or | )(?!$))"
)
_RATIO = r"([0-9]{1,6}(?:[.,][0-9]{1,3})?)(\+?) ?(?::|-|/|to) ?([0-9]{1,6}(?:[.,][0-9]{1,3})?)"


def parse_band(label: str, dice: Dice | None = None) -> Band | None:
    text, relation = _split_relation(label)
    spans: list[Span] = []
    while text:
        if text.isascii() and text.isdigit() and len(text) < 10:
            first = last = text
            text = ""
        elif match := re.match(_ITEM, text):
            first, last, text = match[1], match[2] or match[1], text[match.end() :]
        else:
            return None
        ends = _value(first, dice), _value(last, dice)
        if last == "0" and dice and dice.faces[-1] == 10 and ends[0] > 0:
            ends = ends[0], Fraction(10)
        spans.append(Span(min(ends), max(ends)))
    if not relation:
        return _merged(spans) or None
    if len(spans) != 1 or spans[0].low is None or spans[0].low != spans[0].high:
        return None
    if relation == "outward":
        relation = "≤" if spans[0].low < 0 else "≥"
    return (_open_span(spans[0].low, relation),)


def parse_ratio(label: str) -> Span | None:
    """The odds that a label names, as one point or one open end."""
    text, relation = _split_relation(label)
    match = re.fullmatch(_RATIO, text)
    if not match or relation == "outward":
        return None
    attacker, defender = (Fraction(side.replace(",", ".")) for side in (match[1], match[3]))
    if not attacker or not defender:
        return None
    odds = attacker / defender
    if match[2]:
        relation = "≥"
    elif label.rstrip().endswith("+") and odds < 1:
        relation = "≤"  # In 1:5+ it is the defender who has more.
    return _open_span(odds, relation) if relation else Span(odds, odds)


def parse_threshold(label: str) -> Span | None:
    """The one number that a label names, or its open end."""
    band = parse_band(label) or ()
    single = len(band) == 1 and (band[0].low == band[0].high or None in band[0][:2])
    return band[0] if single else None


def stretched_up(points: list[Span], open_top: bool) -> list[Band]:
    """Stretch each point up to the next. On odds, that rounds in the defender's favour."""
    order = sorted(
        points, key=lambda point: (_anchor(point), not point.strict_high, point.strict_low)
    )
    stretched = {}
    for point, above in zip(order, [*order[1:], None], strict=True):
        top = None if open_top else point.high
        stretched[point] = Span(
            point.low,
            _anchor(above) if above else top,
            point.strict_low,
            above is not None and not above.strict_low,
        )
    return [(stretched[point],) for point in points]


def _anchor(point: Span) -> Fraction:
    return point.low or point.high or Fraction(0)


def _split_relation(label: str) -> tuple[str, str]:
    text = " ".join(label.casefold().translate(PLAIN_DASHES).split())
    if text.isdigit():
        return text, ""
    text = re.sub(_UNITS, "", text.translate(_SIGNS))
    if "½" in text:
        text = re.sub(r"([0-9]*) ?½", lambda half: f"{half[1] or 0}.5", text)
    for words, relation in _BEFORE.items():
        if text.startswith(words):
            return text.removeprefix(words).strip(), relation
    for words, relation in _AFTER.items():
        if text.endswith(words):
            return text.removesuffix(words).strip(), relation
    return text, ""


def _value(text: str, dice: Dice | None) -> Fraction:
    if text == "00" and dice and dice.faces[-1] == 100:
        return Fraction(100)
    return Fraction(text) if "." in text else Fraction(int(text))


def _open_span(value: Fraction, relation: str) -> Span:
    if relation in "≤<":
        return Span(None, value, strict_high=relation == "<")
    return Span(value, None, strict_low=relation == ">")


def _merged(spans: list[Span]) -> Band:
    """Join neighbours, so that `-1 0 +1` is one span."""
    merged: list[Span] = []
    for span in sorted(spans):
        if merged and merged[-1].high is not None and merged[-1].high + 1 == span.low:
            merged[-1] = Span(merged[-1].low, span.high)
        else:
            merged.append(span)
    return tuple(merged)
