"""Write the CSV of each sheet that was edited. If any sheet is refused, none is written."""

import warnings
import zipfile
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import IO, Any, NamedTuple

from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from playaid.core.errors import DataError, PlayaidError
from playaid.core.files import write_whole
from playaid.core.game import Game
from playaid.core.message import Message
from playaid.core.names import suggestion
from playaid.core.sheet import MAX_COLUMNS, MAX_ROWS, format_sheet, parse_sheet
from playaid.spreadsheet.tabs import TEXT_FORMAT, csv_lines, digest, sheet_titles, stamp_name

MAX_WORKBOOK_MEGABYTES = 50  # Once unpacked.
MAX_SHEET_ROWS = MAX_ROWS * 2  # It leaves room for blank rows.
MAX_REFUSALS_TOLD = 50

_TEXT_TYPES = ("s", "inlineStr")
_OTHER_TYPES = {"f": "a formula", "d": "a date or time", "e": "an error", "b": "a truth value"}


class Tab(NamedTuple):
    """One sheet of a workbook."""

    title: str
    rows: list[list[Any]]  # openpyxl's cells, but for the empty ones.
    stamp: str | None


class Restored(NamedTuple):
    written: list[Path]
    unchanged: list[Path]


def import_workbook(game: Game, path: Path, *, force: bool = False) -> Restored:
    charts = sheet_titles(game.chart_names)
    refusals: list[Message] = []
    edited: dict[Path, str] = {}
    unchanged = []
    for tab in _read_tabs(path):
        if tab.title not in charts:
            template = "{game} has no chart {title:quoted}. {suggestion}"
            meant = suggestion(tab.title, charts)
            refusals.append(Message(template, game=game.id, title=tab.title, suggestion=meant))
            continue
        text = _as_csv(tab, refusals)
        if text is None:
            continue
        target = game.folder / f"{charts[tab.title]}.csv"
        present = _present_csv(target)
        stamp_counts = tab.stamp and present is not None and not force
        if text == present or (stamp_counts and digest(text) == tab.stamp):
            unchanged.append(target)
        elif stamp_counts and digest(present or "") != tab.stamp:
            template = (
                "{file} and its sheet have both changed since the export. "
                "Export again, or give --force to overwrite the CSV."
            )
            refusals.append(Message(template, file=target.name))
        else:
            edited[target] = text

    if refusals:
        template = "{path}: nothing was imported.{refusals:indented}"
        raise PlayaidError(
            Message(template, path=path, refusals=tuple(refusals[:MAX_REFUSALS_TOLD]))
        )
    for target, text in edited.items():
        write_whole(target, text)
    return Restored(list(edited), unchanged)


def _present_csv(path: Path) -> str | None:
    try:
        return format_sheet(csv_lines(path))
    except DataError:
        return None


def _read_tabs(path: Path) -> list[Tab]:
    """The sheets that hold anything."""
    try:
        with path.open("rb") as file, warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Of styles and extensions, which are not read.
            _refuse_if_too_large(path, file)
            book = load_workbook(file, read_only=True)
            properties = book.custom_doc_props  # type: ignore[attr-defined]
            stamps = {each.name: str(each.value) for each in properties}
            tabs = [
                Tab(sheet.title, _filled_cells(path, sheet), stamps.get(stamp_name(sheet.title)))
                for sheet in book.worksheets
            ]
    except OSError as error:
        cause = Message("{path} cannot be read: {why}", path=path, why=error.strerror or str(error))
        raise PlayaidError(cause) from None
    except PlayaidError:
        raise
    except Exception:  # openpyxl lets through whatever its zip and XML readers raise.
        cause = Message("{path} is not an .xlsx workbook, or is damaged.", path=path)
        raise PlayaidError(cause) from None
    return [tab for tab in tabs if any(tab.rows)]


def _refuse_if_too_large(path: Path, file: IO[bytes]) -> None:
    size = sum(part.file_size for part in zipfile.ZipFile(file).infolist())
    if size > MAX_WORKBOOK_MEGABYTES * 1_000_000:
        template = "{path} is past the limit of {limit} MB, once unpacked."
        raise PlayaidError(Message(template, path=path, limit=MAX_WORKBOOK_MEGABYTES))


def _filled_cells(path: Path, sheet: Any) -> list[list[Any]]:
    sheet.reset_dimensions()  # The size that a file states is often wrong.
    rows = []
    for number, row in enumerate(sheet.iter_rows(), 1):
        filled = [cell for cell in row if cell.value is not None]
        if filled and (number > MAX_SHEET_ROWS or filled[-1].column > MAX_COLUMNS):
            cause = Message(
                "{path}: sheet {title:quoted} is past the limit of {rows:thousands} rows and "
                "{columns} columns.",
                path=path,
                title=sheet.title,
                rows=MAX_ROWS,
                columns=MAX_COLUMNS,
            )
            raise PlayaidError(cause)
        if number <= MAX_SHEET_ROWS:
            rows.append(filled)
    return rows


def _as_csv(tab: Tab, refusals: list[Message]) -> str | None:
    """The sheet as its CSV would be written; or nothing, with the reasons added to `refusals`."""
    converted = list(_cells_that_are_not_text(tab))
    if converted:
        refusals += converted
        return None
    width = max(row[-1].column for row in tab.rows if row)
    lines = []
    for row in tab.rows:
        texts = {cell.column: unescape(str(cell.value)) for cell in row}
        lines.append([texts.get(column, "") for column in range(1, width + 1)])
    csv = format_sheet(lines).replace("\r\n", "\n").replace("\r", "\n")
    try:
        sheet = parse_sheet(csv, Path(tab.title), ",")
    except DataError as error:
        template = "sheet {title:quoted}, row {row}: {cause}"
        refusals.append(Message(template, title=tab.title, row=error.place.line, cause=error.cause))
        return None
    return format_sheet(row.cells for row in (sheet.header, *sheet.body))


def _cells_that_are_not_text(tab: Tab) -> Iterator[Message]:
    """A number is safe only in a cell formatted as text: elsewhere 1 may have been typed +1."""
    for cell in chain.from_iterable(tab.rows):
        is_safe_number = type(cell.value) is int and cell.number_format == TEXT_FORMAT
        if cell.data_type not in _TEXT_TYPES and not is_safe_number:
            yield Message(
                "sheet {title:quoted}, cell {cell}: the spreadsheet has made this {kind} "
                "({value}). Format the cell as Text, and type it again.",
                title=tab.title,
                cell=cell.coordinate,
                kind=_OTHER_TYPES.get(cell.data_type, "a number"),
                value=str(cell.value),
            )
