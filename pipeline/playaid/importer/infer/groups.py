"""Lines among the rows that are no rows: the heading of a group, or stray words.

Terrain    Cost
HEXES              <- heads a group
Clear      1
Woods      2
HEXSIDES           <- heads another
Stream     +1
"""

from collections.abc import Sequence

from playaid.core.message import Message
from playaid.importer.draft import Draft
from playaid.importer.find.pieces import FoundRow, is_lone
from playaid.importer.infer.rows import MOSTLY_NUMBERS, cells_in
from playaid.importer.looks import is_numeric, is_prose, is_wordy, share

Groups = dict[int, list[int]]  # The line of each heading, and the lines of its rows.

_LEAST_ROWS = 3
_COLUMN_OF_REMARKS = 0.4  # Above this share of words, the last column may wrap onto new lines.
_TABLE_OF_CODES = 0.3  # Below this share of words in the cells, a line of words stands out.
_MAX_WORDS_IN_SUBHEADING = 2


def find_groups(draft: Draft, head: Sequence[FoundRow], body: Sequence[FoundRow]) -> Groups:
    headings = _headings(body)
    if not headings:
        return {}
    for row in headings:
        if not is_lone(row):
            _keep_as_note(draft, row)

    groups: Groups = {}
    if head and _header_heads_first_group(head[0], headings[0], body):
        first_rows = body[: body.index(headings[0])]
        groups[head[0].lines[0]] = [row.lines[0] for row in first_rows]
    for heading, rows in _rows_under(headings, body).items():
        groups[heading.lines[0]] = [row.lines[0] for row in rows]
    return groups


def _headings(body: Sequence[FoundRow]) -> list[FoundRow]:
    if len(body) < _LEAST_ROWS or max(row.extent for row in body) < 2:
        return []
    numbers = [row.label for row in body if is_numeric(row.label)]
    start_again = is_lone(body[0]) and numbers.count(body[1].label) > 1  # Under each heading.
    if len(numbers) > MOSTLY_NUMBERS * len(body) and not start_again:
        return []
    width = body[0].extent
    ends_in_remarks = share(is_wordy(row.at(width - 1)) for row in body) > _COLUMN_OF_REMARKS
    has_only_codes = share(map(is_wordy, cells_in(body))) < _TABLE_OF_CODES

    def is_heading(row: FoundRow) -> bool:
        if not is_lone(row):
            return has_only_codes and _has_subheadings(row, width)
        # With not even blank cells, it may only be the wrapped end of the remark above.
        return len(row.cells) > 1 or not ends_in_remarks or is_lone(body[0])

    return [row for row in body[:-1] if is_wordy(row.label) and is_heading(row)]


def _has_subheadings(row: FoundRow, width: int) -> bool:
    """Whether a line is a few short names, thinly spread over a wide table.

    Cavalry   Mounted         On foot            <- this line
    Clear     1    1    2     1    2    2
    """
    if not 2 < len(row.filled) <= width / 2:
        return False
    return all(
        is_wordy(text) and len(text.split()) <= _MAX_WORDS_IN_SUBHEADING for text in row.filled
    )


def _keep_as_note(draft: Draft, heading: FoundRow) -> None:
    words = ", ".join(heading.filled[1:])
    draft.printed.notes[f"{heading.label}: {words}"] = heading.lines
    line = heading.lines[0]
    template = "line {line} heads the rows below it; its {words:quoted} is kept as a note"
    draft.assume("group-heading", Message(template, line=line, words=words), line)


def _header_heads_first_group(top: FoundRow, heading: FoundRow, body: Sequence[FoundRow]) -> bool:
    """Where a heading looks like the header, the header's corner names the rows above it."""
    return bool(top.label) and not is_lone(heading) and heading is not body[0]


def _rows_under(
    headings: Sequence[FoundRow], body: Sequence[FoundRow]
) -> dict[FoundRow, list[FoundRow]]:
    starts = [body.index(heading) for heading in headings]
    ends = [*starts[1:], len(body)]
    groups = [list(body[start + 1 : end]) for start, end in zip(starts, ends, strict=True)]
    if len(groups) > 1:
        groups[-1] = _without_trailing_rows(groups[-1], groups[-2])
    return dict(zip(headings, groups, strict=True))


def _without_trailing_rows(last: list[FoundRow], before: list[FoundRow]) -> list[FoundRow]:
    """Where the last group starts with the same labels as the one before, it has just those."""
    start = last[: len(before)]
    if before and [row.label for row in start] == [row.label for row in before]:
        return start
    return last


def drop_strays(body: list[FoundRow], groups: Groups) -> list[FoundRow]:
    """Leave out, of the groups too, each line of words that has no cells and heads nothing."""
    strays = {row.lines[0] for row in body if _is_stray(row)} - groups.keys()
    for heading, lines in groups.items():
        groups[heading] = [line for line in lines if line not in strays]
    return [row for row in body if row.lines[0] not in strays] or body


def _is_stray(row: FoundRow) -> bool:
    if not is_lone(row) or not is_wordy(row.filled[0]):
        return False
    return len(row.cells) == 1 or (bool(row.label) and is_prose(row.filled[0]))
