"""Read numbers, names and denials out of a label, a meaning or a line of a scan."""

import re
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

from playaid.core.numbers import PLAIN_DASHES, parse_number

RULE_NUMBER = re.compile(r"(?<![\d.])\d{1,3}\.\d{1,3}[a-z]?(?![\d]|\.\d)")

_STEM_LENGTH = 5  # Long enough to part "morale" from "more", short enough for "bombard(ment)".
_ENDING = re.compile(r"(?<=\w{3})(?:ing|ed|es|s|e)$")
_WORD = re.compile(r"[^\W\d_]+(?:'t)?")
_SLOT = re.compile(r"\{[^{}]*\}")
_NUMERAL = re.compile(r"(?:\d{1,6} )?\d{1,6}/\d{1,6}|\d{1,6}")
_SIGNED = re.compile(r"(?<![\w)])[+-]\d{1,6}(?:/\d{1,6})?(?![\d.]\d)")
_SENTENCE_END = re.compile(r"(?<=[.!?;])\s+|\n")
_CLAUSE_END = re.compile(r"[,;:()\t\n]|\.(?!\d)|\b(?:and|but|then|or else)\b")

_COUNTS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
NUMBER_WORDS = {
    **{word: number for number, word in enumerate(_COUNTS)},
    **{word: number for number, word in enumerate(("first", "second", "third", "fourth"), 1)},
}
_FILLERS = {
    *("a", "an", "the", "of", "or", "and", "for", "to", "in", "on", "by", "is", "has", "it", "its"),
    *("s", "may", "can", "must", "per", "max", "min", "free", "no", "not", "non"),
}
_DENIALS = {"no", "not", "non", "never", "cannot", "can't", "don't", "doesn't", "without", "nor"}
# "Recovers from disorder" denies disorder as surely as "no disorder" does.
_UNDOINGS = "ignore cancel skip remove recover rally rallies clear end lift exempt immune instead"


def words(text: str) -> list[str]:
    return _WORD.findall(_SLOT.sub(" ", text).lower())


@lru_cache(maxsize=4096)
def stems(text: str) -> frozenset[str]:
    """The words that carry meaning, cut so that "routed", "routs" and "rout" are one."""
    meaningful = (word for word in words(text) if word not in _FILLERS)
    return frozenset(_ENDING.sub("", word)[:_STEM_LENGTH] for word in meaningful)


@lru_cache(maxsize=4096)
def sentences(text: str) -> tuple[str, ...]:
    return tuple(_SENTENCE_END.split(text.translate(PLAIN_DASHES)))


def clauses(text: str) -> list[str]:
    return _CLAUSE_END.split(text)


def numbers(text: str) -> set[Fraction]:
    """Each size that is stated, in figures or in words: "2", "1 1/2", "two", "second".

    A rule's number, such as 9.84, is none.
    """
    bare = RULE_NUMBER.sub(" ", _SLOT.sub(" ", text))
    spelt = {Fraction(NUMBER_WORDS[word]) for word in words(bare) if word in NUMBER_WORDS}
    return spelt | _parsed(_NUMERAL.findall(bare))


def signed_numbers(text: str) -> set[Fraction]:
    """Those that are printed with a sign: the -1 of "woods -1", but not the 4 of "3-4"."""
    return _parsed(_SIGNED.findall(text.translate(PLAIN_DASHES)))


def _parsed(texts: Iterable[str]) -> set[Fraction]:
    return {number for number in map(parse_number, texts) if number is not None}


def denies(text: str) -> bool:
    return not _DENIALS.isdisjoint(words(text))


def undoes(text: str) -> bool:
    return not stems(_UNDOINGS).isdisjoint(stems(text))


@lru_cache(maxsize=4096)
def phrase(name: str) -> str:
    """A name as it would stand in a sentence: "mounted cavalry" for `mounted-cavalry`."""
    return " ".join(words(name))


def mention(name: str, text: str) -> re.Match[str] | None:
    """Where a text has a name as whole words, in the singular or the plural."""
    singulars = [word.removesuffix("s") for word in phrase(name).split()]
    if not singulars or singulars[0] not in text.lower():
        return None
    pattern = r"[\W_]+".join(f"{re.escape(word)}s?" for word in singulars)
    return re.search(rf"\b{pattern}\b", text, re.IGNORECASE)
