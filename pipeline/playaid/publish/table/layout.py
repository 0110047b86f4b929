"""Put a chart's header, rows and margins together as one table."""

from collections.abc import Sequence

from playaid.core.grid import Grid
from playaid.publish.table.body import body_rows
from playaid.publish.table.header import header_lines
from playaid.publish.table.margins import line_of_chances, margins_of
from playaid.publish.table.view import DEFAULT_OPTIONS, Options, RowView, TableView


def table_view(
    grid: Grid, options: Options = DEFAULT_OPTIONS, columns: Sequence[int] | None = None
) -> TableView:
    """The chart's labels and all of its columns, or only those given."""
    if columns is None:
        columns = range(len(grid.columns.labels))
    margins = margins_of(grid, options)
    header = header_lines(grid, columns, margins, options.battle)
    rows = body_rows(grid, columns, margins, options.battle)
    if options.chances and grid.dice_axis is grid.columns:
        last_group = rows[-1].group if rows else None
        rows.append(RowView(last_group, [line_of_chances(grid, columns)]))

    classes = ["chart", f"kind-{grid.spec.kind}"]
    if grid.spec.side_labels:
        classes.append("paired")
    if grid.dice_axis:
        classes.append("rolled")
    return TableView(grid.spec.title, tuple(classes), header, rows)
