"""The cells of one sheet as its owner sees them, and word of each that is left out or unknown."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from openpyxl.utils import get_column_letter

from playaid.core.codes import UNKNOWN
from playaid.core.errors import PlayaidError
from playaid.core.message import Message
from playaid.core.sheet import MAX_COLUMNS, MAX_ROWS
from playaid.importer.workbook_cells import CannotShow, displayed

MIN_WIDTH = 2  # With fewer columns, the stored CSV would have no separator to be known by.
MAX_NAMED = 8  # Of the cells, rows or columns that one remark is about.

_NO_RESULT = (
    "{origin}: a formula has no stored result in {names}, so the text there is unknown. "
    "Open the workbook in a spreadsheet, save it, and import it again."
)
_FAILED = "{origin}: the sheet shows an error in {names}, so the text there is unknown."
_BAD_FORMAT = "{origin}: the format of {names} cannot be applied, so the text there is unknown."
_HIDDEN = "{origin}: left out what the sheet hides, in {names}."

Position = tuple[int, int]  # A row and a column, from 1.


class ShownSheet(NamedTuple):
    rows: list[list[str]]
    remarks: list[Message]


def shown_sheet(origin: str, sheet: Any, formulas: Any) -> ShownSheet:
    """`sheet` has the results that were last saved, and `formulas` is its twin with formulas."""
    texts, unknown = _texts(sheet, formulas)
    height = max((row for row, _ in texts), default=0)
    width = max((column for _, column in texts), default=0)
    if height > MAX_ROWS or width > MAX_COLUMNS:
        template = "{origin} is past the limit of {rows:thousands} rows and {columns} columns."
        cause = Message(template, origin=origin, rows=MAX_ROWS, columns=MAX_COLUMNS)
        raise PlayaidError(cause, "too-large")

    rows = _visible_rows(sheet, height)
    columns = _visible_columns(sheet, width)
    table = []
    for row in rows:
        cells = [texts.get((row, column), "") for column in columns]
        table.append(cells + [""] * (MIN_WIDTH - len(cells)))

    named: dict[str, list[str]] = {}
    for (row, column), template in unknown.items():
        if row in rows and column in columns:
            named.setdefault(template, []).append(f"{get_column_letter(column)}{row}")
    hidden_rows = sorted({row for row, _ in texts}.difference(rows))
    hidden_columns = sorted({column for _, column in texts}.difference(columns))
    named[_HIDDEN] = [f"column {get_column_letter(column)}" for column in hidden_columns]
    named[_HIDDEN] += [f"row {row}" for row in hidden_rows]
    remarks = []
    for template, names in named.items():
        if names:
            remarks.append(Message(template, origin=origin, names=_first_few(names)))
    return ShownSheet(table, remarks)


def _texts(sheet: Any, formulas: Any) -> tuple[dict[Position, str], dict[Position, str]]:
    """The text at each filled place, and for each that is unknown, the words that say why."""
    texts = {}
    unknown = {}
    # The public iterators make a cell of every place up to the last, however far off that is.
    for position, cell in sheet._cells.items():
        if cell.data_type == "e":
            unknown[position] = _FAILED
        elif cell.value is not None:
            try:
                texts[position] = " ".join(displayed(cell.value, cell.number_format).split())
            except CannotShow:
                unknown[position] = _BAD_FORMAT
        elif _lacks_its_result(cell, formulas.cell(*position)):
            unknown[position] = _NO_RESULT
    texts = {position: text for position, text in texts.items() if text}
    texts |= dict.fromkeys(unknown, UNKNOWN)
    for area in sheet.merged_cells.ranges:
        if (area.min_row, area.min_col) in texts:
            texts |= dict.fromkeys(area.cells, texts[area.min_row, area.min_col])
    return texts, unknown


def _lacks_its_result(result: Any, formula: Any) -> bool:
    """A formula that gave an empty text has no value either, but is saved with the type `str`."""
    return bool(formula.data_type == "f" and result.data_type != "str")


def _visible_rows(sheet: Any, height: int) -> list[int]:
    hidden = {number for number, row in sheet.row_dimensions.items() if row.hidden}
    return [number for number in range(1, height + 1) if number not in hidden]


def _visible_columns(sheet: Any, width: int) -> list[int]:
    """Neighbouring columns that are set alike are saved as one entry, from `min` to `max`."""
    hidden: set[int] = set()
    for run in sheet.column_dimensions.values():
        if run.hidden:
            hidden.update(range(run.min, min(run.max, width) + 1))
    return [number for number in range(1, width + 1) if number not in hidden]


def _first_few(names: Sequence[str]) -> Message:
    if len(names) <= MAX_NAMED:
        return Message("{names:and}", names=tuple(names))
    template = "{names:commas} and {count} more"
    return Message(template, names=tuple(names[:MAX_NAMED]), count=len(names) - MAX_NAMED)
