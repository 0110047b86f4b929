"""Among the texts of a web page, find the lists that are charts."""

from collections import Counter
from typing import Any

from playaid.importer.find.pieces import FoundTable, Passage, Piece, lines_of, numbered
from playaid.importer.find.roll_lists import (
    LINES_OF_INTRODUCTION,
    MAY_BE_STEPS,
    are_one_outline,
    outline_table,
    verdict_on,
)
from playaid.importer.find.steps import Verdict
from playaid.importer.inputs import InputFile
from playaid.sources.readers import html_lists
from playaid.sources.readers.lists import outline_of


def with_lists(scan: InputFile, pieces: list[Piece]) -> list[Piece]:
    """The pieces, with a table in place of the passages of each such list."""
    pieces = list(pieces)
    lists_on_line: Counter[int] = Counter()
    reached = 0
    for found in html_lists.parse(tuple(scan.lines)):
        first_line = found.lines[0].place.line
        lists_on_line[first_line] += 1
        own = _passages_of(found, pieces, reached)
        if not own:
            continue
        reached = own.start
        keys: dict[str, Any] = {"form": "html-list"}
        if lists_on_line[first_line] > 1:
            keys["list"] = lists_on_line[first_line]
        above = pieces[max(own.start - LINES_OF_INTRODUCTION, 0) : own.start]
        introduction = " ".join(piece.text for piece in above if isinstance(piece, Passage))
        table = _table(scan, found, keys, introduction)
        if table:
            pieces[own.start : own.stop] = [table]
    return pieces


def _passages_of(found: html_lists.HtmlList, pieces: list[Piece], reached: int) -> range:
    """Where its items are among the pieces. A page may be all on one line, so texts are matched."""
    cells = []
    for section in found.sections:
        cells += [section.heading, *(result for _, result in section.entries)]
    wanted = [cell for cell in cells if cell.text]
    if not wanted:
        return range(0)
    for start in range(reached, len(pieces) - len(wanted) + 1):
        if lines_of(pieces[start])[0] > found.lines[-1].place.line:
            break
        pairs = zip(pieces[start : start + len(wanted)], wanted, strict=True)
        if all(_shows(piece, cell.text, cell.places[0].line) for piece, cell in pairs):
            return range(start, start + len(wanted))
    return range(0)


def _shows(piece: Piece, text: str, line: int) -> bool:
    return isinstance(piece, Passage) and line in piece.lines and text in piece.text


def _table(
    scan: InputFile, found: html_lists.HtmlList, keys: dict[str, Any], introduction: str
) -> FoundTable | None:
    if len(found.sections) > 1:
        if not are_one_outline(found.sections):
            return None
        return outline_table(scan, keys, found.lines, outline_of(found.sections))
    rows = numbered(found.sections[0].entries)
    labels, texts = [row.label for row in rows], [row.at(1) for row in rows]
    verdict = verdict_on(labels, texts, found.sign, introduction)
    if verdict is Verdict.STEPS or len(rows) < 2:
        return None
    span = tuple(line.place.line for line in found.lines)
    table = FoundTable(scan, keys, rows, span, rows, header_height=0)
    table.doubt = MAY_BE_STEPS if verdict is Verdict.EITHER else None
    return table
