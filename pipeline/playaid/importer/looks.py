"""What a piece of text looks like: a number, a code, a word for dice, a title or prose."""

import re
from collections.abc import Iterable

from playaid.core.bands import parse_band, parse_ratio
from playaid.sources.readers.spaces import is_value

SIGNS = "*†‡§¹²³⁴⁵⁶⁷⁸⁹⁰ᵃᵇᶜᵈᵉᶠᵍ"
# A note letter, or a run of signs after something. An asterisk between two numbers multiplies.
MARK = rf" ?\^(?:\{{[^{{}}]*\}}|\w+)|(?<=[^\s{SIGNS}]) ?[{SIGNS}]+(?![\w{SIGNS}])"
DASHES = ("-", "–", "—", "−", "--", "•", "·", ".", "●")

_DICE_WORD = (
    r"(?i:\b(?:die|dice|rolls?|rolled|throw|würfel\w*|wurf|dés?|dados?|dadi|tirada|\d?[dw]\d{1,3})\b"
    r"|\bd%)|^(?:DR|dr|[Mm]od\w*\.? (?:DR|dr))$"
)
_NOT_A_ROLL = r"(?i)\b(?:modifiers?|drms?|adjust\w*|number of|per)\b"
_CHART_WORD = r"(?i)\b(?:tables?|charts?|crt|tec|matrix|schedule|tabelle|tableau|tabla)\b"
RULE_NUMBER = r"[A-Z]?\d{1,3}(?:\.\d{1,3})+[a-z]?"


def bare(text: str) -> str:
    """Without its marks."""
    return re.sub(MARK, "", text).strip()


def is_numeric(text: str) -> bool:
    """Whether it reads as the label of a number, a range or odds."""
    if len(text) > 40 or not re.search(r"[0-9⚀-⚅]", text):
        return False
    return bool(parse_band(bare(text)) or parse_ratio(bare(text)))


def is_dice_word(text: str) -> bool:
    return (
        len(text) < 50
        and not is_value_of_dice(text)
        and bool(re.search(_DICE_WORD, text))
        and not re.search(_NOT_A_ROLL, text)
    )


def is_value_of_dice(text: str) -> bool:
    """`D2` is more often a result, such as two steps lost, than a die."""
    return bool(re.fullmatch(r"[DW][0-57]", text))


def is_wordy(text: str) -> bool:
    """Whether it is a name or a phrase, and no number or code."""
    first = bare(text).split()[:1]
    return bool(first) and not is_numeric(text) and not is_value(first[0]) and len(bare(text)) > 3


def is_prose(text: str) -> bool:
    return len(bare(text).split()) > 3 or len(text) > 24


def is_sentence(text: str) -> bool:
    words = text.split()
    lower = sum(word.islower() and len(word) > 1 for word in words)
    ends = bool(re.search(r"[a-z)\"”][.!?]$", text))
    return len(words) > 14 or (ends and len(words) > 2) or (len(words) > 7 and lower > 5)


def title_strength(text: str, is_heading: bool = False) -> int:
    """0 for what cannot be a title, 1 for any short line, and more for the signs of one."""
    if not re.search(r"[^\W\d]{2}", text) or len(text) > 120 or text.startswith("```"):
        return 0
    if is_heading:
        return 3
    if re.search(r"\s=\s|^[*†‡•(\-]|^\w{1,2}[.)] |^\w{1,3}: [a-z]", text) or is_sentence(text):
        return 0
    if re.search(rf"^\[?{RULE_NUMBER}\b|^\[\d+\]|[(\[]{RULE_NUMBER}[)\]]$", text):
        return 3
    return 2 if re.search(_CHART_WORD, text) or (text.isupper() and len(text) > 3) else 1


def share(flags: Iterable[object]) -> float:
    """The part of them that is true; 0 of none."""
    truths = list(map(bool, flags))
    return sum(truths) / len(truths) if truths else 0
