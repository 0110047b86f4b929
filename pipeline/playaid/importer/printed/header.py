"""Make a header of the first lines of a lattice.

[8.6] DAMAGE TABLE                    no part of it: left to be the title
       Strength of the target         the title of the columns
Die     On foot        Mounted        groups
Roll   4 or   5 or   4 or   5 or      headings, which wrap
       fewer  more   fewer  more
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from playaid.importer.looks import is_dice_word, is_numeric, is_sentence
from playaid.importer.printed.cells import PrintedCell, PrintedRow, cell_of
from playaid.importer.printed.header_end import (
    HALF_WAY,
    WRAPPED_LINE,
    find_label_column,
    header_height,
    is_unfinished,
)
from playaid.importer.printed.trim import LARGER_PRINT, is_title
from playaid.paper.geometry import Rect, around
from playaid.paper.layout.lattice import Lattice, LatticeEntry, LatticeLine
from playaid.paper.page import Phrase

NEXT_LINE = 2.8  # In sizes: the furthest that one line of a heading is from the next.
OFF_CENTRE = 1 / 6  # As a share of the width of the cells.
LEGIBLE = 0.45  # With less confidence, what stands over the headings is a drawing.
WIDEST_CORNER = 2.5  # As a multiple of the width of its labels.
CENTRED = 1.5  # In sizes.

_LINKED = re.compile(r"(?i)^(?:or|to|and|than)\b|\b(?:or|to|and|than)$")


class PrintedHeader(NamedTuple):
    rows: list[PrintedRow]
    height: int  # How many of the lattice's lines are above the body.
    label_column: int
    axis_title: list[Phrase]  # A line that stands among the lines of the header, and is none.
    phrases: list[Phrase]  # All that the rows were made of.


def find_header(lattice: Lattice) -> PrintedHeader:
    label = find_label_column(lattice)
    height = header_height(lattice, label)
    lines = lattice.lines[:height]
    titles = [index for index, line in enumerate(lines[:-1]) if is_title(line)]
    lines = lines[max(titles, default=-1) + 1 :]
    if not lines or all(len(line.entries) == 1 and line.entries[0].spans for line in lines):
        return PrintedHeader([], height, label, [], [])

    headings = _Headings(lattice, label)
    group_lines: list[list[LatticeEntry]] = []
    lone: list[Phrase] = []
    for line in reversed(lines):
        left_over = headings.take(line)
        if len(left_over) > 1 or (left_over and headings.is_one_group(left_over[0])):
            group_lines.insert(0, left_over)
        elif left_over:
            lone.insert(0, left_over[0].phrase)

    stacks = headings.stacks
    if label == 0 and not stacks[0] and 1 in headings.corners:
        stacks[0], stacks[1] = stacks[1], []  # It is centred over the rolls and the sides' names.
    last_row = [cell_of(stack) for stack in headings.stacks]
    rows = [_group_row(each, last_row, headings, lattice) for each in group_lines]
    phrases = [phrase for stack in headings.stacks for phrase in stack]
    phrases += [entry.phrase for each in group_lines for entry in each]
    top = min((phrase.rect.top for phrase in phrases), default=0)
    among = [phrase for phrase in lone if phrase.middle > top]
    return PrintedHeader([*_distinct_groups(rows), last_row], height, label, among, phrases)


class _Headings:
    """The lines of each column's own heading, gathered from the bottom up."""

    def __init__(self, lattice: Lattice, label: int) -> None:
        self._lattice = lattice
        self.stacks: list[list[Phrase]] = [[] for _ in lattice.columns]
        self.corners = {label}
        self._ruled_off: list[float] = []  # The middle of each line so far that has a rule over it.

    def take(self, line: LatticeLine) -> list[LatticeEntry]:
        """Add a line's own headings. Gives what stands over several columns, or is a title."""
        entries = line.entries
        if any(self.stacks):
            entries = [entry for entry in entries if not _is_drawing(entry.phrase)]
        self.corners.update(entry.first for entry in entries if self._starts_corner(entry))
        in_corners = list(filter(self._wraps_corner, entries))
        others = [entry for entry in entries if entry not in in_corners]
        own = [entry for entry in others if self._is_heading(entry, others)]
        if len(own) < len(others):
            # Beside the names of groups, a line needs to be close to its heading to be part of it.
            own = [entry for entry in own if _is_tight(entry.phrase, self.stacks[entry.first])]
        for entry in (*in_corners, *own):
            for column in self._columns_under(entry):
                self.stacks[column].insert(0, entry.phrase)
        if line.is_ruled_off:
            self._ruled_off.append(line.middle)
        return [entry for entry in others if entry not in own]

    def _starts_corner(self, entry: LatticeEntry) -> bool:
        return is_dice_word(entry.phrase.text) and not entry.spans and not self.stacks[entry.first]

    def _wraps_corner(self, entry: LatticeEntry) -> bool:
        """Whether it is a line of the heading over the labels, as `Modified` is over `Die Roll`."""
        phrase, stack = entry.phrase, self.stacks[entry.first]
        if entry.first not in self.corners or entry.spans or is_sentence(phrase.text):
            return False
        if not stack:
            return not any(self.stacks) or phrase.size < LARGER_PRINT * self._lattice.size
        widest = max(stack[0].rect.width, self._lattice.columns[entry.first].width)
        is_whole = is_dice_word(stack[0].text) or _is_tight(phrase, stack)
        is_title = _is_other_print(phrase, stack[0]) or phrase.rect.width > WIDEST_CORNER * widest
        return _is_next_line(phrase, stack) and is_whole and not is_title

    def _is_heading(self, entry: LatticeEntry, line: Sequence[LatticeEntry]) -> bool:
        """Whether it is a line of one column's heading, and stands over no other."""
        phrase, stack = entry.phrase, self.stacks[entry.first]
        if not any(self.stacks[entry.first : entry.last + 1]):
            return not entry.spans or len(line) > 1
        if entry.spans or not _is_next_line(phrase, stack):
            return False
        is_sparse = len(line) < len(self.stacks) - 1
        is_cut_off = any(
            phrase.middle < middle <= stack[0].middle + 1 for middle in self._ruled_off
        )
        if (is_sparse and is_cut_off) or (len(line) == 1 and _is_other_print(phrase, stack[0])):
            return False
        if _LINKED.search(phrase.text) or _LINKED.search(stack[0].text):
            return True
        if is_unfinished(phrase.text):
            return True
        is_tight = _is_tight(phrase, stack)
        same = {at for at, each in enumerate(self.stacks) if each and each[0].text == stack[0].text}
        is_shared = len(same) > 1 and not (is_tight and same <= {each.first for each in line})
        is_over_number = is_numeric(stack[0].text) and not (is_tight and is_numeric(phrase.text))
        if is_sparse and (is_shared or is_over_number):
            return False
        return phrase.rect.misalignment(stack[0].rect) < phrase.size

    def _columns_under(self, entry: LatticeEntry) -> range:
        """A heading that is wider than its column may reach over the labels, and is not theirs."""
        if entry.first not in self.corners:
            return range(entry.first, entry.last + 1)
        if entry.spans and not is_dice_word(entry.phrase.text):
            return range(entry.first + 1, entry.last + 1)
        return range(entry.first, entry.first + 1)

    def is_one_group(self, entry: LatticeEntry) -> bool:
        """Whether a lone line heads only some columns: it is well off centre, and over words."""
        under = [stack[0] for stack in self.stacks[entry.first : entry.last + 1] if stack]
        if entry.first in self.corners or any(is_numeric(each.text) for each in under):
            return False
        cells = around(self._lattice.columns[1:])
        offset = (entry.phrase.rect.x - cells.x) / cells.width
        has_tall_neighbour = any(
            self.rises_to(column, entry) for column in range(1, len(self.stacks))
        )
        is_off_centre = offset > OFF_CENTRE or (offset < -OFF_CENTRE and has_tall_neighbour)
        return entry.spans and is_off_centre

    def rises_to(self, column: int, group: LatticeEntry) -> bool:
        """Whether a column's heading is about as high as a group's name, and so in no group."""
        stack = self.stacks[column]
        return bool(stack) and stack[0].middle - group.phrase.middle < HALF_WAY * group.phrase.size


def _is_drawing(phrase: Phrase) -> bool:
    """Such as a symbol that is printed over a heading."""
    is_scrap = bool(phrase.reading.unsure) and len(phrase.text) < 3
    return is_scrap or phrase.reading.confidence < LEGIBLE


def _is_next_line(phrase: Phrase, stack: Sequence[Phrase]) -> bool:
    return not stack or stack[0].middle - phrase.middle < NEXT_LINE * max(
        phrase.size, stack[0].size
    )


def _is_tight(phrase: Phrase, stack: Sequence[Phrase]) -> bool:
    """Whether they are as close as two lines of one cell, with none of a row's padding between."""
    return not stack or stack[0].middle - phrase.middle < WRAPPED_LINE * phrase.size


def _is_other_print(phrase: Phrase, heading: Phrase) -> bool:
    """Whether a line is larger than the heading under it, or alone in capitals, as a title is."""
    has_small_letters = bool(re.search(r"[a-z]{2}", heading.text))
    if len(phrase.text) > 3 and phrase.text.isupper() and has_small_letters:
        return True
    return phrase.size > LARGER_PRINT * heading.size and heading.text[:1].isupper()


def _group_row(
    groups: Sequence[LatticeEntry], last_row: PrintedRow, headings: _Headings, lattice: Lattice
) -> PrintedRow:
    """Each group's name, in every column that it heads."""
    columns = [
        index
        for index in range(len(last_row))
        if index not in headings.corners and not headings.rises_to(index, groups[0])
    ]
    row = [PrintedCell("") for _ in last_row]
    cells = [cell_of([group.phrase]) for group in groups]
    names = [last_row[column].text for column in columns]
    each = len(columns) // len(groups)
    if each and names == names[:each] * len(groups):
        for place, column in enumerate(columns):
            row[column] = cells[place // each]
        return row
    for cell, own in zip(cells, _shared_out(groups, columns, lattice), strict=True):
        for column in own:
            row[column] = cell
    return row


def _shared_out(
    groups: Sequence[LatticeEntry], columns: list[int], lattice: Lattice
) -> list[list[int]]:
    """Each group takes the widest run of free columns that it is centred on, or else flush with."""
    shares = []
    free = list(columns)
    for index, group in enumerate(groups):
        rect = group.phrase.rect
        limit = groups[index + 1].first if index + 1 < len(groups) else len(lattice.columns)
        free = [column for column in free if column < limit]
        runs = [
            free[start : end + 1]
            for start in range(len(free))
            for end in range(start, len(free))
            if free[start] <= max(group.first, free[0]) and free[end] >= min(group.last, free[-1])
        ]

        def offset(run: list[int], rect: Rect = rect) -> float:
            return abs(around(lattice.columns[column] for column in run).x - rect.x) / lattice.size

        centred = [run for run in runs if offset(run) < CENTRED]
        own = max(centred, key=len, default=[column for column in free if column >= group.first])
        shares.append(own)
        free = [column for column in columns if column > max(own, default=group.last)]
    return shares


def _distinct_groups(rows: list[PrintedRow]) -> list[PrintedRow]:
    """Leave out a row that says the same over every group, such as `Target is...`."""

    def is_all_one(row: PrintedRow) -> bool:
        names = {cell.text.rstrip(". …") for cell in row if cell.text}
        return len(names) == 1 and len({id(cell) for cell in row if cell.text}) > 1

    return [row for row in rows if not is_all_one(row)]
