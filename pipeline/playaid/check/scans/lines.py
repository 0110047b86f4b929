"""Whole rows and columns of a CSV that are missing, doubled, extra or out of order."""

from collections.abc import Iterator, Sequence

from playaid.check.scans.overlay import REWRITE, Overlay, Texts, cited
from playaid.core.findings import Finding, Spot, Subject
from playaid.core.message import Message, Words
from playaid.core.words import quoted
from playaid.sources.align import Alignment

MAX_LISTED = 25


def row_changes(overlay: Overlay) -> Iterator[Finding]:
    for run in _runs(overlay.rows.missing):
        yield _missing_rows(overlay, run)
    if overlay.rows.extra:
        twins = _lines_by_content(overlay)
        for run in _runs(overlay.rows.extra):
            yield _extra_rows(overlay, run, twins)
    if overlay.rows.moved():
        yield _moved(overlay, overlay.rows, "row")


def _missing_rows(overlay: Overlay, lines: list[int]) -> Finding:
    rows = {overlay.subject(line).row for line in lines}
    cause: Words = "this row is missing"
    if len(rows) > 1:
        cause = Message("this row is missing, with the {count} after it", count=len(rows) - 1)
    return overlay.spot(lines[0]).error("missing-row", cause, overlay.scan_gives(lines))


def _lines_by_content(overlay: Overlay) -> dict[Texts, int]:
    """Each scanned line, under its labels and under all its cells."""
    lines = {}
    for line, cells in enumerate(overlay.scanned[1:], 1):
        lines[cells[: overlay.spec.label_columns]] = line
        lines[cells] = line
    return lines


def _extra_rows(overlay: Overlay, saved_lines: list[int], twins: dict[Texts, int]) -> Finding:
    cells = overlay.saved[saved_lines[0]]
    place = overlay.saved_place(saved_lines[0])
    these: Words = "this line"
    if len(saved_lines) > 1:
        these = Message("these {count} lines", count=len(saved_lines))

    twin = twins.get(cells) or twins.get(cells[: overlay.spec.label_columns])
    if twin:
        template = "this row is doubled: it is on line {other} too. Delete {these}"
        cause = Message(template, other=overlay.place(twin).line, these=these)
        return Spot(place, overlay.subject(twin)).error("doubled-row", cause)
    cause = Message("the scan has no such row. Delete {these}", these=these)
    return Spot(place, Subject(row="".join(cells[:1]))).error("extra-row", cause)


def column_changes(overlay: Overlay) -> Iterator[Finding]:
    for index in overlay.columns.missing:
        yield _missing_column(overlay, index)
    for saved_index in overlay.columns.extra:
        yield _extra_column(overlay, overlay.saved[0][saved_index])
    if overlay.columns.moved():
        yield _moved(overlay, overlay.columns, "column")


def _missing_column(overlay: Overlay, index: int) -> Finding:
    cells = [row[index] for row in overlay.derived.rows]
    texts = tuple(quoted(cell.text) for cell in cells[:MAX_LISTED])
    scan_has = Message("The scan has {texts:commas}{cited}.", texts=texts, cited=cited(cells))
    spot = overlay.spot(0, index)
    return spot.error("missing-column", "this column is missing", scan_has, REWRITE)


def _extra_column(overlay: Overlay, label: str) -> Finding:
    header = overlay.scanned[0]
    if label in header:
        spot = overlay.spot(0, header.index(label))
        return spot.error("doubled-column", "this column is doubled. Delete one of them")
    spot = Spot(overlay.place(0), Subject(column=label))
    return spot.error("extra-column", "the scan has no such column. Delete it")


def _moved(overlay: Overlay, alignment: Alignment, noun: str) -> Finding:
    def name(position: int) -> str:
        subject = overlay.heading(noun, position).subject
        return subject.row or subject.column or ""

    as_saved = sorted(alignment.pairs, key=lambda position: alignment.pairs[position])
    astray = [found for found, due in zip(as_saved, sorted(as_saved), strict=True) if found != due]
    names = tuple(dict.fromkeys(map(name, astray)))
    if len(names) == 2:
        culprit = astray[0]
        cause = Message("the {noun}s {names:quoted-and} are swapped", noun=noun, names=names)
    else:
        culprit = alignment.moved()[0]
        cause = Message("this {noun} is out of place", noun=noun)

    as_scanned = tuple(dict.fromkeys(quoted(name(position)) for position in sorted(astray)))
    advice = Message("The scan has them in the order {due:commas}.", due=as_scanned[:MAX_LISTED])
    return overlay.heading(noun, culprit).error(f"moved-{noun}", cause, advice)


def _runs(numbers: Sequence[int]) -> list[list[int]]:
    """[[2, 3], [7]] for [2, 3, 7]."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    return runs
