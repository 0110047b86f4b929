"""How a chart and its sheet of the workbook know each other: by a title, and by a stamp.

A stamp is the digest of the CSV when it was exported, kept in the workbook's properties. It tells
which of the two has been edited since.
"""

import hashlib
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from playaid.core.sheet import read_sheet

MAX_TITLE_LENGTH = 31  # Excel's limit.
TEXT_FORMAT = "@"

_RESERVED_TITLE = "history"  # Excel keeps it for its own log of changes.
_SUFFIX_LENGTH = 6

CsvLines = list[tuple[str, ...]]


def sheet_titles(charts: Sequence[str]) -> dict[str, str]:
    """Each chart under its sheet's title: its own name, unless a workbook cannot take that."""
    uses = Counter(chart.casefold() for chart in charts)
    titles = {}
    for chart in charts:
        title = re.sub(r"[^\w -]", "-", chart)
        is_taken = uses[chart.casefold()] > 1 or title.lower() == _RESERVED_TITLE
        if title != chart or len(title) > MAX_TITLE_LENGTH or is_taken:
            suffix = f"~{digest(chart)[:_SUFFIX_LENGTH]}"
            title = title[: MAX_TITLE_LENGTH - len(suffix)] + suffix
        titles[title] = chart
    return titles


def csv_lines(path: Path) -> CsvLines:
    """A ragged line is filled out, as a sheet has no way to be ragged."""
    sheet = read_sheet(path)
    lines = [row.cells for row in (sheet.header, *sheet.body)]
    width = max(map(len, lines))
    return [line + ("",) * (width - len(line)) for line in lines]


def stamp_name(title: str) -> str:
    return f"playaid {title}"


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
