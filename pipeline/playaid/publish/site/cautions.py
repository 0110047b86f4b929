"""What a chart's page says of the cells that it cannot vouch for, with the editor's reasons."""

from typing import NamedTuple

from playaid.core.grid import Grid
from playaid.core.hit import ENTRY_TITLES
from playaid.core.words import listing
from playaid.publish.site.links import ChartPlace, chart_place, entry_positions


class Caution(NamedTuple):
    kind: str
    reason: str
    places: list[ChartPlace]


def cautions(grid: Grid) -> list[Caution]:
    """One for each reason. A repair that the scans prove is left to the page of sources."""
    places: dict[tuple[str, str], list[ChartPlace]] = {}
    for entry in grid.entries:
        if entry.kind != "correction":
            found = places.setdefault((ENTRY_TITLES[entry.kind], entry.reason), [])
            rows, columns = entry_positions(grid, entry)
            if rows or columns:
                found.append(chart_place(grid, rows, columns))
    for cell in grid:
        if missing := what_is_missing(grid, cell.row, cell.column):
            reasons = [entry.reason for entry in cell.entries if entry.kind == "correction"]
            found = places.setdefault(("Unknown", " ".join((missing, *reasons))), [])
            found.append(chart_place(grid, [cell.row], [cell.column]))
    return [Caution(kind, reason, found) for (kind, reason), found in places.items()]


def what_is_missing(grid: Grid, row: int, column: int) -> str:
    """A sentence, or nothing if all of the cell is known."""
    cell = grid.cell(row, column)
    fields = [name.replace("_", " ") for each in cell.readings for name in each.unknown]
    if fields:
        return f"The scan does not give its {listing(fields, 'or')}."
    if cell.standing == "unknown":
        return "The scan does not give this cell."
    return ""
