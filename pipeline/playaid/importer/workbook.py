"""Read each sheet of an .xlsx workbook as the spreadsheet shows it."""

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
from playaid.core.sheet import MAX_CELLS
from playaid.importer.workbook_sheet import shown_sheet

MAX_UNPACKED_BYTES = 10_000_000
MAX_WORKBOOK_CELLS = MAX_CELLS * 4

_DEFAULT_TITLE = r"(?:Sheet|Tabelle|Feuil|Hoja|Foglio) ?\d*"
# In a sheet's XML, the range of a merge or a link: <mergeCell ref="A1:C2"/>.
_RANGE = rb"<(?:\w+:)?(?:mergeCell|hyperlink)\b[^>]*ref=.([\w:]+)"


class WorkbookSheet(NamedTuple):
    origin: str  # What to call it in a message: "charts.xlsx [Combat]".
    name: str  # Its title, or the file's name where the title says nothing.
    rows: list[list[str]]


def read_workbook(path: Path, data: bytes, remarks: list[Message]) -> list[WorkbookSheet]:
    """Each visible sheet that holds anything. What is left out or unknown is added to `remarks`."""
    values, formulas = _opened(path, data)
    sheets = []
    for sheet in values.worksheets:
        origin = f"{path} [{sheet.title}]"
        if sheet.sheet_state != "visible":
            remarks.append(Message("{origin} is a hidden sheet, and was left out.", origin=origin))
            continue
        shown = shown_sheet(origin, sheet, formulas[sheet.title])
        remarks += shown.remarks
        if any(map(any, shown.rows)):
            name = path.stem if re.fullmatch(_DEFAULT_TITLE, sheet.title) else sheet.title
            sheets.append(WorkbookSheet(origin, name, shown.rows))
    if not sheets:
        raise PlayaidError(Message("{path} shows no cell with anything in it.", path=path))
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
