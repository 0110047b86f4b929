"""Rows and columns that have slipped along, or been copied over their neighbour."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

from playaid.check.findings import Spot
from playaid.check.table import Result, Table
from playaid.core.codes import UNKNOWN
from playaid.core.words import quoted


def slipped_rows(table: Table) -> Iterator[tuple[Spot, str, bool]]:
    """Each slip, and whether it leaves a cell that the legend cannot read."""
    if not table.counts[""] or table.spec.cells == "rolls":
        return
    lines = [[line[at] for at in table.columns.positions] for line in table.lines]
    blanks = [cell for line in lines for cell in line if not cell.raw]
    # Where blanks are common, they are the chart's way of saying "no effect".
    if len(blanks) > max(2, len(lines) * len(lines[0]) // 20):
        return
    spaced = [cell for line in lines for cell in line if " " in cell.raw]
    for line in lines:
        if not (blank := next((cell for cell in line if not cell.raw), None)):
            continue
        illegal = any(cell.fault for cell in line)
        if fused := next((c for c in line if _is_two_cells(table, c, len(spaced) == 1)), None):
            cells = [
                part for c in line for part in (c.raw.split(" ", 1) if c is fused else [c.raw])
            ]
            reading = ", ".join(filter(None, cells))
            cause = f"this row has slipped: {quoted(fused.raw)} is two results in one cell"
            yield (
                table.at(fused),
                f"{cause}, and another is blank. Should it be {reading}?",
                illegal,
            )
        elif table.spec.dice and not blank.fault and len(lines) > 2 and _is_lone(blank, blanks):
            cause = "this cell is blank, unlike the others: its row or column may have slipped"
            yield table.at(blank), cause, False


def _is_lone(blank: Result, blanks: Sequence[Result]) -> bool:
    return sum(other.column == blank.column for other in blanks) == 1


def _is_two_cells(table: Table, cell: Result, alone: bool) -> bool:
    parts = cell.raw.split(" ")
    if len(parts) != 2 or table.counts[cell.raw] > 1 or parts[1].startswith("^"):
        return False
    if any(code != cell.raw for reading in cell.readings for code in reading.codes if " " in code):
        return False  # The legend has a pattern with a space in it.
    if cell.fault:
        return all(table.is_legal(part, cell.column) for part in parts) or alone
    short = all(len(part) < 5 for part in parts)
    return all(table.counts[part] for part in parts) or (alone and short and bool(table.spec.dice))


def copied_lines(table: Table) -> Iterator[tuple[Spot, str]]:
    """In a roll table whose neighbouring rows differ widely, two that are the same."""
    if not table.grid.dice_axis:
        return
    rows, columns = table.rows.positions, table.columns.positions
    texts = [[table.text(row, column) for column in columns] for row in rows]
    for axis, noun, lines in (
        (table.rows, "row", texts),
        (table.columns, "column", [list(column) for column in zip(*texts, strict=True)]),
    ):
        changes = [sum(map(str.__ne__, first, second)) for first, second in pairwise(lines)]
        if 0 not in changes or len(changes) < 4 or median(changes) < max(4, len(lines[0]) / 2):
            continue
        for index, count in enumerate(changes, 1):
            if not count and len(set(lines[index]) - {UNKNOWN}) > 2:
                other = axis.labels[axis.positions[index - 1]].name
                cause = (
                    f"every cell is the same as in {noun} {other}: one may be a copy of the other"
                )
                yield table.label_spot(axis, axis.positions[index]), cause
