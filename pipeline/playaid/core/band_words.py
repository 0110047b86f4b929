"""The words and signs around a label's numbers, in the languages that charts are printed in."""

import re
import unicodedata
from enum import Enum

from playaid.core.numbers import PLAIN_DASHES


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
    Relation.AT_MOST: (
        *("<=", "=<", "≤", "≦", "⩽", "up to", "at most"),
        *("bis zu", "bis", "jusqu'à", "hasta", "fino a", "até", "до"),
    ),
    Relation.AT_LEAST: (">=", "=>", "≥", "≧", "⩾", "at least", "ab ", "desde", "от "),
    Relation.UNDER: (
        *("<", "less than", "fewer than", "lower than", "under", "below", "worse than"),
        *("unter", "weniger als", "moins de", "menos de", "meno di", "poniżej", "менее", "меньше"),
    ),
    Relation.OVER: (
        *(">", "more than", "greater than", "higher than", "over", "above", "better than"),
        *("über", "mehr als", "plus de", "más de", "mais de", "più di", "oltre", "powyżej"),
        *("более", "больше"),
    ),
}
_WORDS_AFTER = {
    Relation.AT_MOST: (
        *_linked("less", "lower", "fewer", "below", "under", "worse"),
        *("oder weniger", "und weniger", "ou moins", "et moins", "o menos", "o meno", "ou menos"),
        *("of minder", "eller mindre", "lub mniej", "i mniej", "или меньше", "и менее", "и меньше"),
        *("或以下", "以下", "이하", "↓", "-"),
    ),
    Relation.AT_LEAST: (
        *_linked("more", "greater", "higher", "above", "over", "up", "better"),
        *("oder mehr", "und mehr", "ou plus", "et plus", "o más", "o più", "ou mais", "of meer"),
        *("eller mer", "lub więcej", "i więcej", "или больше", "и более", "и больше"),
        *("或以上", "以上", "이상", "↑", "plus", "+", "~"),
    ),
    Relation.UNDER: ("未満", "미만"),
    Relation.OUTWARD: ("et seq.", "et seq"),
}

# The wide signs are those of Japanese and Chinese text, where a long vowel stands in for a dash.
_PLAIN_SIGNS = str.maketrans("—ー∶⚀⚁⚂⚃⚄⚅＋－：＜＞，、～〜’", "--:123456+-:<>,,~~'")
_OTHER_FIGURE = re.compile(r"(?![0-9])\d")  # Such as the wide ３ and the Arabic ٣.

# None of these makes a difference to what a label covers.
_DISTANCE = r"hex(?:es)?|inch(?:es)?|cm|km|yards|yds|met(?:er|re)s|miles?|feet|ft"
_STRENGTH = r"[msf]ps?|cfs?|pts|factors?|guns?|men"
_UNIT = rf"(?<=[0-9+]) ?(?:%|[\"”″']|(?:{_DISTANCE}|{_STRENGTH})\b\.?)"
_THOUSANDS_COMMA = r"(?<=[0-9]),(?=[0-9]{3}\b)"
_CLOSING_STOP = r"(?<=[0-9])[.:]$"
_TEN_AS_THE_DIE_SHOWS_IT = r"\b0 ?\(=?(?=10\)$)|(?<=10)\)$|(?<=10) ?\(0\)$"  # 0 (10), 10 (0)
_IGNORED = re.compile(f"{_UNIT}|{_THOUSANDS_COMMA}|{_CLOSING_STOP}|{_TEN_AS_THE_DIE_SHOWS_IT}")

_AND_A_HALF = re.compile(r"([0-9]*) ?½")


def in_plain_signs(label: str) -> str:
    """In small letters, with ASCII figures and signs, and single spaces."""
    text = " ".join(label.casefold().translate(PLAIN_DASHES).translate(_PLAIN_SIGNS).split())
    return _OTHER_FIGURE.sub(lambda figure: str(unicodedata.digit(figure[0])), text)


def split_relation(label: str) -> tuple[str, Relation]:
    """`"5 hexes or more"` gives `"5"` and AT_LEAST."""
    if label.isascii() and label.isdigit():
        return label, Relation.EXACTLY
    text = _IGNORED.sub("", in_plain_signs(label))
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
