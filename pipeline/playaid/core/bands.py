"""Read an axis label as the numbers that it covers: `9-13`, `-5 -6`, `68+`, `3:1`."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from playaid.core.band_words import Relation, in_plain_signs, split_relation
from playaid.core.dice import Dice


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

_EVERY_ROLL = ("all", "any", "always", "auto", "automatic")
# A label that is only one of these, at an end of an axis, takes whatever lies past the others.
_SIGNS_FOR_LESS = ("-", "--", "<", "↓", "less", "lower", "below", "under")
_SIGNS_FOR_MORE = ("+", "++", ">", "↑", "more", "higher", "above", "over")

_NUMBER = r"[+-]?[0-9]{1,9}(?:\.[0-9]{1,6})?"
# A dash with a space before it and none after is the sign of the next number in a list: -5 -6.
_THROUGH = r" (?:to|thru|through|bis|à|a|al|até|tot|till|do|до) |- ?| - | ?(?:\.{2,3}|…|~) ?"
_END_OF_ITEM = r"$|(?: ?[,/;] ?| (?:or|and|&|oder|ou|o) | )(?!$)"
_ITEM = re.compile(rf"(?P<first>{_NUMBER})(?:(?:{_THROUGH})(?P<last>{_NUMBER}))?(?:{_END_OF_ITEM})")

_STRENGTH = r"[0-9]{1,6}(?:[.,][0-9]{1,3})?"
_RATIO = re.compile(
    rf"(?P<attacker>{_STRENGTH})(?P<plus>\+?) ?(?::|-|/|to) ?(?P<defender>{_STRENGTH})"
)
_PLAIN_STRENGTH = r"([0-9]{1,6}(?:\.[0-9]{1,3})?)"
_BETWEEN_ODDS = r"(?: ?[-/,;&] ?| (?:to|or|and|thru|through) | )"
_ONE_OF_LISTED_ODDS = re.compile(rf"{_PLAIN_STRENGTH} ?(?:[:/-]|to) ?{_PLAIN_STRENGTH}")
_LISTED_ODDS = re.compile(
    rf"{_ONE_OF_LISTED_ODDS.pattern}(?:{_BETWEEN_ODDS}{_ONE_OF_LISTED_ODDS.pattern}){{1,9}}"
)
_SHARED_DEFENDER = re.compile(rf"{_PLAIN_STRENGTH}{_BETWEEN_ODDS}{_PLAIN_STRENGTH} ?(?::|to) ?(1)")
_SHARED_ATTACKER = re.compile(rf"(1) ?(?::|to) ?{_PLAIN_STRENGTH}{_BETWEEN_ODDS}{_PLAIN_STRENGTH}")


def parse_band(label: str, dice: Dice | None = None) -> Band | None:
    text, relation = split_relation(label)
    if dice and text in _EVERY_ROLL and relation is Relation.EXACTLY:
        rolls = dice.ways()
        return (Span(Fraction(min(rolls)), Fraction(max(rolls))),)
    spans = _listed_spans(text, dice)
    if not spans:
        return None
    if relation is Relation.EXACTLY:
        return _merged(spans)
    if len(spans) > 1:
        return None
    if spans[0].low != spans[0].high:
        return _opened_range(spans[0], relation)
    return (_opened(spans[0].anchor, relation),)


def _opened_range(span: Span, relation: Relation) -> Band | None:
    """The words open one end of a range, and leave the other: `<1-4` is 4 or less."""
    if relation in (Relation.UNDER, Relation.AT_MOST):
        return (span._replace(low=None),)
    if relation in (Relation.OVER, Relation.AT_LEAST):
        return (span._replace(high=None),)
    return None


def spelt_out(labels: Sequence[str], is_ten_sided: bool = False) -> list[str]:
    """An axis's labels, with an end label that only its neighbour explains written in full.

    -  1  2  3  +        <1  1  2  3  >3
    7  8  9  0           7   8  9  10         on a ten-sided die
    """
    spelt = list(labels)
    if len(spelt) > 2:
        spelt[0] = _spelt_end(labels[0], labels[1], is_ten_sided)
        spelt[-1] = _spelt_end(labels[-1], labels[-2], is_ten_sided)
    return spelt


def _spelt_end(label: str, neighbour: str, is_ten_sided: bool) -> str:
    sign = in_plain_signs(label)
    if sign not in (*_SIGNS_FOR_LESS, *_SIGNS_FOR_MORE, "0"):
        return label
    band = parse_band(neighbour)
    if band is None:
        return label
    low, high = band[0].low, band[-1].high
    if sign in _SIGNS_FOR_LESS and low is not None:
        return f"<{low}"
    if sign in _SIGNS_FOR_MORE and high is not None:
        return f">{high}"
    if sign == "0" and is_ten_sided and high == 9:
        return "10"
    return label


def widened(band: Band, way: str) -> Band:
    """A lone number as the least or the most that will do: `4` as 4 or more."""
    if way == "exactly" or len(band) != 1 or band[0].low != band[0].high:
        return band
    return (_opened(band[0].anchor, Relation.AT_LEAST if way == "at-least" else Relation.AT_MOST),)


def holds(band: Band, value: Fraction | int) -> bool:
    return any(span.holds(value) for span in band)


def parse_ratio(label: str) -> Span | None:
    """The odds that a label names: one point, one open end, or a run such as `3:1-4:1`."""
    if "%" in label:
        return _percentage_odds(label)
    text, relation = split_relation(label)
    match = _RATIO.fullmatch(text)
    if relation is Relation.OUTWARD:
        return None
    if not match:
        return _opened_run(_run_of_odds(text), relation)
    odds = _odds(match["attacker"], match["defender"])
    if not odds:
        return None
    if match["plus"]:
        relation = Relation.AT_LEAST
    elif label.rstrip().endswith("+") and odds < 1:
        relation = Relation.AT_MOST  # In 1:5+ it is the defender who has more.
    return _opened(odds, relation)


def _percentage_odds(label: str) -> Span | None:
    """`150-199%` is the attacker's strength as a share of the defender's."""
    span = parse_span(label)
    if span is None or span.anchor <= 0:
        return None
    return span._replace(
        low=span.low / 100 if span.low else None,
        high=span.high / 100 if span.high else None,
    )


def _opened_run(run: Span | None, relation: Relation) -> Span | None:
    """`5:1-6:1+` is 5:1 or better."""
    if run is None or relation is Relation.EXACTLY:
        return run
    (opened,) = _opened_range(run, relation) or (None,)
    return opened


def _odds(attacker: str, defender: str) -> Fraction | None:
    first, second = (Fraction(side.replace(",", ".")) for side in (attacker, defender))
    return first / second if first and second else None


def _run_of_odds(text: str) -> Span | None:
    """`3:1-4:1`, `3-1 to 4-1` and `3:1, 4:1, 5:1`; or with one side shared, `5-6:1` and `1:3-4`."""
    if _LISTED_ODDS.fullmatch(text):
        pairs = _ONE_OF_LISTED_ODDS.findall(text)
    elif shared := _SHARED_DEFENDER.fullmatch(text):
        pairs = [(shared[1], shared[3]), (shared[2], shared[3])]
    elif shared := _SHARED_ATTACKER.fullmatch(text):
        pairs = [(shared[1], shared[2]), (shared[1], shared[3])]
    else:
        return None
    listed = [odds for pair in pairs if (odds := _odds(*pair))]
    return Span(min(listed), max(listed)) if len(listed) == len(pairs) else None


def parse_span(label: str) -> Span | None:
    """The one number, range or open end that a label names."""
    band = parse_band(label)
    return band[0] if band and len(band) == 1 else None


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


def _opened(value: Fraction, relation: Relation) -> Span:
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
