"""Find tables whose columns are lined up with spaces, as `pdftotext -layout` writes them.

A chunk is a stretch of a line that two or more spaces set apart.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from playaid.core.table import SourceLine
from playaid.importer.find.blocks import blocks
from playaid.importer.find.carve import carve
from playaid.importer.find.pieces import FoundRow, FoundTable, Piece, numbered, usual
from playaid.importer.inputs import InputFile
from playaid.importer.looks import HALF, is_numeric, share
from playaid.sources.readers.spaces import aligned_cells, chunks, gapped_cells, is_value, words

MIN_LINES = 3
# A block is prose if more of its lines than this have the gaps of typed text.
MAX_JUSTIFIED_SHARE = 0.3
MIN_JUSTIFIED_WORDS = 7

# What shows that single spaces part cells too.
MAX_TERSE_LENGTH = 3  # A word this short passes for a value.
MIN_TERSE_SHARE = 0.9  # Of the cells.
MIN_REGULAR_SHARE = 0.7  # Of the rows, that have the usual number of words.


def find(scan: InputFile, lines: list[SourceLine]) -> Iterator[Piece]:
    for block in blocks(lines):
        counts = [len(chunks(line.text)) for line in block]
        if len(block) < MIN_LINES or share(count > 1 for count in counts) < HALF:
            continue
        if share(_is_justified(line.text) for line in block) > MAX_JUSTIFIED_SHARE:
            continue
        if counts[0] == counts[1]:
            table = _by_gaps(scan, block) or _by_position(scan, block)
        else:
            # A header that is one short may lack its corner, or have two names one space apart.
            table = _by_position(scan, block) or _by_gaps(scan, block)
        if table:
            yield from carve(table)


def _is_justified(text: str) -> bool:
    """Whether its wide gaps are those of typed prose: after full stops, or between plain words.

    Roll 1 die.  On a 5 or 6 the  unit routs.
    """
    if len(text.split()) < MIN_JUSTIFIED_WORDS:
        return False
    for word, next_letter in re.findall(r"(\S+) {2,}(?=(\S))", text):
        ends_sentence = word[-1] in ".!?" and word[:-1].isalpha()
        if not ends_sentence and not (word.islower() and next_letter.islower()):
            return False
    return True


def _by_gaps(scan: InputFile, block: list[SourceLine]) -> FoundTable | None:
    """Each chunk is a cell, if every row has as many. The columns need not be straight.

    Die   1:1   2:1
    1   A Elim   DR
    2   AR   D Elim
    """
    header, *body = (len(chunks(line.text)) for line in block)
    width = body[0]
    if width < 2 or set(body) != {width} or header not in (width, width - 1):
        return None
    if _hides_cells(block, width):
        return None
    keys = {"form": "spaces", "width": width, "gap": 2}
    return FoundTable(scan, keys, numbered(map(gapped_cells, block)))


def _hides_cells(block: list[SourceLine], width: int) -> bool:
    """Whether single spaces part more cells, as regularly, as when OCR's spacing is ragged.

    Die   1:1 2:1 3:1
    1     AE AR DR          <- two chunks, but four cells
    """
    header, *body = (words(line.text) for line in block)
    word_count, regular_rows = Counter(map(len, body)).most_common(1)[0]
    if word_count <= width or regular_rows < len(body) * MIN_REGULAR_SHARE:
        return False
    cells = [cell for row in body for cell in row[1:]]
    if share(is_value(cell) or len(cell) <= MAX_TERSE_LENGTH for cell in cells) <= MIN_TERSE_SHARE:
        return False
    numbers_in_header = sum(map(is_numeric, header))
    return numbers_in_header >= min(word_count - 2, width) or len(header) == word_count


def _by_position(scan: InputFile, block: list[SourceLine]) -> FoundTable | None:
    """Columns are what lies between the gutters that run down every full line.

    Terrain   MP   Combat
    Clear     1
    Woods          Doubled
           ^^^  ^^^
    """
    counts = [len(chunks(line.text)) for line in block]
    nearly_full = usual(counts) - 1
    header = next(index for index, count in enumerate(counts) if count >= nearly_full)
    for first in (header, header + 1):  # Without the header, should its words bridge a gutter.
        full = [line.text.expandtabs() for line in block[first:] if len(chunks(line.text)) > 1]
        starts = _column_starts(full)
        if len(starts) < max(counts) or _hides_cells(block[header:], len(starts)):
            continue
        rows = numbered(aligned_cells(line, starts) for line in block)
        if _is_dense_and_headed(rows, header, len(starts)):
            return FoundTable(scan, {"form": "aligned", "starts": starts}, rows)
    return None


def _is_dense_and_headed(rows: list[FoundRow], header: int, width: int) -> bool:
    """Whether most cells are filled, and the header or the line below names every column."""
    headed = {column for row in rows[: header + 2] for column in row.filled_columns}
    is_dense = share(text for row in rows for text in row.texts) > HALF
    names_all = any(share(row.texts[1:]) == 1 for row in rows[header : header + 2])
    return is_dense and names_all and len(headed) >= width - 1


def _column_starts(texts: list[str]) -> list[int]:
    """Where each column starts, counted from 1."""
    inked: set[int] = set()
    for text in texts:
        inked.update(index for index, letter in enumerate(text) if letter != " ")
    starts = [1]
    for left, right in pairwise(sorted(inked)):
        gap = range(left + 1, right)
        if gap and _is_gutter(gap, texts):
            # Where there is room, a column takes in the last space, for a cell that hangs over.
            starts.append(right if len(gap) > 1 else right + 1)
    return starts


def _is_gutter(gap: range, texts: list[str]) -> bool:
    """Whether a gap that runs down every line parts two columns."""
    at = gap.start
    lines_on_both_sides = sum(bool(text[:at].strip() and text[at:].strip()) for text in texts)
    if lines_on_both_sides < 2:
        return False
    if len(gap) > 1:
        return True
    # One space is a gutter only if most lines are wider open there.
    is_mostly_wider = share("  " in text[at - 1 : at + 2] for text in texts) > HALF
    # A space within a heading is no gutter where nothing stands below what follows it.
    has_cells_below = any(text[at + 1 : at + 3].strip() for text in texts[2:])
    return is_mostly_wider and has_cells_below
