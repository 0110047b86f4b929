"""Among rows with tabs, find a line that has lost its own, and cut it like the others."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest

from playaid.core.table import SourceLine, SourceRow
from playaid.importer.find.pieces import FoundRow
from playaid.importer.looks import is_dice_word, is_numeric, is_prose
from playaid.sources.readers.spaces import gapped_cells, is_value, spaced_cells

# A line with fewer words may be a heading, and a longer one is prose.
MIN_SPACED_CELLS = 3
MAX_SPACED_ROW_LENGTH = 300


def spaced_rows(lines: Sequence[SourceLine]) -> dict[int, SourceRow]:
    """By its line, the cells of each row whose tabs, or some of them, have become spaces.

    2  →  AR  →  DR
    3 AR DR             <- this row
    4  →  DR  →  DE
    """
    filled = [line for line in lines if line.text.strip()]
    spaced = {}
    for index, line in enumerate(filled):
        beside = [each.text.split("\t") for each in filled[max(index - 1, 0) : index + 2]]
        full = max(beside, key=len)
        if len(full) <= line.text.count("\t") + 1 or len(line.text) > MAX_SPACED_ROW_LENGTH:
            continue
        for cells in (gapped_cells(line), spaced_cells(line, len(full))):
            if _is_like([cell.text for cell in cells], full):
                spaced[line.place.line] = cells
    return spaced | _wrapped_ends(lines)


def _wrapped_ends(lines: Sequence[SourceLine]) -> dict[int, SourceRow]:
    """Each line with no tab that goes on with the last cell above it, as a row with just that cell.

    1-2  →  The river floods and all
    fords are closed.                     <- this line
    """
    ends = {}
    columns = 0  # Of the last row, while its last cell is unfinished.
    for line, below in zip_longest(lines, lines[1:]):
        text = line.text.strip()
        is_among_rows = below is not None and "\t" in below.text and text.endswith(".")
        if "\t" in line.text:
            columns = line.text.count("\t") + 1
        elif columns and " = " not in text and (text[:1].islower() or is_among_rows):
            ends[line.place.line] = [line.cell("")] * (columns - 1) + [line.cell(line.text)]
        else:
            columns = 0
        last_cell = line.text.rpartition("\t")[2].strip()
        if not is_prose(last_cell) or last_cell.endswith((".", "!", "?")):
            columns = 0
    return ends


def _is_like(texts: list[str], neighbour: list[str]) -> bool:
    """Whether a row has as many cells as its neighbour, all values, and the same sort of label."""
    if len(texts) != len(neighbour) or len(texts) < MIN_SPACED_CELLS or not all(neighbour):
        return False
    if any(" " in text.strip() and not is_numeric(text) for text in neighbour[1:]):
        return False  # A space may be inside a cell, in this table.
    has_like_label = is_numeric(texts[0]) == is_numeric(neighbour[0]) or is_dice_word(texts[0])
    is_under_header = is_dice_word(neighbour[0]) and is_numeric(texts[0])
    return (has_like_label or is_under_header) and all(map(is_value, texts[1:]))


def cut_spaced_rows(rows: Iterable[FoundRow], spaced: Mapping[int, SourceRow]) -> None:
    for row in rows:
        if len(row.lines) == 1 and row.lines[0] in spaced:
            row.cells, row.lacks_tabs = spaced[row.lines[0]], True
