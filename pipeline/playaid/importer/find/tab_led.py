"""Find tables that are written with a cell after each tab."""

from collections import deque
from collections.abc import Iterator

from playaid.core.table import SourceLine
from playaid.importer.find.cell_a_line import flattened_table
from playaid.importer.find.pieces import Piece
from playaid.importer.inputs import InputFile
from playaid.importer.looks import HALF, share
from playaid.sources.readers.tabs import tab_led_cells

LONG_CELL = 60  # Where most cells are this long, the tabs only indent paragraphs.


def find(scan: InputFile, lines: list[SourceLine]) -> Iterator[Piece]:
    """Each cell starts with a tab, and a blank line ends each row.

    →Die
    →1:1

    →1
    →AE
    """
    for rows in _runs_of_like_rows(_tab_led_rows(lines)):
        width = len(rows[0])
        if width < 2 or len(rows) < 2:
            continue
        own = lines[rows[0][0] : _end_of_cell(lines, rows[-1][-1])]
        cells = tab_led_cells(own)
        is_terse = share(len(cell.text) < LONG_CELL for cell in cells) > HALF
        if len(cells) == width * len(rows) and is_terse:
            yield flattened_table(scan, "tab-led", own, cells, width, has_corner=True)


def _tab_led_rows(lines: list[SourceLine]) -> list[list[int]]:
    """For each row, the index of the line where each of its cells starts."""
    rows: list[list[int]] = []
    for index, line in enumerate(lines):
        if line.text.startswith("\t") and line.text.count("\t") == 1:
            if not rows or not lines[index - 1].text:
                rows.append([])
            rows[-1].append(index)
        elif "\t" in line.text:
            rows.append([])  # An ordinary tabbed line ends a row too.
    return rows


def _runs_of_like_rows(rows: list[list[int]]) -> list[list[list[int]]]:
    """Neighbouring rows with as many cells."""
    runs: list[list[list[int]]] = []
    waiting = deque(rows)
    width = 0
    while waiting:
        row = waiting.popleft()
        # A blank line within a cell may come just before the next cell, and end no row.
        if row and waiting and len(row) < width == len(row) + len(waiting[0]):
            row = row + waiting.popleft()
        if row and len(row) == width:
            runs[-1].append(row)
        else:
            runs.append([row])
            width = len(row)
    return runs


def _end_of_cell(lines: list[SourceLine], start: int) -> int:
    """The last cell runs on to a blank or an indented line."""
    end = start + 1
    while end < len(lines) and lines[end].text[:1].strip() and lines[end - 1].text.strip():
        end += 1
    return end
