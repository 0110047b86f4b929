"""Find CSV: a whole file of it, or some lines among prose."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from playaid.core.errors import DataError
from playaid.core.message import Message
from playaid.core.separated import (
    RARE_SEPARATORS,
    InvalidCsv,
    find_separator,
    guess_separator,
    records,
)
from playaid.core.table import SourceLine
from playaid.importer.find.carve import carve
from playaid.importer.find.missing_tabs import cut_spaced_rows, spaced_rows
from playaid.importer.find.pieces import FoundTable, Passage, Piece, Proposal, numbered
from playaid.importer.find.stretches import stretches
from playaid.importer.inputs import InputFile
from playaid.importer.looks import is_sentence
from playaid.sources.readers.markdown import is_rule

# The separators that are also punctuation. Semicolons are the rarer in prose, so they go first.
_PUNCTUATION = ";,"

# What tells CSV from sentences. With a space after each comma, it has to be plainer.
MIN_REGULAR_SHARE = 0.6  # Of the rows, that have the usual number of cells.
MIN_TIGHT_ROWS = 2
MIN_SPACED_ROWS = 3
MAX_TIGHT_WORDS = 4  # In the average cell.
MAX_SPACED_WORDS = 2
# Two columns under a number, with more words than this, are a numbered list.
MAX_LIST_WORDS = 1.6


def whole_file(scan: InputFile, lines: list[SourceLine]) -> Iterator[Piece]:
    """A file that is named as CSV is one grid, however many tables it holds."""
    if not scan.is_named_as_csv or len(lines) < len(scan.lines):
        return
    separator, rows = find_separator(lines, RARE_SEPARATORS)
    is_markdown = separator == "|" and any(line.text and is_rule(line.text) for line in rows)
    if separator not in ("", " ") and not is_markdown:
        yield from carve(csv_run(scan, rows, separator))


def csv_run(scan: InputFile, lines: Sequence[SourceLine], separator: str) -> FoundTable:
    """Some lines as one run of rows, which is yet to be carved."""
    try:
        rows = list(records(lines, separator))
    except InvalidCsv as error:
        cause = Message("is not valid CSV from here ({reason})", reason=error.reason)
        raise DataError(scan.origin, error.line, cause, "csv") from None
    if rows:
        last = rows[-1][-1]
        # Only an open quote takes in the end of the last line too.
        if last.text.count("\n") >= len(last.places):
            cause_in_words = "a quote opens here and never closes"
            raise DataError(scan.origin, last.places[0].line, cause_in_words, "csv")
    keys = {"form": "csv"}
    if separator != ",":
        keys["separator"] = separator
    blank = {line.place.line for line in lines if not line.text.strip(f' "{separator}')}
    found = numbered(rows, blank)
    if separator == "\t":
        cut_spaced_rows(found, spaced_rows(lines))
    return FoundTable(scan, keys, found)


def among_prose(scan: InputFile, lines: list[SourceLine]) -> Iterator[Proposal]:
    """CSV among other text, where it must be regular and terse to be told from sentences."""
    for separator in _PUNCTUATION:
        for stretch in stretches(lines, re.compile(separator).search):
            yield _terse_tables(scan, _without_prose(stretch), separator)


def _terse_tables(scan: InputFile, lines: list[SourceLine], separator: str) -> list[Piece]:
    """The tables in a stretch, with the titles above them. What is below is left as lines."""
    if guess_separator(lines, ",;") not in (separator, ""):
        return []  # It is only punctuation, in the cells of a table that the other one parts.
    try:
        pieces = list(carve(csv_run(scan, lines, separator)))
    except DataError:
        return []  # Only a sentence with a quotation in it.
    tables = [piece for piece in pieces if isinstance(piece, FoundTable)]
    tables = [table for table in tables if _is_terse(table, separator)]
    if not tables:
        return []
    texts = [piece for piece in pieces if isinstance(piece, Passage)]
    return [*tables, *(text for text in texts if text.lines[0] < tables[-1].first_line)]


def _without_prose(lines: list[SourceLine]) -> list[SourceLine]:
    """Less the sentences and legend at each end.

    Roll a die, and read across.      <- this line
    Die,1:1,2:1
    1,AE,DR
    AE = Attacker out, DR = Retreat   <- and this
    """
    kept = [index for index, line in enumerate(lines) if not _is_prose(line.text)]
    if not kept:
        return []
    return lines[kept[0] : kept[-1] + 1]


def _is_prose(text: str) -> bool:
    if " = " in text:
        return True
    is_spaced = len(re.findall(r"[,;] ", text)) == len(re.findall(r"[,;]", text))
    return is_spaced and is_sentence(re.sub(r"\S*[,;]", "", text))


def _is_terse(table: FoundTable, separator: str) -> bool:
    """Whether rows are alike and their cells short, as sentences with commas are not.

    Die, 1:1, 2:1          1. Move, then fire.
    1, AE, DR              2. Rally, then draw a card.
    a table                not one
    """
    rows = table.rows
    width, regular_rows = Counter(len(row.cells) for row in rows).most_common(1)[0]
    cells = [cell.text.strip() for row in rows for cell in row.cells]
    if any("  " in cell for cell in cells):
        return False  # The columns are lined up with spaces, and a cell has a comma.
    min_rows, max_words = MIN_TIGHT_ROWS, MAX_TIGHT_WORDS
    if separator + " " in table.scan.lines[table.first_line - 1].text:
        min_rows, max_words = MIN_SPACED_ROWS, MAX_SPACED_WORDS
    words = sum(len(cell.split()) for cell in cells) / len(cells)
    if regular_rows < max(min_rows, len(rows) * MIN_REGULAR_SHARE) or words > max_words:
        return False
    is_numbered_list = width <= 2 and rows[0].label[:1].isdigit() and words >= MAX_LIST_WORDS
    return not is_numbered_list
