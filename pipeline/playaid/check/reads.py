"""A column that `reads` fields from the text of its cells must list each text that it has."""

from collections.abc import Iterator
from itertools import product

from playaid.check.chart_file import ChartFile
from playaid.core.findings import WARNING, Finding
from playaid.core.message import Message


def unread_cells(chart: ChartFile) -> Iterator[Finding]:
    grid = chart.grid
    columns = [at for at, label in enumerate(grid.columns.labels) if label.spec.reads]
    for column, row in product(columns, range(len(grid.rows.labels))):
        if grid.is_unread(row, column):
            cause = Message(
                "{row} has {text:quoted}, which the column does not list, so it has no effect",
                row=grid.rows.labels[row].name,
                text=grid.bare_text(row, column),
            )
            keys = grid.spec.columns.keys.table("labels")
            error = keys.error(grid.columns.labels[column].name, cause, "unread-cell")
            yield Finding.from_error(error, WARNING).advised(
                "Add it under reads, with the fields that it sets, or with {} if it sets none."
            )
