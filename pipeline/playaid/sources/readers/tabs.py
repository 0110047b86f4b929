"""Scans that mark cells with tabs, or give each a line."""

from collections.abc import Iterable

from playaid.core.keys import Keys
from playaid.core.table import SourceCell, SourceTable, joined
from playaid.sources.scan import Scan, SourceLine


def read_grid(scan: Scan, keys: Keys) -> SourceTable:
    """A row to a line, with tabs between its cells."""
    return [line.tabbed_cells() for line in scan.lines(keys.lines(), keys) if line.text.strip()]


def read_tab_led(scan: Scan, keys: Keys) -> SourceTable:
    return _in_rows(tab_led_cells(scan.lines(keys.lines(), keys)), keys, 0)


def tab_led_cells(lines: Iterable[SourceLine]) -> list[SourceCell]:
    """A tab at the start of a line starts a cell, and other lines continue it."""
    cells: SourceTable = []
    for line in lines:
        if line.text.startswith("\t") or not cells:
            cells.append([])
        cells[-1].append(line.cell(line.text))
    return [joined(cell, "\n") for cell in cells]


def read_cell_a_line(scan: Scan, keys: Keys) -> SourceTable:
    lines = scan.lines(keys.lines(), keys)
    cells = [line.cell(line.text) for line in lines if line.text.strip()]
    return _in_rows(cells, keys, int(not keys.flag("corner", True)))


def _in_rows(cells: list[SourceCell], keys: Keys, missing: int) -> SourceTable:
    """Rows of `width` cells, of which the first lacks `missing`."""
    width = keys.whole("width")
    if width < 2 or (len(cells) + missing) % width:
        raise keys.error("width", f"{len(cells)} cells do not make rows of {width}", "citation")
    return [cells[max(start, 0) : start + width] for start in range(-missing, len(cells), width)]
