"""Look past the foot and head of a page, where they fall between two rows of a table."""

import re
from collections.abc import Sequence
from itertools import pairwise

from playaid.core.bands import Band
from playaid.core.table import SourceLine
from playaid.importer.runs import adjoins, band_of

MAX_LINES = 4  # With text, between the last row on one page and the first on the next.

_FURNITURE = re.compile(
    r"(?i)©|\(c\) \d{4}|\bcopyright\b|\b(?:page|seite|página) \d+(?: of \d+)?\s*$"
    r"|^\s*(?:page \d+\b|[-–] \d+ [-–]\s*$)"
)
_ROW = re.compile(r"[\s|]*([^\s|,;:]+)[\s|,;:]+\S")


def with_furniture_blank(lines: Sequence[SourceLine]) -> list[SourceLine]:
    """The lines, as the finders should see them. What is blanked is then listed as not used.

    3    -    1
    Iron Ridge Rules      Page 7          <- this line
    4    1    1
    """
    filled = [line for line in lines if line.text.strip()]
    rows = [(at, band) for at, line in enumerate(filled) if (band := _rolls_of(line.text))]
    blanked: set[int] = set()
    for (last, lower), (first, upper) in pairwise(rows):
        between = filled[last + 1 : first]
        if len(between) <= MAX_LINES and adjoins(lower, upper):
            blanked.update(line.place.line for line in between if _FURNITURE.search(line.text))
    return [line._replace(text="") if line.place.line in blanked else line for line in lines]


def _rolls_of(text: str) -> Band | None:
    row = _ROW.match(text)
    return band_of(row[1]) if row else None
