"""Tell a chart from the other things that are set in rows and columns."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from itertools import pairwise
from statistics import median

from playaid.importer.looks import (
    HALF,
    RULE_NUMBER,
    SIGNS,
    is_dice_word,
    is_prose,
    share,
)
from playaid.importer.printed.cells import PrintedChart, PrintedRow
from playaid.importer.printed.trim import MID_SENTENCE, MOSTLY
from playaid.paper.page import Unsure

LEGIBLE = 0.6  # The confidence in half its cells, at least.
LEAST_FILLED = 0.3
MAX_SHARE_UNSURE = 0.55
LEAST_CELLS_TO_REPORT = 20
NEARLY_FULL = 0.8
LEAST_LABELLED = 0.45  # Of its rows. Where each side has a line, only half are.
NEARLY_ALL = 0.9
LEAST_COLUMNS_OF_ONE_ROW = 4

# What starts an item of a list, a numbered rule or an entry of a legend.
_ITEM = re.compile(rf"\(?\w{{1,2}}[.)]|[^\w\s]+|[{SIGNS}]+|\[?{RULE_NUMBER}\]?\.?|\S.*[:=]")
_NOTE = re.compile(rf"^\S{{1,8}} ?= ?\w|^[•·{SIGNS}]|^[a-z] [A-Z\d]|\.$")
_INDEXED = re.compile(
    rf"\D{{3,}},(?: ?[\d.–-]+,?)+|\[?{RULE_NUMBER}\]? [A-Z].*|\D{{3,}} ?\.{{3}}.*"
)
_SOME_NAME = re.compile(r"[A-Z][A-Za-z]{3}")
_FRONT_OR_BACK_MATTER = re.compile(r"(?i)(?:table of |rules? |rulebook )?(?:contents|index):?")
_MODIFIER = re.compile(r"[-+−–x×] ?\d\S*")


class Verdict(Enum):
    CHART = auto()
    LIST = auto()  # Text, each of whose lines is whole.
    ILLEGIBLE = auto()  # Large and regular enough to be a chart, which could not be read.
    OTHER = auto()


def judge(chart: PrintedChart) -> Verdict:
    rows = [row for row in chart.body if sum(bool(cell.text or cell.unsure) for cell in row) > 1]
    if not rows or len(rows[0]) < 2:
        return Verdict.OTHER
    if len(rows) + bool(chart.header) < 3 and len(rows[0]) < LEAST_COLUMNS_OF_ONE_ROW:
        return Verdict.OTHER
    labels = [row[chart.label_column].text for row in rows]
    if _is_illegible(rows):
        printed = [bool(cell.text or cell.unsure) for row in rows for cell in row]
        is_regular = sum(printed) >= LEAST_CELLS_TO_REPORT and share(printed) > NEARLY_FULL
        return Verdict.ILLEGIBLE if is_regular else Verdict.OTHER
    if _is_list(chart, rows, labels):
        return Verdict.LIST
    tests = (_is_scattered, _is_contents, _is_index, _is_prose_in_columns)
    if any(test(chart, rows, labels) for test in tests):
        return Verdict.OTHER
    return Verdict.CHART


def is_titled_as_no_chart(chart: PrintedChart) -> bool:
    """An index is laid out just as a chart is, and only its title tells it from one."""
    return bool(chart.title and _FRONT_OR_BACK_MATTER.fullmatch(chart.title.text))


def _is_illegible(rows: Sequence[PrintedRow]) -> bool:
    """As the strokes of a drawing are."""
    cells = [cell for row in rows for cell in row if cell.text or cell.unsure]
    worded = [cell for cell in cells if any(map(str.isalnum, cell.text)) or cell.unsure]
    if not worded or median(cell.confidence for cell in worded) < LEGIBLE:
        return True
    cells = [cell for cell in cells if cell.unsure is not Unsure.SPANS_ROWS]
    return share(cell.unsure and len(cell.text) < 12 for cell in cells) > MAX_SHARE_UNSURE


def _is_scattered(chart: PrintedChart, rows: Sequence[PrintedRow], labels: Sequence[str]) -> bool:
    """As the numbers of a map's hexes are, or the figures on a row of counters."""
    cells = [cell.text for row in rows for cell in row]
    named = [label for label in labels if any(map(str.isalnum, label))]
    if share(cells) < LEAST_FILLED or len(named) < LEAST_LABELLED * len(labels):
        return True
    if share(bool(re.fullmatch(r"\d{4}", text)) for text in cells if text) > NEARLY_ALL:
        return True
    headings = [cell.text for cell in chart.header[-1]] if chart.header else cells[: len(rows[0])]
    if share(headings[1:]) < MOSTLY:
        return True
    return len(set(named)) <= len(named) / 3 or (len(set(named)) == 1 and len(named) > 1)


def _is_list(chart: PrintedChart, rows: Sequence[PrintedRow], labels: Sequence[str]) -> bool:
    """Text with a hanging indent, which belongs to a chart as its legend or its modifiers.

    a)   Only by road        AE  =  Eliminated        +1   if uphill        River:   -4 if across
    """
    corner = chart.header[-1][chart.label_column].text if chart.header else ""
    if is_dice_word(corner) and not _ITEM.fullmatch(corner):
        return False
    if len(rows[0]) > 4 and not corner.endswith(":"):
        return False
    rests = [" ".join(cell.text for cell in row[1:]).strip() for row in rows]
    if share(rest.startswith("=") for rest in rests) > MOSTLY:
        return True
    if share(any(map(str.isalpha, rest)) and " " in rest for rest in rests) < HALF:
        return False
    if share(bool(_ITEM.fullmatch(label)) for label in labels) > MOSTLY:
        return True
    has_headings = bool(corner) and not _MODIFIER.fullmatch(corner)
    return not has_headings and share(bool(_MODIFIER.fullmatch(label)) for label in labels) > MOSTLY


def _is_contents(chart: PrintedChart, rows: Sequence[PrintedRow], labels: Sequence[str]) -> bool:
    """Titles, each with a page number that is no lower than the last, under no header."""
    first = chart.header[-1][-1].text if chart.header else "0"
    pages = [text.strip(". ") for text in (first, *(row[-1].text for row in rows))]
    if pages[0].lower() == "page":
        pages[0] = "0"
    if share(bool(_SOME_NAME.search(row[-2].text)) for row in rows) < MOSTLY:
        return False
    if not all(page.isdecimal() for page in pages):
        return False
    return all(int(before) <= int(after) for before, after in pairwise(pages))


def _is_index(chart: PrintedChart, rows: Sequence[PrintedRow], labels: Sequence[str]) -> bool:
    """An index, or contents in several columns. Its first line is no header, but like the rest.

    Advance, 7     Fog, 12           1.0 Parts   2     3.0 Combat   8
    """
    firsts = [*(row[0].text for row in chart.header[-1:]), *labels]
    return bool(_INDEXED.fullmatch(firsts[0])) and share(map(_INDEXED.fullmatch, firsts)) > MOSTLY


def _is_prose_in_columns(
    chart: PrintedChart, rows: Sequence[PrintedRow], labels: Sequence[str]
) -> bool:
    """Where a chart has labels, this has the middles of sentences."""
    headings = [cell.text for cell in chart.header[-1]] if chart.header else []
    firsts = [*headings[:1], *labels]
    has_notes = sum(bool(_NOTE.search(text)) for text in firsts) > 1
    if has_notes and median(len(text.split()) for text in firsts) > 2:
        return True
    lengths = [len(cell.text.split()) for row in rows for cell in row]
    if median(lengths) > 3 and share(map(is_prose, labels)) > MOSTLY:
        return True
    if share(map(is_prose, headings)) > MOSTLY and share(map(is_prose, labels)) > HALF:
        return True
    texts = [*headings, *(cell.text for row in rows for cell in row if cell.text)]
    starts_small = [bool(re.match(r"[a-z]{2}", text)) for text in texts]
    small_labels = share(bool(re.match(r"[a-z]{2}", label)) for label in labels)
    return share(starts_small) > MID_SENTENCE and small_labels > MID_SENTENCE
