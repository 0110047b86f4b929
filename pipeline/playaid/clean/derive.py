"""The one rule: canonical CSV = cited lines + recorded corrections."""

from collections.abc import Iterator
from typing import NamedTuple

from playaid.clean.amend import Amender
from playaid.clean.amend import misplaced as misplaced
from playaid.clean.merge import merged
from playaid.clean.shape import read_table
from playaid.core.corrections import Entry
from playaid.core.errors import DataError
from playaid.core.labels import read_labels
from playaid.core.sheet import format_sheet
from playaid.core.spec import Spec
from playaid.core.table import SourceCell, SourceTable
from playaid.sources.scan import Scan, scan_file


class Derived(NamedTuple):
    """A chart as its scans give it: the CSV's lines, header first, each cell with its places."""

    rows: SourceTable
    row_names: list[str]  # For each line of the body.
    column_names: list[str]  # For each column after the labels.
    scanned: dict[tuple[int, int], str]  # What the scan has where a cell was corrected or restated.
    problems: list[DataError]  # Faults that did not stop the reading, such as a stale correction.

    def csv(self) -> str:
        return format_sheet([cell.text for cell in row] for row in self.rows)


def derive(spec: Spec, entries: tuple[Entry, ...] | None = None) -> Derived:
    """By the game's corrections, unless given others. Raises only if no table can be made."""
    if entries is None:
        entries = spec.game.corrections.of(spec.name)
    problems: list[DataError] = []
    rows = merged(spec, list(_read_scans(spec, entries, problems)), problems)
    _make_room_for_prose(spec, rows)
    row_names, column_names = _row_names(spec, rows), _column_names(spec, rows)

    amender = Amender(spec, rows, row_names, column_names)
    problems += amender.unnamed_changes(entries)
    for entry in entries:
        problems += amender.correct(entry)
    problems += amender.restate(chart_scan_file(spec))
    return Derived(rows, row_names, column_names, amender.scanned, problems)


def chart_scan_file(spec: Spec) -> str:
    """The scan that a chart's bare line numbers count in: its first."""
    return scan_file(spec.game, spec.keys.tables("scan", None)[0])


def _read_scans(
    spec: Spec, entries: tuple[Entry, ...], problems: list[DataError]
) -> Iterator[SourceTable]:
    """The table of each [[scan]], with the corrections of whole lines made."""
    first_file = chart_scan_file(spec)
    scans: dict[str, Scan] = {}
    for keys in spec.keys.tables("scan", None):
        file = scan_file(spec.game, keys)
        own = [entry for entry in entries if scan_file(spec.game, entry.keys, first_file) == file]
        if file not in scans:
            scans[file] = Scan(spec.game, file)
            _correct_lines(scans[file], own, problems)
        cited = set(keys.lines())
        reshaping = [entry for entry in own if cited & {*entry.join, *entry.ditto}]
        yield read_table(spec, scans[file], keys, reshaping, problems)


def _correct_lines(scan: Scan, entries: list[Entry], problems: list[DataError]) -> None:
    for entry in entries:
        if not entry.line:
            continue
        try:
            scan.correct(entry)
        except DataError as error:
            problems.append(error)


def _make_room_for_prose(spec: Spec, rows: SourceTable) -> None:
    """Add the rows and columns that are restated, where the scan's table has no cell for them."""
    if len(rows) == 1:
        labels = dict.fromkeys(row for row, _ in spec.restated)
        rows += [[SourceCell(label)] for label in labels]
    header, *body = rows
    for heading in spec.keys.tables("scan", None)[0].texts("adds"):
        header.append(SourceCell(heading))
        for row in body:
            row.append(SourceCell(""))


def _row_names(spec: Spec, rows: SourceTable) -> list[str]:
    """For each line of the body. The lines of a row's sides share its name."""
    lines_in_row = len(spec.side_labels) or 1
    texts = [row[0].text for row in rows[1::lines_in_row]]
    labels = read_labels(texts, spec.rows, spec.legend.finder, short=True)
    return [labels[index // lines_in_row].name for index in range(len(rows) - 1)]


def _column_names(spec: Spec, rows: SourceTable) -> list[str]:
    texts = [cell.text for cell in rows[0][spec.label_columns :]]
    labels = read_labels(texts, spec.columns, spec.legend.finder, short=False)
    return [label.name for label in labels]
