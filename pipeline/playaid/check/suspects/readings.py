"""Other ways to read a piece of text, given what OCR and tired eyes confuse."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

_CONFUSED = ("1lI|!Li", "0OoQ", "5Ss", "8B", "2Z", "6G", "—–-−_", ".,", ("rn", "m"), ("cl", "d"))
_ALIKE = {one: [other for other in group if other != one] for group in _CONFUSED for one in group}
_MAX_TRIES = 600


def variants(text: str) -> Iterator[str]:
    """The text with one look-alike exchanged."""
    for start in range(len(text)):
        for piece in dict.fromkeys((text[start], text[start : start + 2])):
            for other in _ALIKE.get(piece, ()):
                yield text[:start] + other + text[start + len(piece) :]


def likely_reading(
    text: str, is_legal: Callable[[str], bool], known: Sequence[str] = ()
) -> str | None:
    """The legal text that this one looks most like. One that the chart has elsewhere is best."""
    once = list(islice(variants(text), _MAX_TRIES))
    squeezed = {"".join(each.casefold().split()) for each in (text, *once)}
    for alike in (once.__contains__, lambda each: "".join(each.casefold().split()) in squeezed):
        if found := next(filter(alike, known), None):
            return found
    twice = (again for each in once if len(text) < 9 for again in variants(each))
    return next(filter(is_legal, (*once, *islice(twice, _MAX_TRIES))), None)


def unfused(text: str, is_value: Callable[[str], bool]) -> tuple[str, str] | None:
    """A value, and the footnote number that may have been run into its end."""
    for digits in (2, 1):
        value, note = text[:-digits], text[-digits:]
        if value and re.fullmatch(r"[1-9]|1[0-9]|20", note) and is_value(value):
            return value, note
    return None
