"""Now that a lattice is read, cut it down to its charts: no titles, no captions, one at a time."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import median

from playaid.importer.find.context import KEY_HEADING
from playaid.importer.looks import (
    HALF,
    RULE_NUMBER,
    is_dice_word,
    is_numeric,
    is_prose,
    is_wordy,
    names_a_chart,
    share,
)
from playaid.paper.layout.columns import is_in_line, settled
from playaid.paper.layout.lattice import Lattice, LatticeEntry, LatticeLine

MOSTLY = 0.6
LEAST_LINES_OF_A_CHART = 3
MAX_LINES_OF_TITLES = 5
SET_APART = 1.35  # A step between lines, as a multiple of the table's usual.
LARGER_PRINT = 1.12
WIDEST_SPACE_IN_TITLE = 1.8  # In sizes.
NEXT_LINE_OF_CELL = 2.2  # In sizes, from the middle of one to the middle of the next.
MID_SENTENCE = 0.4  # The share of lines that start in small letters, if they are prose.


def line_text(line: LatticeLine) -> str:
    return " ".join(entry.phrase.text for entry in line.entries)


def text_at(line: LatticeLine, column: int) -> str:
    """Of an entry that stands in that column alone."""
    entry = line.at(column)
    return entry.phrase.text if entry and not entry.spans else ""


def usual_step(lines: Sequence[LatticeLine]) -> float:
    steps = [below.middle - above.middle for above, below in pairwise(lines)]
    return median(steps) if steps else 0


def is_title(line: LatticeLine) -> bool:
    """Whether a line has a rule number or a word such as Table, and is no row of headings."""
    text = line_text(line)
    gaps = [
        right.phrase.rect.left - left.phrase.rect.right for left, right in pairwise(line.entries)
    ]
    has_rule = re.search(
        rf"^[(\[]?{RULE_NUMBER}[)\]]? +[A-Z]|[(\[](?:\w+ )?{RULE_NUMBER}[)\]]$", text
    )
    is_one_text = max(gaps, default=0) < WIDEST_SPACE_IN_TITLE * line.size
    return is_one_text and bool(has_rule or names_a_chart(text))


def is_legend_line(line: LatticeLine) -> bool:
    """Whether it defines a code or a mark, or heads such lines."""
    if any(entry.spans and entry.phrase.text.startswith("• ") for entry in line.entries):
        return True
    text = line_text(line)
    return bool(
        re.match(r"\S{1,8}(?: \(.{1,12}\))? ?= ?\w|[*†‡]+ ?[A-Z][a-z]", text)
        or re.fullmatch(KEY_HEADING, text)
    )


def abreast(lattice: Lattice) -> list[Lattice]:
    """Two charts with the same rows, side by side, are told apart by their having two titles."""
    for line in lattice.lines[:MAX_LINES_OF_TITLES]:
        titles = [entry for entry in line.entries if is_title(LatticeLine([entry]))]
        if _has_two_columns_of_rolls(lattice, line):
            titles = line.entries
        if len(titles) < 2 or len(titles) < len(line.entries):
            continue
        cuts = [_second_labels(lattice, left, right) for left, right in pairwise(titles)]
        edges = list(pairwise([0, *cuts, len(lattice.columns)]))
        if all(end - start > 1 for start, end in edges):
            return [with_only_columns(lattice, range(start, end)) for start, end in edges]
    return [lattice]


def _has_two_columns_of_rolls(lattice: Lattice, line: LatticeLine) -> bool:
    """Whether a line is two names, each over a header that starts with a word for dice."""
    under = lattice.lines[lattice.lines.index(line) + 1 :][:MAX_LINES_OF_TITLES]
    corners = {
        entry.first
        for each in under
        for entry in each.entries
        if is_dice_word(entry.phrase.text) and entry.phrase.text != "DR"
    }
    corners.discard(len(lattice.columns) - 1)
    if (
        len(line.entries) != 2
        or len(corners) != 2
        or any(is_dice_word(entry.phrase.text) for entry in line.entries)
    ):
        return False
    return line.entries[0].last < max(corners) <= line.entries[1].first


def _second_labels(lattice: Lattice, left: LatticeEntry, right: LatticeEntry) -> int:
    """The column between two titles that is headed by a word for dice, or has the widest gutter."""
    columns = lattice.columns

    def likelihood(index: int) -> tuple[bool, float]:
        is_rolls = any(
            is_dice_word(text_at(line, index)) for line in lattice.lines[:MAX_LINES_OF_TITLES]
        )
        return is_rolls, columns[index].left - columns[index - 1].right

    return max(range(left.last + 1, right.first + 1), key=likelihood)


def one_under_another(lattice: Lattice) -> Iterator[Lattice]:
    """Two charts whose columns happen to line up have grown into one lattice."""
    lines = lattice.lines
    start = 0
    for index in range(len(lines)):
        rows_above = [line for line in lines[start:index] if len(line.entries) > 1]
        if len(rows_above) >= LEAST_LINES_OF_A_CHART and _starts_chart(lattice, rows_above, index):
            yield without_empty_columns(replace(lattice, lines=lines[start:index]))
            start = index
    yield without_empty_columns(replace(lattice, lines=lines[start:]))


def _starts_chart(lattice: Lattice, rows_above: Sequence[LatticeLine], index: int) -> bool:
    """
    6     DE    DE
    Retreat Table          <- a title; or else this line, which is a header among rolls
    Die   1-2   3-4
    """
    line = lattice.lines[index]
    following = [each for each in lattice.lines[index:] if len(each.entries) > 1]
    if len(following) < 2 or line is lattice.lines[-1]:
        return False
    is_wrapped_cell = (
        len(line.entries) == 1
        and line.entries[0].first > 0
        and is_in_line(line.entries[0], lattice.columns)
    )
    if (
        is_wrapped_cell
        and line.middle - lattice.lines[index - 1].middle < NEXT_LINE_OF_CELL * line.size
    ):
        return False
    if is_title(line) and len(line.entries) < len(lattice.columns):
        return True
    first = min(row.entries[0].first for row in rows_above)
    labels = [text_at(row, first) for row in rows_above]
    next_label = text_at(following[0], first)
    printed = list(filter(None, labels[1:]))
    are_rolls_above = len(printed) > 1 and share(map(is_numeric, printed)) > MOSTLY
    is_lone = len(line.entries) == 1 and (line.entries[0].spans or line.entries[0].first == first)
    step = line.middle - lattice.lines[index - 1].middle
    is_apart = step > SET_APART * usual_step(rows_above)
    is_lone = is_lone and is_wordy(line_text(line))
    if not is_lone and line is not following[0]:
        return False
    if are_rolls_above and is_numeric(labels[-1]) and is_dice_word(next_label):
        # A long table may only be printing its header again.
        is_repeat = line_text(following[0]) in map(line_text, rows_above)
        return not is_repeat or text_at(following[1], first) in labels
    if are_rolls_above and is_numeric(labels[-1]):
        return (is_lone or (is_apart and bool(next_label))) and not re.search(r"\d", next_label)
    is_larger = line.size > LARGER_PRINT * lattice.size
    return is_lone and (is_apart or is_larger) and _is_unfamiliar(following[0], lattice.lines)


def _is_unfamiliar(line: LatticeLine, lines: Sequence[LatticeLine]) -> bool:
    """Whether it is words that no row but the first has, as a header is."""
    known = {entry.phrase.text for each in lines[2:] if each is not line for entry in each.entries}
    texts = [entry.phrase.text for entry in line.entries[1:]]
    return (
        share(is_wordy(text) and not is_prose(text) and text not in known for text in texts)
        > MOSTLY
    )


def without_empty_columns(lattice: Lattice) -> Lattice:
    used = {entry.first for entry in lattice.entries() if not entry.spans}
    return with_only_columns(lattice, sorted(used))


def with_only_columns(lattice: Lattice, kept: Sequence[int]) -> Lattice:
    lines = []
    for line in lattice.lines:
        entries = []
        for entry in line.entries:
            own = [new for new, old in enumerate(kept) if entry.first <= old <= entry.last]
            if own:
                entries.append(LatticeEntry(entry.phrase, own[0], own[-1]))
        if entries:
            lines.append(replace(line, entries=entries))
    columns = settled([lattice.columns[index] for index in kept], lines)
    return replace(lattice, columns=columns, lines=lines)


def without_margins(lattice: Lattice) -> Lattice:
    """Leave out what stands beside a chart: a name for its rolls, or a paragraph of notes."""
    last = len(lattice.columns) - 1
    kept = list(range(last + 1))
    if last > 1 and (_only_names_rolls(lattice) or _is_running_text(lattice, 0)):
        kept.remove(0)
    if len(kept) > 2 and _is_running_text(lattice, last):
        kept.remove(last)
    return with_only_columns(lattice, kept)


def _only_names_rolls(lattice: Lattice) -> bool:
    """
          1   AE
    DIE   2   AR        <- or the same letter by letter, or on its side
          3   DR
    """
    rolls = [line for line in lattice.lines if is_numeric(text_at(line, 1))]
    beside = [text_at(line, 0) for line in rolls]
    if len(rolls) < max(LEAST_LINES_OF_A_CHART, MOSTLY * len(lattice.lines) - 2):
        return False
    if share(beside) < 1 / 3:
        return not beside[0]
    is_on_its_side = all(len(text.replace(" ", "")) <= 3 for text in beside) and not all(beside)
    if (
        is_on_its_side
        and share(map(is_numeric, filter(None, beside))) < HALF
        and not _has_corner(lattice, rolls[0])
    ):
        return True
    spelt = "".join(beside).upper().replace("ROLL", " ROLL")
    return is_dice_word(spelt) and not any(map(is_numeric, beside))


def _has_corner(lattice: Lattice, first_row: LatticeLine) -> bool:
    above = lattice.lines[: lattice.lines.index(first_row)]
    return any(text_at(line, 0) and len(line.entries) > 1 for line in above)


def _is_running_text(lattice: Lattice, column: int) -> bool:
    """Whether a column is sentences that pay no heed to the rows, and run on past them."""
    others = [index for index in range(len(lattice.columns)) if index != column]
    rows = [line for line in lattice.lines if all(line.at(index) for index in others[:2])]
    beside = list(filter(None, (text_at(line, column) for line in rows)))
    own = list(filter(None, (text_at(line, column) for line in lattice.lines)))
    if share(len(text.split()) > 2 for text in own) < MOSTLY or not beside:
        return False
    is_legend = share(bool(re.match(r"\S{1,8} ?= ?\w", text)) for text in own) > MOSTLY
    has_heading = len(own[0].split()) <= 2 and own[0][0].isupper()
    if has_heading:
        return False
    return is_legend or share(text[0].islower() for text in beside) >= MID_SENTENCE
