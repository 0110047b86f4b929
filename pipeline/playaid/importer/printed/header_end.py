"""Where a lattice's header ends and its rows begin, and which column has the labels."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile
from statistics import median

from playaid.importer.looks import is_dice_word, is_numeric, is_wordy, share
from playaid.importer.printed.trim import MOSTLY, is_title, text_at
from playaid.paper.layout.columns import is_in_line
from playaid.paper.layout.lattice import Lattice, LatticeLine

MAX_LINES = 9
TIGHT = 0.85  # A step between two lines of one heading, as a share of that between rows.
WRAPPED_LINE = 2
HALF_WAY = 1.35
WORDIER = 0.25  # By how much the share of words in a header outruns that in the rows.


def find_label_column(lattice: Lattice) -> int:
    """The first, unless the rolls are in another, under a word for dice."""
    for column in range(len(lattice.columns)):
        texts = [text_at(line, column) for line in lattice.lines]
        is_headed = any(is_dice_word(text) and text != "DR" for text in texts[:MAX_LINES])
        numbers = [text for text in texts if is_numeric(text)]
        if is_headed and len(set(numbers)) == len(numbers) > len(texts) / 3:
            return column
    return 0


def header_height(lattice: Lattice, label: int) -> int:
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


def is_unfinished(heading: str) -> bool:
    """As `Horse-` is, over `Artillery`."""
    return bool(re.search(r"[a-z][-,;]$", heading))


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
    first, *others = lines[index].entries
    if others or first.first != label or not any(each.at(label) for each in lines[:index]):
        return False
    if is_dice_word(first.phrase.text):
        # Most often it is the last line of the corner, but not with a band to itself.
        return lines[index].is_divided_off and first.spans
    return lines[index].is_divided_off or first.spans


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
    if any(is_unfinished(entry.phrase.text) for entry in above.entries):
        return True
    if not any(each.at(label) for each in lines[max(index - 2, 0) : index]):
        # The corner is level with the last line of the headings, unless it is blank.
        wordiness = [
            share(is_wordy(each.phrase.text) for each in one.entries[1:]) for one in lines[index:]
        ]
        following = takewhile(lambda each: not each.is_divided_off, lines[index + 1 :])
        is_last_label = not any(each.at(label) for each in following) and index + 2 < len(lines)
        if wordiness[0] > MOSTLY and (is_last_label or wordiness[0] > median(wordiness) + WORDIER):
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
