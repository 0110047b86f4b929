"""Gather the lines that look like rows of one form into stretches, each of which may be a table."""

from collections.abc import Callable, Iterator

from playaid.core.table import SourceLine

MAX_HEADING_LENGTH = 60  # A line this long, between two rows, is prose and ends the table.


def stretches(
    lines: list[SourceLine], is_row: Callable[[str], object], headings: bool = True
) -> Iterator[list[SourceLine]]:
    """Rows, with any blank lines among them and, unless told otherwise, any headings.

    Clear  →  1
    Hexsides          <- a heading: short, and tight between two rows
    Creek  →  +1
    """
    rows: list[int] = []
    for index, line in enumerate(lines):
        if is_row(line.text):
            rows.append(index)
        elif rows and line.text.strip():
            has_row_below = index + 1 < len(lines) and is_row(lines[index + 1].text)
            is_tight = has_row_below and rows[-1] == index - 1
            if not (headings and is_tight and len(line.text) < MAX_HEADING_LENGTH):
                yield lines[rows[0] : rows[-1] + 1]
                rows = []
    if rows:
        yield lines[rows[0] : rows[-1] + 1]


def blank_lines(lines: list[SourceLine]) -> set[int]:
    return {line.place.line for line in lines if not line.text.strip()}
