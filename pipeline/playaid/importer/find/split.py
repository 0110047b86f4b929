"""Cut a whole scan into tables and texts, trying each form on the lines that are left."""

import re
from collections.abc import Callable, Iterator

from playaid.core.errors import DataError
from playaid.core.message import Message
from playaid.core.sheet import MAX_CELL_LENGTH, MAX_CELLS, TableSize, past_limit
from playaid.core.table import SourceLine
from playaid.importer.find import (
    barred,
    cell_a_line,
    lined_up,
    listed,
    page,
    separated,
    spaced,
    tabbed,
)
from playaid.importer.find.pieces import FoundTable, Passage, Piece
from playaid.importer.inputs import InputFile
from playaid.sources.readers.inline import plain
from playaid.sources.readers.markdown import is_rule

# Past these, a file is refused before any table is looked for in it.
MAX_FILLED_LINES = 10_000
MAX_SEPARATORS = MAX_CELLS * 4
# A longer line is no title or legend, so its markup is not worth the time to read.
MAX_MARKED_UP_LENGTH = MAX_CELL_LENGTH * 5

# "## Combat", or a line that is all bold.
_HEADING = r"#{1,6} +(.*)|\*\*([^*=:]{1,100})\*\*"
# A code fence, a spreadsheet's "sep=;", or a picture.
_ONLY_MARKUP = r"```\w*|\"?sep=.\W*|!\[.*\]\(.*\)"
# "- **AE** Attacker eliminated": most often a code that the line explains.
_OPENING_BOLD_WORD = r"^(?:[-*•] +)?\*\*(\S{1,8}?):?\*\* +(?=[^\s=:–—-])"

Finder = Callable[[InputFile, list[SourceLine]], Iterator[Piece]]

# From the form that is hardest to mistake to the easiest.
_FINDERS: tuple[Finder, ...] = (
    separated.whole_file,
    barred.find,
    listed.tab_led,
    tabbed.find,
    separated.among_prose,
    listed.rolls,
    lined_up.find,
    spaced.find,
    cell_a_line.find,
)


def split(scan: InputFile) -> list[Piece]:
    """Its tables and texts, in reading order."""
    html_pieces, left = page.find(scan)
    _refuse_bulk(scan, left)
    pieces_by_finder = [html_pieces]
    for finder in _FINDERS:
        found: list[Piece] = []
        for lines in _unbroken(left):
            found += finder(scan, lines)
        used = {line for piece in found for line in lines_of(piece)}
        left = [line for line in left if line.place.line not in used]
        pieces_by_finder.append(found)
    passages = [_passage(scan, line) for line in left]
    pieces_by_finder.append([passage for passage in passages if passage.text])
    pieces = _in_order(pieces_by_finder)
    for piece in pieces:
        if isinstance(piece, FoundTable):
            _refuse_past_limits(piece)
    return pieces


def lines_of(piece: Piece) -> tuple[int, ...]:
    if isinstance(piece, Passage):
        return piece.lines
    return piece.span or tuple(range(piece.first_line, max(piece.rows[-1].lines) + 1))


def _in_order(pieces_by_finder: list[list[Piece]]) -> list[Piece]:
    """By line, but keeping the order that a finder gave: a table beside another comes after it."""
    placed = []
    for pieces in pieces_by_finder:
        reached = 0
        for piece in pieces:
            start = piece.lines[0] if isinstance(piece, Passage) else piece.first_line
            reached = max(reached, start)
            placed.append((reached, piece))
    placed.sort(key=lambda pair: pair[0])
    return [piece for _, piece in placed]


def _unbroken(lines: list[SourceLine]) -> list[list[SourceLine]]:
    """The runs of lines between those that other finders have taken."""
    runs: list[list[SourceLine]] = []
    for line in lines:
        if not runs or line.place.line != runs[-1][-1].place.line + 1:
            runs.append([])
        runs[-1].append(line)
    return runs


def _passage(scan: InputFile, line: SourceLine) -> Passage:
    """What a line that is in no table says, without its Markdown."""
    text = line.text.strip()
    heading = re.fullmatch(_HEADING, text)
    if heading:
        text = (heading[1] or heading[2]).rstrip("# ")
    if is_rule(text) or re.fullmatch(_ONLY_MARKUP, text):
        text = ""
    elif len(text) < MAX_MARKED_UP_LENGTH:
        text = plain(re.sub(_OPENING_BOLD_WORD, r"\1: ", text))
    return Passage(scan, (line.place.line,), text.strip(), bool(heading))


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
