"""Record what the reading of a picture was unsure of, and what it repaired, against the chart."""

from playaid.core.message import Message
from playaid.core.place import Place
from playaid.importer.doubts import Doubt, Position
from playaid.importer.draft import Draft
from playaid.importer.printed.cells import PrintedCell
from playaid.importer.printed.scan import PrintedScan
from playaid.importer.repairs import LineEdit
from playaid.paper.page import Unsure
from playaid.sources.lookalikes import skeleton

REPAIRED = "repaired-reading"  # The code of an inference.
MAX_CANDIDATES = 3

_REASONS = {
    Unsure.READERS_DIFFER: "The readers disagree",
    Unsure.FAINT: "The print is faint",
    Unsure.UNREADABLE: "The print is hard to read",
    Unsure.LOOKS_LIKE_ANOTHER: "It looks just like cells that were read otherwise",
    Unsure.STRAY_MARK: "A small mark here may be a note, a sign or a speck",
    Unsure.BREAKS_PATTERN: "It breaks the chart's pattern",
    Unsure.SPANS_COLUMNS: "It is printed across several columns, and is given to each",
    Unsure.SPANS_ROWS: "It is printed down several rows, and is given to each",
    Unsure.BLANK: "Nothing was found here, though the cells around are filled",
}


def add_reading_doubts(draft: Draft, scan: PrintedScan) -> None:
    seen: set[PrintedCell] = set()
    for position in draft.cells_and_labels():
        for place in draft.at(position).places:
            cell = scan.cell_at(place)
            if cell is None or position == Position(0, 0):
                continue
            if draft.is_cell(position):
                _doubt_cell(draft, position, place, cell)
            elif cell not in seen:  # A group's name is in several labels.
                seen.add(cell)
                _doubt_label(draft, position, place, cell, scan)


def _doubt_cell(draft: Draft, position: Position, place: Place, cell: PrintedCell) -> None:
    here = Doubt(
        "", place, Message(""), position=position, row=position.row, column=position.column
    )
    inferred = [
        doubt for doubt in draft.doubts if doubt.position == position and not doubt.amends_line
    ]
    # An entry names its cell by its labels. Where those are shared, it could change the wrong one.
    can_change = _has_own_labels(draft, position) and len(draft.at(position).places) == 1
    if cell.why_repaired and can_change:
        repair = here._replace(code=REPAIRED, reason=cell.why_repaired, is_inference=True)
        draft.doubts.append(repair._replace(was=cell.text, now=draft.text(position)))
    elif cell.why_repaired:
        draft.doubts.append(
            here._replace(code=Unsure.BREAKS_PATTERN.value, reason=cell.why_repaired)
        )

    if cell.unsure:
        proposals = [doubt.now for doubt in inferred if doubt.now]
        cell.doubt(cell.unsure, *proposals)
        for doubt in inferred:
            draft.doubts.remove(doubt)
        doubt = here._replace(
            code=cell.unsure.value, reason=_reason(cell), may_be=tuple(_candidates(cell))
        )
        if can_change and not cell.why_repaired:
            now = next(iter(proposals), None) or _proposal(cell)
            doubt = doubt._replace(was=draft.text(position), now=now)
        draft.doubts.append(doubt)
    elif cell.why_repaired:
        # These quote the repaired text, which the scan does not have.
        for doubt in inferred:
            draft.doubts[draft.doubts.index(doubt)] = doubt._replace(was=None, now=None)


def _has_own_labels(draft: Draft, position: Position) -> bool:
    rows = [draft.label_name(label) for label in draft.row_labels()]
    columns = [draft.label_name(label) for label in draft.column_labels()]
    row = rows[(position.row - 1) // draft.lines_per_row]
    column = draft.label_name(Position(0, position.column))
    return bool(row and column) and rows.count(row) == columns.count(column) == 1


def _doubt_label(
    draft: Draft, position: Position, place: Place, cell: PrintedCell, scan: PrintedScan
) -> None:
    """A label can only be changed in its line of the scan."""
    here = Doubt("", place, Message(""), amends_line=True, position=position, is_on_label=True)
    here = here._replace(row=position.row or None, column=None if position.row else position.column)
    if cell.why_repaired:
        edit = _line_edit(scan, place.line, cell, cell.best)
        repair = here._replace(code=REPAIRED, reason=cell.why_repaired, is_inference=True)
        draft.doubts.append(repair._replace(was=edit.was, now=edit.now))
    if not cell.unsure:
        return
    doubt = here._replace(
        code=cell.unsure.value, reason=_reason(cell), may_be=tuple(_candidates(cell))
    )
    draft.doubts[:] = [
        each for each in draft.doubts if each.position != position or each.is_inference
    ]
    proposal = _proposal(cell)
    if proposal and not cell.why_repaired:
        edit = _line_edit(scan, place.line, cell, proposal)
        doubt = doubt._replace(was=edit.was, now=edit.now, renames=True)
    draft.doubts.append(doubt)


def _proposal(cell: PrintedCell) -> str | None:
    """The text is the likeliest reading already, unless the chart's pattern speaks against it."""
    if cell.unsure in (Unsure.BREAKS_PATTERN, Unsure.BLANK) or not cell.text:
        return next(iter(_candidates(cell)), None)
    return None


def _line_edit(scan: PrintedScan, line: int, cell: PrintedCell, now: str) -> LineEdit:
    """The cell, with as many of those to its left, or else to its right, as make it unique.

    Repairs are made from the left, so those on that side are quoted as they will be by then.
    """
    row = scan.row_at(line)
    index = row.index(cell)
    is_repair = cell.repaired is not None
    has_repair_before = any(each.repaired is not None for each in row[:index]) and is_repair
    texts = [
        each.best if has_repair_before and at < index else each.text for at, each in enumerate(row)
    ]
    start, end = index, index + 1

    def is_unique(part: list[str]) -> bool:
        return (
            any(part) and sum(texts[at : at + len(part)] == part for at in range(len(texts))) == 1
        )

    while not is_unique(texts[start:end]) and end - start < len(texts):
        if start > 0:
            start -= 1
        else:
            end += 1
    mended = [*texts[start:index], now, *texts[index + 1 : end]]
    return LineEdit("\t".join(texts[start:end]), "\t".join(mended))


def _candidates(cell: PrintedCell) -> list[str]:
    """The other readings, each once."""
    distinct = {skeleton(other): other for other in reversed(cell.others)}
    others = [other for other in cell.others if distinct[skeleton(other)] == other != cell.best]
    return others[:MAX_CANDIDATES]


def _reason(cell: PrintedCell) -> Message:
    assert cell.unsure
    readings = (cell.best, *_candidates(cell))
    template = "{why}: it may be {readings:quoted-or}."
    if len(readings) == 1:
        template = "{why}: it was read as {readings:quoted-or}."
    return Message(template, why=_REASONS[cell.unsure], readings=readings)
