"""Charts that are written as lists of rolls: one list, or an outline of several under headings.

1-4 The barns are empty and the       Strength 1-5
farmer is hostile.                        1-4: no effect
5-6 One day of supply.                    5-6: 1
                                      Strength 6+
                                          1-2: no effect
                                          3-6: 1

Entries may also run on, along one line:      Strength 1-5: 1-4 no effect; 5-6 one hit
"""

import re
import sys
from collections.abc import Container, Sequence
from itertools import takewhile
from typing import NamedTuple

from playaid.core.bands import parse_band, parse_ratio
from playaid.core.keys import Keys
from playaid.core.labels import GROUP_JOINER
from playaid.core.table import SourceCell, SourceLine, SourceTable, joined
from playaid.sources.readers.inline import plain
from playaid.sources.readers.spaces import column_starts
from playaid.sources.scan import Scan, cropped

_BULLET = r"\s*(?:[-*•·] +|#{1,6} +)?"
_NUMBER = r"[+\-−]?\d{1,3}"
_ROLLS = (
    rf"[<>≤≥]?{_NUMBER}(?:(?:[-–—~～〜]| [-–] | to | or | bis | à ){_NUMBER}|(?:, ?\d{{1,3}})+)?"
    r"(?:\+| or (?:less|more|lower|higher))?"
)
_LEAD_IN = r"(?i:(?:on )?(?:an? )?(?:die |dice )?(?:roll(?: of)?|result)? ?)"  # On a roll of
_SIGN = r" ?\.{3,}|[:.)\]]:?|\s:| *(?:=|->|→)| +[-–—]|"
_BEFORE_TEXT = r"\s+|：|(?<=[:.)=])(?=[^\W\d]\D)"
# "- **4-5:** Rain", "6 = Storm", "(2) Fog", "On a 6: Hail" or "1-3 Clear"; or the rolls alone.
_ENTRY = re.compile(
    rf"{_BULLET}(?:\*\*|[(\[]|(?P<lead>{_LEAD_IN}))(?P<rolls>{_ROLLS})(?:\*\*)?"
    rf"(?P<sign>{_SIGN})(?:\*\*)?(?:(?:{_BEFORE_TEXT})(?P<text>\S.*)|\s*)"
)
# "No effect: 1-4".
_ENTRY_WITH_ROLLS_LAST = re.compile(
    rf"{_BULLET}(?P<text>[^\W\d][^:=]{{0,60}}?)(?::| =| on)(?: an?)? +(?P<rolls>{_ROLLS})\.?\s*"
)
ROLLS_LAST = "last"  # In place of a sign.
# Entries that share a line are cut before each roll that follows a comma, a semicolon or a stop.
_BETWEEN_ENTRIES = re.compile(
    rf"(?:(?<!\d),|[;.]|\s[|/•·]|(?<=[=:] \d),|(?<==\d),)\s+(?={_ROLLS}[\s:=])"
)
_HEADING_ON_LINE = re.compile(
    rf"(?P<heading>.*?[^\W\d].*?)(?::\**|\s[-–—])\s+(?P<entries>{_ROLLS}[\s:=].*)"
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
    # With no sign, "Roll 2 dice" is only a sentence.
    if found and (not found["lead"] or (found["sign"] not in ("", ".") and found["text"])):
        sign = re.sub(r"\.{3,}", "...", found["sign"].strip())
        return ListEntry(found["rolls"], sign, found["text"] or "")
    found = _ENTRY_WITH_ROLLS_LAST.fullmatch(text)
    return ListEntry(found["rolls"], ROLLS_LAST, found["text"]) if found else None


def read_list(scan: Scan, keys: Keys) -> SourceTable:
    lines = scan.cited(keys)
    if "starts" in keys:
        lines = unfolded(lines, column_starts(keys))
    return list_rows(lines, keys.lines("wrapped"))


def unfolded(lines: Sequence[SourceLine], starts: Sequence[int]) -> list[SourceLine]:
    """A list that is set in columns, read down each in turn. `starts` count characters from 1."""
    ends = [*(start - 1 for start in starts[1:]), sys.maxsize]
    return [cropped(line, *edges) for edges in zip(starts, ends, strict=True) for line in lines]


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


class Section(NamedTuple):
    """A heading of an outline, and the rolls and result of each entry under it."""

    heading: SourceCell
    entries: SourceTable


def read_run_on(scan: Scan, keys: Keys) -> SourceTable:
    sections = run_on_sections(scan.cited(keys))
    if len(sections) == 1:
        return sections[0].entries
    return outline_of(sections).rows


def run_on_sections(lines: Sequence[SourceLine]) -> list[Section]:
    """Each line has a heading, or all the entries for the heading above it, or both."""
    sections = []
    heading = SourceCell("")
    for line in lines:
        own_heading, entries = run_on_line(line.text)
        if own_heading:
            heading = line.cell(own_heading)._replace(text=_heading_text(own_heading))
        if entries:
            rows = [[line.cell(entry.rolls), _plain_cell(line, entry.text)] for entry in entries]
            sections.append(Section(heading, rows))
    return sections


def run_on_line(text: str) -> tuple[str, list[ListEntry]]:
    """`Fort` and two entries, of `Fort: 1-4 holds; 5-6 falls`. Any other line is all heading."""
    heading, listed = "", text
    headed = _HEADING_ON_LINE.fullmatch(text)
    if headed and not _BETWEEN_ENTRIES.search(headed["heading"]):
        heading, listed = headed.groups()
    parts = _BETWEEN_ENTRIES.split(listed.rstrip(". "))
    entries = [entry for entry in map(list_entry, map(_spaced_sign, parts)) if entry and entry.text]
    if len(entries) == len(parts) > 1:
        return heading, entries
    return text.strip(), []


def _spaced_sign(entry: str) -> str:
    return re.sub(r"(?<=[\d+])=(?=\S)", " = ", entry, count=1)


def read_outline(scan: Scan, keys: Keys) -> SourceTable:
    lines, headings = scan.cited(keys), keys.lines("headings")
    if not lines or lines[0].place.line not in headings:
        raise keys.error("headings", "list the line of each heading, from the first of `lines` on")
    return outline(lines, headings, keys.lines("wrapped")).rows


def outline(
    lines: Sequence[SourceLine], headings: Container[int], wrapped: Container[int]
) -> Outline:
    runs: list[list[SourceLine]] = []
    for line in lines:
        if line.place.line in headings:
            runs.append([])
        runs[-1].append(line)
    sections = []
    group: list[SourceCell] = []  # The last heading with no entries of its own.
    for top, *below in runs:
        heading = top.cell(top.text)._replace(text=_heading_text(top.text))
        entries = list_rows(below, wrapped)
        if entries:
            sections.append(Section(joined((*group, heading), GROUP_JOINER), entries))
        else:
            group = [heading]
    return outline_of(sections)


def indent(text: str) -> int:
    return len(text) - len(text.lstrip())


def pivoted(rows: SourceTable) -> Outline:
    """An outline that is set as a table of three columns, perhaps under a header.

    Strength   Roll   Result
    1-5        1-4    none
               5-6    1
    """
    measure = ""
    sections: list[Section] = []
    for index, row in enumerate(rows):
        case, rolls, result = (*row, *[SourceCell("")] * 3)[:3]
        name = case.text.strip()
        if index == 0 and not parse_band(rolls.text):
            measure = name
            continue
        if not sections or name not in ("", sections[-1].heading.text):
            sections.append(Section(case._replace(text=name), []))
        sections[-1].entries.append([rolls, result])
    read = outline_of(sections)
    return read._replace(measure=measure or read.measure)


def outline_of(sections: Sequence[Section]) -> Outline:
    """A column for each heading and a row for each result, whose cells hold the rolls."""
    rows: dict[str, list[SourceCell]] = {}
    for column, section in enumerate(sections, 1):
        for rolls, result in section.entries:
            blank_row = [result, *(SourceCell("") for _ in sections)]
            row = rows.setdefault(result.text.casefold().rstrip("."), blank_row)
            row[column] = joined((row[column], rolls), ", ")

    measure, names = _without_shared_words([section.heading.text for section in sections])
    header = [each.heading._replace(text=name) for each, name in zip(sections, names, strict=True)]
    return Outline([[SourceCell("Result"), *header], *rows.values()], measure)


def _heading_text(text: str) -> str:
    return plain(re.sub(rf"{_BULLET}(?:\(?\w[.)] +)?", "", text, count=1)).strip(" :*")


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
