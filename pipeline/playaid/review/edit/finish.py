"""After a change to a chart, bring into step all that follows from it."""

from contextlib import suppress

from playaid.clean.coverage import cited_lines
from playaid.clean.derive import Derived, misplaced
from playaid.core.errors import DataError, PlayaidError
from playaid.core.message import Message
from playaid.core.place import Place
from playaid.core.sheet import format_sheet, tidy
from playaid.core.spans import spans
from playaid.core.spec import Spec
from playaid.importer.infer.legend import UNEXPLAINED
from playaid.review.edit.chart import ChartEdit
from playaid.review.edit.entries import CorrectionsFile, WrittenEntry
from playaid.review.edit.renames import follow_renames
from playaid.review.edit.rules import forget_assumptions
from playaid.review.pieces.wording import remove_code
from playaid.review.saving import EDITED_MEANWHILE
from playaid.review.tables import (
    Position,
    csv_texts,
    differences,
    is_cell,
    lines_of_chart,
    named_position,
    naming,
    position_of,
    positions,
    subject_at,
    texts_of,
)

_KEPT = "This looks odd, but the printed chart has it so."


def finish(edit: ChartEdit) -> None:
    table = edit.table()
    if edit.before:
        follow_renames(edit, edit.before, table)
        _drop_overtaken_entries(edit, edit.before)
    _name_changed_cells(edit)
    table = edit.table()
    if edit.before:
        _drop_unused_codes(edit, edit.before, table)
    if edit.spec.has_scan:
        _write_csv(edit, table)
    if edit.spec.has_scan and edit.before:
        lost = cited_lines(edit.spec_before, edit.before) - cited_lines(edit.spec, table)
        reason = f"No part of {edit.spec.title}, as its review found."
        set_aside(edit.corrections, used_by_no_other(edit.spec, lost), reason)
    edit.write_corrections()
    _keep_oddities(edit, table)


def _drop_overtaken_entries(edit: ChartEdit, before: Derived) -> None:
    """Those that fitted before, and now name a cell that has gone or has another text."""
    fitted = {each.line for each in edit.entries_before if _fits(each, edit.spec_before, before)}
    table = edit.table()
    for entry in edit.written_entries():
        if entry.line not in fitted or _fits(entry, edit.spec, table):
            continue
        if entry.read().line and not entry.is_doubt and entry.kind != "as_printed":
            entry.update(row=None, column=None, side=None, heading=None)  # It holds for its line.
        else:
            edit.corrections.remove(entry)


def _fits(written: WrittenEntry, spec: Spec, table: Derived) -> bool:
    entry = written.read()
    if any(misplaced(entry, table.row_names, table.column_names)):
        return False
    at = named_position(spec, table, entry)
    if at is None or entry.was is None or entry.line or not spec.has_scan or not is_cell(spec, at):
        return True
    return tidy(entry.was) in (table.rows[at.row][at.column].text, table.scanned.get(at))


def _name_changed_cells(edit: ChartEdit) -> None:
    """A correction of a line must name any cell that it changes, for that cell to be marked."""
    table = edit.table()
    mended = [
        at
        for at in positions(table.rows)
        if is_cell(edit.spec, at) and table.rows[at.row][at.column].mended
    ]
    for entry in edit.written_entries():
        line = entry.read().line
        own = [
            subject_at(edit.spec, table, at)
            for at in mended
            if any(place.line == line for place in table.rows[at.row][at.column].places)
        ]
        named = [each for each in edit.entries() if each.line == line]
        is_named = any(
            other.covers(cell.row or "", cell.column or "") for cell in own for other in named
        )
        if own and "now" in entry.values and not is_named:
            rows = _one_or_list([cell.row for cell in own])
            columns = _one_or_list([cell.column for cell in own])
            entry.update(row=rows, column=columns, heading=None)


def _one_or_list(names: list[str | None]) -> object:
    distinct = list(dict.fromkeys(names))
    return distinct[0] if len(distinct) == 1 else distinct


def _drop_unused_codes(edit: ChartEdit, before: Derived, after: Derived) -> None:
    """`import` puts a misread cell in the legend, unexplained. Once it is mended, that goes."""
    legend = edit.spec.keys.named_tables("legend", None, "means")
    unused = [
        code
        for code, keys in legend.items()
        if keys.text("means", "") in (UNEXPLAINED, code)
        and _is_used(edit.spec, code, before)
        and not _is_used(edit.spec, code, after)
    ]
    for code in unused:
        remove_code(edit.document, code)
    if unused:
        forget_assumptions(edit)
        edit.write_toml()


def _is_used(spec: Spec, code: str, table: Derived) -> bool:
    return any(code in cell.text for row in table.rows[1:] for cell in row[spec.label_columns :])


def _write_csv(edit: ChartEdit, table: Derived) -> None:
    """A cell that someone has changed in the CSV itself stays, until the editor decides it."""
    wanted = texts_of(table.rows)
    present = None
    with suppress(DataError):
        present = csv_texts(edit.spec)
    if present and edit.before and present != wanted and not edit.overwrites_csv:
        edited = differences(present, texts_of(edit.before.rows))
        if edited is None or (edited and differences(present, wanted) is None):
            if wanted == texts_of(edit.before.rows):
                return
            template = "{file} has been edited, and no longer matches its scan. Settle that first."
            raise PlayaidError(Message(template, file=edit.spec.csv_path.name), EDITED_MEANWHILE)
        for at in set(edited) - edit.decided:
            wanted[at.row][at.column] = present[at.row][at.column]
    if present != wanted:
        edit.copy.write(edit.spec.csv_path.name, format_sheet(wanted))


def used_by_no_other(spec: Spec, lines: set[Place]) -> set[Place]:
    """A combat table cites the lines of its terrain chart, and two charts may share a legend."""
    for name in spec.game.chart_names:
        if lines and name != spec.name:
            with suppress(DataError):
                lines = lines - lines_of_chart(Spec(spec.game, name))
    return lines


def set_aside(corrections: CorrectionsFile, places: set[Place], reason: str) -> None:
    for file in sorted({place.file for place in places}):
        lines = spans(place.line for place in places if place.file == file)
        corrections.add(WrittenEntry.of("set_aside", file=file, lines=lines, reason=reason))


def _keep_oddities(edit: ChartEdit, table: Derived) -> None:
    """What the editor has just read off the paper is not queried again as a suspect."""
    if not edit.decided:
        return
    queried = _queried(edit, table)
    for at in edit.decided & queried.keys():
        keys = naming(subject_at(edit.spec, table, at)) | {"side": None}
        entry = WrittenEntry.of("as_printed", chart=edit.name, **keys, reason=_KEPT)
        edit.corrections.add(entry)
        edit.write_corrections()
        if _queried(edit, table).get(at) == queried[at]:  # Nothing excuses an illegal code.
            edit.corrections.remove(entry)
            edit.write_corrections()


def _queried(edit: ChartEdit, table: Derived) -> dict[Position, str]:
    """The code of the finding at each cell or label that has one."""
    queried = {}
    for finding in edit.findings():
        at = position_of(edit.spec, table, finding.subject)
        if at and finding.file == str(edit.spec.csv_path):
            queried[at] = finding.code
    return queried
