"""The answer to a lookup: a cell, or a record, with all that a player should know of it."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from playaid.core.corrections import Entry
from playaid.core.frozen import Frozen
from playaid.core.grid import STANDINGS, Grid
from playaid.core.legend import Reading, field_attribute, merge_fields
from playaid.core.names import slug

ENTRY_TITLES = {
    "correction": "Corrected",
    "inference": "Inferred",
    "doubt": "Open doubt",
    "as_printed": "As printed",
}


class Hit(NamedTuple):
    """A result. The fields that the chart's legend names read as attributes: `hit.loss`."""

    text: str
    row: str
    column: str
    meaning: str = ""
    fields: Frozen[Any] = Frozen()
    standing: str = "transcribed"
    flags: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()
    unknown: tuple[str, ...] = ()
    matches: tuple["Hit", ...] = ()

    def __getattr__(self, name: str) -> Any:
        return field_attribute(self.fields, name)

    def __str__(self) -> str:
        doubtful = ["inferred"] * (self.standing == "inferred" and "(inferred)" not in self.text)
        if self.standing == "unknown":
            doubtful = ["the scan does not give this cell"]
        asides = "; ".join((*self.remarks, *doubtful))
        return ", ".join((self.text, *self.flags)) + (f"  ({asides})" if asides else "")

    def as_json(self) -> dict[str, Any]:
        own = {name: plain(value) for name, value in self._asdict().items() if name != "fields"}
        return own | {name: plain(value) for name, value in self.fields.items() if name not in own}


def plain(value: Any) -> Any:
    """A value as JSON takes it. A fraction is text, such as "1/2", so that it stays exact."""
    if isinstance(value, Fraction):
        return str(value)
    if isinstance(value, Hit):
        return value.as_json()
    if isinstance(value, Reading):
        return {"text": value.text, "meaning": value.meaning} | plain(value.fields)
    if isinstance(value, Mapping):
        return {name: plain(each) for name, each in value.items()}
    if isinstance(value, tuple) and hasattr(value, "_asdict"):
        return plain(value._asdict())
    return [plain(each) for each in value] if isinstance(value, tuple | list) else value


def cell_hit(grid: Grid, row: int, column: int, replaced: Sequence[Reading] = ()) -> Hit:
    """One cell, with what its labels add. A procedure may have `replaced` its readings."""
    spec, cell = grid.spec, grid.cell(row, column)
    row_label, column_label = grid.rows.labels[row], grid.columns.labels[column]
    readings = tuple(replaced) or cell.readings
    label_marks = [
        mark for mark in (*row_label.marks, *column_label.marks) if mark in spec.legend.marks
    ]
    fields = {} if len(readings) > 1 else dict(spec.legend.defaults)
    if cell.standing == "unknown":
        fields = dict.fromkeys(fields)
    for other, label in enumerate(grid.columns.labels):
        if label.is_field and other != column:
            fields |= _record_fields(grid, row, other)
    for sets in (row_label.spec.sets, column_label.spec.sets):
        fields |= sets
    for mark in label_marks:
        fields |= spec.legend.marks[mark].sets
    if len(readings) > 1:
        meanings = []
        for side, reading in zip(spec.sides, readings, strict=True):
            fields[side] = reading._replace(
                fields=Frozen(spec.legend.defaults | dict(reading.fields))
            )
            meanings.append(f"{side.capitalize()}: {reading.meaning}.")
        meaning = " ".join(meanings)
    else:
        fields |= readings[0].fields
        meaning = readings[0].meaning if readings[0].text else "the chart leaves this cell empty"
    marks = [mark for reading in readings for mark in reading.marks] + label_marks
    defined = [spec.legend.marks[mark] for mark in dict.fromkeys(marks)]
    headings = [
        entry
        for axis, label in ((grid.rows, row_label), (grid.columns, column_label))
        for entry in grid.heading_entries(axis, label)
        if entry.kind != "correction"  # A label's proven repair is no news about this cell.
    ]
    standings = [cell.standing, *("inferred" for entry in headings if entry.kind == "inference")]
    joiner = spec.separator or " / "
    return Hit(
        joiner.join(reading.text for reading in readings) if replaced else cell.text,
        row_label.name,
        column_label.name,
        meaning[:1].upper() + meaning[1:],
        Frozen(fields),
        max(standings, key=STANDINGS.index),
        tuple(mark.flag for mark in defined if mark.flag),
        (
            *(f"{mark.mark.lstrip('^')}: {mark.means}" for mark in defined),
            *map(entry_note, (*cell.entries, *headings)),
        ),
        unknown=tuple(name for reading in readings for name in reading.unknown),
    )


def entry_note(entry: Entry) -> str:
    return f"{ENTRY_TITLES[entry.kind]}: {entry.reason}"


def field_name(grid: Grid, column: int) -> str:
    label = grid.columns.labels[column]
    return label.spec.field or slug(label.name, "_")


def _record_fields(grid: Grid, row: int, column: int) -> dict[str, Any]:
    """A cell as part of a record: under its column's name, with whatever else its codes set."""
    cell = grid.cell(row, column)
    fields = dict(cell.readings[0].fields)
    # Where some of a column's codes give a value, such as yes and no, the others give none.
    legend = grid.spec.legend.codes
    valued = any("value" in legend[code].sets for code in grid.columns.labels[column].spec.codes)
    value = fields.pop("value", None if valued or cell.standing == "unknown" else cell.text)
    return {field_name(grid, column): value} | fields


def row_hit(grid: Grid, row: int) -> Hit:
    """A whole row as one record."""
    spec, label = grid.spec, grid.rows.labels[row]
    cells = [cell_hit(grid, row, column) for column in range(len(grid.columns.labels))]
    fields: dict[str, Any] = dict(spec.legend.defaults) if spec.kind != "grid" else {}
    fields.pop("value", None)
    fields |= {slug(spec.rows.name, "_"): label.path[-1], **label.spec.sets}
    for column, heading in enumerate(grid.columns.labels):
        if spec.kind != "grid" or heading.is_field:
            merge_fields(fields, _record_fields(grid, row, column))
    titles = {
        each.name: each.spec.field.replace("_", " ") or each.name for each in grid.columns.labels
    }
    shown = [cell for cell in cells if cell.text]
    only_some = len({cell.standing == "inferred" for cell in shown}) > 1
    text = "; ".join(
        (f"{titles[cell.column]}: " if len(cells) > 1 else "")
        + cell.text.replace("\n", " ")
        + (" (inferred)" if only_some and cell.standing == "inferred" else "")
        for cell in shown
    )
    known = [cell.standing for cell in cells if cell.standing != "unknown"] or ["unknown"]
    return Hit(
        text,
        label.name,
        "",
        "",
        Frozen(fields),
        max(known, key=STANDINGS.index),
        notes=tuple(dict.fromkeys(note for cell in cells for note in cell.notes)),
        unknown=(
            *(field_name(grid, i) for i, cell in enumerate(cells) if cell.standing == "unknown"),
            *dict.fromkeys(name for cell in cells for name in cell.unknown),
        ),
    )


def combined(hits: Sequence[Hit]) -> Hit:
    """Several records as one answer: lists are joined, and other fields kept where all agree."""
    if len(hits) == 1:
        return hits[0]._replace(matches=tuple(hits))
    fields: dict[str, Any] = {}
    for name, first in hits[0].fields.items():
        values = [hit.fields.get(name) for hit in hits]
        if all(isinstance(value, tuple) for value in values):
            fields[name] = tuple(each for value in values for each in value or ())
        else:
            fields[name] = first if values.count(first) == len(values) else None
    return Hit(
        "\n".join(f"{hit.row.partition(' #')[0]}: {hit}" for hit in hits),
        ", ".join(dict.fromkeys(hit.row.partition(" #")[0] for hit in hits)),
        hits[0].column,
        fields=Frozen(fields),
        standing=max((hit.standing for hit in hits), key=STANDINGS.index),
        notes=tuple(dict.fromkeys(note for hit in hits for note in hit.notes)),
        unknown=tuple(dict.fromkeys(name for hit in hits for name in hit.unknown)),
        matches=tuple(hits),
    )
