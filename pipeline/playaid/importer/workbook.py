"""Write each sheet of an .xlsx workbook as CSV, as the spreadsheet shows it: row N is line N."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path
from typing import Any

from openpyxl import load_workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.utils import range_boundaries

from playaid.core.errors import PlayaidError
from playaid.core.sheet import MAX_CELLS, MAX_COLUMNS, MAX_ROWS, format_sheet
from playaid.core.words import show
from playaid.sources.readers.markdown import raised

MAX_UNPACKED_BYTES = 10_000_000
MAX_WORKBOOK_CELLS = MAX_CELLS * 4


def sheets(path: Path, data: bytes) -> list[tuple[str, str, str]]:
    """For each visible sheet that holds anything: its title, a name for its table, and its text."""
    try:
        _refuse_past_limits(path, data)
        with warnings.catch_warnings(action="ignore"):
            values, formulas = (
                load_workbook(io.BytesIO(data), data_only=cached, rich_text=True, keep_links=False)
                for cached in (True, False)
            )
    except PlayaidError:
        raise
    except Exception as error:  # openpyxl raises whatever its damaged input leads to.
        raise PlayaidError(
            f"{path} cannot be read as a workbook ({type(error).__name__}). "
            "Save it again as .xlsx, or as CSV."
        ) from None
    found = []
    for sheet in values.worksheets:
        text = _as_csv(path, sheet, formulas[sheet.title])
        if sheet.sheet_state == "visible" and text:
            unnamed = re.fullmatch(r"(?:Sheet|Tabelle|Feuil|Hoja|Foglio) ?\d*", sheet.title)
            found.append((sheet.title, path.stem if unnamed else sheet.title, text))
    if not found:
        raise PlayaidError(f"{path} has no cell with anything in it.")
    return found


def _refuse_past_limits(path: Path, data: bytes) -> None:
    """Measure the workbook first, since openpyxl makes a cell of each place in a merge."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if not any(name.startswith("xl/") for name in archive.namelist()):
            raise PlayaidError(
                f"{path} is not text or an .xlsx workbook. "
                "Save a document as HTML, and another kind of spreadsheet as .xlsx or CSV."
            )
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
            limit = f"{MAX_UNPACKED_BYTES // 1_000_000} MB"
            raise PlayaidError(f"{path} unpacks to more than the limit of {limit}.")
        cells = 0
        for name in archive.namelist():
            xml = archive.read(name) if name.startswith("xl/worksheets/") else b""
            cells += xml.count(b"<c ")
            for area in re.findall(rb"<(?:\w+:)?(?:mergeCell|hyperlink)\b[^>]*ref=.([\w:]+)", xml):
                left, top, right, bottom = (n or 0 for n in range_boundaries(area.decode()))
                cells += (right - left + 1) * (bottom - top + 1)
    if cells > MAX_WORKBOOK_CELLS:
        raise PlayaidError(f"{path} is past the limit of {MAX_WORKBOOK_CELLS:,} cells.")


def _as_csv(path: Path, sheet: Any, formulas: Any) -> str:
    texts = dict(_texts(sheet, formulas))
    for area in sheet.merged_cells.ranges:
        if text := texts.get((area.min_row, area.min_col)):
            texts |= dict.fromkeys(area.cells, text)
    if not texts:
        return ""
    height, width = map(max, zip(*texts, strict=True))
    if height > MAX_ROWS or width > MAX_COLUMNS:
        limit = f"{MAX_ROWS:,} rows and {MAX_COLUMNS} columns"
        raise PlayaidError(f"{path} [{sheet.title}] is past the limit of {limit}.")
    return format_sheet(
        [texts.get((row, column), "") for column in range(1, max(width, 2) + 1)]
        for row in range(1, height + 1)
    )


def _texts(sheet: Any, formulas: Any) -> Iterator[tuple[tuple[int, int], str]]:
    # The public iterators make a cell of every place up to the last, however far off that is.
    for place, cell in sheet._cells.items():
        value = cell.value
        if value is None:  # A formula that was never worked out stays as its text.
            value = getattr(formulas._cells.get(place), "value", None)
            value = getattr(value, "text", value)
        if value is not None and (text := " ".join(_shown(value, cell.number_format).split())):
            yield place, text


def _shown(value: object, pattern: str) -> str:
    if isinstance(value, CellRichText):
        return "".join(
            raised(part.text)
            if isinstance(part, TextBlock) and part.font.vertAlign == "superscript"
            else str(part)
            for part in value
        )
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return _number(value, pattern)
    if isinstance(value, datetime.timedelta):
        return "{}:{:02}".format(*divmod(int(value.total_seconds()) // 60, 60))
    if isinstance(value, datetime.time):
        return f"{value.hour}:{value.minute:02}"
    if isinstance(value, datetime.date):
        # 1-2 typed into a spreadsheet becomes a date. This keeps it looking like that mistake.
        whole_date = "y" in pattern.lower() and "d" in pattern.lower()
        if whole_date and value.year < 2000:
            return f"{value.day} {value:%b %Y}"
        return f"{value.day}-{value:%b}" if "d" in pattern.lower() else f"{value:%b-%y}"
    return str(value)


def _number(value: float, pattern: str) -> str:
    positive = re.sub(r'["\\]', "", pattern.split(";")[0])
    sign = "+" if positive.startswith("+") and value > 0 else ""
    if "%" in positive:
        return f"{sign}{value * 100:.10g}%"
    if "?/" in positive:
        return sign + show(Fraction(value).limit_denominator(100))
    if re.fullmatch("0{2,9}", positive) and value == int(value):
        return f"{int(value):0{len(positive)}}"
    return f"{sign}{value:.12g}" + "+" * positive.endswith("0+")
