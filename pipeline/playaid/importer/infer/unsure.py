"""Doubt a whole table where no reading of it makes sense, or where two make as much.

Each cell of a misread table matches the scan, so nothing else would stop it from passing `check`.
"""

import re
from collections.abc import Sequence

from playaid.core.assumed import Assumed
from playaid.core.bands import holds, parse_band
from playaid.core.dice import Dice
from playaid.core.labels import GROUP_JOINER
from playaid.core.message import Message
from playaid.importer.doubts import Doubt
from playaid.importer.draft import Draft
from playaid.importer.infer.dice import stated_dice
from playaid.importer.looks import HALF, is_dice_word, is_numeric, share
from playaid.importer.readings import Header, Reading
from playaid.importer.runs import Step, are_a_run, steps
from playaid.importer.sense import TOO_CLOSE_TO_CALL
from playaid.sources.readers.spaces import words

_LEAST_NUMBERED_HEADINGS = 3
_MAX_WORDS_IN_CORNER = 2
_NEARLY_ALL = 0.85


def doubt_layout(draft: Draft, code: str, reason: Message) -> None:
    """One such doubt is enough to make the editor look."""
    if not any(doubt.is_layout for doubt in draft.doubts):
        place = draft.place_of_line(draft.table.first_line)
        draft.doubts.append(Doubt(code, place, reason, amends_line=True, is_layout=True))


def assume_dice(draft: Draft, key: str) -> None:
    """List guessed dice under [[assumed]], so that each answer says so until they are confirmed."""
    why = "the chart does not name its dice, so they are guessed from its numbers"
    draft.rules.assumed.append(Assumed(key, (draft.table.first_line,), why))


def doubt_reading(draft: Draft, weighed: Sequence[Reading]) -> None:
    """`weighed` starts with the reading that the draft was made from."""
    best, *others = weighed
    senseless = _why_senseless(draft, best)
    if senseless:
        doubt_layout(draft, "no-sense", senseless)
    elif others and best.sense - others[0].sense < TOO_CLOSE_TO_CALL:
        reason = Message(
            "This table is read with {taken}, but makes as much sense with {other}.",
            taken=_in_words(best.header),
            other=_in_words(others[0].header),
        )
        doubt_layout(draft, "two-readings", reason)


def _why_senseless(draft: Draft, reading: Reading) -> Message | None:
    settings = draft.settings
    if draft.table.doubt:
        return draft.table.doubt
    if reading.sense < 0:
        return Message("However this table is read, it makes little sense as a chart.")
    if _has_columns_run_together(draft):
        return Message("The header has more numbers than the table has columns.")
    if _has_header_for_title(draft):
        return Message("The line that was taken for the title looks like the table's header.")
    if settings.cells_hold_rolls:
        return None
    if heading := _heading_of_unused_rolls(draft):
        template = "The column {heading:quoted} looks like rolls, but is read as results."
        return Message(template, heading=heading)
    if is_numeric(draft.corner) and not draft.table.is_pictured:
        template = (
            "The corner, {corner:quoted}, is a number: the header may be a row, or lack a cell."
        )
        return Message(template, corner=draft.corner)
    if stated := _unused_dice(draft):
        template = "The chart names {dice}, but neither its labels nor its cells read as rolls."
        return Message(template, dice=stated.name)
    labels = [draft.text(position) for position in draft.row_labels()]
    has_dice_over_numbers = is_dice_word(draft.corner) and share(map(is_numeric, labels)) >= HALF
    if has_dice_over_numbers and not settings.has_dice_axis:
        template = "The labels under {corner:quoted} do not read as the rolls of any dice."
        return Message(template, corner=draft.corner)
    headings = [draft.text(position) for position in draft.column_labels()]
    if settings.columns.type == "names" and not settings.columns.dice and _are_numbers(headings):
        return Message("The headings are numbers, but are not in order as ranges or as odds.")
    return None


def _unused_dice(draft: Draft) -> Dice | None:
    """The dice that a chart's headings name, where it has numbers that they could roll."""
    title = draft.title if draft.has_printed_title else ""
    stated = stated_dice(f"{title} {draft.column_title} {draft.corner}")
    if not stated or draft.settings.has_dice_axis or re.search(r"(?i)modif|drm", title):
        return None
    if "names" not in (draft.settings.rows.type, draft.settings.columns.type):
        return stated
    places = draft.cells() if draft.settings.rows.type == "names" else draft.row_labels()
    bands = [band for place in places if (band := parse_band(draft.text(place), stated))]
    rolls = stated.ways()
    if share(any(holds(band, roll) for roll in rolls) for band in bands) >= _NEARLY_ALL:
        return stated
    return None


def _has_header_for_title(draft: Draft) -> bool:
    """As `Die 1:1 2:1 3:1` is."""
    numbers = list(filter(is_numeric, words(draft.title)))
    has_a_run = len(numbers) >= _LEAST_NUMBERED_HEADINGS and min(steps(numbers)) >= Step.SKIPS
    return draft.has_printed_title and has_a_run


def _heading_of_unused_rolls(draft: Draft) -> str:
    """Of a column under a word for dice whose cells run on, with ranges among them."""
    for label in draft.column_labels():
        if is_dice_word(draft.text(label)):
            cells = [draft.text(row._replace(column=label.column)) for row in draft.row_labels()]
            if are_a_run(cells) and not all(map(str.isdecimal, cells)):
                return draft.text(label)
    return ""


def _has_columns_run_together(draft: Draft) -> bool:
    """Whether a table was read as one column, since spaces are also inside its cells.

    Die 1:1 2:1 3:1
    1 No effect Rout Lose one step
    """
    if draft.scan_keys.get("form") not in ("spaces", "list") or len(draft.column_labels()) > 1:
        return False
    first_rows = [" ".join(row.filled) for row in draft.table.rows[:1]]
    if "header" in draft.scan_keys:
        first_rows.append(draft.line_text(max(draft.table.first_line - 1, 1)))
    for text in first_rows:
        numbers = [is_numeric(word) for word in words(text)]
        if len(numbers) > 2 and all(numbers[-2:]) and all(numbers[_MAX_WORDS_IN_CORNER:]):
            return True
    return False


def _are_numbers(headings: Sequence[str]) -> bool:
    """Numbers in groups are passed over, since they start again in each group."""
    if len(headings) < _LEAST_NUMBERED_HEADINGS or any(GROUP_JOINER in text for text in headings):
        return False
    return all(map(is_numeric, headings))


def _in_words(header: Header) -> Message:
    if header.label_column:
        return Message("its rolls in column {column}", column=header.label_column + 1)
    if header.is_at_foot:
        return Message("its last line as the header")
    if header.lacks_corner:
        return Message("no corner cell in line {line} of its header", line=header.height)
    if header.height > 1:
        return Message("{count} lines of header", count=header.height)
    return Message("one line of header" if header.height else "no header")
