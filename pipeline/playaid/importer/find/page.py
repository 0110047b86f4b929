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
from playaid.sources.scan import without_html

_HIDDEN = "{origin}:{lines}: left out the rows or cells that the page hides or strikes out there."
_PREFORMATTED = re.compile(
    r"(?is)<pre\b[^<>]*>(?:<code[^<>]*>)?(?P<text>.*?)(?:(?:</code>)?</pre>|\Z)"
)


class HtmlFinds(NamedTuple):
    pieces: list[Piece]
    left: list[SourceLine]  # The lines that are left to the other forms.
    is_page: bool = False  # Then those are the lines of its `<pre>`s.


def find(scan: InputFile) -> HtmlFinds:
    has_table = re.search(r"<table[\s>]", scan.text, re.I)
    if scan.is_named_as_csv or not (has_table or _is_whole_page(scan)):
        return HtmlFinds([], scan.lines)
    # Imported late, so that a scan with no HTML does not wait for the parser.
    from playaid.importer.find.page_lists import with_lists
    from playaid.sources.readers import html

    try:
        blocks = html.parse(tuple(scan.lines), True, html.style_sheets(scan.text))
    except html.PageTooLarge as error:
        raise DataError(scan.origin, error.line, error.cause, "too-large") from None
    pieces: list[Piece] = []
    preformatted = _preformatted_lines(scan.text)
    in_tables: set[int] = set()
    tables_on_line: Counter[int] = Counter()
    for block in blocks:
        if isinstance(block, html.HtmlText):
            if preformatted.isdisjoint(block.lines):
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
        preformatted -= in_tables
        in_pre = [line for line in scan.lines if line.place.line in preformatted]
        return HtmlFinds(pieces, list(map(without_html, in_pre)), is_page=True)
    # The lines around the tables are not HTML, and are left to be read as they are.
    own = [
        piece for piece in pieces if isinstance(piece, FoundTable) or in_tables >= set(piece.lines)
    ]
    return HtmlFinds(own, [line for line in scan.lines if line.place.line not in in_tables])


def _preformatted_lines(page: str) -> set[int]:
    """Those inside a `<pre>`, where a table is lined up with spaces as in plain text."""
    numbers: set[int] = set()
    line, reached = 1, 0
    for block in _PREFORMATTED.finditer(page):
        line += page.count("\n", reached, block.start("text"))
        reached = block.start("text")
        texts = block["text"].split("\n")
        if len(texts) > 1:
            first = line if texts[0].strip() else line + 1
            last = line + len(texts) - (1 if texts[-1].strip() else 2)
            numbers.update(range(first, last + 1))
    return numbers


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
