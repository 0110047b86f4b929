"""Scans that mark cells with tabs."""

from playaid.clean.scan import Field, Scan, joined
from playaid.core.keys import Keys


def read_grid(scan: Scan, keys: Keys) -> list[list[Field]]:
    """A row to a line, with tabs between its cells."""
    return [line.fields() for line in scan.lines(keys.lines(), keys) if line.text.strip()]


def read_tab_led(scan: Scan, keys: Keys) -> list[list[Field]]:
    """A tab at the start of a line starts a cell, and other lines continue it."""
    cells: list[list[Field]] = []
    for line in scan.lines(keys.lines(), keys):
        if line.text.startswith("\t") or not cells:
            cells.append([])
        cells[-1].append(line.field(line.text))
    width = keys.whole("width")
    if width < 2 or len(cells) % width:
        raise keys.error("width", f"{len(cells)} cells do not make rows of {width}", "citation")
    fields = [joined(cell, "\n") for cell in cells]
    return [fields[start : start + width] for start in range(0, len(fields), width)]
