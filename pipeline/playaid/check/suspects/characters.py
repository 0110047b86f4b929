"""Look-alike characters in text that no legend constrains: l 1 I, O 0, S 5, rn m."""

import re
from collections import Counter
from collections.abc import Iterator

from playaid.check.suspects.suspicion import Suspicion
from playaid.core.message import Message
from playaid.frames.transcript import Transcript
from playaid.sources.lookalikes import Likeness, as_digits, variants, without_specks

_WORD = re.compile(r"[^\W_]+")

# Spellings that English words and chart codes hardly ever have, under the letter that was meant.
_ODD_SPELLINGS = {
    "l": (
        r"(?<=[a-z])(?<!Mc)(?<!Mac)I(?![A-Z])",  # HiIl
        r"(?<=[A-Z])I(?=[a-z]{2})|^I(?=[aeiouy][a-z]|bs?$)",  # CIear, Ieader
        r"(?<=[A-Za-z])1(?=[a-z])|^1(?=[aeiouy][a-z])|(?<=[a-z][aeioul])1$",  # C1ear, leve1
    ),
    "I": (
        r"(?<=[A-Z]{2})l(?![a-z])|^l(?=[A-Z]|[cdfgmnrst])",  # ZOl, lnfantry
        r"^1(?=[nm][a-z]{2}|[fnt]$|[VX]+$)|(?<=^[VX])[l1]$",  # 1nfantry, 1X
    ),
    "O": (r"^0(?=[A-Za-z]{2}|[a-z]$)|(?<=[A-Z])0(?=[A-Z])",),  # 0nly, Z0C
    "o": (r"(?<=[a-z])0(?=[a-z])",),  # Wo0ds
    "S": (r"^5(?=[a-z]{2})(?!hex|(?:th|mp|sp|pts?|[ap]m|lbs?|[ckm]m|in|ft)$)",),  # 5wamp
    "m": (r"^rn|(?<=[b-df-hj-np-tv-z])rn|(?<![Tt]u|[Hh]o|[Bb]a)rn(?=[bp])",),  # Arrny, Swarnp
}
_ODD = {letter: re.compile("|".join(patterns)) for letter, patterns in _ODD_SPELLINGS.items()}

_PLAUSIBLE_CODE = re.compile(r"[SI][0-9]|[0-9]S")  # S1 and 2S, unlike l2 and 1O.
_BEFORE_A_COUNT = re.compile(r"\b(?:of|has|to|with|by|[Aa]dds?|[Ss]aves?) $")  # "adds I"
_BEFORE_A_NUMBER = re.compile(r"(?:(?:^|[\s(])[+-] ?|[0-9][-/.:,])$")  # "+S", "3-S"
_AFTER_A_NUMBER = re.compile(r"[.:][0-9]|%| (?:[MS]Ps?|mp|[AP]M|DRM|dic?e|hex|hexes|lb)\b")
_INSIDE_A_WORD = re.compile(r"[^\W\d]['’]$")  # "int'l"
_BEFORE_A_WORD = re.compile(r"['’][^\W\d]{2}")  # "l'hiver"
_CONTEXT = 8  # Characters on each side of a word: enough for the patterns above.

MAX_LETTERS_FOR_FIGURES = 2  # SO among figures may be 50, but SOS is a word.
MIN_LENGTH_TO_IGNORE_CASE = 4  # Shorter words, such as OR, are often codes.
MAX_RARE_COUNT = 2  # A text in more cells than this is the chart's own.
MAX_CODE_LENGTH = 8


def count_words(text: str) -> Counter[str]:
    return Counter(_WORD.findall(text))


def misread_characters(chart: Transcript, game_words: Counter[str]) -> Iterator[Suspicion]:
    texts = [
        (result.address, result.raw)
        for result in chart.results
        if _holds_words(chart, result.column)
    ]
    texts += [(address, label.raw) for address, label in chart.labels()]
    chart_words = count_words("\n".join(text for _, text in texts))
    distinct = {text for _, text in texts}
    causes = {text: _misreading_in(text, chart_words, game_words) for text in distinct}
    for address, text in texts:
        cause = causes[text]
        if cause:
            yield Suspicion(address, cause)
    yield from _rare_twins(chart)


def _holds_words(chart: Transcript, column: int) -> bool:
    """A column of prose, or one whose codes may hold any name."""
    if (chart.columns.labels[column].spec.cells or chart.spec.cells) == "text":
        return True
    return any(":name}" in code for code in chart.spec.legend.codes)


def _misreading_in(
    text: str, chart_words: Counter[str], game_words: Counter[str]
) -> Message | None:
    for match in _WORD.finditer(text):
        word = match[0]
        if word.isdigit() or not any(variants(word, Likeness.CLOSE)):
            continue
        before = text[: match.start()][-_CONTEXT:]
        after = text[match.end() :][:_CONTEXT]
        if _INSIDE_A_WORD.search(before) or _BEFORE_A_WORD.match(after):
            continue
        reading = (
            _as_number(word, before, after)
            or _as_known_word(word, chart_words, game_words)
            or _respelt(word)
        )
        if reading:
            return _misreading(word, text, reading)
    return None


def _misreading(word: str, text: str, reading: str) -> Message:
    template = "{word:quoted} in {text:quoted} may be a misreading of {reading:quoted}"
    if word == text:
        template = "{word:quoted} may be a misreading of {reading:quoted}"
    return Message(template, word=word, text=text, reading=reading)


def _as_number(word: str, before: str, after: str) -> str | None:
    """`l2` and `1O` are numbers anywhere. `S`, `II` and `S1` are so only as in `+S` or `II MP`."""
    number = as_digits(word)
    if not number.isdigit():
        return None
    has_digit = re.search(r"[0-9]", word)
    if word == "l" or (has_digit and not _PLAUSIBLE_CODE.fullmatch(word)):
        return number
    if word == "I" and _BEFORE_A_COUNT.search(before):
        return number
    is_among_figures = _BEFORE_A_NUMBER.search(before) or _AFTER_A_NUMBER.match(after)
    if is_among_figures and len(word) <= MAX_LETTERS_FOR_FIGURES:
        return number
    return None


def _as_known_word(word: str, chart_words: Counter[str], game_words: Counter[str]) -> str | None:
    """`Tum` once, in a game that writes `Turn`."""
    if chart_words[word] != 1 or game_words[word] or _is_too_short_to_tell(word):
        return None
    for twin in variants(word, Likeness.CLOSE):
        is_known = twin in game_words or twin in chart_words
        if len(twin) >= MIN_LENGTH_TO_IGNORE_CASE and twin.lower() in game_words:
            is_known = True
        if is_known and not twin.isdigit():
            return twin
    return None


def _is_too_short_to_tell(word: str) -> bool:
    """One character, or a code of two that starts with a letter, such as `Dl`."""
    return len(word) == 1 or (len(word) == 2 and word[0].isalpha())


def _respelt(word: str) -> str | None:
    """`Clear` for `C1ear`."""
    for letter, odd in _ODD.items():
        if odd.search(word):
            return odd.sub(letter, word)
    return None


def _rare_twins(chart: Transcript) -> Iterator[Suspicion]:
    """A legend drawn from the cells makes a misreading legal. Its commoner twin gives it away.

    D1   D1   D2
    D1   Dl   D2      <- Dl
    """
    numbers = sum(count for text, count in chart.counts.items() if _is_number(text))
    is_mostly_numbers = numbers * 2 > len(chart.results)
    twins = {text: _commoner_twin(chart, text, is_mostly_numbers) for text in chart.counts}
    for result in chart.results:
        twin = twins[result.raw]
        if twin and not result.fault:
            yield Suspicion(result.address, _misreading(result.raw, result.raw, twin))


def _commoner_twin(chart: Transcript, text: str, is_mostly_numbers: bool) -> str | None:
    count = chart.counts[text]
    if count > MAX_RARE_COUNT or len(text) > MAX_CODE_LENGTH or _is_number(text):
        return None
    code = chart.spec.legend.codes.get(text)
    if code and (code.sets or code.lines):
        return None  # An editor has given it a meaning.
    for twin in variants(text, Likeness.CLOSE):
        if chart.counts[twin] > count:
            return twin
    if is_mostly_numbers and _is_number(as_digits(text)):
        return as_digits(text)
    if is_mostly_numbers and count == 1:
        return next(filter(_is_number, without_specks(text, chart.counts)), None)
    return None


def _is_number(text: str) -> bool:
    return text.lstrip("+-").isdigit()
