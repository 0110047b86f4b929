"""Find HTML tables, in a whole page or pasted among other text."""

import re
from collections import Counter
from typing import Any, NamedTuple

from playaid.clean.shape import normalise
from playaid.core.errors import DataError
from playaid.core.message import Message
from playaid.core.spans import spans
from playaid.core.table import SourceLine
from playaid.importer.find.carve import carve
from playaid.importer.find.pieces import FoundTable, Passage, Piece, numbered
from playaid.importer.inputs import InputFile

_HIDDEN = "{origin}:{lines}: left out the rows or cells that the page hides or strikes out there."


class HtmlFinds(NamedTuple):
    pieces: list[Piece]
    left: list[SourceLine]  # The lines that are left to the other forms.


def find(scan: InputFile) -> HtmlFinds:
    has_table = re.search(r"<table[\s>]", scan.text, re.I)
    has_lists = _is_whole_page(scan) and not re.search(r"<pre\b", scan.text, re.I)
    if scan.is_named_as_csv or not (has_table or has_lists):
        return HtmlFinds([], scan.lines)
    # Imported late, so that a scan with no HTML does not wait for the parser.
    from playaid.importer.find.page_lists import with_lists
    from playaid.sources.readers import html

    try:
        blocks = html.parse(tuple(scan.lines), True, html.style_sheets(scan.text))
    except html.PageTooLarge as error:
        raise DataError(scan.origin, error.line, error.cause, "too-large") from None
    pieces: list[Piece] = []
    in_tables: set[int] = set()
    tables_on_line: Counter[int] = Counter()
    for block in blocks:
        if isinstance(block, html.HtmlText):
            pieces.append(Passage(scan, block.lines, normalise(block.text), block.is_heading))
            continue
        tables_on_line[block.first_line] += 1
        if block.hidden:
            lines = spans(line.place.line for line in block.hidden)
            scan.hidden.append(Message(_HIDDEN, origin=scan.origin, lines=lines))
        if block.rows:
            span = tuple(range(block.first_line, block.last_line + 1))
            rows = numbered(block.rows)
            keys = _keys(tables_on_line[block.first_line])
            pieces += carve(FoundTable(scan, keys, rows, span, rows))
            in_tables.update(span)
    pieces = with_lists(scan, pieces)
    for piece in pieces:
        if isinstance(piece, FoundTable):
            in_tables.update(piece.span)
    if _is_whole_page(scan):
        return HtmlFinds(pieces, [])
    # The lines around the tables are not HTML, and are left to be read as they are.
    own = [
        piece for piece in pieces if isinstance(piece, FoundTable) or in_tables >= set(piece.lines)
    ]
    return HtmlFinds(own, [line for line in scan.lines if line.place.line not in in_tables])


def _keys(number_on_line: int) -> dict[str, Any]:
    """A table is cited from the line where it opens, on which others may open before it."""
    keys: dict[str, Any] = {"form": "html", "as_shown": True}
    if number_on_line > 1:
        keys["table"] = number_on_line
    return keys


def _is_whole_page(scan: InputFile) -> bool:
    if scan.suffix.startswith(".htm"):
        return True
    return bool(re.search(r"<(?:body|h\d|html)\b", scan.text, re.I))
