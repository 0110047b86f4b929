"""Lists that share a paragraph with their heading, or with other text."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from playaid.importer.find.pieces import Passage
from playaid.importer.rules.effects import effects_in
from playaid.importer.rules.headings import Heading, heading_of

_LINK = re.compile(r"\.?[:.] +| [-–—=] ")
_LATER_HEADING = re.compile(r"(?<=[.;]) +(?=(?P<title>[A-Z][^.;:]{2,40}:) )")
_CLOSING_SENTENCE = re.compile(r"(?<=\.) +(?P<sentence>[^.]+\.?)$")
_LEADS_TO_SEVERAL = re.compile(r"(?i)\b(?:if|when|for|of|following|these|each\)):$")
_MAX_LINKS_TRIED = 3


class RunIn(NamedTuple):
    heading: Heading
    entries: list[str]


def run_in_list(text: str, above: Heading) -> RunIn | None:
    """
    Die roll modifiers: +1 air support; -1 mud
    Shift one column left for each of: woods, river
    Leader bonus: +1                                      no list
    """
    for link in list(_LINK.finditer(text))[:_MAX_LINKS_TRIED]:
        heading = heading_of(f"{text[: link.start()]}:", above)
        if heading and (entries := _entries(text[link.end() :], heading)):
            return RunIn(heading, entries)
    return None


def _entries(text: str, heading: Heading) -> list[str]:
    if effects := effects_in(text):
        words = text[: effects[0].start] + text[effects[0].end :]
        if not re.search(r"[^\W\d]{3}", words):
            return []
        return re.split(r"(?<=[^\W\dLR]) = (?=[+\-−]\d)", text) if effects[0].start == 0 else [text]
    if heading.effect and _LEADS_TO_SEVERAL.search(heading.text):
        # Unless it says "each", the commas may be those of one condition: woods, town or marsh.
        return re.split(r"[;,] " if "each" in heading.text else "; ", text.rstrip("."))
    if heading.sign and re.search(r"\d", text):
        return re.split(r"[;,] ", text.rstrip("."))
    return []


def cut_at_headings(passage: Passage) -> Iterator[Passage]:
    """`AE = Eliminated. Modifiers: +1 air. Shifts: 1L woods.` is three texts."""
    start, text = 0, passage.text
    for gap in _LATER_HEADING.finditer(text):
        if (
            heading_of(gap["title"])
            and not effects_in(gap["title"])
            and effects_in(text[gap.end() :])
        ):
            yield passage._replace(text=text[start : gap.start()])
            start = gap.end()
    closing = _CLOSING_SENTENCE.search(text, start)
    if closing and " = " in text[start : closing.start()] and _is_a_list(closing["sentence"]):
        yield passage._replace(text=text[start : closing.start()])
        start = closing.start("sentence")
    yield passage._replace(text=text[start:])


def _is_a_list(sentence: str) -> bool:
    """`Cover -1, point blank +1`, after the last meaning of a legend."""
    kinds = [effect.kind for effect in effects_in(sentence)]
    return len(kinds) > 1 and set(kinds) <= {"signed", "roll", "shift"} and "=" not in sentence
