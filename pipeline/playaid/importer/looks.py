"""What a piece of text looks like: a number, a code, a word for dice, a title or prose."""

import re
from collections.abc import Iterable
from functools import lru_cache

from playaid.core.band_words import in_plain_signs
from playaid.core.bands import parse_band, parse_ratio
from playaid.sources.readers.spaces import is_value

HALF = 0.5  # For a `share` that need only be the greater or the lesser part.
TEXTS_REMEMBERED = 20_000  # Each reading of a table asks the same questions of the same texts.

SIGNS = "*†‡§¹²³⁴⁵⁶⁷⁸⁹⁰ᵃᵇᶜᵈᵉᶠᵍ"
# A note letter, or a run of signs after something. An asterisk between two numbers multiplies.
MARK = rf" ?\^(?:\{{[^{{}}]*\}}|\w+)|(?<=[^\s{SIGNS}]) ?[{SIGNS}]+(?![\w{SIGNS}])"
DASHES = ("-", "–", "—", "−", "--", "•", "·", ".", "●")
RULE_NUMBER = r"(?:[A-Z]?\d{1,3}|[A-Z]|[IVX]{2,4})(?:\.\d{1,3})+[a-z]?"  # 7.4, A12.31b, B.2
LETTERED_RULE = r"[A-Z]-\d{1,2}"  # C-3

# Articles and prepositions. None is a cell by itself, and no sentence ends in one.
LINKING_WORDS = frozenset({
    "the", "an", "of", "in", "and", "with", "at", "is", "that", "from", "into", "der", "den", "dem",
    "ein", "eine", "und", "pro", "über", "auf", "mit", "de", "du", "des", "la", "le", "les", "et",
    "el", "los", "del", "di", "il",
})  # fmt: skip

# The longest that each kind of text can be, in characters.
MAX_NUMBER_LENGTH = 40
MAX_DICE_HEADING_LENGTH = 49
MAX_ABBREVIATION_LENGTH = 3
MAX_PHRASE_LENGTH = 24
MAX_TITLE_LENGTH = 120
# And in words.
MAX_PHRASE_WORDS = 3
MAX_TITLE_WORDS = 14
# With no full stop, a sentence has this many words, of which this many are in small letters.
MIN_UNSTOPPED_WORDS = 8
MIN_SMALL_WORDS = 6

# How strongly a line looks like a title.
NO_TITLE = 0
SHORT_LINE = 1  # "Weather"
CHART_TITLE = 2  # "Weather Table", "WEATHER"
NUMBERED_TITLE = 3  # "[7.4] Weather", or a heading in Markdown or HTML

# Words for a die or a roll. Labels that cover their dice tell them in any other language too.
_WORDS_FOR_DICE = (
    r"die|dice|rolls?|rolled|throw|würfel\w*|wurf|dés?|dados?|dadi|tirada|worp|dobbelste\w+"
    r"|tärning\w*|terning\w*|noppa|kost[kc]\w+|rzut|kocka|dobás|кубик\w*|кост[ьи]|бросок|ζάρι"
)
# 2d6, 4dF and d%, and the German 2W6, the Polish 2k6 and the Russian 2к6.
DICE_NOTATION = (
    r"(?P<count>\d{0,2})(?:[dw]|(?<=\d)[kкд]|[kкд](?=6|10|20))(?P<sides>\d{1,3}|%|(?<=\dd)f)"
)
# "Die", "Würfel" or "2d6" anywhere; but "DR" only alone, as it is also a result.
_DICE_WORD = (
    rf"(?i:\b(?:{_WORDS_FOR_DICE}|{DICE_NOTATION})(?!\w))|ダイス|サイコロ|出目|骰|주사위"
    r"|^(?:DR|dr|[Mm]od\w*\.? (?:DR|dr))$"
)
# What makes "Die roll modifier" or "Number of dice" something else than the roll.
_NOT_A_ROLL = r"(?i)\b(?:modifiers?|drms?|adjust\w*|number of|per)\b"
_CHART_WORD = r"(?i)\b(?:tables?|charts?|crt|tec|matrix|schedule|tabelle|tableau|tabla)\b"
_NUMBERED_CHART_TITLE = r"\d{1,2}\. (?:[A-Z][\w-]* ){1,4}(?i:table|chart)"  # 12. Supply Table
# "AE = ...", "* ...", "a) ..." or "DR: defender ...".
_LEGEND_OR_LIST_ITEM = r"\s=\s|^[*†‡•(\-]|^\w{1,2}[.)] |^\w{1,3}: [a-z]"
# "7.4 Combat", "[7] Combat" or "Combat (7.4)".
_HAS_RULE_NUMBER = (
    rf"^(?:\[|§ ?)?{RULE_NUMBER}\b|^{LETTERED_RULE} |^\[\d+\]|[(\[]{RULE_NUMBER}[)\]]$"
)
_RULE_IN_BRACKETS = rf"\({RULE_NUMBER}[)\]] [A-Z][^=]*$"  # (7.4) Combat
_SENTENCE_END = r"[a-z)\"”][.!?]$"
_TWO_LETTERS = r"[^\W\d]{2}"


@lru_cache(TEXTS_REMEMBERED)
def bare(text: str) -> str:
    """Without its marks."""
    return re.sub(MARK, "", text).strip()


@lru_cache(TEXTS_REMEMBERED)
def is_numeric(text: str) -> bool:
    """Whether it reads as the label of a number, a range or odds."""
    if len(text) > MAX_NUMBER_LENGTH or not re.search(r"[\d⚀-⚅]", text):
        return False
    return bool(parse_band(bare(text)) or parse_ratio(bare(text)))


@lru_cache(TEXTS_REMEMBERED)
def is_dice_word(text: str) -> bool:
    """Whether it could head the rolls of a chart, as `Die Roll` and `2d6` do."""
    if len(text) > MAX_DICE_HEADING_LENGTH or is_value_of_dice(text):
        return False
    return bool(re.search(_DICE_WORD, text)) and not re.search(_NOT_A_ROLL, text)


def has_colon(label: str) -> bool:
    """As `3:1` has, in whatever script."""
    return ":" in in_plain_signs(label)


def speaks_of_dice(text: str) -> bool:
    """Whether a title or a sentence has a word for dice anywhere in it."""
    return bool(re.search(_DICE_WORD, text))


def is_value_of_dice(text: str) -> bool:
    """`D2` is more often a result, such as two steps lost, than a die."""
    return bool(re.fullmatch(r"[DW][0-57]", text))


@lru_cache(TEXTS_REMEMBERED)
def is_wordy(text: str) -> bool:
    """Whether it is a name or a phrase, and no number or code."""
    unmarked = bare(text)
    if len(unmarked) <= MAX_ABBREVIATION_LENGTH or is_numeric(text):
        return False
    return not is_value(unmarked.split()[0])


def is_prose(text: str) -> bool:
    """Whether it is too long for a label or a result."""
    return len(bare(text).split()) > MAX_PHRASE_WORDS or len(text) > MAX_PHRASE_LENGTH


@lru_cache(TEXTS_REMEMBERED)
def is_sentence(text: str) -> bool:
    """Whether it is too long for a title, ends as a sentence does, or runs on like one."""
    words = text.split()
    if len(words) > MAX_TITLE_WORDS or "。" in text:
        return True
    if len(words) > 2 and re.search(_SENTENCE_END, text):
        return True
    small_words = sum(word.islower() and len(word) > 1 for word in words)
    return len(words) >= MIN_UNSTOPPED_WORDS and small_words >= MIN_SMALL_WORDS


def names_a_chart(text: str) -> bool:
    """Whether it has a word such as Table or Chart, and is no sentence about one."""
    return bool(re.search(_CHART_WORD, text)) and not is_sentence(text)


def title_strength(text: str, is_heading: bool = False) -> int:
    """From `NO_TITLE` to `NUMBERED_TITLE`."""
    if len(text) > MAX_TITLE_LENGTH or text.startswith("```") or not re.search(_TWO_LETTERS, text):
        return NO_TITLE
    if is_heading:
        return NUMBERED_TITLE
    if re.fullmatch(_NUMBERED_CHART_TITLE, text):
        return NUMBERED_TITLE
    is_item = re.search(_LEGEND_OR_LIST_ITEM, text) and not re.match(_RULE_IN_BRACKETS, text)
    if is_item or is_sentence(text):
        return NO_TITLE
    if re.search(_HAS_RULE_NUMBER, text):
        return NUMBERED_TITLE
    is_in_capitals = text.isupper() and len(text) > MAX_ABBREVIATION_LENGTH
    if is_in_capitals or re.search(_CHART_WORD, text):
        return CHART_TITLE
    return SHORT_LINE


def share(flags: Iterable[object]) -> float:
    """The part of them that is true; 0 of none."""
    truths = list(map(bool, flags))
    if not truths:
        return 0
    return sum(truths) / len(truths)
