"""Compare a CSV with what its scans and corrections give, and tell each slip once."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from playaid.check.chart_file import ragged_header, ragged_line
from playaid.check.damage import known_damage
from playaid.check.scans.lines import column_changes, row_changes
from playaid.check.scans.overlay import Overlay, ScannedCell, Slip, Texts, cited, overlays
from playaid.check.scans.slides import take_slides
from playaid.clean.derive import Derived
from playaid.core.codes import UNKNOWN
from playaid.core.message import Message, Words
from playaid.core.sheet import Sheet
from playaid.core.spec import Spec

Changes = dict[ScannedCell, str]  # The saved text of each cell that differs.


class Comparison(NamedTuple):
    overlay: Overlay
    slips: list[Slip]


def compare(spec: Spec, derived: Derived, sheet: Sheet) -> Comparison:
    """Of the ways to lay one over the other, the one that needs the fewest slips."""
    tried = []
    for overlay in overlays(spec, derived, sheet):
        comparison = Comparison(overlay, list(_slips(overlay)))
        if len(comparison.slips) <= 1:
            return comparison
        tried.append(comparison)
    return min(tried, key=lambda comparison: len(comparison.slips))


def _slips(overlay: Overlay) -> Iterator[Slip]:
    if overlay.saved == overlay.scanned:
        return
    yield from map(Slip, row_changes(overlay))
    yield from map(Slip, column_changes(overlay))

    changed: Changes = {}
    for line, saved_line in overlay.rows.pairs.items():
        saved = overlay.saved[saved_line]
        if len(saved) != overlay.width:
            yield _ragged(overlay, line, saved)
            continue
        for index, saved_index in overlay.columns.pairs.items():
            if saved[saved_index] != overlay.scanned[line][index]:
                changed[line, index] = saved[saved_index]

    yield from take_slides(overlay, changed, "row")
    yield from take_slides(overlay, changed, "column")
    exchange = _exchange(overlay, changed)
    if exchange:
        yield exchange
        return
    for (line, index), now in changed.items():
        if not _repeats_changed_label(overlay, changed, line, index):
            yield _changed_cell(overlay, line, index, now)


def _ragged(overlay: Overlay, line: int, saved: Texts) -> Slip:
    """It points at the first cell that is not as scanned."""
    scanned = overlay.scanned[line]
    pairs = enumerate(zip_longest(saved, scanned))
    first_difference = next((index for index, (now, was) in pairs if now != was), 0)
    index = min(first_difference, len(scanned) - 1)
    cause = ragged_line(saved, overlay.width) if line else ragged_header(saved, overlay.width)
    finding = overlay.spot(line, index).error("ragged", cause, overlay.scan_gives([line]))
    return Slip(finding, ((line, index),))


def _exchange(overlay: Overlay, changed: Changes) -> Slip | None:
    """If all that is left is two cells of one row or column that have changed places."""
    if len(changed) != 2:
        return None
    (first, here), (second, there) = changed.items()
    scanned = [overlay.derived.rows[line][index] for line, index in (first, second)]
    in_line = first[0] == second[0] or first[1] == second[1]
    if not in_line or [cell.text for cell in scanned] != [there, here]:
        return None
    cause = Message(
        "{here:quoted} has changed places with {there:quoted} at {other}",
        here=here,
        there=there,
        other=overlay.subject(*second),
    )
    template = "The scan has {was:quoted} here{cited}. Swap them back."
    advice = Message(template, was=there, cited=cited(scanned))
    return Slip(overlay.spot(*first).error("scan-differs", cause, advice), (first, second))


def _repeats_changed_label(overlay: Overlay, changed: Changes, line: int, index: int) -> bool:
    """A label that is changed alike on each side's line is one change."""
    if index or line <= 1 or overlay.subject(line).row != overlay.subject(line - 1).row:
        return False
    return changed.get((line - 1, 0)) == changed[line, 0]


def _changed_cell(overlay: Overlay, line: int, index: int, now: str) -> Slip:
    spec = overlay.spec
    was = overlay.derived.rows[line][index].text
    spot = overlay.spot(line, index)
    cells = ((line, index),)

    damage = known_damage(now, was)
    if damage:
        return Slip(spot.error("spreadsheet", damage.cause, damage.advice), cells)

    if (spot.subject.row, spot.subject.column) in spec.restated:
        cause = Message("{now:quoted} does not match the restated text", now=now)
        template = "{toml} has {was:quoted}. Restore it, or change it under [restated] too."
        advice = Message(template, toml=spec.keys.path.name, was=was)
        return Slip(spot.error("scan-differs", cause, advice), cells)

    advice = Message("{due} Restore it.", due=_what_is_due(overlay, line, index))
    return Slip(spot.error("scan-differs", _what_changed(spec, now, was), advice), cells, now)


def _what_changed(spec: Spec, now: str, was: str) -> Words:
    bare, marks = spec.legend.finder.split(now)
    was_bare, had_marks = spec.legend.finder.split(was)
    lost = [mark for mark in had_marks if mark not in marks]
    added = [mark for mark in marks if mark not in had_marks]
    if bare == was_bare and lost:
        return Message("{now:quoted} has no {mark}", now=now, mark=_mark_name(lost[0]))
    if bare == was_bare and added:
        return Message("{now:quoted} has an added {mark}", now=now, mark=_mark_name(added[0]))
    if not now:
        return "the cell is blank"
    return Message("{now:quoted} does not match the scan", now=now)


def _mark_name(mark: str) -> Words:
    if mark == "*":
        return "asterisk"
    return Message("mark {mark:quoted}", mark=mark)


def _what_is_due(overlay: Overlay, line: int, index: int) -> Message:
    cell = overlay.derived.rows[line][index]
    if cell.text == UNKNOWN:
        template = "The scan does not give this cell, so it was {was:quoted}."
    elif not cell.places and not line:
        template = "{toml} gives {was:quoted}."
    elif cell.mended or (line, index) in overlay.derived.scanned:
        template = "The scan, as corrected, has {was:quoted}{cited}."
    else:
        template = "The scan has {was:quoted}{cited}."
    return Message(template, was=cell.text, cited=cited([cell]), toml=overlay.spec.keys.path.name)
