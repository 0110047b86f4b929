"""The rules of the frame itself: each cell is there once, and its values follow from its text."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import Any

from playaid.core.message import Message, Words
from playaid.frames.columns import FrameColumn, cell_values
from playaid.frames.transcript import Address, Breach, Edge, Transcript

Cells = Sequence[tuple[int, int]]  # The positions of the cell in each row of a frame.


def missing_lines(chart: Transcript, edge: Edge, numbers: Sequence[int]) -> Iterator[Breach]:
    """Rows, and columns, are numbered from 1. In 1 2 4 5, one has gone."""
    before = 0
    for position, number in enumerate(numbers):
        if number != before + 1:
            cause = Message(
                "this is {role} number {number}, but the frame has no {role} number {due}",
                role=edge.role,
                number=number,
                due=before + 1,
            )
            yield chart.breach(f"missing-{edge.role}", edge.address(position), cause)
        before = number


def missing_or_doubled_cells(chart: Transcript, cells: Cells) -> Iterator[Breach]:
    counts = Counter(cells)
    for cell in product(range(len(chart.rows.labels)), range(len(chart.columns.labels))):
        if counts[cell] == 0:
            yield chart.breach("missing-cell", Address(*cell), "the frame lacks this cell")
        elif counts[cell] > 1:
            cause = Message("the frame has this cell {count} times", count=counts[cell])
            yield chart.breach("doubled", Address(*cell), cause)


def disagreements(
    chart: Transcript,
    cells: Cells,
    found: Mapping[str, Sequence[Any]],
    columns: Mapping[str, FrameColumn],
) -> Iterator[Breach]:
    """Each value that is not what its cell's text and labels give: a flag set, or one cleared."""
    by_position = cell_values(chart)
    due_rows = [by_position[cell] for cell in cells]
    illegal = {(result.row, result.column) for result in chart.results if result.fault}
    for name, values in found.items():
        due_values = [row.get(name) for row in due_rows]
        if values == due_values:
            continue
        for cell, value, due in zip(cells, values, due_values, strict=True):
            if value == due or (columns[name].is_field and cell in illegal):
                continue
            cause = Message(
                "{field} is {found}, but {text:quoted} in this place gives {due}",
                field=name,
                found=_shown(value),
                text=chart.text(*cell),
                due=_shown(due),
            )
            yield chart.breach("disagrees", Address(*cell), cause)


def _shown(value: object) -> Words:
    if value is None:
        return "no value"
    if isinstance(value, str):
        return Message("{value:quoted}", value=value)
    return Message("{value}", value=value)
