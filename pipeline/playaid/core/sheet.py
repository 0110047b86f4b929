"""A chart's CSV as rows of text, whichever way a spreadsheet saved it."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from playaid.core.errors import DataError
from playaid.core.files import read_text

MAX_ROWS = 2_000
MAX_COLUMNS = 200
MAX_CELLS = 50_000
MAX_CELL_LENGTH = 2_000

_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u00ad"))


class Row(NamedTuple):
    line: int
    cells: tuple[str, ...]


class Sheet(NamedTuple):
    """Rows may be ragged here: a chart refuses that, and `check` reports it."""

    path: Path
    header: Row
    body: tuple[Row, ...]


def tidy(text: str) -> str:
    """One space between words and none at the ends; line breaks stay."""
    if not text.isascii():
        import unicodedata

        text = unicodedata.normalize("NFC", text.translate(_INVISIBLE))
    if "\n" not in text:
        return " ".join(text.split())
    return "\n".join(filter(None, (" ".join(line.split()) for line in text.split("\n"))))


def read_sheet(path: Path) -> Sheet:
    return parse_sheet(read_text(path), path)


def parse_sheet(text: str, path: Path, separator: str = "") -> Sheet:
    rows = split_rows(text, path, separator)
    if not rows:
        raise DataError(path, 1, "is empty: it needs a header and at least one row", "empty")
    header, *body = _without_spare_columns(_without_title(rows))
    if not body:
        raise DataError(path, header.line, "has a header but no rows", "empty")
    return Sheet(path, header, tuple(body))


def split_rows(text: str, path: Path, separator: str = "") -> list[Row]:
    """The rows that hold any text, each with the line where it starts."""
    first, _, rest = text.partition("\n")
    declared = first.strip('"')
    if declared[:4].lower() == "sep=" and len(declared) > 4:
        separator, text = declared[4], "\n" + rest
    elif not separator:
        separator = max(",;\t|", key=lambda candidate: _regularity(text, candidate))
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    lines, rows = text.split("\n"), list[Row]()
    line, cell_count = 1, 0
    try:
        for fields in reader:
            if reader.line_num > line and not _closes(lines[line - 1 : reader.line_num], separator):
                cause = (
                    'a quote that opens on this line is not closed. Inside a cell, write " as ""'
                )
                raise DataError(path, line, cause, "csv")
            if "".join(fields).strip() not in ("", "```", "```csv"):
                cell_count += len(fields)
                _refuse_past_limits(path, line, fields, len(rows), cell_count)
                rows.append(Row(line, tuple(map(tidy, fields))))
            line = reader.line_num + 1
    except csv.Error as error:
        raise DataError(path, line, f"is not valid CSV here ({error})", "csv") from None
    return rows


def _closes(lines: list[str], separator: str) -> bool:
    """Whether a record of several lines is so by design: its quotes close at the ends of cells."""
    text = re.sub(r'" +', '"', "\n".join(lines))
    try:
        list(csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return False
    return True


def format_sheet(rows: Iterable[Sequence[str]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


def _regularity(text: str, separator: str) -> tuple[int, int]:
    """How many of the first rows this separator cuts into the same number of cells."""
    reader = csv.reader(io.StringIO(text[:50_000]), delimiter=separator, skipinitialspace=True)
    try:
        widths = Counter(len(row) for row in islice(reader, 60) if len(row) > 1)
    except csv.Error:
        return 0, 0
    # A bar also joins a label to its group, so it wins only when nothing else fits as well.
    return max(
        ((count, width * (separator != "|")) for width, count in widths.items()), default=(0, 0)
    )


def _refuse_past_limits(path: Path, line: int, fields: list[str], rows: int, cells: int) -> None:
    for count, limit, what in (
        (rows, MAX_ROWS, "rows"),
        (len(fields), MAX_COLUMNS, "columns"),
        (cells, MAX_CELLS, "cells"),
        (max(map(len, fields)), MAX_CELL_LENGTH, "characters in a cell"),
    ):
        if count > limit:
            raise DataError(path, line, f"is past the limit of {limit:,} {what}", "too-large")


def _without_title(rows: list[Row]) -> list[Row]:
    """Drop the rows above the header: those with one cell, or far fewer than the table has."""
    width = Counter(len(row.cells) for row in rows).most_common(1)[0][0]
    filled = [sum(map(bool, row.cells)) for row in rows]
    for index, row in enumerate(rows[:-1]):
        blank_corner = filled[index] == 1 == max(filled) - 1 and not row.cells[0]
        is_title = filled[index] == 1 or filled[index] * 2 < min(width, max(filled), 7)
        if blank_corner or not is_title:
            return rows[index:]
    return rows


def _without_spare_columns(rows: list[Row]) -> list[Row]:
    used = {index for row in rows for index, cell in enumerate(row.cells) if cell}
    return [
        Row(row.line, tuple(cell for index, cell in enumerate(row.cells) if index in used))
        for row in rows
    ]
