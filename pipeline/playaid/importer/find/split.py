"""Cut a whole scan into tables and texts, trying each form on the lines that are left."""

from collections.abc import Callable, Iterable, Iterator

from playaid.core.errors import DataError
from playaid.core.message import Message
from playaid.core.sheet import MAX_CELLS, TableSize, past_limit
from playaid.core.table import SourceLine
from playaid.importer.find import (
    barred,
    cell_a_line,
    page,
    regions,
    roll_lists,
    run_on,
    separated,
    tab_led,
    tabbed,
)
from playaid.importer.find.furniture import with_furniture_blank
from playaid.importer.find.passages import lines_left, with_passages
from playaid.importer.find.pieces import FoundTable, Passage, Piece
from playaid.importer.find.reshaped import reshaped
from playaid.importer.find.steps import is_no_chart
from playaid.importer.inputs import InputFile

# Past these, a file is refused before any table is looked for in it.
MAX_FILLED_LINES = 10_000
MAX_SEPARATORS = MAX_CELLS * 4

Finder = Callable[[InputFile, list[SourceLine]], Iterator[Piece]]

# From the form that is hardest to mistake to the easiest.
_FINDERS: tuple[Finder, ...] = (
    separated.whole_file,
    barred.find,
    roll_lists.tabbed_outlines,
    tab_led.find,
    tabbed.find,
    run_on.find,
    regions.find,
    cell_a_line.find,
)


def split(scan: InputFile) -> list[Piece]:
    """Its tables and texts, in reading order."""
    html_pieces, lines, is_page = page.find(scan)
    _refuse_bulk(scan, lines)
    pieces_by_finder = [list(_only_charts(html_pieces))]
    left = with_furniture_blank(lines)
    for finder in _FINDERS:
        found: list[Piece] = []
        for run in _unbroken(left):
            found += _only_charts(finder(scan, run))
        for piece in found:
            if is_page and isinstance(piece, FoundTable):
                piece.keys = {"in_pre": True, **piece.keys}
        left = lines_left(left, found)
        pieces_by_finder.append(found)
    pieces = with_passages(scan, left, *pieces_by_finder)
    for piece in pieces:
        if isinstance(piece, FoundTable):
            _refuse_past_limits(piece)
    return pieces


def _only_charts(pieces: Iterable[Piece]) -> Iterator[Piece]:
    """With a passage for each row, in place of a table that is no chart."""
    for piece in pieces:
        if isinstance(piece, FoundTable) and is_no_chart(piece):
            yield from (Passage(piece.scan, row.lines, " ".join(row.filled)) for row in piece.rows)
        elif isinstance(piece, FoundTable):
            yield reshaped(piece)
        else:
            yield piece


def _unbroken(lines: list[SourceLine]) -> list[list[SourceLine]]:
    """The runs of lines between those that other finders have taken."""
    runs: list[list[SourceLine]] = []
    for line in lines:
        if not runs or line.place.line != runs[-1][-1].place.line + 1:
            runs.append([])
        runs[-1].append(line)
    return runs


def _refuse_bulk(scan: InputFile, lines: list[SourceLine]) -> None:
    filled = [line for line in lines if line.text.strip()]
    if len(filled) > MAX_FILLED_LINES:
        line_number = filled[MAX_FILLED_LINES].place.line
        raise _too_bulky(scan, line_number, past_limit(MAX_FILLED_LINES, "lines of text"))
    text = "".join(line.text for line in filled)
    if sum(map(text.count, "\t,;|")) > MAX_SEPARATORS:
        raise _too_bulky(scan, 1, past_limit(MAX_SEPARATORS, "cells in a file"))


def _too_bulky(scan: InputFile, line: int, limit: Message) -> DataError:
    cause = Message("{limit}. Import it in parts", limit=limit)
    return DataError(scan.origin, line, cause, "too-large")


def _refuse_past_limits(table: FoundTable) -> None:
    size = TableSize()
    for row in table.rows:
        limit = size.add_row(row.texts[: row.extent])
        if limit:
            cause = Message("this table {limit}", limit=limit)
            raise DataError(table.scan.origin, row.lines[0], cause, "too-large")
