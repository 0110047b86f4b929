"""Join the lines of a scan's header into the one line of the CSV.

            Infantry           Cavalry
    Ground  Line     Column    Mounted     ->     Ground, Infantry | Line, Infantry | Column, ...

A stack is the cells of one column of the header, from the top down.
"""

import re
from collections.abc import Container, Iterable
from itertools import groupby

from playaid.core.labels import GROUP_JOINER
from playaid.core.table import SourceCell, SourceRow, SourceTable, first_line, joined

_LINKING_WORD = r"(?:or|to|and|than)"


def stacked_header(
    rows: SourceTable, label_columns: int, title: str, group_lines: Container[int]
) -> SourceRow:
    """`title` stands over all the columns. A line in `group_lines` has a heading in its corner."""
    width = _filled_width(rows)
    rows = [row + [SourceCell("")] * (width - len(row)) for row in rows]
    corner_rows = [row for row in rows if first_line(row) not in group_lines]
    header = []
    for column in range(min(label_columns, width)):
        header.append(joined(_once(row[column] for row in corner_rows)))
    stack = [SourceCell("")] * len(rows)
    for column in range(label_columns, width):
        stack = _with_groups_from_left([row[column] for row in rows], stack)
        header.append(_heading(stack, title))
    return header


def _filled_width(rows: SourceTable) -> int:
    width = 1
    for row in rows:
        for count, cell in enumerate(row, 1):
            if cell.text:
                width = max(width, count)
    return width


def _with_groups_from_left(stack: list[SourceCell], left: list[SourceCell]) -> list[SourceCell]:
    """The blanks at the top of a stack continue the groups on its left, if it ends in a label."""
    if not stack[-1].text:
        return stack
    blanks = next(level for level, cell in enumerate(stack) if cell.text)
    return left[:blanks] + stack[blanks:]


def _heading(stack: list[SourceCell], title: str) -> SourceCell:
    without_title = [cell for cell in stack if cell.text != title]
    if any(cell.text for cell in without_title):
        stack = without_title
    parts = _once(stack)
    return joined(parts, " " if _has_wrapped(parts) else GROUP_JOINER)


def _has_wrapped(parts: list[SourceCell]) -> bool:
    """Whether the parts are one heading, and no group over a label.

    +6 or         +6
    more          or more
    """
    if any(re.search(rf"\b{_LINKING_WORD}$", part.text) for part in parts[:-1]):
        return True
    return any(re.match(rf"{_LINKING_WORD} ", part.text) for part in parts[1:])


def _once(cells: Iterable[SourceCell]) -> list[SourceCell]:
    """A heading that spans several lines of the header counts once."""
    return [next(same) for _, same in groupby(cells, lambda cell: cell.text)]
