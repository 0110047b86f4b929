"""A chart's own CSV, whichever way a spreadsheet saved it, and the limits of any table's size.

The file is read as a `SourceTable`, like a scan. A `Sheet` is a view of that table with only what
a chart needs: each row's texts and its line.
"""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from playaid.core.errors import DataError
from playaid.core.files import read_text
from playaid.core.message import Message
from playaid.core.separated import InvalidCsv, Separated, find_separator, records
from playaid.core.table import SourceLine, SourceRow, first_line, source_lines

MAX_ROWS = 2_000
MAX_COLUMNS = 200
MAX_CELLS = 50_000
MAX_CELL_LENGTH = 2_000

# A title has fewer than half of the table's cells, and fewer than half of this however wide it is.
_WIDE_TABLE = 7
# A byte order mark, a zero-width space and a soft hyphen.
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u00ad"))
# What is left around a CSV that was pasted from Markdown.
_CODE_FENCES = ("```", "```csv")


class Row(NamedTuple):
    line: int
    cells: tuple[str, ...]

    @classmethod
    def of(cls, row: SourceRow) -> "Row":
        return cls(first_line(row), tuple(tidy(cell.text) for cell in row))


class Sheet(NamedTuple):
    """Rows may be ragged here: a chart refuses that, and `check` reports it."""

    path: Path
    header: Row
    body: tuple[Row, ...]


def past_limit(limit: int, what: str) -> Message:
    return Message("is past the limit of {limit:thousands} {what}", limit=limit, what=what)


class TableSize:
    """Counts a table as it is read, so that a huge one is refused at the row that tips it over."""

    def __init__(self) -> None:
        self.body_rows = -1  # The header is not counted.
        self.cells = 0

    def add_row(self, texts: Sequence[str]) -> Message | None:
        """The limit that this row takes the table past, if any."""
        self.body_rows += 1
        self.cells += len(texts)
        if self.body_rows > MAX_ROWS:
            return past_limit(MAX_ROWS, "rows")
        if len(texts) > MAX_COLUMNS:
            return past_limit(MAX_COLUMNS, "columns")
        if self.cells > MAX_CELLS:
            return past_limit(MAX_CELLS, "cells")
        if max(map(len, texts), default=0) > MAX_CELL_LENGTH:
            return past_limit(MAX_CELL_LENGTH, "characters in a cell")
        return None


def tidy(text: str) -> str:
    """One space between words and none at the ends; line breaks stay."""
    if not text.isascii():
        import unicodedata

        text = unicodedata.normalize("NFC", text.translate(_INVISIBLE))
    if "\n" not in text:
        return " ".join(text.split())
    lines = (" ".join(line.split()) for line in text.split("\n"))
    return "\n".join(line for line in lines if line)


def read_sheet(path: Path) -> Sheet:
    return parse_sheet(read_text(path), path)


def parse_sheet(text: str, path: Path, separator: str = "") -> Sheet:
    lines = source_lines(text.removesuffix("\n"), str(path))
    separated = Separated(separator, lines) if separator else find_separator(lines)
    try:
        rows = [Row.of(row) for row in _chart_rows(separated, lines, path)]
    except InvalidCsv as error:
        cause = Message("is not valid CSV here ({reason})", reason=error.reason)
        raise DataError(path, error.line, cause, "csv") from None
    if not rows:
        raise DataError(path, 1, "is empty: it needs a header and at least one row", "empty")
    header, *body = _without_spare_columns(_without_title(rows))
    if not body:
        raise DataError(path, header.line, "has a header but no rows", "empty")
    return Sheet(path, header, tuple(body))


def format_sheet(rows: Iterable[Sequence[str]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


def _chart_rows(separated: Separated, lines: list[SourceLine], path: Path) -> Iterator[SourceRow]:
    separator = separated.separator or ","
    size = TableSize()
    for row in records(separated.lines, separator):
        start, end = first_line(row), row[-1].places[-1].line
        if end > start and not _quotes_close(lines[start - 1 : end], separator):
            cause = 'a quote that opens on this line is not closed. Inside a cell, write " as ""'
            raise DataError(path, start, cause, "csv")
        texts = [cell.text for cell in row]
        if "".join(texts).strip() in _CODE_FENCES:
            continue
        too_large = size.add_row(texts)
        if too_large:
            raise DataError(path, start, too_large, "too-large")
        yield row


def _quotes_close(lines: list[SourceLine], separator: str) -> bool:
    """Whether a record of several lines is so by design: its quotes close at the ends of cells."""
    unpadded = [re.sub(r'" +', '"', line.text) + "\n" for line in lines]
    try:
        list(csv.reader(unpadded, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return False
    return True


def _without_title(rows: list[Row]) -> list[Row]:
    """Drop the rows above the header: those with one cell, or far fewer than the table has.

    Combat Results,,,      <- this row
    Die,1:1,2:1,3:1
    """
    usual_width = Counter(len(row.cells) for row in rows).most_common(1)[0][0]
    filled = [sum(map(bool, row.cells)) for row in rows]
    fullest = max(filled)
    for index, row in enumerate(rows[:-1]):
        # A chart of one column may have nothing over its labels.
        has_blank_corner = filled[index] == 1 and fullest == 2 and not row.cells[0]
        is_title = filled[index] == 1 or filled[index] * 2 < min(usual_width, fullest, _WIDE_TABLE)
        if has_blank_corner or not is_title:
            return rows[index:]
    return rows


def _without_spare_columns(rows: list[Row]) -> list[Row]:
    used: set[int] = set()
    for row in rows:
        used.update(index for index, text in enumerate(row.cells) if text)
    kept = []
    for row in rows:
        texts = tuple(text for index, text in enumerate(row.cells) if index in used)
        kept.append(Row(row.line, texts))
    return kept
