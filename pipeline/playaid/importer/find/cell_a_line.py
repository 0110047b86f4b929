"""Find tables that have been flattened into one cell to a line.

Nothing marks where a row ends, so each width is tried, and the best is the one whose labels run on
for longest. The drawings write the lines side by side:

    Die  1:1  2:1  1  AE  DR  2  AR  DR  3  EX  DE
                   ^          ^          ^             labels that count up: the width is 3
"""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from playaid.core.bands import parse_band, parse_ratio
from playaid.core.table import SourceCell, SourceLine
from playaid.importer.find.pieces import FoundTable, Piece, numbered
from playaid.importer.inputs import InputFile
from playaid.importer.looks import (
    CHART_TITLE,
    HALF,
    bare,
    has_colon,
    is_dice_word,
    is_numeric,
    is_prose,
    is_wordy,
    share,
    title_strength,
)
from playaid.importer.runs import adjoins
from playaid.sources.readers.spaces import is_value
from playaid.sources.readers.tabs import in_rows

MIN_CELLS = 6
MAX_WIDTH = 30
MAX_CELLS_TRIED = MAX_WIDTH * 120
MAX_HEADER_REACH = MAX_WIDTH + 5  # How far into a list its first row may start.
MAX_TITLE_LINES = 3  # Above a header that does not name its dice.
PROSE_LENGTH = 80  # A line this long is no cell.
MAX_SPOILT_LABEL_LENGTH = 5  # Anything longer is a word, not a number that OCR misread.
MIN_ALIKE_SHARE = 0.6  # Of a named row's cells, that are of the same kind as the first row's.

# How one label follows another.
UP, DOWN, NO_STEP = 1, -1, 0


class Folding(NamedTuple):
    """One way to fold a list into rows."""

    first_label: int  # Its index in the list.
    width: int
    rows: int


def find(scan: InputFile, lines: list[SourceLine]) -> Iterator[Piece]:
    filled = [line for line in lines if line.text.strip()]
    for could_be_cells, run in groupby(filled, _could_be_cell):
        if could_be_cells:
            yield from _tables_in(scan, list(run))


def flattened_table(
    scan: InputFile,
    form: str,
    lines: list[SourceLine],
    cells: list[SourceCell],
    width: int,
    has_corner: bool,
) -> FoundTable:
    rows = numbered(in_rows(cells, width, has_corner))
    span = tuple(range(lines[0].place.line, lines[-1].place.line + 1))
    return FoundTable(scan, {"form": form, "width": width}, rows, span, rows)


def _could_be_cell(line: SourceLine) -> bool:
    return len(line.text) < PROSE_LENGTH and " = " not in line.text


def _tables_in(scan: InputFile, lines: list[SourceLine]) -> Iterator[FoundTable]:
    while len(lines) >= MIN_CELLS:
        texts = [line.text.strip() for line in lines[:MAX_CELLS_TRIED]]
        folding = _best_folding(texts)
        if not folding:
            lines = lines[MAX_HEADER_REACH:]
            continue
        corner = folding.first_label - folding.width
        has_corner = corner >= 0 and not _is_title(texts[corner])
        start = corner if has_corner else corner + 1
        end = folding.first_label + folding.width * folding.rows
        own = lines[start:end]
        cells = [line.cell(line.text) for line in own]
        yield flattened_table(scan, "cell-a-line", own, cells, folding.width, has_corner)
        lines = lines[end:]


def _is_title(text: str) -> bool:
    return title_strength(text) >= CHART_TITLE and not is_dice_word(text)


def _best_folding(texts: list[str]) -> Folding | None:
    """The one that takes in most cells, and of equals the first."""
    best, most_cells = None, 0
    for first_label in range(1, min(len(texts), MAX_HEADER_REACH * 2)):
        for width in range(2, min(first_label + 1, MAX_WIDTH) + 1):
            folding = Folding(first_label, width, _count_rows(texts, first_label, width))
            cells = folding.rows * width
            if folding.rows >= 2 and cells > most_cells and _is_credible(folding, texts):
                best, most_cells = folding, cells
    return best


def _is_credible(folding: Folding, texts: list[str]) -> bool:
    """Cells may count up by chance, so a table must name its die, or start near the top."""
    corner = folding.first_label - folding.width
    names_dice = corner >= 0 and is_dice_word(texts[corner])
    if not names_dice and (folding.rows <= 2 or corner > MAX_TITLE_LINES):
        return False
    headings = texts[max(corner, 0) + 1 : folding.first_label]
    are_distinct = len(set(headings)) == len(headings)
    # Numbers and words in equal parts are rows of a narrower table.
    return are_distinct and share(map(is_numeric, headings)) != HALF


def _count_rows(texts: list[str], first_label: int, width: int) -> int:
    starts = range(first_label, len(texts) - width + 1, width)
    if is_numeric(texts[first_label]):
        return _count_numbered_rows(texts, starts)
    return _count_named_rows(texts, starts)


def _count_numbered_rows(texts: list[str], starts: range) -> int:
    """How many labels run on, all up or all down."""
    width = starts.step
    direction = NO_STEP
    for count, start in enumerate(starts[1:], 1):
        above, label = texts[start - width], texts[start]
        below = "".join(texts[start + width : start + width + 1])
        step = _step(above, label)
        runs_on = step not in (NO_STEP, -direction)
        if not runs_on and not _is_beside_spoilt_label(above, label, below):
            return count
        direction = step or direction
    return len(starts)


def _is_beside_spoilt_label(above: str, label: str, below: str) -> bool:
    """One label spoilt by OCR does not end the table, if the next is in its place: 1, Z, 3."""
    if is_numeric(label):
        return not is_numeric(above)
    return len(label) <= MAX_SPOILT_LABEL_LENGTH and is_numeric(below)


def _count_named_rows(texts: list[str], starts: range) -> int:
    """How many rows are a new name, and then cells like those of the first.

    Clear  1  1  Woods  2  3  Swamp  3  P
    """
    width = starts.step
    first_cells = texts[starts.start + 1 : starts.start + width]
    names: set[str] = set()
    for start in starts:
        name, cells = texts[start], texts[start + 1 : start + width]
        is_new_name = is_wordy(name) and name[0].isupper() and name not in names
        if not is_new_name or not _are_cells_like(cells, first_cells):
            break
        names.add(name)
    return len(names)


def _are_cells_like(cells: list[str], first_cells: list[str]) -> bool:
    """Whether they are mostly values, where the first row has them. The last two may be remarks."""
    are_values = list(map(_is_short_value, cells))
    if not are_values[0] or share(are_values) < HALF or any(map(is_wordy, cells[:-2])):
        return False
    pairs = zip(are_values, map(_is_short_value, first_cells), strict=True)
    return share(own == first for own, first in pairs) >= MIN_ALIKE_SHARE


def _is_short_value(text: str) -> bool:
    """A line of prose may start as a value does: "1L: The defender is in woods"."""
    return is_value(text) and not is_prose(text)


def _step(above: str, label: str) -> int:
    """Which way the labels run, where one takes up just where the other ends."""
    if has_colon(above + label):
        odds_above, odds = parse_ratio(bare(above)), parse_ratio(bare(label))
        return UP if odds_above and odds and odds_above != odds else NO_STEP
    band_above, band = parse_band(bare(above)), parse_band(bare(label))
    if not band_above or not band:
        return NO_STEP
    if adjoins(band_above, band):
        return UP
    if adjoins(band, band_above):
        return DOWN
    return NO_STEP
