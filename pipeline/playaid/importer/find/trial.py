"""A line with single spaces that is tried as a header, and how its rows might be read."""

from collections import Counter
from typing import NamedTuple

from playaid.core.table import SourceLine
from playaid.importer.looks import is_numeric

MIN_ROWS = 2
MIN_HEADLESS_ROWS = 4  # It takes this many rows to show a table that has no good header.


class WordLine(NamedTuple):
    line: SourceLine
    words: list[str]  # Empty, if the line cannot be a row.


class Trial(NamedTuple):
    """A line that is tried as a header, and the rows that would be under it."""

    header: list[str]
    body: list[list[str]]
    lines: list[SourceLine]  # The header's, and then the body's.

    @classmethod
    def of(cls, worded: list[WordLine]) -> "Trial":
        header, *body = worded
        return cls(header.words, [row.words for row in body], [row.line for row in worded])

    @property
    def header_text(self) -> str:
        return " ".join(self.header)

    @property
    def numbers(self) -> list[str]:
        return list(filter(is_numeric, self.header))

    @property
    def numbers_in_header(self) -> int:
        return len(self.numbers)

    def commonest_width(self) -> tuple[int, int]:
        """The usual number of words in a row, and how many rows have it."""
        rows_by_width = Counter(map(len, self.body))
        width = max(rows_by_width, key=lambda width: (rows_by_width[width], width))
        return width, rows_by_width[width]


class SpacedForm(NamedTuple):
    """How a trial's lines read as a table."""

    width: int
    has_header: bool = True  # If not, the line that was tried is a title or prose.
    prose_last: bool = False
