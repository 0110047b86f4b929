"""Tables whose cells are set apart by spaces alone."""

import re
from collections.abc import Sequence

from playaid.core.keys import Keys
from playaid.core.table import SourceCell, SourceTable
from playaid.sources.readers.markdown import is_rule
from playaid.sources.scan import Scan, SourceLine

_NUMBER = r"[+\-−–]?\d[\d:.]*"
# One cell, in a line with single spaces: a word, with whatever plainly belongs to it.
_CELL = (
    r"(?i:(?:less|more|fewer|greater) than |up to |under |over |shift (?=only)|[<>≤≥]=? (?=\d))?"
    rf"(?:{_NUMBER} (?:to|or|:) {_NUMBER}(?!\S)|(?:\d+, )+\d+(?!\S)|\S+(?: / \S+)?)"
    r"(?i: (?:or|and|&) (?:less|more|lower|higher|fewer|greater|better|worse|above|below|up)\b"
    r"| et seq\b\.?| hex(?:es)?\b)?"
    r"(?: \([^()]{1,30}\)| \^\{[^{}]*\}| \^\w+| [*†‡]+(?!\S))*"
)
# "A Elim", "D back 2" and "2 - 1", with tabs for their spaces. Each is one cell if that fits.
_SPACED_CELLS = (
    r"(?<=\t)[AD]\t[A-Za-z]{3}",
    r"(?<=\t)[AD]\t[A-Za-z]{3,}(?:\t\d\b)?",
    r"\b\d+\t[-–]\t\d+\b",
)
# An item of a list, such as "- **4-5:** Rain" or "6 = Storm". In "1 - 3 Clear" the dash is a range.
LISTED_ROLL = (
    r"\s*(?:[-*•] +)?(?:\*\*)?(\d{1,3}(?:[-–]\d{1,3}|\+)?)(?:\*\*)?"
    r"(?::(?:\*\*)?| +=| +[-–—](?! +\d)) +(\S.*)"
)


def read_spaced(scan: Scan, keys: Keys) -> SourceTable:
    gap, width, prose_last = keys.whole("gap", 1), keys.whole("width"), keys.flag("prose_last")
    return [spaced_cells(line, gap, width, prose_last) for line in _lines(scan, keys)]


def spaced_cells(line: SourceLine, gap: int, width: int, prose_last: bool) -> list[SourceCell]:
    """Words past `width` go to a label of several words, then to a last column of prose."""
    if gap > 1:
        return [line.cell(chunk[0]) for chunk in chunks(line.text.replace("\t", "  "))]
    if prose_last and width == 2 and (listed := re.fullmatch(LISTED_ROLL, line.text)):
        return [line.cell(text) for text in listed.groups()]
    cells = words(line.text)
    label = cells[:1]
    for pattern in _SPACED_CELLS if len(cells) > width else ():
        whole = re.sub(pattern, lambda found: found[0].replace("\t", " "), "\t".join(cells))
        if whole.count("\t") == width - 1:
            cells = whole.split("\t")
            break
    while len(cells) > width and is_word(cells[0]) and not is_value(cells[1]):
        label.append(cells[1])
        cells[:2] = [" ".join(cells[:2])]
    if len(cells) > width > 1 and (prose_last or cells[width - 1 :] == label):
        cells[width - 1 :] = [" ".join(cells[width - 1 :])]
    return [line.cell(cell) for cell in cells]


def words(text: str) -> list[str]:
    return re.findall(_CELL, " ".join(text.split()))


def is_word(text: str) -> bool:
    return bool(re.match(r"[^\W\d]{2}", text))


def is_value(text: str) -> bool:
    """Whether a word looks like a cell of a chart: a number, a sign or a short code."""
    bare = re.sub(r" ?(?:\^.*|\(.*\)|[*†‡]+)$", "", text)
    if bare in ("Yes", "No", "yes", "no", "None", "n/a") or re.search(r"\d", bare):
        return True
    return bare != "&" and len(bare) <= 4 and bare == bare.upper()


def chunks(text: str) -> list[re.Match[str]]:
    """The stretches of a line that two or more spaces set apart."""
    return list(re.finditer(r"\S+(?:\s\S+)*", text.expandtabs()))


def read_aligned(scan: Scan, keys: Keys) -> SourceTable:
    texts = keys.texts("starts")
    starts = [int(text) for text in texts if text.isascii() and text.isdigit() and len(text) < 6]
    if len(starts) < max(len(texts), 2) or starts != sorted(set(starts)):
        raise keys.error("starts", "list where each column starts, in order: [1, 12, 20]")
    return [aligned_cells(line, starts) for line in _lines(scan, keys)]


def aligned_cells(line: SourceLine, starts: Sequence[int]) -> list[SourceCell]:
    """Each word goes to the column where it starts, unless it is within a phrase that does not
    break at that column's edge."""
    cells: list[list[str]] = [[] for _ in starts]
    text = line.text.expandtabs()
    for chunk in chunks(text):
        inner = [start - 1 for start in starts if chunk.start() < start - 1 < chunk.end()]
        breaks = all(" " in text[edge - 1 : edge + 1] for edge in inner)
        for piece in re.finditer(r"\S+" if breaks else ".+", chunk[0]):
            place = chunk.start() + piece.start() + 2 - (len(piece[0]) == 1)
            cells[max(sum(start <= place for start in starts) - 1, 0)].append(piece[0])
    return [line.cell(" ".join(cell)) for cell in cells]


def _lines(scan: Scan, keys: Keys) -> list[SourceLine]:
    return [line for line in scan.lines(keys.lines(), keys) if not is_rule(line.text)]
