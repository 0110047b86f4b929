"""The answer to a lookup that is more than one cell: a whole row, or several."""

from collections.abc import Iterable, Sequence
from typing import Any

from playaid.core.frozen import Frozen
from playaid.core.grid import Grid
from playaid.core.hit import INFERRED, Hit, cell_hit, field_name, least_sure, record_fields
from playaid.core.labels import without_number
from playaid.core.legend import merge_fields
from playaid.core.names import slug


def row_hit(grid: Grid, row: int) -> Hit:
    """A whole row as one record."""
    cells = [cell_hit(grid, row, column) for column in range(len(grid.columns.labels))]
    known = [cell.standing for cell in cells if cell.standing != "unknown"]
    unknown = [field_name(grid, at) for at, cell in enumerate(cells) if cell.standing == "unknown"]
    unknown += dict.fromkeys(name for cell in cells for name in cell.unknown)
    return Hit(
        text=_row_text(grid, cells),
        row=grid.rows.labels[row].name,
        column="",
        fields=Frozen(_row_fields(grid, row)),
        standing=least_sure(known or ["unknown"]),
        notes=_all_notes(cells),
        unknown=tuple(unknown),
    )


def _row_fields(grid: Grid, row: int) -> dict[str, Any]:
    spec, label = grid.spec, grid.rows.labels[row]
    fields: dict[str, Any] = {}
    columns: Sequence[int] = grid.columns.field_positions
    if spec.kind != "grid":
        fields = _record_defaults(grid)
        columns = range(len(grid.columns.labels))
    fields[slug(spec.rows.name, "_")] = label.path[-1]
    fields |= label.spec.sets
    for column in columns:
        merge_fields(fields, record_fields(grid, row, column))
    return fields


def _record_defaults(grid: Grid) -> dict[str, Any]:
    """A cell's `value` goes under its column's name, so a record has none of its own."""
    return {name: blank for name, blank in grid.spec.legend.defaults.items() if name != "value"}


def _row_text(grid: Grid, cells: Sequence[Hit]) -> str:
    """Such as `fire: 1 Left; melee: — (inferred)`."""
    all_inferred = all(cell.standing == "inferred" for cell in cells if cell.text)
    parts = []
    for label, cell in zip(grid.columns.labels, cells, strict=True):
        if not cell.text:
            continue
        part = cell.text.replace("\n", " ")
        if len(cells) > 1:
            part = f"{label.spec.field.replace('_', ' ') or label.name}: {part}"
        if cell.standing == "inferred" and not all_inferred:
            part += f" {INFERRED}"
        parts.append(part)
    return "; ".join(parts)


def _all_notes(hits: Iterable[Hit]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(note for hit in hits for note in hit.notes))


def unlisted_hit(grid: Grid, name: str) -> Hit:
    """A row that the chart leaves out, such as a terrain that has no effect."""
    fields = dict.fromkeys(field_name(grid, column) for column in grid.columns.positions)
    fields |= _record_defaults(grid)
    meaning = f"The chart does not list {name}"
    if not grid.spec.otherwise:
        meaning += ", so it has no effect"
    return Hit(grid.spec.otherwise or "—", name, "", meaning, Frozen(fields))


def combined(hits: Sequence[Hit]) -> Hit:
    """Several records as one answer: lists are joined, and other fields kept where all agree."""
    if len(hits) == 1:
        return hits[0]._replace(matches=tuple(hits))
    fields = {name: _joint_value([hit.fields.get(name) for hit in hits]) for name in hits[0].fields}
    return Hit(
        text="\n".join(map(with_label, hits)),
        row=", ".join(dict.fromkeys(without_number(hit.row) for hit in hits)),
        column=hits[0].column,
        fields=Frozen(fields),
        standing=least_sure(hit.standing for hit in hits),
        notes=_all_notes(hits),
        unknown=tuple(dict.fromkeys(name for hit in hits for name in hit.unknown)),
        matches=tuple(hits),
    )


def _joint_value(values: list[Any]) -> Any:
    if all(isinstance(value, tuple) for value in values):
        return tuple(each for value in values for each in value)
    return values[0] if values.count(values[0]) == len(values) else None


def with_label(hit: Hit) -> str:
    """A record as one line, after the label of its row."""
    return f"{without_number(hit.row)}: {hit}"
