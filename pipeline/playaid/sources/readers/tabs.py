"""Scans that mark cells with tabs, or give each a line. In the drawings, `→` is a tab."""

from collections.abc import Iterable

from playaid.core.keys import Keys
from playaid.core.message import Message
from playaid.core.table import SourceCell, SourceLine, SourceTable, joined
from playaid.sources.scan import Scan


def read_grid(scan: Scan, keys: Keys) -> SourceTable:
    """A row to a line, with tabs between its cells."""
    return [line.tabbed_cells() for line in scan.cited(keys) if line.text.strip()]


def read_tab_led(scan: Scan, keys: Keys) -> SourceTable:
    return _in_cited_rows(tab_led_cells(scan.cited(keys)), keys, has_corner=True)


def tab_led_cells(lines: Iterable[SourceLine]) -> list[SourceCell]:
    """A tab at the start of a line starts a cell, and other lines continue it.

    →Woods
    →Defender is
    doubled          <- the same cell
    """
    cells: list[list[SourceCell]] = []
    for line in lines:
        if line.text.startswith("\t") or not cells:
            cells.append([])
        cells[-1].append(line.cell(line.text))
    return [joined(parts, "\n") for parts in cells]


def read_cell_a_line(scan: Scan, keys: Keys) -> SourceTable:
    cells = [line.cell(line.text) for line in scan.cited(keys) if line.text.strip()]
    return _in_cited_rows(cells, keys, keys.flag("corner", True))


def in_rows(cells: list[SourceCell], width: int, has_corner: bool) -> SourceTable:
    """Rows of `width` cells. With no corner, the first row is one short."""
    first = 0 if has_corner else -1
    return [cells[max(start, 0) : start + width] for start in range(first, len(cells), width)]


def _in_cited_rows(cells: list[SourceCell], keys: Keys, has_corner: bool) -> SourceTable:
    width = keys.whole("width")
    with_corner = len(cells) if has_corner else len(cells) + 1
    if width < 2 or with_corner % width:
        cause = Message("{count} cells do not make rows of {width}", count=len(cells), width=width)
        raise keys.error("width", cause, "citation")
    return in_rows(cells, width, has_corner)
