"""Read each sheet of an .xlsx workbook as the spreadsheet shows it. Row N is line N."""

import io
import re
import warnings
import zipfile
from pathlib import Path
from typing import Any, NamedTuple

from openpyxl import load_workbook
from openpyxl.utils import range_boundaries

from playaid.core.errors import PlayaidError
from playaid.core.message import Message
from playaid.core.place import Place
from playaid.core.sheet import MAX_CELLS, MAX_COLUMNS, MAX_ROWS
from playaid.core.table import SourceCell, SourceTable
from playaid.importer.workbook_cells import displayed

MAX_UNPACKED_BYTES = 10_000_000
MAX_WORKBOOK_CELLS = MAX_CELLS * 4
MIN_WIDTH = 2  # With fewer columns, the stored CSV would have no separator to be known by.

_DEFAULT_TITLE = r"(?:Sheet|Tabelle|Feuil|Hoja|Foglio) ?\d*"
# In a sheet's XML, the range of a merge or a link: <mergeCell ref="A1:C2"/>.
_RANGE = rb"<(?:\w+:)?(?:mergeCell|hyperlink)\b[^>]*ref=.([\w:]+)"


class WorkbookSheet(NamedTuple):
    origin: str  # What to call it in a message: "charts.xlsx [Combat]".
    name: str  # Its title, or the file's name where the title says nothing.
    table: SourceTable


def read_workbook(path: Path, data: bytes) -> list[WorkbookSheet]:
    """Each visible sheet that holds anything."""
    values, formulas = _opened(path, data)
    sheets = []
    for sheet in values.worksheets:
        origin = f"{path} [{sheet.title}]"
        table = _table(origin, _texts(sheet, formulas[sheet.title]))
        if table and sheet.sheet_state == "visible":
            name = path.stem if re.fullmatch(_DEFAULT_TITLE, sheet.title) else sheet.title
            sheets.append(WorkbookSheet(origin, name, table))
    if not sheets:
        raise PlayaidError(Message("{path} has no cell with anything in it.", path=path))
    return sheets


def _opened(path: Path, data: bytes) -> tuple[Any, Any]:
    """The workbook twice: with the results that it last showed, and with its formulas."""
    try:
        _refuse_past_limits(path, data)
        with warnings.catch_warnings(action="ignore"):
            return _load(data, results=True), _load(data, results=False)
    except PlayaidError:
        raise
    except Exception as error:  # openpyxl raises whatever its damaged input leads to.
        cause = Message(
            "{path} cannot be read as a workbook ({reason}). Save it again as .xlsx, or as CSV.",
            path=path,
            reason=type(error).__name__,
        )
        raise PlayaidError(cause) from None


def _load(data: bytes, results: bool) -> Any:
    return load_workbook(io.BytesIO(data), data_only=results, rich_text=True, keep_links=False)


def _refuse_past_limits(path: Path, data: bytes) -> None:
    """Measure the workbook first, since openpyxl makes a cell of each place in a merge."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if not any(name.startswith("xl/") for name in archive.namelist()):
            template = (
                "{path} is not text or an .xlsx workbook. "
                "Save a document as HTML, and another kind of spreadsheet as .xlsx or CSV."
            )
            raise PlayaidError(Message(template, path=path), "not-text")
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
            template = "{path} unpacks to more than the limit of {limit} MB."
            cause = Message(template, path=path, limit=MAX_UNPACKED_BYTES // 1_000_000)
            raise PlayaidError(cause, "too-large")
        sheets = [name for name in archive.namelist() if name.startswith("xl/worksheets/")]
        cells = sum(_count_cells(archive.read(name)) for name in sheets)
    if cells > MAX_WORKBOOK_CELLS:
        template = "{path} is past the limit of {limit:thousands} cells."
        raise PlayaidError(Message(template, path=path, limit=MAX_WORKBOOK_CELLS), "too-large")


def _count_cells(xml: bytes) -> int:
    cells = xml.count(b"<c ")
    for area in re.findall(_RANGE, xml):
        left, top, right, bottom = (edge or 0 for edge in range_boundaries(area.decode()))
        cells += (right - left + 1) * (bottom - top + 1)
    return cells


def _texts(sheet: Any, formulas: Any) -> dict[tuple[int, int], str]:
    """The text at each filled row and column. A merged cell's is in every place that it covers."""
    texts = {}
    # The public iterators make a cell of every place up to the last, however far off that is.
    for position, cell in sheet._cells.items():
        value = cell.value
        if value is None:
            value = _formula_text(formulas._cells.get(position))
        text = " ".join(displayed(value, cell.number_format).split())
        if text:
            texts[position] = text
    for area in sheet.merged_cells.ranges:
        if (area.min_row, area.min_col) in texts:
            texts |= dict.fromkeys(area.cells, texts[area.min_row, area.min_col])
    return texts


def _formula_text(cell: Any) -> object:
    """A formula that was never worked out stays as its text. That of an array is an object."""
    formula = getattr(cell, "value", None)
    return getattr(formula, "text", formula)


def _table(origin: str, texts: dict[tuple[int, int], str]) -> SourceTable:
    height = max((row for row, _ in texts), default=0)
    width = max((column for _, column in texts), default=0)
    if height > MAX_ROWS or width > MAX_COLUMNS:
        template = "{origin} is past the limit of {rows:thousands} rows and {columns} columns."
        cause = Message(template, origin=origin, rows=MAX_ROWS, columns=MAX_COLUMNS)
        raise PlayaidError(cause, "too-large")
    columns = range(1, max(width, MIN_WIDTH) + 1)
    table = []
    for row in range(1, height + 1):
        places = (Place(origin, row),)
        table.append([SourceCell(texts.get((row, column), ""), places) for column in columns])
    return table
