"""Choose a chart's columns from its scan's, by the keys `columns`, `fold` and `split`."""

from typing import TypeVar

from playaid.core.keys import Keys
from playaid.core.message import Message
from playaid.core.table import SourceTable

RowOrCell = TypeVar("RowOrCell")


def picked(items: list[RowOrCell], keys: Keys, key: str) -> list[RowOrCell]:
    """Those that a key numbers, counting from 1."""
    return [items[number - 1] for number in keys.lines(key) if number <= len(items)]


def chosen_columns(rows: SourceTable, header_rows: int, keys: Keys) -> SourceTable:
    is_folded = keys.whole("fold", 1) != 1
    if "columns" in keys:
        rows = [picked(row, keys, "columns") for row in rows]
    if is_folded:
        rows = _unfolded(rows, header_rows, keys)
    if "columns" in keys or is_folded:
        # What stood beside the chart may have had more rows.
        filled = [row for row in rows[header_rows:] if any(cell.text for cell in row)]
        rows = rows[:header_rows] + filled
    if "split" in keys:
        _split_column(rows, keys.table("split", "column at"))
    return rows


def _unfolded(rows: SourceTable, header_rows: int, keys: Keys) -> SourceTable:
    """Stack the parts of a table that is printed in several, side by side.

    Die  Event  Die  Event          Die  Event
    1    Rain   2    Fog      ->    1    Rain
                                    2    Fog
    """
    parts = keys.whole("fold")
    width, spare = divmod(max(map(len, rows)), max(parts, 1))
    if spare or parts < 1 or width < 2:
        cause = Message("these columns do not make {parts} parts", parts=parts)
        raise keys.error("fold", cause, "citation")
    stacked = [row[:width] for row in rows[:header_rows]]
    for start in range(0, parts * width, width):
        stacked += [row[start : start + width] for row in rows[header_rows:]]
    return stacked


def _split_column(rows: SourceTable, split: Keys) -> None:
    """Cut one column in two, as `Main Road: 0412` is a road and a hex."""
    index = split.whole("column") - 1
    separator = split.text("at") or " "
    for row in rows:
        if 0 <= index < len(row):
            cell = row[index]
            left, _, right = cell.text.partition(separator)
            row[index : index + 1] = [cell._replace(text=half.strip()) for half in (left, right)]
