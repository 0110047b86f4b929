"""Cut a run of rows into its tables, side by side or one under another, and the texts around."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby, pairwise

from playaid.importer.find.margins import (
    has_sheet_headings,
    only_names_rows,
    rows_between_margins,
)
from playaid.importer.find.neighbours import one_under_another, side_by_side
from playaid.importer.find.pieces import (
    FoundRow,
    FoundTable,
    Passage,
    Piece,
    is_definition,
)
from playaid.importer.find.wrapping import paragraphs_in_cell, unwrapped_lines
from playaid.importer.looks import NO_TITLE, is_prose, share, title_strength

MAX_DEFINITION_SHARE = 0.6  # With more of its rows defining a code, a table is a legend.
MAX_TERM_LENGTH = 12  # A longer text, with prose beside it, is a passage of its own.


def carve(run: FoundTable, cut_across: bool = True) -> Iterator[Piece]:
    rows = [row for row in run.rows if row.filled and not _is_drawn_rule(row)]
    if not rows:
        return
    sides = side_by_side(rows, run.is_lined_up)
    if len(sides) > 1:
        for columns in sides:
            yield from carve(replace(run, rows=_narrowed(rows, columns)))
        return
    blocks = one_under_another(rows) if cut_across else [rows]
    if len(blocks) > 1:
        for block in blocks:
            yield from carve(replace(run, rows=block), cut_across=False)
        return
    yield from _trimmed(run, rows)


def _trimmed(run: FoundTable, rows: list[FoundRow]) -> Iterator[Piece]:
    """The table, with the titles above it and the legend below it as texts."""
    own = rows_between_margins(rows)
    body = rows[own]
    if has_sheet_headings(body):
        yield from _as_texts(run, rows[: own.start + 1])
        inner = _narrowed(rows[own.start + 1 :], range(1, _width(rows)))
        yield from carve(replace(run, rows=inner))
        return
    if len(body) < 2 or share(map(is_definition, body)) > MAX_DEFINITION_SHARE:
        yield from _as_texts(run, rows)
        return
    yield from _as_texts(run, rows[: own.start])
    # A title across two tables may have hidden the blank column between them.
    if len(body) < len(rows) and len(side_by_side(body, run.is_lined_up)) > 1:
        yield from carve(replace(run, rows=body))
    else:
        yield replace(run, rows=_without_left_margin(body), above=[], below=[])
    yield from _as_texts(run, rows[own.stop :])


def _without_left_margin(rows: list[FoundRow]) -> list[FoundRow]:
    margin = min(row.filled_columns[0] for row in rows)
    if only_names_rows(rows, margin):
        margin += 1
    if not margin:
        return rows
    return _narrowed(rows, range(margin, _width(rows)))


def _as_texts(table: FoundTable, rows: list[FoundRow]) -> Iterator[Passage]:
    """A paragraph may be wrapped over rows of one cell, as it is in a box under the table."""
    for is_one_cell, run in groupby(rows, lambda row: len(row.filled) == 1):
        passages = _row_by_row(table, run)
        yield from unwrapped_lines(passages) if is_one_cell else passages


def _row_by_row(table: FoundTable, rows: Iterable[FoundRow]) -> Iterator[Passage]:
    """Each row as a passage, or as two where it runs across two columns of prose."""
    for row in rows:
        first = row.filled_columns[0]
        label, *rest = row.filled
        if rest and len(label) > MAX_TERM_LENGTH and is_prose(rest[0]):
            yield Passage(table.scan, row.lines, label, column=first)
            yield Passage(table.scan, row.lines, "\t".join(rest), column=row.extent - 1)
        elif not rest and "\n" in label and title_strength(label) == NO_TITLE:
            yield from paragraphs_in_cell(Passage(table.scan, row.lines, label, column=first))
        else:
            yield Passage(table.scan, row.lines, "\t".join(row.filled), column=first)


def _is_drawn_rule(row: FoundRow) -> bool:
    return all(re.fullmatch(r"[-=_─]{3,}", text) for text in row.filled)


def _width(rows: list[FoundRow]) -> int:
    return max(len(row.texts) for row in rows)


def _narrowed(rows: list[FoundRow], columns: Iterable[int]) -> list[FoundRow]:
    """The rows with only some columns. One that is then blank is a gap above the next."""
    kept = list(columns)
    narrowed = [row.within(kept) for row in rows]
    for above, row in pairwise(narrowed):
        if not above.filled:
            row.after_gap = True
    return narrowed
