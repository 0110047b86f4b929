"""Make a header of the first lines of a lattice.

[8.6] DAMAGE TABLE                    no part of it: left to be the title
       Strength of the target         the title of the columns
Die     On foot        Mounted        groups
Roll   4 or   5 or   4 or   5 or      headings, which wrap
       fewer  more   fewer  more
"""

import re
from collections.abc import Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from playaid.importer.looks import is_dice_word, is_numeric, is_sentence, is_wordy, share
from playaid.importer.printed.cells import PrintedCell, PrintedRow, cell_of
from playaid.importer.printed.trim import LARGER_PRINT, MOSTLY, is_title, text_at
from playaid.paper.geometry import Rect, around
from playaid.paper.layout.columns import is_in_line
from playaid.paper.layout.lattice import Lattice, LatticeEntry, LatticeLine
from playaid.paper.page import Phrase

MAX_LINES = 9
TIGHT = 0.85  # A step between two lines of one heading, as a share of that between rows.
NEXT_LINE = 2.8  # In sizes: the furthest that one line of a heading is from the next.
WRAPPED_LINE = 2
HALF_WAY = 1.35
OFF_CENTRE = 1 / 6  # As a share of the width of the cells.
LEGIBLE = 0.45  # With less confidence, what stands over the headings is a drawing.

_LINKED = re.compile(r"(?i)^(?:or|to|and|than)\b|\b(?:or|to|and|than)$")


class PrintedHeader(NamedTuple):
    rows: list[PrintedRow]
    height: int  # How many of the lattice's lines are above the body.
    label_column: int
    axis_title: list[Phrase]  # A line that stands among the lines of the header, and is none.
    phrases: list[Phrase]  # All that the rows were made of.


def find_header(lattice: Lattice) -> PrintedHeader:
    label = _label_column(lattice)
    height = _height(lattice, label)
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
        is_title = _is_other_print(phrase, stack[0]) or phrase.rect.width > 2.5 * widest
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


def _label_column(lattice: Lattice) -> int:
    """The first, unless the rolls are in another, under a word for dice."""
    for column in range(len(lattice.columns)):
        texts = [text_at(line, column) for line in lattice.lines]
        is_headed = any(is_dice_word(text) and text != "DR" for text in texts[:MAX_LINES])
        numbers = [text for text in texts if is_numeric(text)]
        if is_headed and len(set(numbers)) == len(numbers) > len(texts) / 3:
            return column
    return 0


def _height(lattice: Lattice, label: int) -> int:
    lines = lattice.lines
    first = next((index for index in range(len(lines)) if _names_columns(lattice, index, label)), 0)
    labels = [text_at(line, label) for line in lines[first + 1 :] if len(line.entries) > 1]
    are_numbered = share(map(_is_number, filter(None, labels))) > MOSTLY
    if are_numbered and _is_number(text_at(lines[first], label)):
        # The corner is a number too, or there is no header. The inference tells which.
        above = lines[first - 1].entries if first else []
        if not above or is_title(lines[first - 1]) or (len(above) == 1 and above[0].spans):
            return first
        return (
            first if len(lattice.columns) == 2 or _is_familiar(lines, first, label) else first + 1
        )

    height = first + 1
    while height < min(MAX_LINES, len(lines) - 1):
        own_label = text_at(lines[height], label)
        if _heads_rows(lines, height, label):
            goes_on = False
        elif _is_end_of_tall_heading(lines, height, label):
            goes_on = True
        elif are_numbered:
            goes_on = not _is_number(own_label) and not _is_familiar(lines, height, label)
            goes_on = goes_on and not _starts_tall_row(lines, height, label)
        else:
            goes_on = _goes_on_over_names(lattice, height, label)
        if not goes_on:
            break
        height += 1
    return height


def _is_end_of_tall_heading(lines: Sequence[LatticeLine], index: int, label: int) -> bool:
    """Whether a line has no label, and is close under the header and over the rule that ends it.

          Less
    Dice  Than  1-2
           1           <- this line
    ────────────────
    """
    line = lines[index]
    is_close = line.middle - lines[index - 1].middle < WRAPPED_LINE * line.size
    if line.at(label) or line.is_divided_off or not is_close:
        return False
    return any(each.is_divided_off for each in lines[index + 1 : index + 4])


def _is_number(label: str) -> bool:
    return bool(re.search(r"\d|^[lI|O]$", label)) and not is_dice_word(label)


def _names_columns(lattice: Lattice, index: int, label: int) -> bool:
    """Whether most columns have a heading on this line, or half a line above it."""
    line = lattice.lines[index]
    if is_title(line):
        return False
    if len(line.entries) == 1 and not is_in_line(line.entries[0], lattice.columns):
        return False
    near = [
        each
        for each in lattice.lines[: index + 1]
        if line.middle - each.middle < HALF_WAY * line.size
    ]
    named = {entry.first for each in near for entry in each.entries if not entry.spans} - {label}
    return len(named) > MOSTLY * (len(lattice.columns) - 1)


def _heads_rows(lines: Sequence[LatticeLine], index: int, label: int) -> bool:
    """Whether a line under the header is the name of the first group of rows."""
    (first, *others), has_corner = (
        lines[index].entries,
        any(each.at(label) for each in lines[:index]),
    )
    is_apart = lines[index].is_divided_off or first.spans
    return (
        not others
        and first.first == label
        and has_corner
        and is_apart
        and not is_dice_word(first.phrase.text)
    )


def _is_familiar(lines: Sequence[LatticeLine], index: int, label: int) -> bool:
    """Whether most of a line's cells are also in the rows under it, as headings are not."""
    known = {
        each.phrase.text
        for line in lines[index + 1 :]
        for each in line.entries
        if each.first != label
    }
    own = [each.phrase.text for each in lines[index].entries if each.first != label]
    if len(own) > 2 and len(set(own)) == len(own) and all(map(is_numeric, own)):
        return False  # Columns headed 1, 2, 3 are over cells that are 1, 2 or 3.
    return share(text in known for text in own) > MOSTLY


def _starts_tall_row(lines: Sequence[LatticeLine], index: int, label: int) -> bool:
    """Whether a line has no label because the label is half way down its row.

    Die   Event
          Rain. Rivers are     <- this line
    1     impassable until
          the next turn.
    """
    line = lines[index]
    if line.at(label) or not any(above.at(label) for above in lines[:index]):
        return False
    step_before = line.middle - lines[index - 1].middle
    step_after = lines[index + 1].middle - line.middle
    return not lines[index + 1].is_divided_off and (
        line.is_divided_off or step_after < TIGHT * step_before
    )


def _goes_on_over_names(lattice: Lattice, index: int, label: int) -> bool:
    """Whether a line is still the header, in a table whose rows are named and not numbered."""
    lines = lattice.lines
    line, above = lines[index], lines[index - 1]
    if _is_familiar(lines, index, label) or _starts_tall_row(lines, index, label):
        return False
    unnamed = [
        column
        for column in range(len(lattice.columns))
        if column != label and not any(text_at(each, column) for each in lines[:index])
    ]
    if unnamed or not line.at(label):
        return len(line.entries) > 1 or not line.at(label)
    if line.is_divided_off:
        return False
    if not any(each.at(label) for each in lines[max(index - 2, 0) : index]):
        # The corner is level with the last line of the headings, unless it is blank.
        wordiness = [
            share(is_wordy(each.phrase.text) for each in one.entries[1:]) for one in lines[index:]
        ]
        if wordiness[0] > MOSTLY and (
            lines[index + 1].is_divided_off or wordiness[0] > median(wordiness) + 0.25
        ):
            return True
    labelled = [each for each in lines[index:] if each.at(label)]
    steps = sorted(below.middle - each.middle for each, below in pairwise(labelled))
    if steps and line.middle - above.middle < TIGHT * steps[len(steps) // 4]:
        return True
    ruled = [each for each in lines[1:] if each.is_ruled_off]
    is_over_rule = lines[index + 1].is_ruled_off and not any(
        each.is_ruled_off for each in lines[1:index][-1:]
    )
    return is_over_rule and (len(ruled) < len(lines) / 3 or not above.at(label))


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

        centred = [run for run in runs if offset(run) < 1.5]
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
