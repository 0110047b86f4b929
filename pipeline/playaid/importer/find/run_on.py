"""Find lists of rolls whose entries share a line: one alone, or an outline of several.

Fort: 1-4 holds; 5-6 falls          Range 1-2 hexes
Town: 1-2 holds; 3-6 falls              2-5 miss, 6-12 hit
"""

from collections.abc import Iterator, Sequence

from playaid.core.table import SourceLine
from playaid.importer.find.pieces import FoundTable, Passage, Piece, numbered
from playaid.importer.find.roll_lists import (
    LINES_OF_INTRODUCTION,
    MAX_HEADING_LENGTH,
    are_one_outline,
    outline_table,
)
from playaid.importer.inputs import InputFile
from playaid.importer.looks import is_dice_word, is_sentence, names_a_chart, speaks_of_dice
from playaid.importer.runs import covered_dice
from playaid.sources.readers.lists import outline_of, run_on_line, run_on_sections

MAX_LINE_LENGTH = 600

_Case = list[SourceLine]  # The line of entries, after that of its heading if that is apart.


def find(scan: InputFile, lines: list[SourceLine]) -> Iterator[Piece]:
    for cases in _neighbouring_cases([line for line in lines if line.text.strip()]):
        own = [line for case in cases for line in case]
        sections = run_on_sections(own)
        if all(section.heading.text for section in sections) and are_one_outline(sections):
            yield outline_table(scan, {"form": "run-on"}, own, outline_of(sections))
            continue
        for *_, line in cases:
            near = scan.lines[: line.place.line][-LINES_OF_INTRODUCTION - 1 :]
            if any(speaks_of_dice(each.text) or names_a_chart(each.text) for each in near):
                yield _list(scan, line)


def _neighbouring_cases(lines: Sequence[SourceLine]) -> Iterator[list[_Case]]:
    cases: list[_Case] = []
    waiting: list[SourceLine] = []  # The lines since the last case.
    for line in lines:
        if not _shares_out_dice(line.text):
            waiting.append(line)
            continue
        case = [line]
        if waiting and not run_on_line(line.text)[0] and _is_heading(waiting[-1].text.strip()):
            case.insert(0, waiting.pop())
        if cases and waiting:
            yield cases
            cases = []
        cases.append(case)
        waiting = []
    if cases:
        yield cases


def _shares_out_dice(text: str) -> bool:
    if len(text) > MAX_LINE_LENGTH or "\t" in text.strip():
        return False
    heading, entries = run_on_line(text)
    labels = [entry.rolls for entry in entries]
    if not labels or "  " in "".join(entry.text for entry in entries) or is_sentence(heading):
        return False
    is_rolled = is_dice_word(heading) or not all(map(str.isdecimal, labels))
    return is_rolled and covered_dice(labels) is not None


def _is_heading(text: str) -> bool:
    is_title = names_a_chart(text) or is_dice_word(text)
    return len(text) <= MAX_HEADING_LENGTH and not is_title and not is_sentence(text)


def _list(scan: InputFile, line: SourceLine) -> FoundTable:
    (section,) = run_on_sections([line])
    rows = numbered(section.entries)
    table = FoundTable(scan, {"form": "run-on"}, rows, (line.place.line,), rows, header_height=0)
    if section.heading.text:
        table.caption = Passage(scan, table.span, section.heading.text, is_heading=True)
    return table
