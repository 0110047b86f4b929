"""A game's CSVs as one .xlsx workbook of text cells, which a spreadsheet has no cause to change."""

import hashlib
import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from openpyxl import Workbook, load_workbook
from openpyxl.packaging.custom import StringProperty
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter
from openpyxl.utils.escape import unescape

from playaid.core.errors import DataError, PlayaidError
from playaid.core.files import write_whole
from playaid.core.game import Game
from playaid.core.names import suggestion
from playaid.core.sheet import MAX_COLUMNS, MAX_ROWS, format_sheet, parse_sheet, read_sheet
from playaid.core.words import quoted

MAX_WORKBOOK_BYTES = 50_000_000  # Once unpacked.
MAX_TITLE_LENGTH = 31  # Excel's limit.
SPARE_COLUMNS = 8

Lines = list[tuple[str, ...]]

_TEXT = "@"


class Imported(NamedTuple):
    written: list[Path]
    unchanged: list[Path]


def sheet_titles(charts: Sequence[str]) -> dict[str, str]:
    """Each chart under its sheet's title: its own name, unless a workbook cannot take that."""
    titles = {}
    for chart in charts:
        title = re.sub(r"[^\w -]", "-", chart)
        twins = sum(other.casefold() == chart.casefold() for other in charts)
        if (
            title != chart
            or len(title) > MAX_TITLE_LENGTH
            or twins > 1
            or title.lower() == "history"
        ):
            title = f"{title[: MAX_TITLE_LENGTH - 7]}~{_digest(chart)[:6]}"
        titles[title] = chart
    return titles


def export_workbook(game: Game, path: Path) -> int:
    """Write the workbook, and give its number of sheets."""
    if not game.chart_names:
        raise PlayaidError(f"{game.id} has no charts.")
    book = Workbook()
    book.remove(book.worksheets[0])
    for title, chart in sheet_titles(game.chart_names).items():
        lines = _csv_lines(game.folder / f"{chart}.csv")
        _fill(book.create_sheet(title), lines)
        stamp = StringProperty(name=_stamp_name(title), value=_digest(format_sheet(lines)))
        book.custom_doc_props.append(stamp)  # type: ignore[attr-defined]
    packed = io.BytesIO()
    book.save(packed)
    write_whole(path, packed.getvalue())
    return len(book.worksheets)


def _fill(sheet: Any, lines: Lines) -> None:
    for row, line in enumerate(lines, 1):
        for column, text in enumerate(line, 1):
            cell = sheet.cell(row, column, _escaped(text) or None)
            cell.data_type = "s" if text else "n"  # Never a formula or an error, whatever it says.
            cell.number_format = _TEXT
            cell.alignment = Alignment(vertical="top", wrap_text=True)
            cell.font = Font(name="Calibri", size=11, bold=1 in (row, column))
    for column in range(max(map(len, lines)) + SPARE_COLUMNS):
        texts = [part for line in lines for part in "".join(line[column : column + 1]).split("\n")]
        own = sheet.column_dimensions[get_column_letter(column + 1)]
        own.width = min(max(*map(len, texts), 6) + 3, 50)
        own.number_format = _TEXT  # So that a row typed in below is text too.
    sheet.freeze_panes = "B2"


def _escaped(text: str) -> str:
    """The format writes a control character as _x001B_, and so must guard a real `_x001B_`."""
    unsafe = r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)"
    return re.sub(unsafe, lambda match: f"_x{ord(match[0]):04X}_", text)


def import_workbook(game: Game, path: Path, *, force: bool = False) -> Imported:
    """Write each CSV whose sheet was edited. If any sheet is refused, none is written."""
    sheets, stamps = _read(path)
    titles, problems = sheet_titles(game.chart_names), []
    edited: dict[Path, str] = {}
    unchanged = []
    for title, rows in sheets.items():
        if title not in titles:
            problems.append(f"{game.id} has no chart {quoted(title)}. {suggestion(title, titles)}")
            continue
        target = game.folder / f"{titles[title]}.csv"
        if untyped := list(_not_text(title, rows)):
            problems += untyped
            continue
        try:
            text = format_sheet(_sheet_lines(rows, Path(title)))
        except DataError as error:
            problems.append(f"sheet {quoted(title)}, row {error.line or 1}: {error.cause}")
            continue
        present, stamp = _present(target), stamps.get(_stamp_name(title))
        if text == present or (_digest(text) == stamp and present is not None and not force):
            unchanged.append(target)
        elif stamp and present is not None and _digest(present) != stamp and not force:
            problems.append(
                f"{target.name} and its sheet have both changed since the export. "
                "Export again, or give --force to overwrite the CSV."
            )
        else:
            edited[target] = text
    if problems:
        raise PlayaidError("\n  ".join((f"{path}: nothing was imported.", *problems[:50])))
    for target, text in edited.items():
        write_whole(target, text)
    return Imported(list(edited), unchanged)


def _read(path: Path) -> tuple[dict[str, list[list[Any]]], dict[str, str]]:
    """The cells of each sheet that has any, and the stamps that the export left."""
    try:
        with path.open("rb") as file, warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Of styles and extensions, which are not read.
            if (
                sum(part.file_size for part in zipfile.ZipFile(file).infolist())
                > MAX_WORKBOOK_BYTES
            ):
                limit = MAX_WORKBOOK_BYTES // 1_000_000
                raise PlayaidError(f"{path} is past the limit of {limit} MB, once unpacked.")
            book = load_workbook(file, read_only=True)
            sheets = {sheet.title: _cells(path, sheet) for sheet in book.worksheets}
            stamps = {each.name: str(each.value) for each in book.custom_doc_props}  # type: ignore[attr-defined]
    except OSError as error:
        raise PlayaidError(f"{path} cannot be read: {error.strerror or error}") from None
    except PlayaidError:
        raise
    except Exception:  # openpyxl lets through whatever its zip and XML readers raise.
        raise PlayaidError(f"{path} is not an .xlsx workbook, or is damaged.") from None
    return {title: rows for title, rows in sheets.items() if any(rows)}, stamps


def _cells(path: Path, sheet: Any) -> list[list[Any]]:
    sheet.reset_dimensions()  # The size that a file states is often wrong.
    rows: list[list[Any]] = []
    for number, row in enumerate(sheet.iter_rows(), 1):
        filled = [cell for cell in row if cell.value is not None]
        if filled and (number > MAX_ROWS * 2 or filled[-1].column > MAX_COLUMNS):
            limit = f"{MAX_ROWS:,} rows and {MAX_COLUMNS} columns"
            raise PlayaidError(f"{path}: sheet {quoted(sheet.title)} is past the limit of {limit}.")
        if number <= MAX_ROWS * 2:
            rows.append(filled)
    return rows


def _not_text(title: str, rows: list[list[Any]]) -> Iterator[str]:
    """A number is safe only in a cell formatted as text: elsewhere 1 may have been typed +1."""
    for cell in (cell for row in rows for cell in row):
        whole = type(cell.value) is int and cell.number_format == _TEXT
        if cell.data_type not in ("s", "inlineStr") and not whole:
            kinds = {"f": "a formula", "d": "a date or time", "e": "an error", "b": "a truth value"}
            yield (
                f"sheet {quoted(title)}, cell {cell.coordinate}: the spreadsheet has made this "
                f"{kinds.get(cell.data_type, 'a number')} ({cell.value}). "
                "Format the cell as Text, and type it again."
            )


def _sheet_lines(rows: list[list[Any]], name: Path) -> Lines:
    width = max(row[-1].column for row in rows if row)
    texts = [{cell.column: unescape(str(cell.value)) for cell in row} for row in rows]
    lines = ([row.get(column + 1, "") for column in range(width)] for row in texts)
    sheet = parse_sheet(format_sheet(lines).replace("\r\n", "\n").replace("\r", "\n"), name, ",")
    return [row.cells for row in (sheet.header, *sheet.body)]


def _csv_lines(path: Path) -> Lines:
    """A ragged line is filled out, as a sheet has no way to be ragged."""
    sheet = read_sheet(path)
    lines = [row.cells for row in (sheet.header, *sheet.body)]
    width = max(map(len, lines))
    return [line + ("",) * (width - len(line)) for line in lines]


def _present(path: Path) -> str | None:
    try:
        return format_sheet(_csv_lines(path))
    except DataError:
        return None


def _stamp_name(title: str) -> str:
    return f"playaid {title}"


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
