"""Look-alike characters in text that no legend constrains: l 1 I, O 0, S 5, rn m."""

import re
from collections import Counter
from collections.abc import Iterator

from playaid.check.findings import Spot
from playaid.check.table import Table
from playaid.core.words import quoted

_WORD = re.compile(r"[^\W_]+")
_CONFUSABLE = re.compile(r"rn|[ml1IO0S5]")
_ALIKE = {"l": "1I", "1": "lI", "I": "l1", "O": "0", "0": "O", "S": "5", "5": "S", "rn": "m"}
_TO_DIGITS = str.maketrans("lIOS", "1105")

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
_BEFORE_A_NUMBER = re.compile(r"(?:(?:^|[\s(])[+-] ?|[0-9][-/.:,])$")
_AFTER_A_NUMBER = re.compile(r"[.:][0-9]|%| (?:[MS]Ps?|mp|[AP]M|DRM|dic?e|hex|hexes|lb)\b")


def count_words(text: str) -> Counter[str]:
    return Counter(_WORD.findall(text))


def lookalikes(table: Table, words: Counter[str]) -> Iterator[tuple[Spot, str]]:
    """`words` counts the words of the game's TOML files, which tell how it spells things."""
    has_names = any(":name}" in code for code in table.spec.legend.codes)
    cells = [each for each in table.results if has_names or table.is_text(each.column)]
    labels = {(axis, at): axis.labels[at].raw for axis, at in table.labels()}
    texts = [*(cell.raw for cell in cells), *labels.values()]
    own = count_words("\n".join(texts))
    doubts = {text: _doubt(text, own, words) for text in set(texts)}
    for cell in cells:
        if doubt := doubts[cell.raw]:
            yield table.at(cell), doubt
    for place, text in labels.items():
        if doubt := doubts[text]:
            yield table.label_spot(*place), doubt
    yield from _rare_twins(table)


def _doubt(text: str, own: Counter[str], words: Counter[str]) -> str | None:
    for match in _WORD.finditer(text):
        word = match[0]
        if word.isdigit() or not _CONFUSABLE.search(word):
            continue
        before, after = text[: match.start()][-8:], text[match.end() :][:8]
        if reading := _as_number(word, before, after) or _as_word(word, own, words):
            within = "" if word == text else f" in {quoted(text)}"
            return f"{quoted(word)}{within} may be a misreading of {quoted(reading)}"
    return None


def _as_number(word: str, before: str, after: str) -> str | None:
    number = word.translate(_TO_DIGITS)
    if not number.isdigit():
        return None
    # S1, 2S, II and S are plausible codes unless they stand among figures. l2 and 1O never are.
    has_digit = re.search(r"[0-9]", word)
    if word == "l" or (has_digit and not re.fullmatch(r"[SI][0-9]|[0-9]S", word)):
        return number
    if word == "I" and re.search(r"\b(?:of|has|to|with|by|[Aa]dds?|[Ss]aves?) $", before):
        return number
    among_figures = _BEFORE_A_NUMBER.search(before) or _AFTER_A_NUMBER.match(after)
    return number if among_figures and len(word) < 3 else None


def _as_word(word: str, own: Counter[str], words: Counter[str]) -> str | None:
    """A word that stands once, where its twin is known; or one that is not spelt like a word."""
    if own[word] == 1 and not words[word] and len(word) > 1 + word[0].isalpha():
        for twin in _twins(word):
            known = words[twin] or own[twin] or (len(twin) > 3 and words[twin.lower()])
            if known and not twin.isdigit():
                return twin
    return next((odd.sub(letter, word) for letter, odd in _ODD.items() if odd.search(word)), None)


def _twins(word: str) -> Iterator[str]:
    for match in _CONFUSABLE.finditer(word):
        for other in _ALIKE.get(match[0], ["rn"]):
            yield word[: match.start()] + other + word[match.end() :]


def _rare_twins(table: Table) -> Iterator[tuple[Spot, str]]:
    """A legend drawn from the cells makes a misreading legal. Its commoner twin gives it away."""
    counts, codes = table.counts, table.spec.legend.codes
    numbers = sum(count for text, count in counts.items() if text.lstrip("+-").isdigit())
    readings: dict[str, str] = {}
    for text, count in counts.items():
        if count > 2 or not 0 < len(text) < 9 or text.lstrip("+-").isdigit():
            continue
        twins = [twin for twin in _twins(text) if counts[twin] > count]
        figure = text.translate(_TO_DIGITS)
        explained = text in codes and (codes[text].sets or codes[text].lines)
        if figure.lstrip("+-").isdigit() and numbers * 2 > len(table.results):
            twins.append(figure)
        if twins and not explained:
            readings[text] = twins[0]
    for result in table.results if readings else ():
        if (reading := readings.get(result.raw)) and not result.fault:
            yield table.at(result), f"{quoted(result.raw)} may be a misreading of {quoted(reading)}"
