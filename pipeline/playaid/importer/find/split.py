"""Cut a whole scan into tables and texts, trying each form on the lines that are left."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby

from playaid.clean.shape import normalise
from playaid.core.errors import DataError
from playaid.core.sheet import MAX_CELL_LENGTH, MAX_CELLS, MAX_COLUMNS, MAX_ROWS
from playaid.importer.find import listed, separated, spaced
from playaid.importer.find.carve import carve
from playaid.importer.find.pieces import FoundTable, Passage, Piece, numbered
from playaid.importer.inputs import InputFile
from playaid.sources.readers import markdown
from playaid.sources.scan import SourceLine

# Past these, a file is refused before any table is looked for in it.
MAX_FILLED_LINES = 10_000
MAX_SEPARATORS = MAX_CELLS * 4

Finder = Callable[[InputFile, list[SourceLine]], Iterator[Piece]]

# From the form that is hardest to mistake to the easiest.
_FINDERS: tuple[Finder, ...] = (
    separated.whole_file,
    separated.barred,
    listed.tab_led,
    separated.tabbed,
    separated.in_text,
    separated.listed_rolls,
    spaced.lined_up,
    spaced.single_spaced,
    listed.cell_a_line,
)


def split(scan: InputFile) -> list[Piece]:
    """Its tables and texts, in reading order."""
    pieces, left = _html(scan)
    _refuse_bulk(scan, left)
    for finder in _FINDERS:
        found = [piece for stretch in _unbroken(left) for piece in finder(scan, stretch)]
        if found:
            used = {line for piece in found for line in lines_of(piece)}
            left = [line for line in left if line.place.line not in used]
            pieces.append(found)
    pieces.append([text for line in left if (text := _text(scan, line)).text])
    ordered = _in_order(pieces)
    for piece in ordered:
        if isinstance(piece, FoundTable):
            _refuse_past_limits(piece)
    return ordered


def lines_of(piece: Piece) -> tuple[int, ...]:
    if isinstance(piece, Passage):
        return piece.lines
    return piece.span or tuple(range(piece.first_line, max(piece.rows[-1].lines) + 1))


def _in_order(lists: list[list[Piece]]) -> list[Piece]:
    """By line, but keeping the order that a finder gave: a table beside another comes after it."""
    placed = []
    for pieces in lists:
        reached = 0
        for piece in pieces:
            reached = max(
                reached, piece.lines[0] if isinstance(piece, Passage) else piece.first_line
            )
            placed.append((reached, piece))
    return [piece for _, piece in sorted(placed, key=lambda pair: pair[0])]


def _unbroken(lines: list[SourceLine]) -> Iterator[list[SourceLine]]:
    for _, run in groupby(enumerate(lines), lambda pair: pair[1].place.line - pair[0]):
        yield [line for _, line in run]


def _text(scan: InputFile, line: SourceLine) -> Passage:
    text = line.text.strip()
    heading = re.fullmatch(r"#{1,6} +(.*)|\*\*([^*=:]{1,100})\*\*", text)
    if heading:
        text = (heading[1] or heading[2]).rstrip("# ")
    if markdown.is_rule(text) or re.fullmatch(r"```\w*|\"?sep=.\W*|!\[.*\]\(.*\)", text):
        text = ""
    elif len(text) < MAX_CELL_LENGTH * 5:
        # A bold word that opens a line is most often a code that the line explains.
        text = re.sub(r"^(?:[-*•] +)?\*\*(\S{1,8}?):?\*\* +(?=[^\s=:–—-])", r"\1: ", text)
        text = markdown.plain(text)
    return Passage(scan, (line.place.line,), text.strip(), bool(heading))


def _html(scan: InputFile) -> tuple[list[list[Piece]], list[SourceLine]]:
    """The HTML tables, and the lines that are left to the other forms."""
    if not re.search(r"<table[\s>]", scan.text, re.I) or scan.suffix in (".csv", ".tsv"):
        return [], scan.lines
    from playaid.sources.readers import html

    try:
        page = html.parse(tuple(scan.lines))
    except html.TooLarge as error:
        index, limit = error.args
        raise DataError(scan.origin, index + 1, f"is past the limit of {limit}") from None
    is_page = scan.suffix.startswith(".htm") or re.search(r"<(?:body|h\d|html)\b", scan.text, re.I)
    taken: set[int] = set()
    placed: list[tuple[float, Piece]] = []
    for index, table in enumerate(page.tables):
        if table.holds_tables or not table.rows:
            continue
        span = tuple(range(table.first + 1, table.last + 2))
        taken.update(span)
        number = sum(other.first == table.first for other in page.tables[: index + 1])
        keys = {"form": "html"} | ({"table": number} if number > 1 else {})
        rows = numbered(table.rows)
        placed += [
            (index + 0.5, piece) for piece in carve(FoundTable(scan, keys, rows, span, rows))
        ]
    for passage in page.passages:
        lines = tuple(index + 1 for index in passage.lines)
        if is_page or taken.issuperset(lines):
            text = Passage(scan, lines, normalise(passage.text), passage.is_heading)
            placed.append((passage.tables_before, text))
    left = [] if is_page else [line for line in scan.lines if line.place.line not in taken]
    return [[piece for _, piece in sorted(placed, key=lambda pair: pair[0])]], left


def _refuse_bulk(scan: InputFile, lines: list[SourceLine]) -> None:
    filled = [line for line in lines if line.text.strip()]
    if len(filled) > MAX_FILLED_LINES:
        cause = f"is past the limit of {MAX_FILLED_LINES:,} lines of text. Import it in parts"
        raise DataError(scan.origin, filled[MAX_FILLED_LINES].place.line, cause)
    if sum(line.text.count(mark) for line in filled for mark in "\t,;|") > MAX_SEPARATORS:
        cause = f"is past the limit of {MAX_SEPARATORS:,} cells in a file. Import it in parts"
        raise DataError(scan.origin, 1, cause)


def _refuse_past_limits(table: FoundTable) -> None:
    cells = 0
    for number, row in enumerate(table.rows):
        cells += row.extent
        for count, limit, what in (
            (number, MAX_ROWS, "rows"),
            (row.extent, MAX_COLUMNS, "columns"),
            (cells, MAX_CELLS, "cells"),
            (max(map(len, row.texts), default=0), MAX_CELL_LENGTH, "characters in a cell"),
        ):
            if count > limit:
                cause = f"this table is past the limit of {limit:,} {what}"
                raise DataError(table.scan.origin, row.lines[0], cause)
