"""Add a row or a column that the reading lost, or take out one that is no part of the chart."""

from contextlib import suppress
from html import escape

from playaid.clean.shape import normalise
from playaid.core.codes import UNKNOWN
from playaid.core.errors import DataError, PlayaidError
from playaid.core.labels import GROUP_JOINER
from playaid.core.place import Place
from playaid.core.sheet import format_sheet
from playaid.core.spans import spans_in_order
from playaid.core.table import SourceRow
from playaid.review.edit.cells import lines_of_row
from playaid.review.edit.chart import ChartEdit
from playaid.review.edit.lines import CorrectedLine
from playaid.review.pieces.paths import put
from playaid.review.tables import Texts, texts_of
from playaid.sources.scan import scan_file

_NO_WAY = (
    "That cannot be done in this form of scan. "
    "Correct a line under Lines, or say under Layout which lines and columns to read."
)


def remove_row(edit: ChartEdit, row: int) -> None:
    rows = edit.table().rows
    if row == 0 or len(lines_of_row(edit, row)) == len(rows) - 1:
        raise PlayaidError("A chart needs its headings and at least one row.")
    gone = lines_of_row(edit, row)
    wanted = [cells for number, cells in enumerate(texts_of(rows)) if number not in gone]
    if _is_written_as_typed(edit, wanted):
        return
    kept = {place for at, cells in enumerate(rows) if at not in gone for place in _of(cells)}
    own = {place for at in gone for place in _of(rows[at])} - kept
    if not own and _of(rows[row]):
        _drop_added_line(edit, _of(rows[row])[0], wanted)
    for number, keys in enumerate(edit.spec.keys.tables("scan", None)):
        file = scan_file(edit.game, keys)
        lines = [line for line in keys.lines() if Place(file, line) not in own]
        if len(lines) < len(keys.lines()):
            put(edit.document, ("scan", number, "lines"), spans_in_order(lines))
    for written in edit.written_entries():
        entry, file = written.read(), edit.file_of(written)
        if any(Place(file, line) in own for line in (entry.line, *entry.join, *entry.ditto)):
            edit.corrections.remove(written)
    edit.write_toml()
    _refuse_unless(edit, wanted)


def _drop_added_line(edit: ChartEdit, place: Place, wanted: Texts) -> None:
    """A row that a correction added shares its line with the row beside it."""
    parts = CorrectedLine(edit, place).text.split("\n")
    for number in range(len(parts)):
        line = "\n".join(parts[:number] + parts[number + 1 :])
        if _rewrite_if_it_gives(edit, {place: line}, wanted):
            return


def remove_column(edit: ChartEdit, column: int) -> None:
    texts = texts_of(edit.table().rows)
    if column < edit.spec.label_columns or len(texts[0]) == edit.spec.label_columns + 1:
        raise PlayaidError("A chart needs its labels and at least one column.")
    wanted = [cells[:column] + cells[column + 1 :] for cells in texts]
    if _is_written_as_typed(edit, wanted):
        return
    for number, keys in enumerate(edit.spec.keys.tables("scan", None)):
        chosen = list(keys.lines("columns") or range(1, len(texts[0]) + 1))
        del chosen[column : column + 1]
        put(edit.document, ("scan", number, "columns"), spans_in_order(chosen))
        if "header" in keys:
            put(edit.document, ("scan", number, "header"), wanted[0])
    edit.write_toml()
    _refuse_unless(edit, wanted)


def add_row(edit: ChartEdit, under: int, label: str) -> None:
    """Its cells are unknown until the editor types them."""
    rows = edit.table().rows
    texts = texts_of(rows)
    last = lines_of_row(edit, under)[-1]
    blanks = [UNKNOWN] * (len(texts[0]) - edit.spec.label_columns)
    added = [[normalise(label), side, *blanks] for side in edit.spec.side_labels]
    added = added or [[normalise(label), *blanks]]
    wanted = texts[: last + 1] + added + texts[last + 1 :]
    if _is_written_as_typed(edit, wanted):
        return
    for place in _of(rows[last])[-1:]:
        line = CorrectedLine(edit, place).text
        printed = [_as_lines(_as_printed(edit, cells)) for cells in added]
        for spellings in zip(*printed, strict=True):
            if _rewrite_if_it_gives(edit, {place: "\n".join((line, *spellings))}, wanted):
                return
    raise PlayaidError(_NO_WAY)


def _as_printed(edit: ChartEdit, cells: list[str]) -> list[str]:
    """In the scan's own columns, where the chart takes only some, or takes them out of order."""
    chosen = edit.spec.keys.tables("scan", None)[0].lines("columns")
    if not chosen:
        return cells
    by_column = dict(zip(chosen, cells, strict=False))
    return [by_column.get(column, "") for column in range(1, max(chosen) + 1)]


def _as_lines(cells: list[str]) -> list[str]:
    """A row as each form of scan writes it."""
    lines = [separator.join(cells) for separator in ("\t", ",", ";", "   ")]
    tagged = "".join(f"<td>{escape(cell)}</td>" for cell in cells)
    return [*lines, f"| {' | '.join(cells)} |", f"<tr>{tagged}</tr>"]


def add_column(edit: ChartEdit, after: int, label: str) -> None:
    rows = edit.table().rows
    at = max(after + 1, edit.spec.label_columns)
    added = [normalise(label)] + [UNKNOWN] * (len(rows) - 1)
    wanted = [[*old[:at], new, *old[at:]] for old, new in zip(texts_of(rows), added, strict=True)]
    if _is_written_as_typed(edit, wanted):
        return
    keys = edit.spec.keys.tables("scan", None)[0]
    if "width" in keys:
        put(edit.document, ("scan", 0, "width"), keys.whole("width") + 1)
    if chosen := keys.lines("columns"):
        last = max(
            chosen
        )  # The new one is written after these, and `columns` puts it in its place.
        columns = spans_in_order((*chosen[:at], last + 1, *chosen[at:]))
        put(edit.document, ("scan", 0, "columns"), columns)
        at = last
    edit.write_toml()
    # In a group of columns, the new one joins the group of the column before it.
    group, joiner, _ = rows[0][after].text.rpartition(GROUP_JOINER)
    in_group = [[*wanted[0]], *wanted[1:]]
    in_group[0][wanted[0].index(added[0], after)] = group + joiner + added[0]
    for separator, before in (("\t", at), (",", at), (";", at), ("|", at + 1), ("|", at)):
        lines = {}
        for cells, text in zip(rows, added, strict=True):
            places = _of(cells) if cells is rows[0] else _of(cells)[-1:]
            for place in places:
                fields = CorrectedLine(edit, place).text.split(separator)
                fields.insert(before, text if place == places[-1] else "")
                lines[place] = separator.join(fields)
        if any(_rewrite_if_it_gives(edit, lines, each) for each in (wanted, in_group)):
            return
    raise PlayaidError(_NO_WAY)


def _of(cells: SourceRow) -> list[Place]:
    """The lines that a row's cells come from, in order."""
    return sorted({place._replace(box=None) for cell in cells for place in cell.places})


def _is_written_as_typed(edit: ChartEdit, wanted: Texts) -> bool:
    """A chart with no scan is changed in its CSV."""
    edit.moves_cells = True
    if not edit.spec.has_scan:
        edit.copy.write(edit.spec.csv_path.name, format_sheet(wanted))
    return not edit.spec.has_scan


def _rewrite_if_it_gives(edit: ChartEdit, lines: dict[Place, str], wanted: Texts) -> bool:
    gives_it = False
    with edit.trial(), suppress(DataError):
        for place, line in lines.items():
            CorrectedLine(edit, place).rewrite(line)
        gives_it = texts_of(edit.table().rows) == wanted
    for place, line in lines.items() if gives_it else ():
        if entry := CorrectedLine(edit, place).rewrite(line):
            entry.update(reason="The scan has this part of the table otherwise than the print.")
    return gives_it


def _refuse_unless(edit: ChartEdit, wanted: Texts) -> None:
    with suppress(DataError):
        if texts_of(edit.table().rows) == wanted:
            return
    raise PlayaidError(_NO_WAY)
