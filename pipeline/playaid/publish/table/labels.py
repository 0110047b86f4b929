"""What the labels of rows and of columns have in common."""

from playaid.core.axis import Axis
from playaid.core.grid import Grid
from playaid.core.labels import Label


def shown_path(axis: Axis, label: Label, battle: str | None) -> list[str]:
    """The label's groups and then its own text, or only the battle's heading of stacked ones."""
    if axis.spec.scales and battle and not label.is_field:
        return [label.path[axis.level(battle)]]
    return label.raw_path


def label_classes(grid: Grid, axis: Axis, position: int) -> tuple[str, ...]:
    entries = grid.heading_entries(axis, axis.labels[position])
    if any(entry.kind == "inference" for entry in entries):
        return ("label", "inferred")
    return ("label",)


def holds_prose(grid: Grid, column: int) -> bool:
    cells = grid.columns.labels[column].spec.cells or grid.spec.cells
    return cells == "text"
