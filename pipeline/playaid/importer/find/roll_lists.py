"""Find lists of rolls, alone or as an outline. `sources/readers/lists.py` draws them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import takewhile
from typing import Any, NamedTuple

from playaid.core.message import Message
from playaid.core.spans import spans
from playaid.core.table import SourceLine
from playaid.importer.find.numbered_lists import NumberedList, numbered_lists
from playaid.importer.find.pieces import FoundTable, Passage, Piece, Proposal, numbered
from playaid.importer.find.steps import MIN_ENTRIES, Verdict, rolls_or_steps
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
from playaid.importer.runs import are_a_run, covered_dice
from playaid.sources.readers.lists import (
    ROLLS_LAST,
    Outline,
    Section,
    indent,
    list_entry,
    list_rows,
    outline,
    unfolded,
)
from playaid.sources.readers.spaces import chunks, is_value

LINES_OF_INTRODUCTION = 2  # How far above a list its dice may be named.
MAX_HEADING_LENGTH = 40

MAY_BE_STEPS = Message("This list has an entry for each roll, but reads like steps to follow.")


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
            entries = section.entries
            if _is_a_grid(entries):
                continue
            introduction = f"{shared_introduction} {_introduction(section)}"
            verdict = verdict_on(entries.labels, entries.texts, entries.sign, introduction)
            if verdict is not Verdict.STEPS:
                table = _list_table(scan, entries)
                table.doubt = MAY_BE_STEPS if verdict is Verdict.EITHER else None
                yield [table]


def folded_lists(scan: InputFile, lines: list[SourceLine]) -> Iterator[Proposal]:
    """One list that is set in two columns or more.

    1. A bone die          3. A glass eye
    2. A tin whistle       4. A dried rose
    """
    reached = 0
    for index, line in enumerate(lines):
        if index < reached:
            continue
        entries = [(chunk.start() + 1, list_entry(chunk[0])) for chunk in chunks(line.text)]
        starts = [
            start
            for start, entry in entries
            if entry and not all(map(is_value, entry.text.split()))
        ]
        if len(starts) < 2 or len(starts) < len(entries):
            continue
        own = list(takewhile(partial(_is_clear_at, starts[1:]), lines[index:]))
        reached = index + len(own)
        starts[0] = 1
        filled = [each for each in unfolded(own, starts) if each.text.strip()]
        whole = next(numbered_lists(filled), None)
        if not whole or len(whole.lines) < len(filled) or whole.wrapped:
            continue
        introduction = _introduction(_Section(lines[:index], whole))
        if verdict_on(whole.labels, whole.texts, whole.sign, introduction) is Verdict.ROLLS:
            rows = numbered(list_rows(filled, ()))
            span = tuple(each.place.line for each in own)
            yield [
                FoundTable(
                    scan, {"form": "list", "starts": starts}, rows, span, rows, header_height=0
                )
            ]


def _is_clear_at(starts: Sequence[int], line: SourceLine) -> bool:
    """Whether a line has text, and none of it runs across into another column."""
    text = line.text
    return bool(text.strip()) and not any(text[start - 3 : start - 1].strip() for start in starts)


def _neighbouring_sections(lines: list[SourceLine]) -> Iterator[list[_Section]]:
    """Runs of lists with only a heading between each two."""
    run: list[_Section] = []
    reached = 0
    for entries in numbered_lists(lines):
        above = [line for line in lines[reached : entries.start] if line.text.strip()]
        section = _Section(above, entries)
        is_next = len(above) == 1 or (len(above) == 2 and _group_of(section))
        if run and not (is_next and _has_heading(section) and _has_heading(run[-1])):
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
    is_short = len(text) <= MAX_HEADING_LENGTH and not is_sentence(text)
    return not is_title and (is_short or text.endswith(":"))


def _group_of(section: _Section) -> list[SourceLine]:
    """The line above a heading, if that is set out to its left.

    Cavalry              <- this line
      Short range
        1-4: miss
    """
    if len(section.above) < 2 or is_dice_word(section.above[-2].text):
        return []
    group, heading = section.above[-2:]
    return [group] if indent(group.text) < indent(heading.text) else []


def _introduction(section: _Section) -> str:
    return " ".join(line.text for line in section.above[-LINES_OF_INTRODUCTION:])


def verdict_on(labels: list[str], texts: list[str], sign: str, introduction: str) -> Verdict:
    """Ranges are rolls if they cover dice. Single numbers must also be said to be rolled for."""
    if len(labels) < 2 or _are_modifiers(labels, introduction):
        return Verdict.STEPS
    if sign == ROLLS_LAST and not _are_ranges_of_dice(labels):
        return Verdict.STEPS  # Only names, each with its value.
    if all(map(str.isdecimal, labels)):
        return rolls_or_steps(labels, texts, sign, introduction)
    is_rolled_for = speaks_of_dice(introduction) and len(labels) >= MIN_ENTRIES
    starts_as_rolls_do = labels[0][0] in "012" and len(labels) > MIN_ENTRIES
    if covered_dice(labels) or is_rolled_for or starts_as_rolls_do:
        return Verdict.ROLLS
    return Verdict.STEPS


def _are_modifiers(labels: Sequence[str], introduction: str) -> bool:
    """Each is one number with a sign, and they are not just the rolls of dice such as 2dF."""
    stated = stated_dice(introduction)
    if stated and len(stated.ways()) == len(labels) and min(stated.ways()) < 0:
        return False
    return all(re.fullmatch(r"[+\-−]\d+|0", label) for label in labels)


def _is_a_grid(entries: NumberedList) -> bool:
    """Whether each line is several values, which are cells and no one result.

    Numbers that stand alone may be the labels of a table with one cell to a line.
    """
    if not entries.entries[0].text:
        return not entries.has_wrapped_sentence
    rows = [text.split() for text in entries.texts]
    are_cells = [len(row) > 1 and all(map(is_value, row)) for row in rows]
    has_tabs = any("\t" in text.strip() for text in entries.texts)
    return has_tabs or (not entries.sign and share(are_cells) > HALF)


def _is_outline(sections: Sequence[_Section]) -> bool:
    if len(sections) < 2 or any(_is_a_grid(section.entries) for section in sections):
        return False
    read = []
    for above, entries in sections:
        heading = above[-1].cell(above[-1].text)
        read.append(Section(heading, list_rows(entries.lines, entries.wrapped)))
    return are_one_outline(read)


def are_one_outline(sections: Sequence[Section]) -> bool:
    """Whether several lists of rolls give much the same results, or head numbered cases."""
    labels = [[rolls.text for rolls, _ in section.entries] for section in sections]
    texts = [[text.text.casefold().rstrip(".") for _, text in each.entries] for each in sections]
    if len(sections) < 2 or not any(map(_are_plainly_rolls, labels, texts)):
        return False
    if all(re.search(r"\d", section.heading.text) for section in sections):
        return True
    lists_with = Counter(text for own in texts for text in set(own))
    shared = [share(lists_with[text] > 1 for text in set(own)) for own in texts]
    return max(shared) >= HALF


def _are_plainly_rolls(labels: Sequence[str], texts: Sequence[str]) -> bool:
    """Steps have neither ranges for numbers, nor the same text twice."""
    has_ranges = not all(map(str.isdecimal, labels))
    return are_a_run(labels) and (has_ranges or len(set(texts)) < len(texts))


def _are_ranges_of_dice(labels: Sequence[str]) -> bool:
    return not all(map(str.isdecimal, labels)) and covered_dice(labels) is not None


def _list_table(scan: InputFile, entries: NumberedList) -> FoundTable:
    keys: dict[str, Any] = {"form": "list"}
    if entries.wrapped:
        keys["wrapped"] = spans(entries.wrapped)
    rows = numbered(list_rows(entries.lines, entries.wrapped))
    return FoundTable(scan, keys, rows, header_height=0)


def _outline_table(scan: InputFile, sections: Sequence[_Section]) -> FoundTable:
    lines: list[SourceLine] = []
    wrapped: list[int] = []
    headings: list[int] = []
    has_groups = any(map(_group_of, sections[1:]))
    for section in sections:
        top = [*_group_of(section), section.above[-1]] if has_groups else section.above[-1:]
        lines += [*top, *section.entries.lines]
        wrapped += section.entries.wrapped
        headings += [line.place.line for line in top]
    keys: dict[str, Any] = {"form": "outline", "headings": spans(headings)}
    if wrapped:
        keys["wrapped"] = spans(wrapped)
    return outline_table(scan, keys, lines, outline(lines, headings, wrapped))


def outline_table(
    scan: InputFile, keys: dict[str, Any], lines: Sequence[SourceLine], read: Outline
) -> FoundTable:
    rows = numbered(read.rows)
    filled = {line.place.line for line in lines if line.text.strip()}
    between = scan.lines[lines[0].place.line - 1 : lines[-1].place.line]
    span = tuple(
        each.place.line for each in between if each.place.line in filled or not each.text.strip()
    )
    table = FoundTable(scan, keys, rows, span, rows, header_height=1)
    if is_wordy(read.measure):
        table.axis_title = Passage(scan, span[:1], read.measure)
    return table
