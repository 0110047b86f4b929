"""The marks that cells carry, and the footnotes that explain them.

A mark is a run of signs, such as `*` or `††`, or a note's name after a caret, such as `^a`.
"""

import re
from collections.abc import Set
from typing import NamedTuple

from playaid.importer.looks import MARK, SIGNS

_LEAD_IN = re.compile(r"^(?:[-•] +|(?i:notes?): +)")  # A bullet, or `Notes: `.
_FOOTNOTE_START = re.compile(
    rf"""
    (?: ^ | (?<=[.;)][ ]) | (?<=\s\s) ) \s*    # Starts the text, a sentence or a printed column.
    (?: (?P<signs> [{SIGNS}]+ )                                    # *
      | \^ \{{? (?P<raised> \w+ ) \}}? :?                          # ^a
      | \[ \^? (?P<bracketed> \w{{1,2}} ) \] :?                    # [a]
      | \(? (?P<plain> [a-z] | \d\d? ) [.):]? (?=\s+[A-Z"“+\d])    # a) Only...
    )
    \s* (?: [:=–—-] \s )?
    """,
    re.VERBOSE,
)


class Definition(NamedTuple):
    """A code or a mark, and what the scan says that it means."""

    code: str
    meaning: str


def marks_in(text: str) -> list[str]:
    """`*`, `^a` and `^b`, of `2* ^{a,b}`."""
    marks = []
    for printed in re.findall(MARK, text):
        names = re.findall(r"\w+", printed)
        if "^" in printed and names:
            marks += [f"^{name}" for name in names]
        else:
            marks.append(printed.strip())
    return marks


def note_name(mark: str) -> str:
    """`a`, of the mark `^a`."""
    return mark[1:]


def footnotes_in(text: str, chart_marks: Set[str]) -> list[Definition]:
    """The footnotes in a text that starts with one. Printed columns put several on a line.

    * Only by road.    a) Not at night.    ^b Cavalry only
    """
    text = _LEAD_IN.sub("", text)
    # Where notes go by letter, one that no cell refers to is still a note: a cell has lost it.
    has_lettered_notes = any(len(mark) == 2 and note_name(mark).isalpha() for mark in chart_marks)

    def is_footnote(start: re.Match[str]) -> bool:
        mark = _mark_of(start)
        return mark in chart_marks or (has_lettered_notes and bool(re.fullmatch(r"\^[a-z]", mark)))

    starts = list(filter(is_footnote, _FOOTNOTE_START.finditer(text)))
    if not starts or starts[0].start() > 0:
        return []
    ends = [start.start() for start in starts[1:]] + [len(text)]
    return [
        Definition(_mark_of(start), text[start.end() : end].strip())
        for start, end in zip(starts, ends, strict=True)
    ]


def _mark_of(start: re.Match[str]) -> str:
    if start["signs"]:
        return start["signs"]
    return f"^{start['raised'] or start['bracketed'] or start['plain']}"
