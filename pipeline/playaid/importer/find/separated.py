"""Find runs of rows whose cells are marked off by tabs, bars, commas and the like."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import pairwise

from playaid.core.errors import DataError
from playaid.importer.find.carve import carve
from playaid.importer.find.pieces import FoundTable, Piece, numbered
from playaid.importer.inputs import InputFile
from playaid.importer.looks import is_dice_word, is_sentence, share
from playaid.sources.readers import markdown, paragraphs
from playaid.sources.readers.separated import records
from playaid.sources.readers.spaces import LISTED_ROLL, spaced_cells
from playaid.sources.scan import SourceLine

_SEPARATORS = "\t;,|"
_RARE_SEPARATORS = "~^#!@¦:"


def whole_file(scan: InputFile, lines: list[SourceLine]) -> Iterator[Piece]:
    """A file that is named as CSV is one grid, however many tables it holds."""
    if scan.suffix not in (".csv", ".tsv") or len(lines) < len(scan.lines):
        return
    declared = re.fullmatch(r'"?sep=([^" ])"?\W*', lines[0].text, re.I)
    lines = lines[bool(declared) :]
    separator = declared[1] if declared else _separator(lines)
    drawn = separator == "|" and any(markdown.is_rule(line.text) and line.text for line in lines)
    if separator and not drawn:
        yield from carve(_csv_run(scan, lines, separator))


def _separator(lines: list[SourceLine]) -> str:
    for candidates in (_SEPARATORS, _RARE_SEPARATORS):
        scores = {each: _regularity(lines[:300], each) for each in candidates}
        if any(scores.values()):
            return max(scores, key=scores.__getitem__)
    return ""


def _regularity(lines: list[SourceLine], separator: str) -> int:
    """How many cuts it makes in rows that have about as many as the row above."""
    try:
        cuts = [len(row) - 1 for row in records(lines, separator)]
    except csv.Error:
        return 0
    return sum(min(pair) * (1 + (pair[0] == pair[1])) for pair in pairwise(cuts))


def _csv_run(scan: InputFile, lines: list[SourceLine], separator: str) -> FoundTable:
    blank = {line.place.line for line in lines if not line.text.strip(f' "{separator}')}
    rows = []
    try:
        for row in records(lines, separator):
            rows.append(row)
    except csv.Error as error:
        line = rows[-1][-1].places[-1].line + 1 if rows else lines[0].place.line
        raise DataError(scan.origin, line, f"is not valid CSV from here ({error})") from None
    last = rows[-1][-1] if rows else None
    if last and last.text.count("\n") >= len(last.places):
        raise DataError(scan.origin, last.places[0].line, "a quote opens here and never closes")
    keys = {"form": "csv"} | ({"separator": separator} if separator != "," else {})
    return FoundTable(scan, keys, numbered(rows, blank))


def _stretches(
    lines: list[SourceLine], is_row: Callable[[str], object], headings: bool = True
) -> Iterator[list[SourceLine]]:
    """Rows, with any blank lines among them, and any short line that stands tight between two."""
    start = end = None
    for index, line in enumerate(lines):
        if is_row(line.text):
            start, end = index if start is None else start, index
        elif line.text.strip() and start is not None and end is not None:
            tight = index + 1 < len(lines) and is_row(lines[index + 1].text) and end == index - 1
            if not (headings and tight and len(line.text) < 60):
                yield lines[start : end + 1]
                start = end = None
    if start is not None and end is not None:
        yield lines[start : end + 1]


def _blank_lines(lines: list[SourceLine]) -> set[int]:
    return {line.place.line for line in lines if not line.text.strip()}


def tabbed(scan: InputFile, lines: list[SourceLine]) -> Iterator[Piece]:
    for stretch in _stretches(lines, lambda text: "\t" in text):
        filled = [line for line in stretch if line.text.strip()]
        if _has_quoted_cells(filled):
            yield from carve(_csv_run(scan, stretch, "\t"))
        elif packed := _packed_lists(scan, filled):
            yield from packed
        else:
            rows = numbered((line.tabbed_cells() for line in filled), _blank_lines(stretch))
            for piece in carve(FoundTable(scan, {}, rows)):
                yield _retabbed(piece) if isinstance(piece, FoundTable) else piece


def _has_quoted_cells(lines: list[SourceLine]) -> bool:
    """A spreadsheet quotes a cell that holds a quote or a line break. OCR's "K" is only text."""
    cells = [cell for line in lines for cell in line.text.split("\t") if cell]
    opens = [cell for cell in cells if cell.startswith('"')]
    closes = [cell for cell in cells if cell.endswith('"') and cell.count('"') == 1]
    broken = closes and any(cell.count('"') == 1 and len(cell) > 1 for cell in opens)
    return bool(broken) or any('""' in cell for cell in opens) or len(opens) > len(cells) * 0.8


def _packed_lists(scan: InputFile, lines: list[SourceLine]) -> list[Piece]:
    """A row whose cells are each a whole list of `<p>Name: effect</p>`, under a row of headings."""
    for index, line in enumerate(lines[1:], 1):
        if len(re.findall(r"<p>[^<:]{1,40}:", line.text)) > 3:
            own = lines[index - 1 : index + 1]
            rows = numbered(paragraphs.unpacked(own, {}))
            span = tuple(each.place.line for each in own)
            table = FoundTable(scan, {"form": "paragraphs", "markup": True}, rows, span, rows)
            before, after = (
                scan.lines[lines[0].place.line - 1 : span[0] - 1],
                scan.lines[span[1] : lines[-1].place.line],
            )
            return [*tabbed(scan, before), table, *tabbed(scan, after)]
    return []


def _retabbed(table: FoundTable) -> FoundTable:
    """Where tabs only line the columns up, several in a row are one gap."""
    counts = {sum(map(bool, row.texts)) for row in table.rows[1:]}
    uneven = len({row.extent for row in table.rows[1:]}) > 1
    # Or a long corner took one tab, where each short label took two.
    uneven |= table.rows[0].extent in counts and table.rows[0].extent < table.rows[1].extent
    if len(counts) > 1 or not uneven or not all(row.label for row in table.rows[1:]):
        return table
    width = counts.pop()
    if width < 2 or sum(map(bool, table.rows[0].texts)) not in (width, width - 1):
        return table
    lines = [table.scan.lines[row.lines[0] - 1] for row in table.rows]
    rows = numbered(spaced_cells(line, 2, width, False) for line in lines)
    return FoundTable(table.scan, {"form": "spaces", "gap": 2, "width": width}, rows)


def barred(scan: InputFile, lines: list[SourceLine]) -> Iterator[Piece]:
    def is_row(text: str) -> bool:
        if markdown.is_rule(text):
            return bool(re.search(r"[|+─-╿]", text))
        return bool(re.search(markdown.BAR, text)) and "\t" not in text.strip()

    for stretch in _stretches(lines, is_row, headings=False):
        filled = [line for line in stretch if not markdown.is_rule(line.text)]
        rows = numbered(map(markdown.cells, filled), _blank_lines(stretch))
        if len(rows) > 1 and share(is_sentence(row.label) for row in rows) < 0.5:
            yield from carve(FoundTable(scan, {"form": "markdown"}, rows))


def in_text(scan: InputFile, lines: list[SourceLine]) -> Iterator[Piece]:
    """CSV among other text, where it must be regular and terse to be told from sentences."""
    for separator in ";,":
        found = False
        for stretch in _stretches(lines, re.compile(separator).search):
            try:
                pieces = list(carve(_csv_run(scan, _without_prose(stretch), separator)))
            except DataError:
                continue  # Only a sentence with a quotation in it.
            tables = [
                piece for piece in pieces if isinstance(piece, FoundTable) and _is_terse(piece)
            ]
            found |= bool(tables)
            yield from tables
            for piece in pieces if tables else ():
                if not isinstance(piece, FoundTable) and piece.lines[0] < tables[-1].first_line:
                    yield piece
        if found:
            return


def listed_rolls(scan: InputFile, lines: list[SourceLine]) -> Iterator[Piece]:
    """A list of rolls, each with a sign and its result, under a line that speaks of dice."""
    for stretch in _stretches(lines, re.compile(LISTED_ROLL).fullmatch, headings=False):
        first = stretch[0].place.line
        above = " ".join(line.text for line in scan.lines[max(first - 3, 0) : first - 1])
        if len(stretch) > 2 and is_dice_word(above.strip()[-49:]):
            rows = numbered(spaced_cells(line, 1, 2, True) for line in stretch if line.text.strip())
            yield FoundTable(scan, {"form": "spaces", "width": 2, "prose_last": True}, rows)


def _without_prose(lines: list[SourceLine]) -> list[SourceLine]:
    def is_prose(line: SourceLine) -> bool:
        spaced = len(re.findall(r"[,;] ", line.text)) == len(re.findall(r"[,;]", line.text))
        return " = " in line.text or (spaced and is_sentence(re.sub(r"\S*[,;]", "", line.text)))

    kept = [index for index, line in enumerate(lines) if not is_prose(line)]
    return lines[kept[0] : kept[-1] + 1] if kept else []


def _is_terse(table: FoundTable) -> bool:
    rows = table.rows
    width, count = Counter(len(row.cells) for row in rows).most_common(1)[0]
    cells = [cell.text.strip() for row in rows for cell in row.cells]
    words = sum(len(cell.split()) for cell in cells) / len(cells)
    text = table.scan.lines[table.first_line - 1].text
    tight = not re.search(r"[,;] ", text)
    return (
        count >= max(2 + (not tight), len(rows) * 0.6)
        and words <= (4 if tight else 2)
        and not any("  " in cell for cell in cells)
        and (width > 2 or not rows[0].label[:1].isdigit() or words < 1.6)
    )
