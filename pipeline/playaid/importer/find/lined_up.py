"""Find tables whose columns are lined up with spaces, as `pdftotext -layout` writes them.

A chunk is a stretch of a line that two or more spaces set apart.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from playaid.core.table import SourceLine
from playaid.importer.find.blocks import blocks
from playaid.importer.find.carve import carve
from playaid.importer.find.pieces import FoundRow, FoundTable, Proposal, numbered, usual
from playaid.importer.find.tight_header import starts_under_tight_header
from playaid.importer.inputs import InputFile
from playaid.importer.looks import HALF, is_dice_word, is_sentence, names_a_chart, share
from playaid.importer.runs import covered_dice
from playaid.sources.readers.markdown import is_rule
from playaid.sources.readers.spaces import (
    aligned_cells,
    chunks,
    gapped_cells,
    is_word,
    spaced_cells,
    words,
)

MIN_LINES = 3
MAX_SPARSE_ROWS = 2  # Between a tight header and the first row that has every cell.
MIN_SHARE_OF_ROWS = 0.3  # The other lines of a block are wrapped text and headings.
LINES_TO_HEADER = 2  # Up from the first row: there may be a rule between them.
MIN_ROLLS = 3  # Across the top of a table with one row.
# A block is prose if more of its lines than this have the gaps of typed text.
MAX_JUSTIFIED_SHARE = 0.3
MIN_JUSTIFIED_WORDS = 7


def find(scan: InputFile, lines: list[SourceLine]) -> Iterator[Proposal]:
    """Each way to cut each block into columns."""
    for block in blocks(lines):
        counts = [len(chunks(line.text)) for line in block]
        if len(block) < 2 or share(count > 1 for count in counts) < MIN_SHARE_OF_ROWS:
            continue
        if share(_is_justified(line.text) for line in block) > MAX_JUSTIFIED_SHARE:
            continue
        for table in filter(None, _cuttings(scan, lines, block)):
            yield list(carve(table))
    for pair in pairwise(lines):
        one_row = _one_row(scan, pair)
        if one_row:
            yield [one_row]


def _cuttings(
    scan: InputFile, lines: list[SourceLine], block: list[SourceLine]
) -> Iterator[FoundTable | None]:
    counts = [len(chunks(line.text)) for line in block]
    if len(block) >= MIN_LINES:
        yield _by_gaps(scan, block)
        if len(set(counts)) > 1:
            yield from _by_position(scan, block)
    # The rows start with the first line that is full or, if that has blank cells, before it.
    first_full = next(at for at, count in enumerate(counts) if count >= usual(counts))
    for first_row in range(max(first_full - MAX_SPARSE_ROWS, 0), first_full + 1):
        yield _tight(scan, lines, block[first_row:])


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
    keys = {"form": "spaces", "width": width, "gap": 2}
    return FoundTable(scan, keys, numbered(map(gapped_cells, block)))


def _by_position(scan: InputFile, block: list[SourceLine]) -> Iterator[FoundTable]:
    """Columns are what lies between the gutters that run down every full line.

    Terrain   MP   Combat
    Clear     1
    Woods          Doubled
           ^^^  ^^^
    """
    counts = [len(chunks(line.text)) for line in block]
    nearly_full = usual(counts) - 1
    header = next(index for index, count in enumerate(counts) if count >= nearly_full)
    with_header = _column_starts(_full_texts(block[header:]))
    # Without the header too, should its words bridge a gutter.
    without_header = _column_starts(_full_texts(block[header + 1 :]))
    choices = [with_header]
    if len(without_header) != len(with_header):
        choices.append(without_header)
    for starts in choices:
        if len(starts) < max(counts):
            continue
        rows = numbered(aligned_cells(line, starts) for line in block)
        if _is_dense_and_headed(rows, header, len(starts)):
            yield FoundTable(scan, {"form": "aligned", "starts": starts}, rows)


def _full_texts(lines: list[SourceLine]) -> list[str]:
    return [line.text.expandtabs() for line in lines if len(chunks(line.text)) > 1]


def _tight(scan: InputFile, lines: list[SourceLine], body: list[SourceLine]) -> FoundTable | None:
    """Under a header with fewer chunks than the rows have, which may not even be in the block."""
    above = lines[: body[0].place.line - lines[0].place.line][-LINES_TO_HEADER:]
    header = next((line for line in reversed(above) if not is_rule(line.text)), None)
    if header is None or is_sentence(header.text) or names_a_chart(header.text):
        return None
    texts = _full_texts(body)
    starts = starts_under_tight_header(header.text.expandtabs(), texts, _column_starts(texts))
    if not starts:
        return None
    head = [header]
    # A header with no corner may be the lower of two lines.
    upper = lines[: header.place.line - lines[0].place.line][-1:]
    is_upper_full = upper and all(cell.text for cell in aligned_cells(upper[0], starts))
    if is_upper_full and not aligned_cells(header, starts)[0].text:
        head = [*upper, header]
    rows = numbered(aligned_cells(line, starts) for line in (*head, *body))
    return FoundTable(scan, {"form": "aligned", "starts": starts}, rows)


def _one_row(scan: InputFile, pair: tuple[SourceLine, SourceLine]) -> FoundTable | None:
    """Two lines are a table only if one is all the rolls, and the other has a value under each.

             1 2 3 4 5 6
    Storm    B B B S - -
    """
    top = [chunk[0] for chunk in chunks(pair[0].text)]
    if top and is_dice_word(top[0]):
        return _one_row_under_dice(scan, pair)
    header, row = (words(line.text) for line in pair)
    if not pair[0].text.startswith("  ") or len(header) < MIN_ROLLS or not covered_dice(header):
        return None
    cells = spaced_cells(pair[1], len(header) + 1)
    if len(cells) != len(header) + 1 or not is_word(row[0]):
        return None
    rows = numbered([spaced_cells(pair[0], len(cells)), cells])
    return FoundTable(scan, {"form": "spaces", "width": len(cells)}, rows)


def _one_row_under_dice(scan: InputFile, pair: tuple[SourceLine, SourceLine]) -> FoundTable | None:
    """With a corner that names the dice, the results may be words.

    d6       1-3   4-5    6
    Result   Sun   Rain   Snow
    """
    header, row = rows = numbered(map(gapped_cells, pair))
    if len(header.cells) != len(row.cells) or not covered_dice(header.texts[1:]):
        return None
    return FoundTable(scan, {"form": "spaces", "width": len(row.cells), "gap": 2}, rows)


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
    is_followed = [bool(text[at + 1 : at + 3].strip()) for text in texts]
    return is_mostly_wider and any(is_followed[2:]) and sum(is_followed) > 1
