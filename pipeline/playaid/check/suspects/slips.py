"""Rows and columns that have slipped along, or been copied over their neighbour."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

from playaid.check.suspects.suspicion import Suspicion
from playaid.core.codes import UNKNOWN
from playaid.core.message import Message
from playaid.frames.transcript import CellText, Edge, Transcript

# With more blanks than both of these allow, they are the chart's way of saying "no effect".
MAX_STRAY_BLANKS = 2
CELLS_FOR_EACH_STRAY_BLANK = 20
MIN_LINES_TO_MISS_A_CELL = 3
MAX_RESULT_LENGTH = 4  # A longer word is prose, and not half of two results.

# Two equal lines are odd only among this many, which usually differ in this many cells.
MIN_LINES_TO_COMPARE = 5
MIN_USUAL_DIFFERENCES = 4
MIN_RESULTS_IN_A_COPY = 3  # A line of one or two results may well repeat.


def slipped_rows(chart: Transcript) -> Iterator[Suspicion]:
    """A blank cell where they are rare, and what may have pushed it there."""
    if not chart.counts[""] or chart.spec.holds_rolls:
        return
    lines = [[line[column] for column in chart.columns.positions] for line in chart.lines]
    cells = [cell for line in lines for cell in line]
    blanks = [cell for cell in cells if not cell.raw]
    if len(blanks) > max(MAX_STRAY_BLANKS, len(cells) // CELLS_FOR_EACH_STRAY_BLANK):
        return
    spaces_are_rare = sum(" " in cell.raw for cell in cells) == 1
    for line in lines:
        blank = next((cell for cell in line if not cell.raw), None)
        if not blank:
            continue
        fused = [cell for cell in line if _is_two_results(chart, cell, spaces_are_rare)]
        if fused:
            yield _run_together(line, fused[0])
        elif _is_lone_blank(chart, blank, blanks):
            cause = "this cell is blank, unlike the others: its row or column may have slipped"
            yield Suspicion(blank.address, cause)


def _run_together(line: Sequence[CellText], fused: CellText) -> Suspicion:
    texts = []
    for cell in line:
        if cell is fused:
            texts += cell.raw.split(" ")
        elif cell.raw:
            texts.append(cell.raw)
    cause = Message(
        "this row has slipped: {text:quoted} is two results in one cell, and another is blank. "
        "Should it be {reading:commas}?",
        text=fused.raw,
        reading=tuple(texts),
    )
    return Suspicion(fused.address, cause, is_certain=any(cell.fault for cell in line))


def _is_lone_blank(chart: Transcript, blank: CellText, blanks: Sequence[CellText]) -> bool:
    """The only blank in its column of a roll table. An illegal one has its own finding."""
    if not chart.spec.dice or blank.fault or len(chart.lines) < MIN_LINES_TO_MISS_A_CELL:
        return False
    return sum(other.column == blank.column for other in blanks) == 1


def _is_two_results(chart: Transcript, cell: CellText, spaces_are_rare: bool) -> bool:
    """Whether a cell holds its neighbour's result too.

    1   AE      AR   DR
    2   AR DR   DE          <- AR DR
    """
    parts = cell.raw.split(" ")
    if len(parts) != 2 or chart.counts[cell.raw] > 1 or parts[1].startswith("^"):
        return False
    codes = [code for reading in cell.readings for code in reading.codes]
    if any(" " in code and code != cell.raw for code in codes):
        return False  # The legend has a pattern with a space in it.
    if cell.fault:
        return spaces_are_rare or all(chart.is_legal(part, cell.column) for part in parts)
    if all(chart.counts[part] for part in parts):
        return True
    are_short = all(len(part) <= MAX_RESULT_LENGTH for part in parts)
    return spaces_are_rare and are_short and chart.spec.dice is not None


def copied_lines(chart: Transcript) -> Iterator[Suspicion]:
    """In a roll table whose neighbouring rows, or columns, differ widely, two that are the same."""
    if not chart.spec.rows.dice and not chart.spec.columns.dice:
        return
    rows = [
        [chart.text(row, column) for column in chart.columns.positions]
        for row in chart.rows.positions
    ]
    yield from _copies(chart.rows, rows)
    yield from _copies(chart.columns, list(zip(*rows, strict=True)))


def _copies(edge: Edge, lines: Sequence[Sequence[str]]) -> Iterator[Suspicion]:
    if len(lines) < MIN_LINES_TO_COMPARE:
        return
    differences = [sum(map(str.__ne__, first, second)) for first, second in pairwise(lines)]
    if median(differences) < max(MIN_USUAL_DIFFERENCES, len(lines[0]) / 2):
        return
    for index, count in enumerate(differences, 1):
        if count == 0 and len(set(lines[index]) - {UNKNOWN}) >= MIN_RESULTS_IN_A_COPY:
            cause = Message(
                "every cell is the same as in {role} {other}: one may be a copy of the other",
                role=edge.role,
                other=edge.labels[edge.positions[index - 1]].name,
            )
            yield Suspicion(edge.address(edge.positions[index]), cause)
