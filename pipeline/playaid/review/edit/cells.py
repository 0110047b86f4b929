"""Give a cell or a label the text that the editor says it has.

A cell is corrected by its row and column. A label can only be corrected in its line of the scan,
as can a cell on which two scans differ. Each way of doing that is tried until one gives the text.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, product

from playaid.clean.amend import CONTINUES
from playaid.clean.derive import Derived
from playaid.clean.shape import normalise, read_table
from playaid.core.errors import DataError, PlayaidError
from playaid.core.keys import Keys
from playaid.core.labels import GROUP_JOINER
from playaid.core.message import Message
from playaid.core.place import Place
from playaid.core.sheet import format_sheet
from playaid.core.table import SourceCell, SourceTable
from playaid.review.edit.chart import ChartEdit
from playaid.review.edit.entries import WrittenEntry
from playaid.review.edit.lines import (
    CorrectedLine,
    Stretch,
    difference,
    doubted_position,
    reason_for,
)
from playaid.review.tables import (
    Position,
    differences,
    is_cell,
    named_position,
    naming,
    subject_at,
    texts_of,
)
from playaid.sources.scan import Scan, scan_file

Lines = dict[Place, str]  # What each of some lines of a scan should read.

MAX_TRIES = 300  # Of places in a line. Each costs a reading of the table.

_NO_WAY = "{now:quoted} cannot be put there alone. Change its line of the scan, under Lines."
# What stands between two separators, in a line of tabs, of commas or semicolons, or of bars.
_FIELDS = (r"(?<![^\t])[^\t]*", r"(?<![^,])[^,]*", r"(?<![^;])[^;]*", r"(?<=\|)[^|]*")


def set_text(edit: ChartEdit, at: Position, typed: str) -> None:
    """Every doubt and inference about that place is settled by this."""
    table = edit.table()
    now = normalise(" ".join(typed.split()))
    edit.decided.add(at)
    own = [each for each in edit.written_entries() if doubted_position(edit, table, each) == at]
    is_same = now == table.rows[at.row][at.column].text
    _settle(edit, own, is_same)
    if not edit.spec.has_scan:
        _set_in_csv(edit, table, at, now)
    elif subject_at(edit.spec, table, at)[:2] in edit.spec.restated:
        _set_restated(edit, table, at, now)
    elif is_cell(edit.spec, at) and not _needs_its_line(edit, at):
        _set_by_name(edit, at, now, own, is_same)
    else:
        for entry in _of_cells(own):
            edit.corrections.remove(entry)
        if is_cell(edit.spec, at) and not _can_be_set_in_scans(edit, at, now):
            _set_by_name(edit, at, now, [], is_same=False)
        else:
            _set_in_scans(edit, at, now)


def confirm_inference(edit: ChartEdit, entry: WrittenEntry) -> None:
    """It becomes a correction, and so is applied earlier than it was."""
    line = None
    if entry.read().line:
        line = CorrectedLine(edit, Place(edit.file_of(entry), entry.read().line))
    entry.make_correction()
    if line:
        line.requote()


def _settle(edit: ChartEdit, own: list[WrittenEntry], is_same: bool) -> None:
    for entry in own:
        is_open_in_line = entry.is_doubt and (is_same or entry not in _of_cells(own))
        if is_open_in_line or (entry.kind == "as_printed" and not is_same):
            edit.corrections.remove(entry)
        elif entry.kind == "inference" and is_same:
            confirm_inference(edit, entry)
            if entry.is_doubt:  # It changed nothing, and only marked the cell.
                edit.corrections.remove(entry)


def _of_cells(entries: list[WrittenEntry]) -> list[WrittenEntry]:
    """Those that change a cell by its name, or would."""
    changing = [entry for entry in entries if entry.kind != "as_printed"]
    return [entry for entry in changing if not {"line", "heading"} & set(entry.values)]


def _needs_its_line(edit: ChartEdit, at: Position) -> bool:
    """Whether its scans differ, or a correction of its line gave it its text."""
    cells = [_cell(_read(edit, keys), at) for keys in edit.spec.keys.tables("scan", None)]
    given = [cell for cell in cells if cell]
    return len({cell.text for cell in given}) > 1 or any(cell.mended for cell in given)


def _set_by_name(
    edit: ChartEdit, at: Position, now: str, own: list[WrittenEntry], is_same: bool
) -> None:
    if is_same:
        return
    earlier = _of_cells(own)
    for entry in earlier[1:]:
        edit.corrections.remove(entry)
    if earlier:
        earlier[0].update(was=None, now=None, may_be=None)
    table = edit.table()
    was = table.rows[at.row][at.column].text
    if was == now:
        for entry in earlier:
            edit.corrections.remove(entry)
        return
    if not earlier:
        keys = naming(subject_at(edit.spec, table, at))
        earlier = [edit.corrections.add(WrittenEntry.of("correction", chart=edit.name, **keys))]
    earlier[0].propose(None)
    earlier[0].update(was=was, now=now, reason=reason_for(was, now))
    earlier[0].make_correction()
    if differences(texts_of(table.rows), texts_of(edit.table().rows)) != [at]:
        raise PlayaidError(Message(_NO_WAY, now=now))


def _set_in_csv(edit: ChartEdit, table: Derived, at: Position, now: str) -> None:
    """A chart that was typed in has no scan to correct."""
    texts = texts_of(table.rows)
    was = texts[at.row][at.column]
    if was == now:
        return
    for row in lines_of_row(edit, at.row) if at.column == 0 else [at.row]:
        texts[row][at.column] = now
    edit.copy.write(edit.spec.csv_path.name, format_sheet(texts))
    for entry in _of_cells(edit.written_entries()):
        if named_position(edit.spec, table, entry.read()) == at:
            edit.corrections.remove(entry)


def lines_of_row(edit: ChartEdit, row: int) -> range:
    """Of the CSV. Each side may have one."""
    count = len(edit.spec.side_labels) or 1
    if row == 0:
        return range(1)
    first = row - (row - 1) % count
    return range(first, first + count)


def _set_restated(edit: ChartEdit, table: Derived, at: Position, now: str) -> None:
    row, column = subject_at(edit.spec, table, at)[:2]
    scanned = table.scanned.get((at.row, at.column), "").removesuffix("[…]").strip()
    if scanned and not now.startswith(scanned):
        template = "The scan gives the start of this cell, {scanned:quoted}. Keep that."
        raise PlayaidError(Message(template, scanned=scanned))
    if now != table.rows[at.row][at.column].text:
        restated = CONTINUES + now.removeprefix(scanned) if scanned else now
        edit.document["restated"][row][column] = restated
        edit.write_toml()


def _can_be_set_in_scans(edit: ChartEdit, at: Position, now: str) -> bool:
    with edit.trial(), suppress(PlayaidError):
        _set_in_scans(edit, at, now)
        return True
    return False


def _set_in_scans(edit: ChartEdit, at: Position, now: str) -> None:
    for number in range(len(edit.spec.keys.tables("scan", None))):
        _set_in_scan(edit, number, at, now)


def _set_in_scan(edit: ChartEdit, number: int, at: Position, now: str) -> None:
    keys = edit.spec.keys.tables("scan", None)[number]
    rows = _read(edit, keys)
    cell = _cell(rows, at)
    if cell is None or cell.text == now:
        return
    if at.row == 0 and "header" in keys:
        edit.document["scan"][number]["header"][at.column] = now
        edit.write_toml()
        return
    for lines in islice(_rewritings(edit, rows, at, now), MAX_TRIES):
        if _gives_only(edit, keys, lines, rows, at, now):
            entries = [CorrectedLine(edit, place).rewrite(text) for place, text in lines.items()]
            for entry in filter(None, entries):
                entry.update(**naming(subject_at(edit.spec, edit.table(), at)))
            return
    if at != Position(0, 0) or cell.text:
        raise PlayaidError(Message(_NO_WAY, now=now))
    edit.document.setdefault("rows", {})["title"] = now  # It stands in a corner that is blank.
    edit.write_toml()


def _gives_only(
    edit: ChartEdit, keys: Keys, lines: Lines, rows: SourceTable, at: Position, now: str
) -> bool:
    """Whether these lines give the text, and change nothing else but labels that share a part."""
    with edit.trial(), suppress(DataError):
        for place, line in lines.items():
            CorrectedLine(edit, place).rewrite(line)
        texts = texts_of(_read(edit, keys))
        changed = differences(texts_of(rows), texts)
        if not changed or texts[at.row][at.column] != now:
            return False
        return changed == [at] or not any(is_cell(edit.spec, each) for each in changed)
    return False


def _rewritings(edit: ChartEdit, rows: SourceTable, at: Position, now: str) -> Iterator[Lines]:
    """Lines that may give the text: the old text replaced wherever it is, and then each field."""
    cell = rows[at.row][at.column]
    own = _lines_of(edit, [cell] if cell.places else rows[at.row])
    for change in (Stretch(0, cell.text, now), difference(cell.text, now)):
        for place, line in own.items():
            for found in re.finditer(re.escape(change.was), line) if change.was else ():
                yield {place: change._replace(start=found.start()).made_in(line)}
    if cell.text:  # A heading may be printed on each line of the header.
        of_row = _lines_of(edit, rows[at.row])
        yield {place: line.replace(cell.text, now, 1) for place, line in of_row.items()}
    own_part = now.rpartition(GROUP_JOINER)[2]
    for place, line in own.items():
        for spelling, pattern in product(_spellings(own_part), _FIELDS):
            for found in re.finditer(pattern, line):
                yield {place: Stretch(found.start(), found[0], spelling).made_in(line)}
        yield {place: own_part + line[len(own_part) :]}  # Over the blank start of a line.


def _lines_of(edit: ChartEdit, cells: list[SourceCell]) -> Lines:
    places = {place._replace(box=None) for cell in cells for place in cell.places}
    return {place: CorrectedLine(edit, place).text for place in sorted(places, reverse=True)}


def _spellings(text: str) -> list[str]:
    """As it is, and as CSV and Markdown write it if it has their separators."""
    spellings = [text, text.replace("|", "\\|")]
    if re.search('[,;"]', text):
        spellings.append('"' + text.replace('"', '""') + '"')
    return list(dict.fromkeys(spellings))


def _read(edit: ChartEdit, keys: Keys) -> SourceTable:
    """One [[scan]] alone, with its lines corrected but not its cells."""
    scan = Scan(edit.game, scan_file(edit.game, keys))
    own = [each.read() for each in edit.written_entries() if edit.file_of(each) == scan.file]
    for entry in own:
        if entry.line:
            with suppress(DataError):
                scan.correct(entry)
    cited = set(keys.lines())
    reshaping = [entry for entry in own if cited & {*entry.join, *entry.ditto}]
    return read_table(edit.spec, scan, keys, reshaping, [])


def _cell(rows: SourceTable, at: Position) -> SourceCell | None:
    """None where this scan has lost it."""
    if at.row < len(rows) and at.column < len(rows[at.row]):
        return rows[at.row][at.column]
    return None
