"""Find tables whose columns are lined up with spaces, or only parted by them."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from playaid.importer.find.carve import carve
from playaid.importer.find.pieces import FoundTable, Piece, numbered
from playaid.importer.inputs import InputFile
from playaid.importer.looks import (
    RULE_NUMBER,
    is_dice_word,
    is_numeric,
    is_sentence,
    share,
    title_strength,
)
from playaid.sources.readers.markdown import is_rule
from playaid.sources.readers.spaces import (
    aligned_cells,
    chunks,
    is_value,
    is_word,
    spaced_cells,
    words,
)
from playaid.sources.scan import SourceLine

MAX_LINE_LENGTH = 2_000
_LEGEND = r"\s*(?:\S{1,8}\s*=\s|[*†‡]+\s*[A-Za-z]|\w{1,4}:\s+[A-Z]?[a-z]{2,} )"


def lined_up(scan: InputFile, lines: list[SourceLine]) -> Iterator[Piece]:
    for block in _blocks(lines):
        counts = [len(chunks(line.text)) for line in block]
        if len(block) < 3 or share(count > 1 for count in counts) < 0.5:
            continue
        if share(_is_justified(line.text) for line in block) > 0.3:
            continue
        # A header that is one short may lack its corner, or have two names one space apart.
        ways = (_by_gaps, _by_position)[:: 1 if counts[0] == counts[1] else -1]
        if table := ways[0](scan, block) or ways[1](scan, block):
            yield from carve(table)


def _blocks(lines: list[SourceLine]) -> Iterator[list[SourceLine]]:
    """Neighbouring lines with wide gaps, and the wrapped text and headings among them."""
    block: list[SourceLine] = []
    blank = False
    for line, following in zip(lines, [*lines[1:], None], strict=True):
        if is_rule(line.text):
            blank |= not line.text.strip()
            continue
        count = _chunk_count(line.text)
        before = _chunk_count(block[-1].text) if block else 0
        indent = len(line.text) - len(line.text.lstrip())
        wraps = count == 1 and block and not blank and indent > _label_end(block[-1])
        heads = count == 1 and following and _chunk_count(following.text) == before > 2
        heads = heads and title_strength(line.text.strip()) in (1, 2) and not blank
        goes_on = not blank or (abs(count - before) <= (len(block) < 2) and _same_kind(line, block))
        if not (wraps or heads or (count > 1 and goes_on)):
            yield from _without_ends(block)
            block = []
        if count > 1 or wraps or heads:
            block.append(line)
        blank = False
    yield from _without_ends(block)


def _chunk_count(text: str) -> int:
    is_other = len(text) > MAX_LINE_LENGTH or re.match(_LEGEND, text) or "\\\\" in text
    return 0 if is_other else len(chunks(text))


def _label_end(line: SourceLine) -> int:
    first = chunks(line.text)[0]
    return first.end() if first.start() < 6 else 0


def _same_kind(line: SourceLine, block: list[SourceLine]) -> bool:
    if len(block) < 2:
        return True
    label, above = (chunks(each.text)[0][0] for each in (line, block[-1]))
    values = [sum(is_value(chunk[0]) for chunk in chunks(each.text)) for each in (line, block[-1])]
    return is_numeric(label) == is_numeric(above) and bool(values[0]) == bool(values[1])


def _without_ends(block: list[SourceLine]) -> Iterator[list[SourceLine]]:
    """Less the captions over a wide table, and the legend under it."""
    if not block:
        return
    wide = Counter(len(chunks(line.text)) for line in block).most_common(1)[0][0] > 2
    while wide and len(parts := chunks(block[0].text)) == 2 and parts[0].start() < 6:
        block = block[1:]
    while wide and len(parts := chunks(block[-1].text)) == 2 and parts[0].start() < 6:
        if is_numeric(parts[0][0]) or is_value(parts[1][0]) or len(parts[0][0]) > 5:
            break
        block = block[:-1]
    yield block


def _is_justified(text: str) -> bool:
    """Whether its wide gaps are those of typed prose: after full stops, or between plain words."""
    gaps = re.findall(r"(\S+) {2,}(?=(\S))", text)
    return len(text.split()) > 6 and all(
        (left[-1] in ".!?" and left[:-1].isalpha()) or (left.islower() and right.islower())
        for left, right in gaps
    )


def _by_gaps(scan: InputFile, block: list[SourceLine]) -> FoundTable | None:
    header, *body = (len(chunks(line.text)) for line in block)
    width = body[0]
    if width < 2 or set(body) != {width} or header not in (width, width - 1):
        return None
    return None if _hides_cells(block, width) else _spaced(scan, block, width, gap=2)


def _hides_cells(block: list[SourceLine], width: int) -> bool:
    """Whether single spaces part more cells, as regularly, as when OCR's spacing is ragged."""
    rows = [words(line.text) for line in block]
    more, count = Counter(len(row) for row in rows[1:]).most_common(1)[0]
    terse = share(is_value(cell) or len(cell) < 4 for row in rows[1:] for cell in row[1:]) > 0.9
    headed = sum(map(is_numeric, rows[0])) >= min(more - 2, width) or len(rows[0]) == more
    return more > width and terse and headed and count >= (len(rows) - 1) * 0.7


def _by_position(scan: InputFile, block: list[SourceLine]) -> FoundTable | None:
    """Columns are what lies between the gutters that run down every full line."""
    counts = [len(chunks(line.text)) for line in block]
    most = Counter(counts).most_common(1)[0][0]
    top = next(index for index, count in enumerate(counts) if count >= most - 1)
    for first in (top, top + 1):  # Without the header, should its words bridge a gutter.
        full = [line.text.expandtabs() for line in block[first:] if len(chunks(line.text)) > 1]
        starts = _starts(full)
        if len(starts) >= max(counts) and not _hides_cells(block[top:], len(starts)):
            rows = numbered(aligned_cells(line, starts) for line in block)
            headed = {i for row in rows[: top + 2] for i, text in enumerate(row.texts) if text}
            dense = share(text for row in rows for text in row.texts) > 0.5
            named = share(rows[top].texts[1:]) == 1 or share(rows[top + 1].texts[1:]) == 1
            if dense and named and len(headed) >= len(starts) - 1:
                return FoundTable(scan, {"form": "aligned", "starts": starts}, rows)
    return None


def _starts(texts: list[str]) -> list[int]:
    """Where each column starts, counted from 1."""
    inked = {index for text in texts for index, letter in enumerate(text) if letter != " "}
    starts = [1]
    for filled, run in groupby(
        range(min(inked, default=0), max(inked, default=0)), inked.__contains__
    ):
        places = list(run)
        if filled:
            continue
        at = places[0]
        # One space is a gutter only if most lines are wider open there.
        wide = (
            len(places) > 1 or share("  " in text[max(at - 1, 0) : at + 2] for text in texts) > 0.5
        )
        crossed = sum(bool(text[:at].strip() and text[at:].strip()) for text in texts)
        # A space within a heading is no gutter where nothing stands below what follows it.
        below = len(places) > 1 or any(text[at + 1 : at + 3].strip() for text in texts[2:])
        if wide and below and crossed > 1:
            starts.append(places[-1] + 2 - (len(places) > 1))
    return starts


def _spaced(
    scan: InputFile, lines: list[SourceLine], width: int, gap: int = 1, prose: bool = False
) -> FoundTable:
    keys: dict[str, Any] = {"form": "spaces", "width": width}
    keys |= {"gap": gap} if gap > 1 else {"prose_last": True} if prose else {}
    return FoundTable(scan, keys, numbered(spaced_cells(line, gap, width, prose) for line in lines))


def single_spaced(scan: InputFile, lines: list[SourceLine]) -> Iterator[Piece]:
    """Rows are told from prose by their labels, and by how few of their cells are words."""
    lines = [line for line in lines if not is_rule(line.text)]
    cells = [
        words(line.text) if _chunk_count(line.text) else [] for line in lines
    ]  # fmt: skip
    start = 0
    while start < len(lines):
        table, end = _numbered_rows(scan, lines, cells, start)
        if not table:
            table, named_end = _named_rows(scan, lines, cells, start)
            end = named_end if table else max(end - 1, named_end - 1, start + 1)
        if table:
            yield table
        start = end


def _has_number_label(cells: list[str]) -> bool:
    return len(cells) > 1 and is_numeric(cells[0]) and not re.fullmatch(RULE_NUMBER, cells[0])


def _numbered_rows(
    scan: InputFile, lines: list[SourceLine], cells: list[list[str]], start: int
) -> tuple[FoundTable | None, int]:
    """The table whose header is at `start`, if rows with numbers for labels follow it."""
    head, end = cells[start], start + 1
    sizes: Counter[int] = Counter()
    while end < len(lines):
        row = cells[end]
        # A label that OCR has spoilt, or the second side of a pair, still has a row's length.
        like = len(row) > 2 and (sizes[len(row)] or sizes[len(row) + 1] or len(row) == len(head))
        terse = like and len(row[0]) < 9 and share(map(is_value, row[1:])) > 0.5
        if not (_has_number_label(row) or (terse and not is_dice_word(row[0]))):
            break
        sizes[len(row)] += 1
        end += 1
    body = cells[start + 1 : end]
    if len(body) < 2 or len(head) < 2 or share(map(_has_number_label, body)) < 0.5:
        return None, start + 1
    text = " ".join(head)
    width, count = max(sizes.items(), key=lambda item: (item[1], item[0]))
    terse = share(is_value(cell) or len(cell) < 6 for row in body for cell in row[1:]) > 0.85
    sides = share(map(_has_number_label, body)) == 0.5
    fitted = (spaced_cells(line, 1, len(head), False) for line in lines[start + 1 : end])
    ranges = is_dice_word(head[0]) and any(row[1:2] in (["-"], ["–"]) for row in body)
    if (ranges or sum(map(is_numeric, head)) > 1) and all(len(row) == len(head) for row in fitted):
        return _spaced(scan, lines[start:end], len(head)), end
    if terse and width > 2 and (count >= len(body) * 0.5 or sides):
        numbers = sum(map(is_numeric, head))
        own_header = not is_sentence(text) or numbers > 2
        if numbers < 2 and (title_strength(text) > 1 or len(head) < width - 1):
            own_header = False
        if own_header or len(body) > 3:
            return _spaced(scan, lines[start + (not own_header) : end], width), end
    elif is_dice_word(text) and not is_sentence(text) and all(map(_has_number_label, body)):
        own_header = is_dice_word(head[0]) and len(head) < 5 and title_strength(text.lower()) < 2
        return _spaced(scan, lines[start + (not own_header) : end], 2, prose=True), end
    elif width == 2 and count == len(body) and (len(head) == 2 or len(body) > 3):
        return _spaced(scan, lines[start + (len(head) != 2) : end], 2), end
    elif len(body) > 2 and body[0][0][:1] in "012" and all("-" in row[0] for row in body[:2]):
        return _spaced(scan, lines[start + 1 : end], 2, prose=True), end
    return None, start + 1 if _has_number_label(head) and len(body) < 50 else end


def _named_rows(
    scan: InputFile, lines: list[SourceLine], cells: list[list[str]], start: int
) -> tuple[FoundTable | None, int]:
    """The table whose header is at `start`, if each row is a name, values, and perhaps remarks."""
    shapes = []
    end = start + 1
    while end < len(lines) and (shape := _name_and_values(cells[end])):
        shapes.append(shape)
        end += 1
    head = cells[start]
    if (
        len({" ".join(row[:3]) for row in cells[start + 1 : end]}) < max(len(shapes), 2)
        or len(head) < 2
    ):
        return None, end
    remarks = share(more for _, more in shapes) > 0.4
    sizes = Counter(values + (remarks and more) for values, more in shapes)
    size, count = sizes.most_common(1)[0]
    fits = size <= len(head) <= size + 1
    sure = count >= len(shapes) * 0.7 and (len(shapes) > 2 or fits)
    if not sure or not (fits or size - remarks > 1 or len(shapes) > 3 >= len(head) - 1):
        return None, end
    if is_sentence(" ".join(head)) and not fits:
        return None, end
    return _spaced(scan, lines[start:end], size + 1, prose=remarks), end


def _name_and_values(cells: list[str]) -> tuple[int, bool] | None:
    """How many values follow the name, and whether words follow those."""
    if not cells or not is_word(cells[0]) or not cells[0][0].isupper():
        return None
    kinds = [is_value(cell) for cell in cells[1:]]
    if True not in kinds[:4] or (re.search(r"[a-z]{2}\.$", cells[-1]) and sum(kinds) < 2):
        return None
    rest = kinds[kinds.index(True) :]
    values = rest.index(False) if False in rest else len(rest)
    return values, values < len(rest)
