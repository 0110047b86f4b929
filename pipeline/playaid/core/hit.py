"""The answer to a lookup: a cell, with all that a player should know of it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from playaid.core.corrections import Entry
from playaid.core.frozen import Frozen
from playaid.core.grid import STANDINGS, Cell, Grid
from playaid.core.legend import Reading, field_attribute
from playaid.core.marks import Mark
from playaid.core.names import slug

ENTRY_TITLES = {
    "correction": "Corrected",
    "inference": "Inferred",
    "doubt": "Open doubt",
    "as_printed": "As printed",
}
INFERRED = "(inferred)"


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
        asides = list(self.remarks)
        if self.standing == "unknown":
            asides.append("the scan does not give this cell")
        elif self.standing == "inferred" and INFERRED not in self.text:
            asides.append("inferred")
        text = ", ".join((self.text, *self.flags))
        return f"{text}  ({'; '.join(asides)})" if asides else text

    def as_json(self) -> dict[str, Any]:
        """The fields stand beside the attributes, and never replace one."""
        own = {name: plain(value) for name, value in self._asdict().items() if name != "fields"}
        for name, value in self.fields.items():
            own.setdefault(name, plain(value))
        return own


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
    if isinstance(value, tuple | list):
        return [plain(each) for each in value]
    return value


def cell_hit(grid: Grid, row: int, column: int, replaced: Sequence[Reading] = ()) -> Hit:
    """One cell, with what its labels add. A procedure may have `replaced` its readings."""
    if grid.beyond_at(row, column):
        return _hit_beyond(grid, row, column, replaced or grid.readings_at(row, column))
    spec, cell = grid.spec, grid.cell(row, column)
    readings, text = cell.readings, cell.text
    if replaced:
        readings, text = tuple(replaced), _joint_text(grid, replaced)

    signs = [mark for reading in readings for mark in reading.marks] + _label_marks(grid, cell)
    marks = [spec.legend.marks[sign] for sign in dict.fromkeys(signs)]
    label_entries = _label_entries(grid, cell)
    standings = [cell.standing]
    if any(entry.kind == "inference" for entry in label_entries):
        standings.append("inferred")
    notes = list(map(mark_note, marks))
    notes += map(entry_note, (*cell.entries, *label_entries))
    notes += _assumed_meanings(grid, readings)

    return Hit(
        text=text,
        row=grid.rows.labels[row].name,
        column=grid.columns.labels[column].name,
        meaning=_meaning(spec.sides, readings),
        fields=Frozen(_cell_fields(grid, cell, readings)),
        standing=least_sure(standings),
        flags=tuple(mark.flag for mark in marks if mark.flag),
        notes=tuple(notes),
        unknown=tuple(name for reading in readings for name in reading.unknown),
    )


def mark_note(mark: Mark) -> str:
    return f"{mark.mark.lstrip('^')}: {mark.means}"


def _assumed_meanings(grid: Grid, readings: Sequence[Reading]) -> Iterator[str]:
    """Such as `Assumed: the meaning of Ae (line 16)`."""
    spec = grid.spec
    if not spec.assumed:
        return
    for name in dict.fromkeys(code for reading in readings for code in reading.codes):
        code, assumed = spec.legend.codes[name], spec.assumed_code(name)
        if assumed:
            yield f"Assumed: {assumed.citing(code.lines).naming(f'the meaning of {code.shown}')}"


def _joint_text(grid: Grid, readings: Sequence[Reading]) -> str:
    return (grid.spec.separator or " / ").join(reading.text for reading in readings)


def _hit_beyond(grid: Grid, row: int, column: int, readings: Sequence[Reading]) -> Hit:
    """The result past an end of the table. It is in no cell, so no label adds to it."""
    spec = grid.spec
    defaults = spec.legend.defaults if len(readings) == 1 else {}
    signs = dict.fromkeys(mark for reading in readings for mark in reading.marks)
    marks = [spec.legend.marks[sign] for sign in signs]
    names = [
        axis.labels[at].name if at < len(axis.labels) else axis.title(at, axis.first_battle)
        for axis, at in ((grid.rows, row), (grid.columns, column))
    ]
    return Hit(
        text=_joint_text(grid, readings),
        row=names[0],
        column=names[1],
        meaning=_meaning(spec.sides, readings),
        fields=Frozen(defaults | _reading_fields(grid, readings)),
        standing=_standing_beyond(grid, row, column),
        flags=tuple(mark.flag for mark in marks if mark.flag),
        notes=(*map(mark_note, marks), *_assumed_meanings(grid, readings)),
    )


def _standing_beyond(grid: Grid, row: int, column: int) -> str:
    beyond = grid.beyond_at(row, column)
    if not grid.spec.has_scan:
        return "typed"
    return "transcribed" if beyond and beyond.keys.lines() else "restated"


def _label_marks(grid: Grid, cell: Cell) -> list[str]:
    marks = (*grid.rows.labels[cell.row].marks, *grid.columns.labels[cell.column].marks)
    return [mark for mark in marks if mark in grid.spec.legend.marks]


def _label_entries(grid: Grid, cell: Cell) -> list[Entry]:
    """A label's inferences and doubts touch its cells. Its proven repair is no news about them."""
    entries = grid.heading_entries(grid.rows, grid.rows.labels[cell.row])
    entries += grid.heading_entries(grid.columns, grid.columns.labels[cell.column])
    return [entry for entry in entries if entry.kind != "correction"]


def _cell_fields(grid: Grid, cell: Cell, readings: Sequence[Reading]) -> dict[str, Any]:
    """Each of these overrides the last: the defaults, the row's record, the labels, the cell."""
    legend, is_pair = grid.spec.legend, len(readings) > 1
    fields = {} if is_pair else dict(legend.defaults)
    if cell.standing == "unknown":
        fields = dict.fromkeys(fields)
    for column in grid.columns.field_positions:
        if column != cell.column:
            fields |= record_fields(grid, cell.row, column)
    fields |= grid.rows.labels[cell.row].spec.sets
    fields |= grid.columns.labels[cell.column].spec.sets
    for mark in _label_marks(grid, cell):
        fields |= legend.marks[mark].sets
    return fields | _reading_fields(grid, readings) | _read_from_text(grid, cell)


def _read_from_text(grid: Grid, cell: Cell) -> dict[str, Any]:
    """The fields that the column `reads` from this cell's text, such as a terrain's shift."""
    reads = grid.columns.labels[cell.column].spec.reads
    if not reads:
        return {}
    return dict(reads.get(grid.bare_text(cell.row, cell.column), {}))


def _reading_fields(grid: Grid, readings: Sequence[Reading]) -> dict[str, Any]:
    """A result's own fields; or for a pair, each side's reading."""
    if len(readings) == 1:
        return dict(readings[0].fields)
    defaults = grid.spec.legend.defaults
    return {
        side: reading._replace(fields=Frozen(defaults | dict(reading.fields)))
        for side, reading in zip(grid.spec.sides, readings, strict=True)
    }


def _meaning(sides: Sequence[str], readings: Sequence[Reading]) -> str:
    if len(readings) > 1:
        pairs = zip(sides, readings, strict=True)
        return " ".join(f"{side.capitalize()}: {reading.meaning}." for side, reading in pairs)
    if not readings[0].text:
        return "The chart leaves this cell empty"
    meaning = readings[0].meaning
    return meaning[:1].upper() + meaning[1:]


def least_sure(standings: Iterable[str]) -> str:
    return max(standings, key=STANDINGS.index)


def entry_note(entry: Entry) -> str:
    return f"{ENTRY_TITLES[entry.kind]}: {entry.reason}"


def field_name(grid: Grid, column: int) -> str:
    label = grid.columns.labels[column]
    return label.spec.field or slug(label.name, "_")


def record_fields(grid: Grid, row: int, column: int) -> dict[str, Any]:
    """A cell as part of a record: under its column's name, with whatever else its codes set."""
    cell = grid.cell(row, column)
    fields = dict(cell.readings[0].fields)
    if "value" in fields:
        value = fields.pop("value")
    elif cell.standing == "unknown" or _has_valued_codes(grid, column):
        value = None
    else:
        value = cell.text
    return {field_name(grid, column): value} | fields


def _has_valued_codes(grid: Grid, column: int) -> bool:
    """Where some of a column's codes give a value, such as yes and no, the others give none."""
    codes = grid.columns.labels[column].spec.codes
    return any("value" in grid.spec.legend.codes[code].sets for code in codes)
