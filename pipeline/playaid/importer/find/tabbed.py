"""Find tables with tabs between their cells."""

import re
from collections.abc import Iterator

from playaid.core.table import SourceLine
from playaid.importer.find.carve import carve
from playaid.importer.find.missing_tabs import cut_spaced_rows, spaced_rows
from playaid.importer.find.pieces import FoundRow, FoundTable, Piece, numbered
from playaid.importer.find.separated import csv_run
from playaid.importer.find.stretches import blank_lines, stretches
from playaid.importer.inputs import InputFile
from playaid.sources.readers import paragraphs
from playaid.sources.readers.lists import list_entry
from playaid.sources.readers.spaces import gapped_cells

# With more of its cells in quotes than this, a file comes from a program that quotes them all.
ALL_QUOTED_SHARE = 0.8
# Fewer `<p>Name:` than this in a line are only paragraphs of a cell.
MIN_PACKED_ENTRIES = 4


def find(scan: InputFile, lines: list[SourceLine]) -> Iterator[Piece]:
    spaced = spaced_rows(lines)
    spaced_texts = {line.text for line in lines if line.place.line in spaced}
    for stretch in stretches(lines, lambda text: _has_tabs(text) or text in spaced_texts):
        filled = [line for line in stretch if line.text.strip()]
        if _has_quoted_cells(filled):
            yield from carve(csv_run(scan, stretch, "\t"))
            continue
        packed_at = _packed_line(filled)
        if packed_at:
            yield from _around_packed_lists(scan, filled, packed_at)
            continue
        rows = numbered((line.tabbed_cells() for line in filled), blank_lines(stretch))
        cut_spaced_rows(rows, spaced)
        for piece in carve(FoundTable(scan, {}, rows)):
            if isinstance(piece, FoundTable) and _tabs_only_line_up(piece.rows):
                piece = _with_tabs_as_gaps(piece)
            yield piece


def _has_tabs(text: str) -> bool:
    """A tab that only sets in an item of a list parts no cells."""
    if "\t" not in text:
        return False
    entry = None if "\t" in text.lstrip() else list_entry(text)
    return entry is None or not (entry.sign and entry.text)


def _has_quoted_cells(lines: list[SourceLine]) -> bool:
    """A spreadsheet quotes a cell that holds a quote or a line break. OCR's "K" is only text.

    Woods  →  "Defender
    doubled"  →  2
    """
    cells: list[str] = []
    for line in lines:
        cells += filter(None, line.text.split("\t"))
    opening = [cell for cell in cells if cell.startswith('"')]
    starts_a_break = any(cell.count('"') == 1 and len(cell) > 1 for cell in opening)
    ends_a_break = any(cell.count('"') == 1 and cell.endswith('"') for cell in cells)
    if starts_a_break and ends_a_break:
        return True
    return any('""' in cell for cell in opening) or len(opening) > len(cells) * ALL_QUOTED_SHARE


def _packed_line(lines: list[SourceLine]) -> int | None:
    """The index of a row whose cells are each a whole list, under a row of headings.

    Terrain                               →  Hexsides
    <p>Clear: 1</p> <p>Woods: 2</p> ...   →  <p>Creek: +1</p> ...
    """
    for index, line in enumerate(lines[1:], 1):
        if len(re.findall(r"<p>[^<:]{1,40}:", line.text)) >= MIN_PACKED_ENTRIES:
            return index
    return None


def _around_packed_lists(scan: InputFile, lines: list[SourceLine], index: int) -> Iterator[Piece]:
    headings, lists = lines[index - 1], lines[index]
    rows = numbered(paragraphs.unpacked([headings, lists], {}))
    span = (headings.place.line, lists.place.line)
    yield from find(scan, scan.lines[lines[0].place.line - 1 : headings.place.line - 1])
    yield FoundTable(scan, {"form": "paragraphs", "markup": True}, rows, span, rows)
    yield from find(scan, scan.lines[lists.place.line : lines[-1].place.line])


def _tabs_only_line_up(rows: list[FoundRow]) -> bool:
    """Whether several tabs in a row are one gap: the rows are as full, but not as long.

    Terrain      →  MP
    Light woods  →  2
    Town  →      →  1
    """
    header, *body = rows
    widths = {len(row.filled_columns) for row in body}
    if len(widths) > 1 or not all(row.label for row in body):
        return False
    (width,) = widths
    if width < 2 or len(header.filled_columns) not in (width, width - 1):
        return False
    is_uneven = len({row.extent for row in body}) > 1
    # Or a long corner took one tab, where each short label took two.
    return is_uneven or header.extent == width < body[0].extent


def _with_tabs_as_gaps(table: FoundTable) -> FoundTable:
    width = len(table.rows[1].filled_columns)
    lines = [table.scan.lines[row.lines[0] - 1] for row in table.rows]
    keys = {"form": "spaces", "gap": 2, "width": width}
    return FoundTable(table.scan, keys, numbered(map(gapped_cells, lines)))
