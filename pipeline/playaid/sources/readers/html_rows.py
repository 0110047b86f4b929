"""Which rows and cells of an HTML table a browser draws, and in what order."""

from typing import NamedTuple

from turbohtml import Element

from playaid.sources.readers.html_text import STRUCK_OUT, is_hidden

# A table that shows fewer rows than this is folded shut, and a click would open the rest.
MIN_OPEN_ROWS = 2

RowGroup = list[list[Element]]  # The cells of each row. No cell spans rows past its group's end.


class TableRows(NamedTuple):
    groups: list[RowGroup]
    hidden: list[Element]  # The rows and cells that are left out.


def children(element: Element, *tags: str) -> list[Element]:
    return [child for child in element.children if isinstance(child, Element) and child.tag in tags]


def rows_as_written(table: Element) -> TableRows:
    """Every row, in the order of the source, as one group."""
    rows = []
    for group in children(table, "thead", "tbody", "tfoot"):
        rows += [children(row, "td", "th") for row in children(group, "tr")]
    return TableRows([rows], [])


def rows_as_shown(table: Element) -> TableRows:
    groups = [children(group, "tr") for group in _in_drawn_order(table)]
    hidden = [row for rows in groups for row in rows if _is_hidden_row(row)]
    if sum(map(len, groups)) - len(hidden) < MIN_OPEN_ROWS:
        hidden = []
    hidden_rows = set(hidden)
    shown: list[RowGroup] = []
    for rows in groups:
        shown.append([])
        for row in rows:
            if row not in hidden_rows:
                cells = children(row, "td", "th")
                hidden += filter(is_hidden, cells)
                hidden += row.select(", ".join(STRUCK_OUT))
                shown[-1].append([cell for cell in cells if not is_hidden(cell)])
    return TableRows(shown, hidden)


def _in_drawn_order(table: Element) -> list[Element]:
    """The first head is drawn on top and the first foot below, wherever they are written."""
    head = children(table, "thead")[:1]
    foot = children(table, "tfoot")[:1]
    groups = children(table, "thead", "tbody", "tfoot")
    return head + [group for group in groups if group not in head + foot] + foot


def _is_hidden_row(row: Element) -> bool:
    group = row.parent
    return is_hidden(row) or (isinstance(group, Element) and is_hidden(group))
