"""One renderer for a chart's HTML, shared by the site and the PDFs.

In: a chart's `Grid`. Out: its table and its key, as escaped HTML.

    Grid -> table_view -> TableView -> render_view -> HTML

The site and the PDFs each adjust the `TableView` on its way. Start at `view.py`, which says what
one holds. `layout.py` makes it, with `header.py` and `body.py`, and `render.py` writes it.
"""

from playaid.publish.table.layout import table_view
from playaid.publish.table.render import render_key, render_view
from playaid.publish.table.typography import LONGEST_PHRASE, by_case, percent, true_minus
from playaid.publish.table.view import Line, Options, RowView, TableBox, TableView

__all__ = [
    "LONGEST_PHRASE",
    "Line",
    "Options",
    "RowView",
    "TableBox",
    "TableView",
    "by_case",
    "percent",
    "render_key",
    "render_view",
    "table_view",
    "true_minus",
]
