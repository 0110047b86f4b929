"""Rewrite as `CODE = meaning` the entries of a legend that give a code a name, or a verb."""

import re
from collections.abc import Callable

_CODE = r"(?P<code>[^\s=,;:()]{1,8})"
_NAME = r"(?P<name>[A-Z][^\W\d][^()=:;,.]{0,40}?)"
_OPENING = r"(?:^|(?<=[.;,] )|(?<=\s\s))"
_LINK = r"(?: ?[:=] | [-–—] )(?P<first>\S+)"

_NAMED_AND_EXPLAINED = (
    re.compile(rf"{_OPENING}{_CODE} \({_NAME}\){_LINK}"),  # A1 (Repulsed): Lose a crew.
    re.compile(rf"{_OPENING}{_NAME} \({_CODE}\){_LINK}"),  # Repulsed (A1): Lose a crew.
)
_ONLY_NAMED = re.compile(rf"{_OPENING}(?:and )?{_CODE} \({_NAME}\)(?=[,;.]|$| and )")
_WITH_A_VERB = re.compile(
    rf"(?:{_OPENING}(?:and |An? (?:result of )?)?|(?<=\w) and )[\"“]?{_CODE}(?<![\"”])[\"”]?"
    rf"(?: result)?"
    r" (?:means|indicates|signifies|stands for)(?: that)? "
)


def as_equations(text: str, is_code: Callable[[str], bool]) -> str:
    """Only where the chart has one of the codes, since prose has brackets and verbs too.

    A1 (Repulsed): Lose a crew.           A1 = Repulsed: lose a crew.
    AE (Eliminated), EX (Exchange)        AE = Eliminated, EX = Exchange
    DR means the defender retreats.       DR = the defender retreats.
    """
    rewrites: list[tuple[re.Pattern[str], Callable[[re.Match[str]], str]]] = [
        *((pattern, _named_and_explained) for pattern in _NAMED_AND_EXPLAINED),
        (_ONLY_NAMED, lambda entry: f"{entry['code']} = {entry['name']}"),
        (_WITH_A_VERB, lambda entry: f"{'; ' if entry[0][0] == ' ' else ''}{entry['code']} = "),
    ]
    for pattern, rewrite in rewrites:
        if any(is_code(entry["code"]) for entry in pattern.finditer(text)):
            text = pattern.sub(rewrite, text)
    return text


def _named_and_explained(entry: re.Match[str]) -> str:
    first = entry["first"]
    if first.istitle() and first != "I":
        first = first.lower()
    return f"{entry['code']} = {entry['name']}: {first}"
