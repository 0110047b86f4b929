"""Tables whose cells are set apart by spaces alone.

Die 1:1 2:1            Die   1:1       2:1             Terrain   MP   Combat
1 A Elim DR            1     A Elim    DR              Woods          Doubled
single spaces          wide gaps (`gap = 2`)           aligned (`starts = [1, 11, 16]`)
"""

import re
from bisect import bisect_right
from collections.abc import Sequence

from playaid.core.keys import Keys
from playaid.core.table import SourceLine, SourceRow, SourceTable
from playaid.sources.readers.markdown import cited_rows
from playaid.sources.scan import Scan

MAX_CODE_LENGTH = 4  # Capitals up to this long are a code, such as DE, and longer ones a word.
_MAX_START_DIGITS = 5

# One cell of a line with single spaces is a word, with whatever plainly belongs to it.
_NUMBER = r"[+\-−–]?\d[\d:.]*"
_WORDS_BEFORE = (  # "less than 4", "< 4"
    r"(?i:(?:less|more|fewer|greater) than |up to |under |over |shift (?=only)|[<>≤≥]=? (?=\d))"
)
_RANGE = rf"{_NUMBER} (?:to|or|:) {_NUMBER}(?!\S)"  # "1 to 3", "2 : 1"
_NUMBER_LIST = r"(?:\d+, )+\d+(?!\S)"  # "1, 2, 3"
_WORD_OR_PAIR = r"\S+(?: / \S+)?"  # "DE", "1 / 2"
_WORDS_AFTER = (  # "6 or more", "2 hexes"
    r"(?i: (?:or|and|&) (?:less|more|lower|higher|fewer|greater|better|worse|above|below|up)\b"
    r"| et seq\b\.?| hex(?:es)?\b)"
)
_NOTE = r"(?: \([^()]{1,30}\)| \^\{[^{}]*\}| \^\w+| [*†‡]+(?!\S))"  # "(1)", "^a", "*"
_CELL = rf"{_WORDS_BEFORE}?(?:{_RANGE}|{_NUMBER_LIST}|{_WORD_OR_PAIR}){_WORDS_AFTER}?{_NOTE}*"

# Cells that hold a space, written here with a tab for it. Each is one cell only if that fits.
_CELLS_WITH_SPACES = (
    r"(?<=\t)[AD]\t[A-Za-z]{3}",  # "A Elim"
    r"(?<=\t)[AD]\t[A-Za-z]{3,}(?:\t\d\b)?",  # "D back 2"
    r"\b\d+\t[-–]\t\d+\b",  # "2 - 1"
)
_TRAILING_NOTE = r" ?(?:\^.*|\(.*\)|[*†‡]+)$"
_ANSWERS = ("Yes", "No", "yes", "no", "None", "n/a")

# An item of a list, such as "- **4-5:** Rain" or "6 = Storm". In "1 - 3 Clear" the dash is a range.
LISTED_ROLL = (
    r"\s*(?:[-*•] +)?(?:\*\*)?(\d{1,3}(?:[-–]\d{1,3}|\+)?)(?:\*\*)?"
    r"(?::(?:\*\*)?| +=| +[-–—](?! +\d)) +(\S.*)"
)


def read_spaced(scan: Scan, keys: Keys) -> SourceTable:
    gap = keys.whole("gap", 1)
    width = keys.whole("width")
    prose_last = keys.flag("prose_last")
    lines = cited_rows(scan, keys)
    if gap > 1:
        return [gapped_cells(line) for line in lines]
    return [spaced_cells(line, width, prose_last) for line in lines]


def gapped_cells(line: SourceLine) -> SourceRow:
    """Cells that tabs, or two or more spaces, set apart."""
    return [line.cell(chunk[0]) for chunk in chunks(line.text.replace("\t", "  "))]


def spaced_cells(line: SourceLine, width: int, prose_last: bool = False) -> SourceRow:
    """Cells that single spaces set apart.

    Words past `width` go to cells that hold a space, then to the label, then to the last column.
    """
    if prose_last and width == 2:
        listed = re.fullmatch(LISTED_ROLL, line.text)
        if listed:
            return [line.cell(text) for text in listed.groups()]
    texts = _with_spaced_cells_joined(words(line.text), width)
    label_words = texts[:1]
    while len(texts) > width and is_word(texts[0]) and not is_value(texts[1]):
        label_words.append(texts[1])
        texts[:2] = [" ".join(texts[:2])]
    if len(texts) > width > 1:
        last_column = texts[width - 1 :]
        repeats_label = last_column == label_words
        if prose_last or repeats_label:
            texts[width - 1 :] = [" ".join(last_column)]
    return [line.cell(text) for text in texts]


def _with_spaced_cells_joined(texts: list[str], width: int) -> list[str]:
    """`1, A, Elim, DR` as `1, A Elim, DR`, if that leaves just `width` cells."""
    if len(texts) <= width:
        return texts
    tabbed = "\t".join(texts)
    for pattern in _CELLS_WITH_SPACES:
        fewer = re.sub(pattern, lambda cell: cell[0].replace("\t", " "), tabbed).split("\t")
        if len(fewer) == width:
            return fewer
    return texts


def words(text: str) -> list[str]:
    """A line cut at its spaces, but for those inside such cells as `6 or more` and `DR (1)`."""
    return re.findall(_CELL, " ".join(text.split()))


def word_spans(text: str) -> list[tuple[int, int]]:
    """Where each of its `words` starts and ends."""
    return [word.span() for word in re.finditer(_CELL, text)]


def is_word(text: str) -> bool:
    """Whether it starts with two letters."""
    return bool(re.match(r"[^\W\d]{2}", text))


def is_value(text: str) -> bool:
    """Whether a word looks like a cell of a chart: a number, a sign or a short code."""
    bare = re.sub(_TRAILING_NOTE, "", text)
    if bare in _ANSWERS or re.search(r"\d", bare):
        return True
    return bare != "&" and len(bare) <= MAX_CODE_LENGTH and bare == bare.upper()


def chunks(text: str) -> list[re.Match[str]]:
    """The stretches of a line that two or more spaces set apart."""
    return list(re.finditer(r"\S+(?:\s\S+)*", text.expandtabs()))


def read_aligned(scan: Scan, keys: Keys) -> SourceTable:
    starts = column_starts(keys)
    return [aligned_cells(line, starts) for line in cited_rows(scan, keys)]


def column_starts(keys: Keys) -> list[int]:
    texts = keys.texts("starts")
    starts = [int(text) for text in texts if re.fullmatch(f"[0-9]{{1,{_MAX_START_DIGITS}}}", text)]
    if len(starts) < max(len(texts), 2) or starts != sorted(set(starts)):
        raise keys.error("starts", "list where each column starts, in order: [1, 12, 20]")
    return starts


def aligned_cells(line: SourceLine, starts: Sequence[int]) -> SourceRow:
    """Each word goes to the column where it starts. `starts` count from 1.

    Terrain     MP   Combat
    Light woods 2    Halved       <- one space at a column's edge parts two cells
    Roads cancel other terrain    <- a word lies across an edge, so this stays whole
    """
    columns: list[list[str]] = [[] for _ in starts]
    text = line.text.expandtabs()
    for chunk in chunks(text):
        edges = [start - 1 for start in starts if chunk.start() < start - 1 < chunk.end()]
        breaks_at_edges = all(" " in text[edge - 1 : edge + 1] for edge in edges)
        piece_pattern = r"\S+" if breaks_at_edges else ".+"
        for piece in re.finditer(piece_pattern, chunk[0]):
            position = chunk.start() + piece.start() + 1
            if len(piece[0]) > 1:
                position += 1  # A word may hang one letter over the left of its column.
            column = max(bisect_right(starts, position) - 1, 0)
            columns[column].append(piece[0])
    return [line.cell(" ".join(pieces)) for pieces in columns]
