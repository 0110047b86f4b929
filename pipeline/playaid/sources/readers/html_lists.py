"""A page's list, or a paragraph of lines, as a list of rolls; or a list of lists as an outline."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from turbohtml import Element, parse_fragment

from playaid.core.keys import Keys
from playaid.core.message import Message
from playaid.core.table import SourceCell, SourceLine, SourceTable, cell_over
from playaid.sources.readers.html_rows import children
from playaid.sources.readers.html_text import (
    Shown,
    TextRun,
    attribute,
    end_line,
    filled_lines,
    shown,
    start_line,
)
from playaid.sources.readers.lists import Section, list_entry, outline_of
from playaid.sources.scan import Scan

_LISTS = ("ol", "ul")


class HtmlList(NamedTuple):
    lines: Sequence[SourceLine]
    sections: list[
        Section
    ]  # One with no heading, unless it is an outline; none if it has no rolls.
    sign: str  # What follows each number.


def read(scan: Scan, keys: Keys) -> SourceTable:
    lists = parse(tuple(scan.cited(keys)))
    number = keys.whole("list", 1)
    if not 1 <= number <= len(lists) or not lists[number - 1].sections:
        cause = Message("these lines open no list of rolls numbered {number}", number=number)
        raise keys.error("lines", cause, "citation")
    sections = lists[number - 1].sections
    return sections[0].entries if len(sections) == 1 else outline_of(sections).rows


@lru_cache(maxsize=2)
def parse(lines: tuple[SourceLine, ...]) -> list[HtmlList]:
    """Each list that opens in these lines, in order, and those inside others too."""
    root = parse_fragment("\n".join(line.text for line in lines), source_locations=True)
    found = []
    for element in root.select("ol, ul, p:has(> br)"):
        found.append(_paragraph(element, lines) if element.tag == "p" else _list(element, lines))
    return found


def _paragraph(element: Element, lines: Sequence[SourceLine]) -> HtmlList:
    """With an entry before each <br>."""
    parts = shown(element, in_cell=True, as_shown=True)
    runs = groupby(parts, lambda part: isinstance(part, TextRun))
    cells = [_cell(list(run), element, lines) for is_text, run in runs if is_text]
    cells = [cell for cell in cells if cell.text]
    entries = _with_own_rolls(cells)
    first = start_line(element)
    if not entries or element.closest("table, nav"):
        return HtmlList(lines[first : first + 1], [], "")
    own = [line for line in lines[first:] if line.place.line <= cells[-1].places[-1].line]
    entry = list_entry(cells[0].text)
    return HtmlList(own, [Section(SourceCell(""), entries)], entry.sign if entry else "")


def _list(element: Element, lines: Sequence[SourceLine]) -> HtmlList:
    last = end_line(element)
    items = children(element, "li")
    if last is None or not items or element.closest("table, nav"):
        return HtmlList(lines[start_line(element) :][:1], [], "")
    inner = [children(item, *_LISTS) for item in items]
    sections = [Section(SourceCell(""), _entries(element, lines))]
    if len(items) > 1 and all(len(own) == 1 for own in inner):
        pairs = zip(items, inner, strict=True)
        sections = [Section(_text(item, lines), _entries(own, lines)) for item, (own,) in pairs]
    if not all(section.entries for section in sections):
        sections = []
    sign = "." if element.tag == "ol" else ":"
    return HtmlList(lines[start_line(element) : last + 1], sections, sign)


def _entries(element: Element, lines: Sequence[SourceLine]) -> SourceTable:
    """The rolls that each item starts with or, in an <ol>, the number that a browser gives it."""
    cells = [_text(item, lines) for item in children(element, "li")]
    entries = _with_own_rolls(cells)
    if entries or element.tag != "ol":
        return entries
    start = attribute(element, "start")[:3]
    first = int(start) if start.isdecimal() else 1
    return [[cell._replace(text=str(number)), cell] for number, cell in enumerate(cells, first)]


def _with_own_rolls(cells: Sequence[SourceCell]) -> SourceTable:
    """No rows at all, unless each text has its rolls."""
    rows = []
    for cell in cells:
        entry = list_entry(cell.text)
        if not entry or not entry.text:
            return []
        rows.append([cell._replace(text=entry.rolls), cell._replace(text=entry.text)])
    return rows


def _text(item: Element, lines: Sequence[SourceLine]) -> SourceCell:
    """Up to any list inside it."""
    return _cell(shown(item, in_cell=True, as_shown=True, stops_at=_LISTS), item, lines)


def _cell(parts: Sequence[Shown], element: Element, lines: Sequence[SourceLine]) -> SourceCell:
    text = "".join(part.text if isinstance(part, TextRun) else " " for part in parts)
    runs = [part for part in parts if isinstance(part, TextRun)]
    own = [lines[min(at, len(lines) - 1)] for at in filled_lines(runs) or [start_line(element)]]
    return cell_over(own, " ".join(text.split()).rstrip(":"))
