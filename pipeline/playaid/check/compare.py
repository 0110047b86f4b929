"""Compare a CSV with what its scans and corrections give, and tell each slip once."""

from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest
from typing import NamedTuple

from playaid.check.damage import known_damage
from playaid.check.findings import Finding, Spot
from playaid.check.overlay import Overlay, cited, overlays
from playaid.check.table import ragged_cause
from playaid.clean.derive import Derived
from playaid.core.codes import UNKNOWN
from playaid.core.sheet import Sheet
from playaid.core.spec import Spec
from playaid.core.words import listing, quoted
from playaid.sources.align import Alignment, Line

Place = tuple[int, int]  # A line and a column of the derived CSV.

_REWRITE = "`playaid clean --force` writes the CSV again from the scans."


class Slip(NamedTuple):
    finding: Finding
    places: tuple[Place, ...] = ()  # The cells that differ.
    now: str | None = None  # The CSV's text, where one correction could make it right.


def compare(spec: Spec, derived: Derived, sheet: Sheet) -> tuple[Overlay, list[Slip]]:
    """Of the ways to lay one over the other, the one that needs the fewest slips."""
    stories = []
    for overlay in overlays(spec, derived, sheet):
        stories.append((overlay, [] if overlay.saved == overlay.scanned else list(_slips(overlay))))
        if len(stories[-1][1]) < 2:
            break
    return min(stories, key=lambda story: len(story[1]))


def _slips(overlay: Overlay) -> Iterator[Slip]:
    yield from map(Slip, (*_row_changes(overlay), *_column_changes(overlay)))
    changed: dict[Place, str] = {}
    for line, place in overlay.rows.pairs.items():
        saved, scanned = overlay.saved[place], overlay.scanned[line]
        if len(saved) != overlay.width:
            yield _ragged(overlay, line, saved)
            continue
        for index, column in overlay.columns.pairs.items():
            if saved[column] != scanned[index]:
                changed[line, index] = saved[column]
    yield from _slides(overlay, changed, "row")
    yield from _slides(overlay, changed, "column")
    yield from _exchange(overlay, changed)
    for (line, index), now in changed.items():
        # A label that is changed alike on each side's line is one change.
        same_row = line > 1 and overlay.spot(line).row == overlay.spot(line - 1).row
        if index or not same_row or changed.get((line - 1, 0)) != now:
            yield _changed_cell(overlay, line, index, now)


def _row_changes(overlay: Overlay) -> Iterator[Finding]:
    rows, labels = overlay.rows, overlay.spec.label_columns
    for run in _runs(rows.missing):
        names = {overlay.derived.row_names[line - 1] for line in run}
        more = f", with the {len(names) - 1} after it" * (len(names) > 1)
        cause = f"this row is missing{more}\n{overlay.scan_gives(run)}"
        yield overlay.spot(run[0]).finding("missing-row", cause)
    body = list(enumerate(overlay.scanned))[1:] if rows.extra else []
    twins = {key: own for own, line in body for key in (line[:labels], line)}
    for run in _runs(rows.extra):
        saved, number = overlay.saved[run[0]], overlay.saved_number(run[0])
        lines = "this line" if len(run) == 1 else f"these {len(run)} lines"
        if twin := twins.get(saved) or twins.get(saved[:labels]):
            cause = f"this row is doubled: it is on line {overlay.number(twin)} too. Delete {lines}"
            yield overlay.spot(twin)._replace(line=number).finding("doubled-row", cause)
        else:
            spot = Spot(str(overlay.sheet.path), number, "".join(saved[:1]))
            yield spot.finding("extra-row", f"the scan has no such row. Delete {lines}")
    if rows.moved():
        yield _moved(overlay, rows, "row")


def _column_changes(overlay: Overlay) -> Iterator[Finding]:
    for index in overlay.columns.missing:
        fields = [row[index] for row in overlay.derived.rows]
        cells = ", ".join(quoted(field.text) for field in fields[:25])
        cause = f"this column is missing\nThe scan has {cells}{cited(fields)}.\n{_REWRITE}"
        yield overlay.spot(0, index).finding("missing-column", cause)
    for place in overlay.columns.extra:
        label = overlay.saved[0][place]
        if label in overlay.scanned[0]:
            spot = overlay.spot(0, overlay.scanned[0].index(label))
            yield spot.finding("doubled-column", "this column is doubled. Delete one of them")
        else:
            spot = overlay.spot(0)._replace(column=label)
            yield spot.finding("extra-column", "the scan has no such column. Delete it")
    if overlay.columns.moved():
        yield _moved(overlay, overlay.columns, "column")


def _heading(overlay: Overlay, noun: str, own: int) -> Spot:
    return overlay.spot(own) if noun == "row" else overlay.spot(0, own)


def _moved(overlay: Overlay, alignment: Alignment, noun: str) -> Finding:
    order = sorted(alignment.pairs, key=lambda own: alignment.pairs[own])
    astray = [own for own, due in zip(order, sorted(order), strict=True) if own != due]
    spots = {own: _heading(overlay, noun, own) for own in astray}
    names = {own: quoted(spot.row or spot.column or "") for own, spot in spots.items()}
    swapped = dict.fromkeys(names.values())
    if len(swapped) == 2:
        culprit, cause = astray[0], f"the {noun}s {listing(swapped, 'and')} are swapped"
    else:
        culprit, cause = alignment.moved()[0], f"this {noun} is out of place"
    due = ", ".join(list(dict.fromkeys(names[own] for own in sorted(astray)))[:25])
    cause += f"\nThe scan has them in the order {due}."
    return _heading(overlay, noun, culprit).finding(f"moved-{noun}", cause)


def _ragged(overlay: Overlay, line: int, saved: Line) -> Slip:
    scanned = overlay.scanned[line]
    differing = (i for i, (now, was) in enumerate(zip_longest(saved, scanned)) if now != was)
    index = min(next(differing, 0), len(scanned) - 1)
    cause = ragged_cause(saved, overlay.width)
    if not line:
        cause = f"the header has {len(saved)} cells, but the rows have {overlay.width}"
    finding = overlay.spot(line, index).finding("ragged", f"{cause}\n{overlay.scan_gives([line])}")
    return Slip(finding, ((line, index),))


def _slides(overlay: Overlay, changed: dict[Place, str], noun: str) -> Iterator[Slip]:
    """Take out of `changed` each row, or column, that has slid along or holds another's cells."""
    along, labels = int(noun == "row"), overlay.spec.label_columns
    lines = overlay.scanned if along else list(zip(*overlay.scanned, strict=True))
    start = labels if along else 1
    bodies = {line[start:]: own for own, line in enumerate(lines)} if len(changed) > 1 else {}
    sources: dict[int, int] = {}
    ordered = sorted(changed, key=lambda place: (place[1 - along], place[along]))
    for own, group in groupby(ordered, key=lambda place: place[1 - along]):
        places, now = tuple(group), list(lines[own])
        for place in places:
            now[place[along]] = changed[place]
        first, last = places[0][along], places[-1][along]
        if len(places) < 2 or all(known_damage(changed[p], lines[own][p[along]]) for p in places):
            continue
        if first >= start and (source := bodies.get(tuple(now[start:]))) is not None:
            sources[own] = source
            cause = f"these are the cells of {_heading(overlay, noun, source)}"
            finding = _heading(overlay, noun, own).finding(f"moved-{noun}", cause)
        elif way := _slide(lines[own], now, first, last):
            direction = (("up", "down"), ("left", "right"))[along][way > 0]
            cause = f"this {noun} has slipped {direction} from here on"
            finding = overlay.spot(*places[0]).finding(f"slipped-{noun}", cause)
        else:
            continue
        for place in places:
            del changed[place]
        if own not in sources or sources.get(sources[own]) != own:  # A swap is told once.
            advice = overlay.scan_gives([own]) if along else _REWRITE
            yield Slip(finding._replace(message=f"{finding.message}\n{advice}"), places)


def _slide(was: Sequence[str], now: Sequence[str], first: int, last: int) -> int:
    """How far a stretch has moved along. Two changed cells are a slide only if one is blank."""
    if sum(map(str.__ne__, was, now)) < 3 and "" not in now[first : last + 1]:
        return 0
    if not now[-1] and now[first] == " ".join(was[first : first + 2]).strip():
        return -(list(now[first + 1 : -1]) == list(was[first + 2 :]))  # Two cells ran together.
    for step in range(1, min(last - first, 2) + 1):
        for way, later, earlier in ((step, now, was), (-step, was, now)):
            if list(later[first + step : last + 1]) == list(earlier[first : last + 1 - step]):
                return way
    return 0


def _exchange(overlay: Overlay, changed: dict[Place, str]) -> Iterator[Slip]:
    """Take out of `changed` two cells of one row or column that have changed places."""
    if len(changed) != 2:
        return
    (first, here), (second, there) = changed.items()
    fields = [overlay.derived.rows[line][index] for line, index in (first, second)]
    in_line = first[0] == second[0] or first[1] == second[1]
    if in_line and [field.text for field in fields] == [there, here]:
        changed.clear()
        cause = (
            f"{quoted(here)} has changed places with {quoted(there)} at {overlay.spot(*second)}\n"
            f"The scan has {quoted(there)} here{cited(fields)}. Swap them back."
        )
        yield Slip(overlay.spot(*first).finding("scan-differs", cause), (first, second))


def _changed_cell(overlay: Overlay, line: int, index: int, now: str) -> Slip:
    spec, derived = overlay.spec, overlay.derived
    field, spot, places = derived.rows[line][index], overlay.spot(line, index), ((line, index),)
    if damage := known_damage(now, field.text):
        return Slip(spot.finding("spreadsheet", f"{damage.cause}\n{damage.advice}"), places)
    if (spot.row, spot.column) in spec.restated:
        cause = (
            f"{quoted(now)} does not match the restated text\n{spec.keys.path.name} has "
            f"{quoted(field.text)}. Restore it, or change it under [restated] too."
        )
        return Slip(spot.finding("scan-differs", cause), places)
    (bare, marks), (was, had) = map(spec.legend.finder.split, (now, field.text))
    cause = f"{quoted(now)} does not match the scan" if now else "the cell is blank"
    if bare == was and (lost := [mark for mark in had if mark not in marks]):
        cause = f"{quoted(now)} has no {_mark_name(lost[0])}"
    elif bare == was and (added := [mark for mark in marks if mark not in had]):
        cause = f"{quoted(now)} has an added {_mark_name(added[0])}"
    corrected = field.mended or (line, index) in derived.scanned
    has = f"The scan{', as corrected,' * corrected} has {quoted(field.text)}{cited([field])}."
    if field.text == UNKNOWN:
        has = f"The scan does not give this cell, so it was {quoted(UNKNOWN)}."
    elif not field.places and not line:
        has = f"{spec.keys.path.name} gives {quoted(field.text)}."
    return Slip(spot.finding("scan-differs", f"{cause}\n{has}"), places, now)


def _mark_name(mark: str) -> str:
    return "asterisk" if mark == "*" else f"mark {quoted(mark)}"


def _runs(numbers: Sequence[int]) -> list[list[int]]:
    groups = groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0])
    return [[number for _, number in group] for _, group in groups]
