"""Several changed cells that are one slip: a row or column that has slid, or holds another's."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from playaid.check.damage import known_damage
from playaid.check.scans.overlay import REWRITE, Overlay, ScannedCell, Slip, Texts, transposed
from playaid.core.message import Message, Words

# With fewer changed cells than this and no blank among them, a slide is as likely chance.
MIN_CELLS_IN_A_SLIDE = 3
MAX_SLIDE = 2

_DIRECTIONS = {
    ("row", -1): "left",
    ("row", 1): "right",
    ("column", -1): "up",
    ("column", 1): "down",
}


class ChangedLine(NamedTuple):
    """A row or a column: as scanned and as saved."""

    position: int
    was: Texts
    now: Texts
    offsets: list[int]  # How far along it each changed cell is, in order.


def take_slides(overlay: Overlay, changed: dict[ScannedCell, str], noun: str) -> Iterator[Slip]:
    """Take out of `changed` the cells of each "row", or each "column", that one slip explains."""
    if len(changed) < 2:
        return
    lines, labels = overlay.scanned, overlay.spec.label_columns
    if noun == "column":
        lines, labels = transposed(overlay.scanned), 1
    by_cells = {line[labels:]: position for position, line in enumerate(lines)}
    copied_from: dict[int, int] = {}

    for line in _changed_lines(lines, changed, noun):
        if len(line.offsets) < 2 or _is_all_damage(line):
            continue
        cells = tuple(_cell(noun, line.position, offset) for offset in line.offsets)
        source = by_cells.get(line.now[labels:])
        way = _slide(line)
        if source is not None and line.offsets[0] >= labels:
            copied_from[line.position] = source
            other = overlay.heading(noun, source).subject
            cause = Message("these are the cells of {other}", other=other)
            finding = overlay.heading(noun, line.position).error(f"moved-{noun}", cause)
        elif way:
            template = "this {noun} has slipped {direction} from here on"
            cause = Message(template, noun=noun, direction=_DIRECTIONS[noun, way])
            finding = overlay.spot(*cells[0]).error(f"slipped-{noun}", cause)
        else:
            continue

        for cell in cells:
            del changed[cell]
        if not _ends_a_swap(copied_from, line.position):
            yield Slip(finding.advised(_how_to_mend(overlay, noun, line.position)), cells)


def _cell(noun: str, position: int, offset: int) -> ScannedCell:
    if noun == "row":
        return position, offset
    return offset, position


def _changed_lines(
    lines: list[Texts], changed: dict[ScannedCell, str], noun: str
) -> Iterator[ChangedLine]:
    by_line: dict[int, dict[int, str]] = defaultdict(dict)
    for cell, text in changed.items():
        position, offset = _cell(noun, *cell)  # Turning it twice turns it back.
        by_line[position][offset] = text
    for position, texts in sorted(by_line.items()):
        was = lines[position]
        now = tuple(texts.get(offset, text) for offset, text in enumerate(was))
        yield ChangedLine(position, was, now, sorted(texts))


def _is_all_damage(line: ChangedLine) -> bool:
    """A spreadsheet changes many cells of a line, and each has its own finding."""
    return all(known_damage(line.now[offset], line.was[offset]) for offset in line.offsets)


def _ends_a_swap(copied_from: dict[int, int], position: int) -> bool:
    """Of two lines that hold each other's cells, the first has been told."""
    return position in copied_from and copied_from.get(copied_from[position]) == position


def _how_to_mend(overlay: Overlay, noun: str, position: int) -> Words:
    if noun == "row":
        return overlay.scan_gives([position])
    return REWRITE


def _slide(line: ChangedLine) -> int:
    """1 if the changed stretch has moved on, -1 if it has moved back, and otherwise 0.

    was   Ax  Ar  Dr  De
    now       Ax  Ar  Dr      <- 1
    """
    was, now = line.was, line.now
    first, end = line.offsets[0], line.offsets[-1] + 1
    if len(line.offsets) < MIN_CELLS_IN_A_SLIDE and "" not in now[first:end]:
        return 0
    if _starts_with_two_cells_in_one(line):
        rest_follows = now[first + 1 : -1] == was[first + 2 :]
        return -1 if rest_follows else 0
    for step in range(1, min(end - first - 1, MAX_SLIDE) + 1):
        if now[first + step : end] == was[first : end - step]:
            return 1
        if was[first + step : end] == now[first : end - step]:
            return -1
    return 0


def _starts_with_two_cells_in_one(line: ChangedLine) -> bool:
    """The first change is two cells run together, and the line ends in a blank.

    was   Ax     Ar  Dr  De
    now   Ax Ar  Dr  De
    """
    first = line.offsets[0]
    return not line.now[-1] and line.now[first] == " ".join(line.was[first : first + 2]).strip()
