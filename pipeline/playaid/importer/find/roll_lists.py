"""Find lists of rolls, alone or as an outline, and tell them from numbered steps.

Camp Rumours (d6)                        Combat sequence
1. A deserter claims that the ford       1. Add up the attackers
is unguarded.                            2. Roll one die
2-6. Nothing of note.                    3. Apply the outcome
a chart                                  not one
"""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from playaid.core.spans import spans
from playaid.core.table import SourceLine
from playaid.importer.find.numbered_lists import NumberedList, numbered_lists
from playaid.importer.find.pieces import FoundTable, Passage, Piece, Proposal, numbered
from playaid.importer.infer.dice import stated_dice
from playaid.importer.inputs import InputFile
from playaid.importer.looks import (
    HALF,
    is_dice_word,
    is_sentence,
    is_wordy,
    names_a_chart,
    share,
    speaks_of_dice,
)
from playaid.importer.runs import COMMON_DICE, covered_dice
from playaid.sources.readers.lists import list_rows, outline
from playaid.sources.readers.spaces import is_value

MIN_ENTRIES = 3  # Of a list that does not cover its dice.
LINES_OF_INTRODUCTION = 2  # How far above a list its dice may be named.
MAX_HEADING_LENGTH = 40

_SIGNS_OF_STEPS = ("", ".", ")")  # After any other sign, a number is hardly that of a step.
_SPEAKS_OF_STEPS = re.compile(
    r"(?i)\b(?:steps?|sequence|procedure|in (?:this )?order|as follows|phases|how to)\b"
)


class _Section(NamedTuple):
    """A list, and the lines with text between it and the list before."""

    above: list[SourceLine]
    entries: NumberedList


def outlines(scan: InputFile, lines: list[SourceLine]) -> Iterator[Proposal]:
    for sections in filter(_is_outline, _neighbouring_sections(lines)):
        yield [_outline_table(scan, sections)]


def tabbed_outlines(scan: InputFile, lines: list[SourceLine]) -> Iterator[Piece]:
    """Those that are set in with tabs, which would else be taken for tables with tabs."""
    for sections in filter(_is_outline, _neighbouring_sections(lines)):
        if any("\t" in line.text for line in sections[0].entries.lines):
            yield _outline_table(scan, sections)


def lists(scan: InputFile, lines: list[SourceLine]) -> Iterator[Proposal]:
    for sections in _neighbouring_sections(lines):
        if _is_outline(sections):
            continue
        shared_introduction = _introduction(sections[0])
        for section in sections:
            if _are_rolls(section.entries, f"{shared_introduction} {_introduction(section)}"):
                yield [_list_table(scan, section.entries)]


def _neighbouring_sections(lines: list[SourceLine]) -> Iterator[list[_Section]]:
    """Runs of lists with only a heading between each two."""
    run: list[_Section] = []
    reached = 0
    for entries in numbered_lists(lines):
        above = [line for line in lines[reached : entries.start] if line.text.strip()]
        section = _Section(above, entries)
        if run and not (len(above) == 1 and _has_heading(section) and _has_heading(run[-1])):
            yield run
            run = []
        run.append(section)
        reached = entries.start + len(entries.lines)
    if run:
        yield run


def _has_heading(section: _Section) -> bool:
    """Whether the line above names a case, such as `Strength 6-12`, and no chart of its own."""
    if not section.above:
        return False
    text = section.above[-1].text.strip()
    is_title = names_a_chart(text) or is_dice_word(text) or "\t" in text
    return len(text) <= MAX_HEADING_LENGTH and not is_title and not is_sentence(text)


def _introduction(section: _Section) -> str:
    return " ".join(line.text for line in section.above[-LINES_OF_INTRODUCTION:])


def _are_rolls(entries: NumberedList, introduction: str) -> bool:
    """Ranges are rolls if they cover dice. Single numbers must also be said to be rolled for."""
    if _is_a_grid(entries):
        return False
    dice = covered_dice(entries.labels)
    is_rolled_for = speaks_of_dice(introduction)
    is_long_enough = len(entries.labels) >= MIN_ENTRIES
    if entries.has_ranges:
        starts_as_rolls_do = entries.labels[0][0] in "012" and len(entries.labels) > MIN_ENTRIES
        return bool(dice) or (is_rolled_for and is_long_enough) or starts_as_rolls_do
    if _SPEAKS_OF_STEPS.search(introduction):
        return False
    if is_rolled_for and entries.sign not in _SIGNS_OF_STEPS and is_long_enough:
        return True
    stated = stated_dice(introduction)
    if stated and len(stated.ways()) == len(entries.labels):
        return True
    covers_common_dice = dice is not None and dice.name in COMMON_DICE
    return covers_common_dice and (is_rolled_for or names_a_chart(introduction))


def _is_a_grid(entries: NumberedList) -> bool:
    """Whether each line is several values, which are cells and no one result."""
    rows = [text.split() for text in entries.texts]
    are_cells = [len(row) > 1 and all(map(is_value, row)) for row in rows]
    has_tabs = any("\t" in text.strip() for text in entries.texts)
    return has_tabs or (not entries.sign and share(are_cells) > HALF)


def _is_outline(sections: Sequence[_Section]) -> bool:
    """Whether several lists of rolls give some of the same results, or head numbered cases."""
    if len(sections) < 2 or any(_is_a_grid(section.entries) for section in sections):
        return False
    own = [section.entries for section in sections]
    if not any(each.has_ranges and covered_dice(each.labels) for each in own):
        return False
    results = [text.casefold() for each in own for text in set(each.texts)]
    are_numbered = all(re.search(r"\d", section.above[-1].text) for section in sections)
    return len(set(results)) < len(results) or are_numbered


def _list_table(scan: InputFile, entries: NumberedList) -> FoundTable:
    keys: dict[str, Any] = {"form": "list"}
    if entries.wrapped:
        keys["wrapped"] = spans(entries.wrapped)
    rows = numbered(list_rows(entries.lines, entries.wrapped))
    return FoundTable(scan, keys, rows, header_height=0)


def _outline_table(scan: InputFile, sections: Sequence[_Section]) -> FoundTable:
    lines: list[SourceLine] = []
    wrapped: list[int] = []
    for section in sections:
        lines += [section.above[-1], *section.entries.lines]
        wrapped += section.entries.wrapped
    headings = [section.above[-1].place.line for section in sections]
    keys: dict[str, Any] = {"form": "outline", "headings": spans(headings)}
    if wrapped:
        keys["wrapped"] = spans(wrapped)

    read = outline(lines, headings, wrapped)
    rows = numbered(read.rows)
    span = tuple(range(headings[0], lines[-1].place.line + 1))
    table = FoundTable(scan, keys, rows, span, rows, header_height=1)
    if is_wordy(read.measure):
        table.axis_title = Passage(scan, (headings[0],), read.measure)
    return table
