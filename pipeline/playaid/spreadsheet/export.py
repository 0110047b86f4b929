"""Write a game's CSVs as a workbook in which every cell is text."""

import io
import re
from pathlib import Path

from openpyxl import Workbook
from openpyxl.packaging.custom import StringProperty
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.worksheet import Worksheet

from playaid.core.errors import PlayaidError
from playaid.core.files import write_whole
from playaid.core.game import Game
from playaid.core.message import Message
from playaid.core.sheet import format_sheet
from playaid.spreadsheet.tabs import (
    TEXT_FORMAT,
    CsvLines,
    csv_lines,
    digest,
    sheet_titles,
    stamp_name,
)

SPARE_COLUMNS = 8  # Formatted as text, for an editor who adds a column.
# In characters.
MIN_COLUMN_WIDTH = 9
MAX_COLUMN_WIDTH = 50
COLUMN_PADDING = 3

# The format writes a control character as _x001B_, and so must guard a real `_x001B_`.
_NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def export_workbook(game: Game, path: Path) -> int:
    """Write the workbook, and give its number of sheets."""
    if not game.chart_names:
        raise PlayaidError(Message("{game} has no charts.", game=game.id))
    book = Workbook()
    book.remove(book.worksheets[0])
    for title, chart in sheet_titles(game.chart_names).items():
        lines = csv_lines(game.folder / f"{chart}.csv")
        sheet = book.create_sheet(title)
        _write_cells(sheet, lines)
        _format_columns(sheet, lines)
        stamp = StringProperty(name=stamp_name(title), value=digest(format_sheet(lines)))
        book.custom_doc_props.append(stamp)  # type: ignore[attr-defined]
    packed = io.BytesIO()
    book.save(packed)
    write_whole(path, packed.getvalue())
    return len(book.worksheets)


def _write_cells(sheet: Worksheet, lines: CsvLines) -> None:
    for row, line in enumerate(lines, 1):
        for column, text in enumerate(line, 1):
            cell = sheet.cell(row, column, _escaped(text) or None)
            if text:
                cell.data_type = "s"  # Never a formula or an error, whatever it says.
            cell.number_format = TEXT_FORMAT
            cell.alignment = Alignment(vertical="top", wrap_text=True)
            cell.font = Font(name="Calibri", size=11, bold=row == 1 or column == 1)
    sheet.freeze_panes = "B2"


def _format_columns(sheet: Worksheet, lines: CsvLines) -> None:
    longest = [_longest_line(column) for column in zip(*lines, strict=True)]
    for number, length in enumerate([*longest, *[0] * SPARE_COLUMNS], 1):
        column = sheet.column_dimensions[get_column_letter(number)]
        column.width = min(max(length + COLUMN_PADDING, MIN_COLUMN_WIDTH), MAX_COLUMN_WIDTH)
        column.number_format = TEXT_FORMAT  # So that a row typed in below is text too.


def _longest_line(texts: tuple[str, ...]) -> int:
    return max(map(len, "\n".join(texts).split("\n")))


def _escaped(text: str) -> str:
    return _NEEDS_ESCAPE.sub(lambda match: f"_x{ord(match[0]):04X}_", text)
