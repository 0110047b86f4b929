"""Tell a row that has only dashes and plus signs from a rule that is drawn with them.

| Die | 1-3 | 4+ |
|-----|-----|----|      a rule
| -   | -   | -  |      a row, for the rolls below 1
| 1   | -   | 1  |
"""

import re
from collections.abc import Sequence

from playaid.core.table import SourceLine
from playaid.importer.looks import is_numeric
from playaid.sources.readers.markdown import BAR, is_rule
from playaid.sources.readers.spaces import words


def without_rules(lines: Sequence[SourceLine]) -> list[SourceLine]:
    return [line for index, line in enumerate(lines) if not is_drawn_rule(lines, index)]


def is_drawn_rule(lines: Sequence[SourceLine], index: int) -> bool:
    """Whether a line is blank, or only draws the table."""
    return is_rule(lines[index].text) and not _is_row_of_signs(lines, index)


def _is_row_of_signs(lines: Sequence[SourceLine], index: int) -> bool:
    """It has a sign for each cell, and stands at one end of the rolls."""
    text = lines[index].text
    signs = _cells(text)
    if len(signs) < 2 or not all(sign in ("-", "+") for sign in signs):
        return False
    is_under_markdown_header = index == 1 and bool(re.search(BAR, text))
    if is_under_markdown_header and signs[0] == "-":
        return False
    beside = [_cells(lines[at].text) for at in (index - 1, index + 1) if 0 <= at < len(lines)]
    rolled = [cells for cells in beside if len(cells) == len(signs) and is_numeric(cells[0])]
    return len(rolled) == 1


def _cells(text: str) -> list[str]:
    if re.search(BAR, text):
        return [cell.strip() for cell in re.split(BAR, text) if cell.strip()]
    return words(text)
