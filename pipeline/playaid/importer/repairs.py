"""Make the doubt about a cell, a label or a line, with a repair that the editor can accept."""

import re
from typing import NamedTuple

from playaid.clean.shape import normalise
from playaid.core.labels import GROUP_JOINER
from playaid.core.message import Message
from playaid.importer.doubts import Doubt, Position
from playaid.importer.draft import Draft
from playaid.importer.looks import bare

_TOO_LONG_TO_QUOTE = 500  # Characters of a line, such as a web page that is all on one.
_LEAST_WIDENING = 3  # Characters taken in on each side, to make a stretch of a line unique.


class LineEdit(NamedTuple):
    was: str  # A stretch that is in the scan's line only once.
    now: str


def doubt_at(
    draft: Draft, position: Position, code: str, reason: Message, now: str | None
) -> Doubt:
    """Doubt a cell, or a label. A label can only be corrected in the scan's own line."""
    if not draft.is_cell(position):
        return doubt_in_line(draft, position, code, reason, now)
    return Doubt(
        code,
        draft.place(position),
        reason,
        was=draft.text(position),
        now=now,
        position=position,
        row=position.row,
        column=position.column,
    )


def doubt_in_line(
    draft: Draft, position: Position, code: str, reason: Message, now: str | None
) -> Doubt:
    """Doubt a cell or a label, and propose to mend it in its line of the scan."""
    is_on_label = not draft.is_cell(position)
    doubt = Doubt(
        code,
        draft.place(position),
        reason,
        amends_line=True,
        position=position,
        row=position.row or None,
        is_on_label=is_on_label,
        renames=is_on_label and bare(now or "") != bare(draft.text(position)),
    )
    if position.column >= draft.label_columns:
        doubt = doubt._replace(column=position.column)
    if now is None:
        return doubt
    edit = _line_edit(draft, position, now)
    if edit is None:
        return doubt
    return doubt._replace(was=edit.was, now=edit.now)


def doubt_whole_line(
    draft: Draft, line: int, code: str, reason: Message, row: int | None = None
) -> Doubt:
    """Doubt a line of the scan, and give the line itself for the editor to amend."""
    doubt = Doubt(code, draft.place_of_line(line), reason, amends_line=True, row=row)
    text = draft.line_text(line)
    if len(text) >= _TOO_LONG_TO_QUOTE:
        return doubt
    return doubt._replace(was=text, now=text)


def _line_edit(draft: Draft, position: Position, now: str) -> LineEdit | None:
    # Of `Cost | Infantry`, only the last part is on the label's own line.
    group, joiner, own_text = draft.text(position).rpartition(GROUP_JOINER)
    if not own_text or not now.startswith(group + joiner):
        return None
    found = _find_in_line(draft, position, own_text)
    if found is None:
        return None
    return _unique_edit(found, _escaped(draft, now.removeprefix(group + joiner)))


def _find_in_line(draft: Draft, position: Position, text: str) -> re.Match[str] | None:
    """Where a cell's text is in its line, found by going along the line cell by cell.

    3   DR   EX   DR   DE
                  ^^ the second DR of the row is the second DR of the line
    """
    number = draft.place(position).line
    line = draft.line_text(number)
    twins_to_pass = _twins_before(draft, position)
    searched_to = _first_character(draft) - 1
    for printed in _printed_on_line(draft, number):
        found = _as_whole_cell(printed.strip()).search(line, searched_to)
        if found:
            searched_to = found.end()
        if normalise(printed, True) != normalise(text, True):
            continue
        if twins_to_pass == 0:
            return found
        twins_to_pass -= 1
    return None


def _first_character(draft: Draft) -> int:
    """Where the table starts in each line, counting from 1. Another may stand on its left."""
    return int(draft.scan_keys.get("characters", "1").partition("-")[0])


def _twins_before(draft: Draft, position: Position) -> int:
    """How many earlier cells have the same text, from the same lines."""
    own = draft.at(position)
    earlier = [draft.at(other) for other in draft.cells_and_labels() if other < position]
    return sum(cell.text == own.text and cell.places == own.places for cell in earlier)


def _printed_on_line(draft: Draft, number: int) -> list[str]:
    texts = []
    for row in draft.table.all_rows or draft.table.rows:
        for cell in row.cells:
            if cell.text.strip() and cell.places[-1].line == number:
                texts.append(cell.text)
    return texts


def _as_whole_cell(text: str) -> re.Pattern[str]:
    """Matches the text where it is no part of a longer word, a tag or an entity."""
    return re.compile(rf"(?<![\w=<&/]){re.escape(text)}(?![\w=])")


def _escaped(draft: Draft, text: str) -> str:
    """The text as the scan's form has to write it, so that it stays one cell."""
    form = draft.scan_keys.get("form")
    if form == "csv" and draft.scan_keys.get("separator", ",") in text:
        return '"' + text.replace('"', '""') + '"'
    if form == "markdown":
        return text.replace("|", "\\|")
    return text


def _unique_edit(found: re.Match[str], now: str) -> LineEdit:
    """Take in the text on either side until the stretch is in the line only once."""
    line = found.string
    start, end = found.span()
    left, right = start, end
    while line.count(line[left:right]) > 1 and (left > 0 or right < len(line)):
        step = max((right - left) // 2, _LEAST_WIDENING)
        left = max(left - step, 0)
        right += step
    return LineEdit(line[left:right], line[left:start] + now + line[end:right])
