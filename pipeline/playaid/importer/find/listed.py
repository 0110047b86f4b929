"""Find tables that have been flattened into one cell to a line."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from playaid.core.bands import parse_band, parse_ratio
from playaid.core.table import SourceCell
from playaid.importer.find.pieces import FoundTable, Piece, numbered
from playaid.importer.inputs import InputFile
from playaid.importer.looks import (
    bare,
    is_dice_word,
    is_numeric,
    is_wordy,
    share,
    title_strength,
)
from playaid.sources.readers.spaces import is_value
from playaid.sources.readers.tabs import tab_led_cells
from playaid.sources.scan import SourceLine

MAX_WIDTH = 30
MAX_HEADER_REACH = MAX_WIDTH + 5  # How far into a list its first row may start.


def tab_led(scan: InputFile, lines: list[SourceLine]) -> Iterator[Piece]:
    """Each cell starts with a tab, and a blank line ends each row."""
    rows: list[list[int]] = []  # The index of the line where each cell starts.
    for index, line in enumerate(lines):
        if line.text.startswith("\t") and line.text.count("\t") == 1:
            if not rows or not lines[index - 1].text:
                rows.append([])
            rows[-1].append(index)
        elif "\t" in line.text:
            rows.append([])
    width, table = 0, list[int]()
    rows += [[], []]
    while len(rows) > 1:
        starts = rows.pop(0)
        # A blank line within a cell may come just before the next cell, and end no row.
        if starts and len(starts) < width == len(starts) + len(rows[0]):
            starts += rows.pop(0)
        if starts and len(starts) == width:
            table += starts
            continue
        if width > 1 and len(table) >= width * 2 and not len(table) % width:
            end = table[-1] + 1
            while end < len(lines) and lines[end].text[:1].strip() and lines[end - 1].text.strip():
                end += 1
            own = lines[table[0] : end]
            cells = tab_led_cells(own)
            if len(cells) == len(table) and share(len(cell.text) < 60 for cell in cells) > 0.5:
                yield _table(scan, {"form": "tab-led", "width": width}, own, cells, 0)
        width, table = len(starts), list(starts)


def _table(
    scan: InputFile,
    keys: dict[str, Any],
    lines: list[SourceLine],
    cells: list[SourceCell],
    missing: int,
) -> FoundTable:
    width = keys["width"]
    rows = numbered(cells[max(at, 0) : at + width] for at in range(-missing, len(cells), width))
    span = tuple(range(lines[0].place.line, lines[-1].place.line + 1))
    return FoundTable(scan, keys, rows, span, rows)


def cell_a_line(scan: InputFile, lines: list[SourceLine]) -> Iterator[Piece]:
    filled = [line for line in lines if line.text.strip()]
    for short, run in groupby(filled, lambda line: len(line.text) < 80 and " = " not in line.text):
        left = list(run) if short else []
        while len(left) > 5:
            texts = [line.text.strip() for line in left[: MAX_WIDTH * 120]]
            found = _best_rows(texts)
            if not found:
                left = left[MAX_HEADER_REACH:]
                continue
            first, width, count = found
            missing = int(first < width or _lacks_corner(texts[first - width : first]))
            own = left[first - width + missing : first + width * count]
            cells = [line.cell(line.text) for line in own]
            yield _table(scan, {"form": "cell-a-line", "width": width}, own, cells, missing)
            left = left[first + width * count :]


def _lacks_corner(header: list[str]) -> bool:
    return title_strength(header[0]) > 1 and not is_dice_word(header[0])


def _best_rows(texts: list[str]) -> tuple[int, int, int] | None:
    """Where the first label is, how many cells make a row, and how many rows there are."""
    best, most = None, 0.0
    for first in range(1, min(len(texts), MAX_HEADER_REACH * 2)):
        for width in range(2, min(first + 1, MAX_WIDTH) + 1):
            count = _count_rows(texts, first, width)
            if count < 2 or count * width <= most:
                continue
            header = texts[max(first - width, 0) : first]
            named = is_dice_word(header[0]) and first >= width
            # Cells may count up by chance, so a table must start near the top or name its die.
            if (count > 2 or named) and (named or first - width < 4) and _is_header(header[1:]):
                best, most = (first, width, count), count * width + named / 2
    return best


def _is_header(texts: list[str]) -> bool:
    return len(set(texts)) == len(texts) and share(map(is_numeric, texts)) != 0.5


def _count_rows(texts: list[str], first: int, width: int) -> int:
    count, way = 0, 0
    for at in range(first, len(texts) - width + 1, width):
        label, row = texts[at], texts[at + 1 : at + width]
        if is_numeric(texts[first]):
            step = _step(texts[at - width], label) if count else 0
            if count and (not step or step == -way):
                # One label spoilt by OCR does not end the table, if the next is in its place.
                after = texts[at + width] if at + width < len(texts) else ""
                spoilt = not is_numeric(label) and len(label) < 6 and is_numeric(after)
                resumes = is_numeric(label) and not is_numeric(texts[at - width])
                if not (spoilt or resumes):
                    break
            way = step or way
        else:
            kinds = [is_value(cell) for cell in row]
            model = [is_value(cell) for cell in texts[first + 1 : first + width]]
            alike = share(a == b for a, b in zip(kinds, model, strict=True)) >= 0.6
            repeats = label in texts[first:at:width]
            if not (is_wordy(label) and label[0].isupper() and kinds[0] and alike) or repeats:
                break
            if sum(kinds) * 2 < len(kinds) or any(is_wordy(cell) for cell in row[:-2]):
                break
        count += 1
    return count


def _step(above: str, label: str) -> int:
    """1 or -1 where a label takes up just where the one above it ends, and else 0."""
    if ":" in above + label:
        low, high = parse_ratio(bare(above)), parse_ratio(bare(label))
        return int(bool(low and high and low != high))
    one, other = parse_band(bare(above)), parse_band(bare(label))
    if not one or not other:
        return 0
    for way, (lower, upper) in ((1, (one, other)), (-1, (other, one))):
        end, start = lower[-1].high, upper[0].low
        if end is not None and start is not None:
            strict = lower[-1].strict_high or upper[0].strict_low
            tens = end > 10 and end % 10 == 6 and start - end == 5
            if start - end == 1 or (strict and start == end) or tens:
                return way
    return 0
