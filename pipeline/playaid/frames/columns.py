"""The columns of a chart's frame: the type that the TOML gives each, and its value in each cell.

row  column  text  standing     loss  morale_check  ...  column.low  column.high
5    14-18   2*    transcribed  2     True               14.0        18.0
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from playaid.core.codes import UNKNOWN
from playaid.core.grid import STANDINGS, standing_of
from playaid.core.labels import Label
from playaid.core.legend import Reading
from playaid.core.spec import Spec
from playaid.frames.ruler import Extent
from playaid.frames.transcript import CellText, Edge, Transcript, scale_levels

TEXT = "string"
WHOLE = "Int64"
FLAG = "boolean"
REAL = "float64"
EXACT = "object"  # Fractions, lists, and fields of mixed types, each as a lookup gives it.

_SLOT_DTYPES = {"whole": WHOLE, "minus": WHOLE, "signed": WHOLE}
_WHOLE_RANGE = range(-(2**63), 2**63)
_OWN_NAMES = ("row", "column", "text", "standing")

Values = dict[str, Any]  # One row of the frame, by column. What is left out is missing.


class FrameColumn(NamedTuple):
    dtype: str
    nullable: bool = True
    is_field: bool = False  # It comes from the legend, and so says nothing of an illegal cell.


def frame_columns(spec: Spec) -> dict[str, FrameColumn]:
    columns = dict.fromkeys(_OWN_NAMES, FrameColumn(TEXT, nullable=False))
    for side in spec.sides:
        if spec.side_labels:
            columns[f"{side}.text"] = FrameColumn(TEXT, nullable=False)
        else:
            columns[f"{side}.text"] = FrameColumn(TEXT, is_field=True)

    placing = _placing_columns(spec)
    for prefix in _side_prefixes(spec):
        for field in spec.legend.defaults:
            # `check` reports a field that has the name of one of the frame's own columns.
            if prefix + field not in columns and prefix + field not in placing:
                columns[prefix + field] = FrameColumn(_field_dtype(spec, field), is_field=True)
    return columns | placing


def _placing_columns(spec: Spec) -> dict[str, FrameColumn]:
    """Where a cell stands, and how the CSV writes it."""
    columns = {}
    for role, axis in (("row", spec.rows), ("column", spec.columns)):
        for level in scale_levels(axis):
            columns[_range_column(role, "low", level)] = FrameColumn(REAL)
            columns[_range_column(role, "high", level)] = FrameColumn(REAL)
        columns[f"{role}.number"] = FrameColumn("int64", nullable=False)
        columns[f"{role}.label"] = FrameColumn(TEXT, nullable=False)
    for text in text_columns(spec):
        columns[f"{text}.with_notes"] = FrameColumn(TEXT)
    return columns


def text_columns(spec: Spec) -> list[str]:
    """The column that holds each of a cell's lines in the CSV."""
    if spec.side_labels:
        return [f"{side}.text" for side in spec.sides]
    return ["text"]


def _side_prefixes(spec: Spec) -> list[str]:
    return [f"{side}." for side in spec.sides] or [""]


def _range_column(role: str, end: str, level: int) -> str:
    """`column.low`, and then `column.low.2` for the second of stacked scales."""
    if level > 0:
        return f"{role}.{end}.{level + 1}"
    return f"{role}.{end}"


def _field_dtype(spec: Spec, field: str) -> str:
    """The one type of all that the TOML can put in a field."""
    dtypes = set()
    for code in spec.legend.codes.values():
        dtypes |= {_SLOT_DTYPES.get(kind, EXACT) for name, kind in code.slots if name == field}
    for sets in _settings(spec):
        if sets.get(field) not in (None, UNKNOWN):
            dtypes.add(_dtype_of(sets[field]))
    return dtypes.pop() if len(dtypes) == 1 else EXACT


def _settings(spec: Spec) -> Iterator[Mapping[str, Any]]:
    yield spec.legend.defaults
    yield from (code.sets for code in spec.legend.codes.values())
    yield from (mark.sets for mark in spec.legend.marks.values())
    for axis in (spec.rows, spec.columns):
        yield from (label.sets for label in axis.labels.values())


def _dtype_of(value: object) -> str:
    if isinstance(value, bool):
        return FLAG
    if isinstance(value, int) and value in _WHOLE_RANGE:
        return WHOLE
    if isinstance(value, str):
        return TEXT
    return EXACT


class LabelFacts(NamedTuple):
    """What one label gives to each of its cells."""

    name: str
    values: Values
    sets: Values  # The fields that its own entry in the TOML sets.
    mark_sets: Values  # Those that its marks set.
    is_inferred: bool


def cell_values(chart: Transcript) -> dict[tuple[int, int], Values]:
    """The frame's row for each cell, by the positions of its row and column."""
    rows = list(_label_facts(chart, chart.rows))
    columns = list(_label_facts(chart, chart.columns))
    cells = {}
    for row, across in enumerate(rows):
        described = _row_descriptions(chart, row)
        for column, down in enumerate(columns):
            results = chart.cell(row, column)
            given: Values = {}
            for other, fields in described.items():
                if other != column:
                    given |= fields
            given |= across.sets | down.sets | across.mark_sets | down.mark_sets
            cells[row, column] = {
                **_fields(chart.spec, results, given),
                **_texts(chart.spec, results),
                **across.values,
                **down.values,
                "standing": _standing(chart, results, across, down),
            }
    return cells


def _label_facts(chart: Transcript, edge: Edge) -> Iterator[LabelFacts]:
    role = edge.role
    inferred: set[str] = set()
    for entry in chart.entries:
        if entry.heading and entry.kind == "inference":
            inferred.update(entry.rows if role == "row" else entry.columns)
    for position, label in enumerate(edge.labels):
        values = {role: label.name, f"{role}.number": position + 1, f"{role}.label": label.raw}
        values |= _ranges(edge, position)
        mark_sets = _mark_sets(chart.spec, label)
        sets = _known(label.spec.sets)
        yield LabelFacts(label.name, values, sets, mark_sets, label.name in inferred)


def _ranges(edge: Edge, position: int) -> Values:
    ranges = {}
    for level in scale_levels(edge.spec):
        extents = [Extent.of(span) for span in edge.bands(level)[position] or ()]
        if extents:
            ranges[_range_column(edge.role, "low", level)] = min(low for low, _ in extents)
            ranges[_range_column(edge.role, "high", level)] = max(high for _, high in extents)
    return ranges


def _mark_sets(spec: Spec, label: Label) -> Values:
    sets: Values = {}
    for mark in label.marks:
        if mark in spec.legend.marks:
            sets |= _known(spec.legend.marks[mark].sets)
    return sets


def _known(fields: Mapping[str, Any]) -> Values:
    """A value that the TOML gives as "unknown" is missing."""
    return {name: None if value == UNKNOWN else value for name, value in fields.items()}


def _row_descriptions(chart: Transcript, row: int) -> dict[int, Values]:
    """What each column that describes the row, such as Max Range, sets for the row's cells."""
    described = {}
    for column, label in enumerate(chart.columns.labels):
        if label.is_field and chart.readings(row, column):
            described[column] = dict(chart.readings(row, column)[0].fields)
            described[column].pop("value", None)
    return described


def _fields(spec: Spec, results: Sequence[CellText], given: Values) -> Values:
    """A cell's fields as a lookup gives them. What its labels set is `given`."""
    if any(result.fault for result in results):
        return {}
    readings = [reading for result in results for reading in result.readings]
    if not spec.sides:
        return _defaults(spec, readings[0]) | given | dict(readings[0].fields)

    fields = {}
    for side, reading in zip(spec.sides, readings, strict=False):
        for name, value in (_defaults(spec, reading) | dict(reading.fields)).items():
            fields[f"{side}.{name}"] = value
        fields[f"{side}.text"] = reading.text
    return fields


def _defaults(spec: Spec, reading: Reading) -> Values:
    """An unknown cell has none: a loss that the scan does not give is no loss of 0."""
    if not reading.codes and spec.legend.finder.split(reading.text)[0] == UNKNOWN:
        return {}
    defaults = spec.legend.defaults
    return _known(defaults) if UNKNOWN in defaults.values() else defaults


def _texts(spec: Spec, results: Sequence[CellText]) -> Values:
    texts: Values = {}
    lines = []
    for column, result in zip(text_columns(spec), results, strict=True):
        printed = spec.legend.finder.printed(result.raw)
        lines.append(printed)
        texts[column] = printed
        texts[f"{column}.with_notes"] = None if result.raw == printed else result.raw
    texts["text"] = " / ".join(lines)
    return texts


def _standing(
    chart: Transcript, results: Sequence[CellText], row: LabelFacts, column: LabelFacts
) -> str:
    names = row.name, column.name
    entries = [entry for entry in chart.entries if entry.covers(*names)]
    standing = standing_of(chart.spec, names, [result.raw for result in results], entries)
    if row.is_inferred or column.is_inferred:
        return max(standing, "inferred", key=STANDINGS.index)
    return standing
