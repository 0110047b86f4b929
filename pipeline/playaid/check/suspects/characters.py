"""Look-alike characters in text that no legend constrains: l 1 I, O 0, S 5, rn m."""

import re
from collections import Counter
from collections.abc import Iterator

from playaid.check.findings import Spot
from playaid.check.table import Table
from playaid.core.names import quoted

_WORD = re.compile(r"[^\W_]+")
_TO_DIGITS = str.maketrans("lIOS", "1105")
_ALIKE = {"l": "1I", "1": "lI", "I": "l1", "O": "0", "0": "O", "S": "5", "5": "S"}
# Spellings that English words and chart codes hardly ever have, and what each stands for.
_ODD_SPELLINGS = [
    (re.compile(pattern), reading)
    for pattern, reading in (
        (r"(?<=[a-z])(?<!Mc)(?<!Mac)I(?![A-Z])|(?<=^[A-Z])I(?=[a-z]{2})|^I(?=[aeiouy][a-z])", "l"),
        (r"(?<=[A-Za-z])1(?=[a-z]{2}|[a-z]$)(?<!d1)|(?<=[a-z]d)1(?=[a-z])", "l"),
        (r"^1(?=[aeiouy][a-z])|(?<=[a-z][aeioul])1$", "l"),
        (
            r"(?<=[A-Z]{2})l(?![a-z])|(?<=^[VX])l$|^l(?=[A-Z]|[cdfgmnrst])|^1(?=[nm][a-z]{2}|[fnt]$)",
            "I",
        ),
        (r"^1(?=[VX]+$)|(?<=^[VX])1$", "I"),
        (r"^0(?=[A-Za-z]{2})|(?<=^[A-Z])0(?=[A-Z])|(?<=[A-Z]{2})0(?=[A-Z])", "O"),
        (r"^0(?=[a-z]$)", "O"),
        (r"(?<=[a-z])0(?=[a-z])", "o"),
        (r"^5(?=[a-z]{2})(?!th$|mp$|hex|pts?$|[ap]m$|lbs?$|km$|in$|ft$|cm$|mm$|sp$)", "S"),
        (r"^rn|(?<=[b-df-hj-np-tv-z])rn|(?<![Tt]u|[Hh]o|[Bb]a)rn(?=[bp])", "m"),
    )
]
_MAYBE_ODD = re.compile(r"[01IO5Sl]|rn|m")


def lookalikes(table: Table, words: Counter[str]) -> Iterator[tuple[Spot, str]]:
    """`words` counts the words of the game's TOML files, which tell how it spells things."""
    texts = [
        (result.raw, result)
        for result in table.results
        if table.is_text(result.column) or _has_names(table)
    ]
    labels = [(axis.labels[at].raw, axis, at) for axis, at in table.labels()]
    own = Counter(
        _WORD.findall("\n".join([each[0] for each in texts] + [each[0] for each in labels]))
    )
    for text, result in texts:
        if reading := _reading(text, own, words):
            yield table.at(result), _doubt(text, *reading)
    for text, axis, position in labels:
        if reading := _reading(text, own, words):
            yield table.label_spot(axis, position), _doubt(text, *reading)
    yield from _rare_codes(table)


def count_words(text: str) -> Counter[str]:
    return Counter(_WORD.findall(text))


def _has_names(table: Table) -> bool:
    return any(":name}" in code for code in table.spec.legend.codes)


def _doubt(text: str, word: str, reading: str) -> str:
    within = "" if word == text else f" in {quoted(text)}"
    return f"{quoted(word)}{within} may be a misreading of {quoted(reading)}"


def _reading(text: str, own: Counter[str], words: Counter[str]) -> tuple[str, str] | None:
    for match in _WORD.finditer(text):
        word = match[0]
        if word.isdigit() or not _MAYBE_ODD.search(word):
            continue
        before, after = text[: match.start()][-8:], text[match.end() :][:8]
        reading = _as_number(word, before, after) or _as_word(word, own, words)
        if reading:
            return word, reading
    return None


def _as_number(word: str, before: str, after: str) -> str | None:
    number = word.translate(_TO_DIGITS)
    if not number.isdigit():
        return None
    if re.search(r"[0-9]", word):
        # S1 and 2S are plausible codes, where l2, 1O and 1S5 are not.
        return None if re.fullmatch(r"[SI][0-9]|[0-9]S", word) and before[-1:] != "." else number
    in_figures = re.search(r"(?:^|[\s(])[+-] ?$|[0-9][-/.:,]$", before) or re.match(
        r"[-.:][0-9]{1,2}(?![0-9A-Za-z])|%| (?:[MS]Ps?|mp|[AP]M|DRM|di[c]?e|hex|lb)\b", after
    )
    if word == "l" or (word == "I" and re.search(r"\b(?:of|has|to|saves|with|by|at) $", before)):
        return number
    return number if in_figures and len(word) < 3 and not re.fullmatch(r"-[0-9]", after) else None


def _as_word(word: str, own: Counter[str], words: Counter[str]) -> str | None:
    if own[word] == 1 and not words[word] and len(word) > 1:
        for other in _respellings(word):
            known = words[other] + own[other] or (len(other) > 3 and words[other.lower()])
            if known and not other.isdigit() and not (len(word) < 3 and word[0].isalpha()):
                return other
    for pattern, reading in _ODD_SPELLINGS:
        if pattern.search(word):
            return pattern.sub(reading, word)
    return None


def _respellings(word: str) -> Iterator[str]:
    for match in re.finditer(r"rn|[ml1IO0S5]", word):
        for other in {"rn": ["m"], "m": ["rn"]}.get(match[0]) or _ALIKE[match[0]]:
            yield word[: match.start()] + other + word[match.end() :]


def _rare_codes(table: Table) -> Iterator[tuple[Spot, str]]:
    """A legend drawn from the cells makes a misreading legal, so look for a rare twin."""
    counts, codes = table.counts, table.spec.legend.codes
    numbers = sum(count for text, count in counts.items() if text.lstrip("+-").isdigit())
    doubts: dict[str, str] = {}
    for text, count in counts.items():
        explained = text in codes and codes[text].means not in ("", text)
        if count > 2 or explained or not 0 < len(text) < 9:
            continue
        figure = text.translate(_TO_DIGITS)
        twins = [other for other in _respellings(text) if counts[other] > count]
        if figure != text and figure.lstrip("+-").isdigit() and numbers * 2 > len(table.results):
            twins.append(figure)
        if twins and not text.lstrip("+-").isdigit():
            doubts[text] = twins[0]
    for result in table.results if doubts else ():
        if result.raw in doubts and not result.fault:
            yield table.at(result), _doubt(result.raw, result.raw, doubts[result.raw])
