"""Gather the lines of print under a header into rows. A row whose cells wrap has several."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from math import inf
from statistics import median

from playaid.importer.looks import HALF, is_numeric, is_wordy, share
from playaid.importer.printed.cells import PrintedCell, PrintedRow, cell_of
from playaid.importer.printed.trim import MOSTLY, NEXT_LINE_OF_CELL, text_at
from playaid.paper.geometry import Rect
from playaid.paper.layout.lattice import Lattice, LatticeLine
from playaid.paper.page import Unsure

TIGHT = 0.86  # A step between two lines of one cell, as a share of that between rows.
CLEARLY_WIDER = 1.12  # For one step to be longer than another.
LEAST_COLUMNS_FOR_SIDES = 4
# In sizes, from the middle of one label to the middle of the next.
WRAPPED_LINE = 2
TALL_ROW = 2.6
MANY_ROLLS = 0.4  # The share of the labels. The second side's line has none.

_LineGroup = list[LatticeLine]


def find_rows(lattice: Lattice, lines: Sequence[LatticeLine], label: int) -> list[PrintedRow]:
    lines = _with_labels_raised(lines)
    strips = _strips(lines)
    groups: list[_LineGroup] = []
    if _is_a_row_to_a_strip(strips, label):
        for strip in _with_scraps_joined(strips, label):
            groups += _by_labels(strip, label) if _has_several_rolls(strip, label) else [strip]
    else:
        groups = _by_labels(lines, label)
    have_sides = [
        len(group) > 1 and all(_is_whole_row(line, lines) for line in group) for group in groups
    ]
    are_rolls = share(is_numeric(text_at(group[0], label)) for group in groups) > MANY_ROLLS
    if share(have_sides) > (MOSTLY / 2 if are_rolls else MOSTLY):
        # Such as a line for the attacker, and one for the defender.
        groups = [[line] for group in groups for line in group]
    return [_row(group, lattice) for group in groups]


def _with_labels_raised(lines: Sequence[LatticeLine]) -> list[LatticeLine]:
    """Move a label that stands between two whole rows onto the first.

        Att   2   1   1         3   Att   2   1   1
    3                      ->       Def   -   1   2
        Def   -   1   2
    """
    raised = list(lines[:1])
    for above, line, below in zip(lines, lines[1:], [*lines[2:], None], strict=False):
        has_room = not any(
            above.at(entry.first) or (below and below.at(entry.first)) for entry in line.entries
        )
        if below and has_room and _is_between_rows(line, above, below, lines):
            raised[-1] = replace(
                above, entries=sorted([*above.entries, *line.entries], key=lambda each: each.first)
            )
        else:
            raised.append(line)
    return raised


def _is_between_rows(
    line: LatticeLine, above: LatticeLine, below: LatticeLine, lines: Sequence[LatticeLine]
) -> bool:
    is_half_way = abs(line.middle - (above.middle + below.middle) / 2) < line.size / 2
    starts_own_row = line.is_divided_off and not is_half_way
    return not starts_own_row and _is_whole_row(above, lines) and _is_whole_row(below, lines)


def _strips(lines: Sequence[LatticeLine]) -> list[_LineGroup]:
    """The lines between one rule or band's edge and the next."""
    strips: list[_LineGroup] = []
    for line in lines:
        if not strips or line.is_divided_off:
            strips.append([])
        strips[-1].append(line)
    return strips


def _with_scraps_joined(strips: Sequence[_LineGroup], label: int) -> list[_LineGroup]:
    """A strip with only a wrapped line or two is part of the nearer row: a tint has cut it off."""
    joined: list[_LineGroup] = []
    carried: _LineGroup = []
    for index, strip in enumerate(strips):
        is_scrap = all(len(line.entries) == 1 and line.entries[0].first > label for line in strip)
        above = strip[0].middle - strips[index - 1][-1].middle if joined else inf
        below = strips[index + 1][0].middle - strip[-1].middle if index + 1 < len(strips) else inf
        if not is_scrap or min(above, below) > WRAPPED_LINE * strip[0].size:
            joined.append(carried + strip)
            carried = []
        elif above <= below:
            joined[-1] += strip
        else:
            carried += strip
    return joined


def _is_a_row_to_a_strip(strips: Sequence[_LineGroup], label: int) -> bool:
    """Whether every row is ruled off, and not only every second or third."""
    label_counts = [sum(bool(line.at(label)) for line in strip) for strip in strips]
    return len(strips) > 2 and share(count == 1 for count in label_counts) >= HALF


def _has_several_rolls(strip: _LineGroup, label: int) -> bool:
    """Whether a rule was missed, or left out: two lines each have a label and every cell."""
    widest = max(len(line.entries) for line in strip)
    labels = [text_at(line, label) for line in strip if len(line.entries) == widest > 1]
    if sum(map(is_numeric, labels)) > 1:
        return True
    labelled = [line for line in strip if line.at(label)]
    if any(
        below.middle - above.middle > TALL_ROW * below.size for above, below in pairwise(labelled)
    ):
        return True
    whole_rows = [line for line in strip if _is_whole_row(line, strip)]
    if len(whole_rows) > 1 and sum(bool(line.at(label)) for line in strip) > 1:
        return True
    return (
        widest > 2 and sum(text[:1].isupper() for text in labels) > 1 and _are_short(strip, label)
    )


def _are_short(lines: Sequence[LatticeLine], label: int) -> bool:
    cells = [entry.phrase.text for line in lines for entry in line.entries if entry.first != label]
    return share(is_wordy(text) or len(text.split()) > 2 for text in cells) < 1 - MOSTLY


def _by_labels(lines: Sequence[LatticeLine], label: int) -> list[_LineGroup]:
    """A row to each label. Between two labels, the rows part at a rule or at the widest step."""
    starts = _labels_that_start_rows(lines, label)
    cuts = [0]
    for above, below in pairwise(starts):
        cuts.append(_parting(lines, above, below))
    return [list(lines[start:end]) for start, end in pairwise([*cuts, len(lines)])]


def _labels_that_start_rows(lines: Sequence[LatticeLine], label: int) -> list[int]:
    labelled = [
        index for index, line in enumerate(lines) if line.at(label) or _is_whole_row(line, lines)
    ]
    steps = [_step(lines, index) for index in labelled[1:]]
    if not steps:
        return labelled
    usual = sorted(steps)[len(steps) * 2 // 3]
    between_labels = sorted(
        lines[below].middle - lines[above].middle for above, below in pairwise(labelled)
    )
    if between_labels[len(between_labels) // 2] > TALL_ROW * lines[0].size:
        usual = max(usual, WRAPPED_LINE * lines[0].size / TIGHT)
    starts = labelled[:1]
    for above, index in pairwise(labelled):
        line = lines[index]
        text = text_at(line, label)
        is_divided = any(each.is_divided_off for each in lines[above + 1 : index + 1])
        is_tight = line.middle - lines[above].middle < TIGHT * usual or _is_interleaved(
            lines, above, index
        )
        runs_on = (
            bool(re.match(r"[a-z]{2}|[(&]", text))
            and text_at(lines[starts[0]], label)[:1].isupper()
        )
        is_tight = is_tight and not _both_have_values(lines[above], line, label)
        if is_divided or is_numeric(text) or not (is_tight or runs_on):
            starts.append(index)
    return starts


def _both_have_values(above: LatticeLine, line: LatticeLine, label: int) -> bool:
    """Whether two lines that each start a name also each have a number in one column.

    Town     1    Shift left
    River    +1   Halved
    """
    if not all(text_at(each, label)[:1].isupper() for each in (above, line)):
        return False
    columns = (entry.first for entry in line.entries if entry.first != label)
    return any(is_numeric(text_at(above, at)) and is_numeric(text_at(line, at)) for at in columns)


def _is_interleaved(lines: Sequence[LatticeLine], above: int, below: int) -> bool:
    """Whether two lines of a label have their row's cells half way between them."""
    is_around = below == above + 2 and len(lines[above].entries) == len(lines[below].entries) == 1
    return (
        is_around
        and lines[below].middle - lines[above].middle < NEXT_LINE_OF_CELL * lines[above].size
    )


def _is_whole_row(line: LatticeLine, lines: Sequence[LatticeLine]) -> bool:
    """Whether a line of many short cells is a row, though it has no label or has lost it."""
    widest = max(len(each.entries) for each in lines)
    return len(line.entries) >= max(widest - 2, LEAST_COLUMNS_FOR_SIDES) and _are_short([line], -1)


def _step(lines: Sequence[LatticeLine], index: int) -> float:
    return lines[index].middle - lines[index - 1].middle


def _parting(lines: Sequence[LatticeLine], above: int, below: int) -> int:
    between = range(above + 1, below + 1)
    divided = [index for index in between if lines[index].is_divided_off]
    if divided:
        return divided[-1]
    widest = max(between, key=lambda index: _step(lines, index))
    if _step(lines, widest) > CLEARLY_WIDER * _step(lines, below):
        return widest
    return below


def _row(lines: _LineGroup, lattice: Lattice) -> PrintedRow:
    entries = [entry for line in lines for entry in line.entries]
    if len(entries) == 1:  # The heading of a group of rows.
        row = [PrintedCell("") for _ in lattice.columns]
        is_heading = entries[0].spans or is_wordy(entries[0].phrase.text)
        row[0 if is_heading else entries[0].first] = cell_of([entries[0].phrase])
        return row
    middle = median(line.middle for line in lines)
    row = []
    for index, column in enumerate(lattice.columns):
        own = [entry for entry in entries if entry.first <= index <= entry.last]
        cell = cell_of([entry.phrase for entry in own])
        if not own:
            reach = lattice.size / 2
            cell.rect = Rect(column.left, middle - reach, column.right, middle + reach)
        elif any(entry.spans for entry in own):
            cell.doubt(Unsure.SPANS_COLUMNS)
        elif any(entry.is_merged_down for entry in own):
            cell.doubt(Unsure.SPANS_ROWS)
        row.append(cell)
    return row
