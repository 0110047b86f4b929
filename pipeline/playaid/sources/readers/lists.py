"""Charts that are written as lists of rolls: one list, or an outline of several under headings.

1-4 The barns are empty and the       Strength 1-5
farmer is hostile.                        1-4: no effect
5-6 One day of supply.                    5-6: 1
                                      Strength 6+
                                          1-2: no effect
                                          3-6: 1
"""

import re
from collections.abc import Container, Sequence
from itertools import takewhile
from typing import NamedTuple

from playaid.core.bands import parse_band, parse_ratio
from playaid.core.keys import Keys
from playaid.core.table import SourceCell, SourceLine, SourceTable, joined
from playaid.sources.readers.inline import plain
from playaid.sources.scan import Scan

_BULLET = r"\s*(?:[-*•·] +|#{1,6} +)?"
_NUMBER = r"[+\-−]?\d{1,3}"
_ROLLS = (
    rf"[<>≤≥]?{_NUMBER}(?:(?:[-–~～〜]| [-–] | to | or ){_NUMBER}|(?:, ?\d{{1,3}})+)?"
    r"(?:\+| or (?:less|more|lower|higher))?"
)
# "- **4-5:** Rain", "6 = Storm", "(2) Fog" or "1-3 Clear".
_ENTRY = re.compile(
    rf"{_BULLET}(?:\*\*|\()?(?P<rolls>{_ROLLS})(?:\*\*)?"
    r"(?P<sign>[:.)]| *(?:=|->|→)| +[-–—]|)(?:\*\*)?(?:\s+|：)(?P<text>\S.*)"
)


class ListEntry(NamedTuple):
    rolls: str
    sign: str  # What stands between the rolls and the text, if anything does.
    text: str


class Outline(NamedTuple):
    rows: SourceTable
    measure: str  # The words that every heading has, such as Strength.


def list_entry(text: str) -> ListEntry | None:
    found = _ENTRY.fullmatch(text)
    if not found:
        return None
    return ListEntry(found["rolls"], found["sign"].strip(), found["text"])


def read_list(scan: Scan, keys: Keys) -> SourceTable:
    return list_rows(scan.cited(keys), keys.lines("wrapped"))


def list_rows(lines: Sequence[SourceLine], wrapped: Container[int]) -> SourceTable:
    """A line goes on with the entry above if it starts with no roll, or is among `wrapped`."""
    rows: SourceTable = []
    for line in lines:
        entry = list_entry(line.text)
        if entry and line.place.line not in wrapped:
            rows.append([line.cell(entry.rolls), _plain_cell(line, entry.text)])
        elif rows and line.text.strip():
            rows[-1][1] = joined((rows[-1][1], _plain_cell(line, line.text)))
    return rows


def _plain_cell(line: SourceLine, text: str) -> SourceCell:
    return line.cell(text)._replace(text=plain(text).strip())


def read_outline(scan: Scan, keys: Keys) -> SourceTable:
    lines, headings = scan.cited(keys), keys.lines("headings")
    if not lines or lines[0].place.line not in headings:
        raise keys.error("headings", "list the line of each heading, from the first of `lines` on")
    return outline(lines, headings, keys.lines("wrapped")).rows


def outline(
    lines: Sequence[SourceLine], headings: Container[int], wrapped: Container[int]
) -> Outline:
    """A column for each heading and a row for each result, whose cells hold the rolls."""
    sections: list[list[SourceLine]] = []
    for line in lines:
        if line.place.line in headings:
            sections.append([])
        sections[-1].append(line)

    rows: dict[str, list[SourceCell]] = {}
    for column, section in enumerate(sections, 1):
        for rolls, result in list_rows(section[1:], wrapped):
            blank_row = [result, *(SourceCell("") for _ in sections)]
            row = rows.setdefault(result.text.casefold().rstrip("."), blank_row)
            row[column] = joined((row[column], rolls), ", ")

    measure, names = _without_shared_words([_heading_text(section[0]) for section in sections])
    header = [section[0].cell(name) for section, name in zip(sections, names, strict=True)]
    return Outline([[SourceCell("Result"), *header], *rows.values()], measure)


def _heading_text(line: SourceLine) -> str:
    return plain(re.sub(_BULLET, "", line.text, count=1)).strip(" :*")


def _without_shared_words(headings: Sequence[str]) -> tuple[str, list[str]]:
    """`Strength`, and `1-5` and `6+`, of `Strength 1-5` and `Strength 6+`. Names stay whole."""
    split = [heading.split() for heading in headings]
    before = _shared_start(split)
    after = _shared_start([words[len(before) :][::-1] for words in split])[::-1]
    names = [" ".join(words[len(before) : len(words) - len(after)]) for words in split]
    if all(parse_band(name) or parse_ratio(name) for name in names):
        return " ".join(before + after), names
    return "", list(headings)


def _shared_start(headings: Sequence[Sequence[str]]) -> list[str]:
    in_each_place = zip(*headings, strict=False)
    return [words[0] for words in takewhile(lambda words: len(set(words)) == 1, in_each_place)]
