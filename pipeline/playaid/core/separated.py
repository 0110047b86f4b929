"""CSV with any separator: which one a text uses, and the cells that it parts.

A chart's own CSV, a scan that a chart cites and a file that is being imported all come here.
"""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from playaid.core.table import SourceLine, SourceRow, cell_over

# Of two that fit equally well the earlier wins, and playaid itself writes commas.
COMMON_SEPARATORS = ",\t;|"
# These also stand inside cells, as in 2:1. They count only in a file that is being imported, whose
# owner then reviews it, and only where no common one parts any rows.
RARE_SEPARATORS = "~^#!@¦:"

SAMPLE_LINES = 300  # A guess looks no further than this.

# The first line of some spreadsheets' files: sep=;
_DECLARATION = r'(?i)"?sep=([^"])"?\W*'


class InvalidCsv(Exception):
    """The record that starts on `line` cannot be read."""

    def __init__(self, line: int, reason: str) -> None:
        super().__init__(line, reason)
        self.line = line
        self.reason = reason


class Separated(NamedTuple):
    separator: str  # Empty if none parts the lines.
    lines: Sequence[SourceLine]  # Without a line that only declares the separator.


class SeparatorFit(NamedTuple):
    """How well a separator makes a table of some lines. An earlier field outweighs all later."""

    rows_with_a_twin: int  # Rows that it cuts into as many cells as it cuts some other row.
    rows_of_usual_width: int
    is_not_bar: bool  # A bar also joins a label to its group: `Woods | Light`.
    is_evenly_spaced: bool  # A space follows it always or never. Not so the commas of `a, b;1,5`.
    usual_width: int
    is_unspaced: bool  # Punctuation has a space after it: `Woods,2 MP; stop`.


def records(lines: Sequence[SourceLine], separator: str) -> Iterator[SourceRow]:
    """Each row that holds any text. A quoted cell may run over several lines."""
    texts = (line.text + "\n" for line in lines)
    reader = csv.reader(texts, delimiter=separator, skipinitialspace=True)
    start = 0
    try:
        for cells in reader:
            if "".join(cells).strip():
                yield _placed(cells, lines[start : reader.line_num])
            start = reader.line_num
    except csv.Error as error:
        raise InvalidCsv(lines[start].place.line, str(error)) from None


def _placed(texts: list[str], lines: Sequence[SourceLine]) -> SourceRow:
    """A record's cells. Each starts on the line where the one before it ends."""
    row = []
    start = 0
    for text in texts:
        own = lines[start : start + text.count("\n") + 1]
        row.append(cell_over(own, text))
        start += len(own) - 1
    return row


def find_separator(lines: Sequence[SourceLine], last_resorts: str = "") -> Separated:
    """The separator that a file declares, or else the one that makes the best table of it."""
    declared = re.fullmatch(_DECLARATION, lines[0].text)
    if declared:
        return Separated(declared[1], lines[1:])
    separator = guess_separator(lines) or guess_separator(lines, last_resorts)
    return Separated(separator, lines)


def guess_separator(lines: Sequence[SourceLine], candidates: str = COMMON_SEPARATORS) -> str:
    """The candidate with the best `SeparatorFit`, or "" if none parts two rows running.

    Die;Odds, low;Odds, high      Commas and semicolons both cut three cells here,
    1-3;1,5;2,5                   but only the semicolons are spaced alike.
    """
    sample = [line.text + "\n" for line in lines[:SAMPLE_LINES]]
    fits = {}
    for separator in candidates:
        fit = _fit(sample, separator)
        if fit:
            fits[separator] = fit
    return max(fits, key=fits.__getitem__, default="")


def _fit(sample: list[str], separator: str) -> SeparatorFit | None:
    try:
        rows = list(csv.reader(sample, delimiter=separator, skipinitialspace=True))
        spacing = _spacing(sample, separator)
    except csv.Error:
        return None
    widths = [len(row) for row in rows if "".join(row).strip()]
    if not any(above > 1 and below > 1 for above, below in pairwise(widths)):
        return None
    rows_by_width = Counter(width for width in widths if width > 1)
    usual_width = max(rows_by_width, key=lambda width: (rows_by_width[width], width))
    return SeparatorFit(
        rows_with_a_twin=sum(count for count in rows_by_width.values() if count > 1),
        rows_of_usual_width=rows_by_width[usual_width],
        is_not_bar=separator != "|",
        is_evenly_spaced=len(spacing) < 2,
        usual_width=usual_width,
        is_unspaced=True not in spacing,
    )


def _spacing(sample: list[str], separator: str) -> set[bool]:
    """Whether a space follows the separator, for each place where it starts a filled cell."""
    spacing: set[bool] = set()
    for row in csv.reader(sample, delimiter=separator):
        spacing.update(cell.startswith(" ") for cell in row[1:] if cell.strip())
    return spacing
