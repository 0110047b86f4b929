"""Lay the scans of one chart over each other. They must agree wherever both give a cell."""

from playaid.core.errors import DataError
from playaid.core.message import Message
from playaid.core.spec import Spec
from playaid.core.table import SourceCell, SourceTable
from playaid.sources.scan import scan_error


def merged(spec: Spec, tables: list[SourceTable], problems: list[DataError]) -> SourceTable:
    """Each cell has the first scan's text and the places of all. Differences go to `problems`."""
    first = tables[0]
    for other in tables[1:]:
        _refuse_other_size(spec, first, other)
    rows: SourceTable = []
    for line, versions in enumerate(zip(*tables, strict=True)):
        row = []
        for index in range(len(first[0])):
            cells = [version[index] for version in versions if index < len(version)]
            if line == 0 and index < spec.label_columns:
                cells = [cell for cell in cells if cell.text]  # A scan may lack the corner.
            row.append(_agreed(spec, cells, problems))
        rows.append(row)
    _name_blank_corners(spec, rows)
    return rows


def _refuse_other_size(spec: Spec, first: SourceTable, other: SourceTable) -> None:
    if _size(other) != _size(first):
        template = "this scan of {chart} has {size}, but the first has {first_size}"
        cause = Message(template, chart=spec.name, size=_size(other), first_size=_size(first))
        raise scan_error(spec.game, other[0][-1], cause, "scans-differ")


def _size(table: SourceTable) -> Message:
    return Message("{rows} rows of {cells}", rows=len(table) - 1, cells=len(table[0]))


def _agreed(spec: Spec, cells: list[SourceCell], problems: list[DataError]) -> SourceCell:
    if not cells:
        return SourceCell("")
    first = cells[0]
    for cell in cells[1:]:
        if cell.text != first.text:
            cause = Message(
                "this scan has {text:quoted}, but {place} has {other:quoted}: record a correction",
                text=cell.text,
                place=first.places[0] if first.places else "the first",
                other=first.text,
            )
            problems.append(scan_error(spec.game, cell, cause, "scans-differ"))
    places = tuple(place for cell in cells for place in cell.places)
    return SourceCell(first.text, places, any(cell.mended for cell in cells))


def _name_blank_corners(spec: Spec, rows: SourceTable) -> None:
    header = rows[0]
    names = (spec.rows.title or spec.rows.name.capitalize(), "Side")
    for index, corner in enumerate(header[: spec.label_columns]):
        if not corner.text:
            header[index] = SourceCell(names[index])
