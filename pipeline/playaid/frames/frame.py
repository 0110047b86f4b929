"""From a chart to its frame, and from any frame back to the chart that its values describe."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import pandas as pd

from playaid.core.codes import UNKNOWN
from playaid.core.labels import Label, read_labels
from playaid.core.spec import AxisSpec, Spec
from playaid.frames.columns import EXACT, cell_values, frame_columns, text_columns
from playaid.frames.transcript import Transcript, lines_per_row


def chart_frame(chart: Transcript) -> pd.DataFrame:
    """A new frame with a row for each cell, in reading order."""
    cells = cell_values(chart).values()
    arrays = {}
    for name, column in frame_columns(chart.spec).items():
        values = [cell.get(name) for cell in cells]
        arrays[name] = _array(values, column.dtype)
    return pd.DataFrame(arrays, copy=False)


def _array(values: list[Any], dtype: str) -> Any:
    if dtype == EXACT:
        # Only a Series keeps text as objects, and lists of one length as a single column.
        return pd.Series(values, dtype=object)
    return pd.array(values, dtype=dtype)  # type: ignore[call-overload]


def column_values(frame: pd.DataFrame, name: str) -> list[Any]:
    """Plain Python values, with None for whatever is missing."""
    array = frame[name].array
    values = array.to_numpy(dtype=object, copy=True)
    values[array.isna()] = None
    return list(values.tolist())


class Written(NamedTuple):
    """The columns of a frame that say what its chart prints. The others follow from these."""

    row_numbers: tuple[int, ...]
    row_labels: tuple[str, ...]
    column_numbers: tuple[int, ...]
    column_labels: tuple[str, ...]
    raws: tuple[tuple[str, ...], ...]  # For each cell, its text on each of its lines.

    @classmethod
    def of(cls, frame: pd.DataFrame, spec: Spec) -> "Written":
        lines = []
        for name in text_columns(spec):
            texts = column_values(frame, name)
            with_notes = column_values(frame, f"{name}.with_notes")
            lines.append([full or text or "" for full, text in zip(with_notes, texts, strict=True)])
        return cls(
            tuple(column_values(frame, "row.number")),
            tuple(column_values(frame, "row.label")),
            tuple(column_values(frame, "column.number")),
            tuple(column_values(frame, "column.label")),
            tuple(zip(*lines, strict=True)),
        )


class FramedChart:
    """The chart in a frame. Neither the frame's index nor the order of its rows counts."""

    def __init__(self, spec: Spec, written: Written) -> None:
        self.row_numbers = sorted(set(written.row_numbers))
        self.column_numbers = sorted(set(written.column_numbers))
        rows = _positions(written.row_numbers, self.row_numbers)
        columns = _positions(written.column_numbers, self.column_numbers)
        # For each row of the frame, the positions of its cell.
        self.cells = list(zip(rows, columns, strict=True))

        # A cell that the frame lacks is unknown to every rule but the one that misses it.
        depth = lines_per_row(spec)
        texts = [[UNKNOWN] * len(self.column_numbers) for _ in range(len(self.row_numbers) * depth)]
        for (row, column), raws in zip(self.cells, written.raws, strict=True):
            for side, raw in enumerate(raws):
                texts[row * depth + side][column] = raw

        self.transcript = Transcript(
            spec,
            _labels(spec, spec.rows, rows, written.row_labels),
            _labels(spec, spec.columns, columns, written.column_labels),
            texts,
        )


def _positions(numbers: Sequence[int], in_order: Sequence[int]) -> list[int]:
    positions = {number: position for position, number in enumerate(in_order)}
    return [positions[number] for number in numbers]


def _labels(spec: Spec, axis: AxisSpec, positions: list[int], raws: Sequence[str]) -> list[Label]:
    by_position = dict(zip(positions, raws, strict=True))
    in_order = [by_position[position] or "" for position in sorted(by_position)]
    return read_labels(in_order, axis, spec.legend.finder, short=axis is spec.rows)
