"""A chart's frame as a CSV and its Table Schema. It has the columns of `Chart.to_frame()`."""

import json
import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from playaid.core.grid import STANDINGS, Grid
from playaid.core.hit import plain
from playaid.core.sheet import format_sheet
from playaid.frames.columns import FLAG, REAL, TEXT, WHOLE, FrameColumn, cell_values, frame_columns
from playaid.frames.transcript import transcribe

_TYPES = {TEXT: "string", WHOLE: "integer", "int64": "integer", FLAG: "boolean", REAL: "number"}


class TypedFrame:
    def __init__(self, grid: Grid) -> None:
        self.columns = frame_columns(grid.spec)
        self.cells = list(cell_values(transcribe(grid)).values())
        self._types = {
            name: _TYPES.get(column.dtype) or _type_of([cell.get(name) for cell in self.cells])
            for name, column in self.columns.items()
        }

    def csv(self) -> str:
        rows = [list(self.columns)]
        for cell in self.cells:
            rows.append([_written(cell.get(name), kind) for name, kind in self._types.items()])
        return format_sheet(rows)

    def schema(self) -> dict[str, Any]:
        return {
            "fields": [self._field(name, column) for name, column in self.columns.items()],
            "missingValues": [""],
            "primaryKey": ["row.number", "column.number"],
        }

    def fields_of(self, cell: dict[str, Any]) -> dict[str, Any]:
        """What the legend gives one of `cells`, in JSON's types."""
        fields = {}
        for name, column in self.columns.items():
            value = cell.get(name)
            if column.is_field and isinstance(value, Fraction):
                fields[name] = json.loads(_number(value))
            elif column.is_field:
                fields[name] = plain(value)
        return fields

    def _field(self, name: str, column: FrameColumn) -> dict[str, Any]:
        field: dict[str, Any] = {"name": name, "type": self._types[name]}
        if name == "standing":
            used = {cell[name] for cell in self.cells}
            field["constraints"] = {"enum": [each for each in STANDINGS if each in used]}
        elif not column.nullable and column.dtype == TEXT:
            field["missingValues"] = []  # A blank cell is text like any other.
        elif not column.nullable:
            field["constraints"] = {"required": True}
        return field


def _type_of(values: Sequence[object]) -> str:
    """For a column that pandas holds as objects. Table Schema has no fractions."""
    given = [value for value in values if value is not None]
    if all(map(_is_number, given)):
        return "number"
    if all(isinstance(value, tuple | list) for value in given):
        return "array"
    return "string"


def _is_number(value: object) -> bool:
    return isinstance(value, int | float | Fraction) and not isinstance(value, bool)


def _written(value: Any, kind: str) -> str:
    if value is None:
        return ""
    if kind == "number":
        return _number(value)
    simple = plain(value)
    return simple if isinstance(simple, str) else json.dumps(simple, ensure_ascii=False)


def _number(value: float | Fraction) -> str:
    if value in (math.inf, -math.inf):
        return str(value).upper()
    if value == int(value):
        return str(int(value))
    return repr(float(value))
