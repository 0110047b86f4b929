"""The one rule: canonical CSV = cited lines + recorded corrections."""

from collections.abc import Iterator
from typing import NamedTuple

from playaid.clean.shape import read_table
from playaid.core.corrections import Entry
from playaid.core.errors import DataError
from playaid.core.labels import read_labels
from playaid.core.message import Message
from playaid.core.names import suggestion
from playaid.core.place import Place
from playaid.core.sheet import format_sheet, tidy
from playaid.core.spec import Spec
from playaid.core.table import SourceCell, SourceTable
from playaid.core.words import quoted
from playaid.sources.scan import PROSE, Scan, scan_error, scan_file

# Restated text that starts with this follows the scan's own text in the cell.
CONTINUES = "…"


class Derived(NamedTuple):
    """A chart as its scans give it: the CSV's lines, header first, each cell with its sources."""

    rows: SourceTable
    row_names: list[str]  # For each line of the body.
    column_names: list[str]  # For each column after the labels.
    scanned: dict[tuple[int, int], str]  # What the scan has where a cell was corrected or restated.
    problems: list[DataError]  # Faults that did not stop the reading, such as a stale correction.

    def csv(self) -> str:
        return format_sheet([field.text for field in row] for row in self.rows)


def derive(spec: Spec, entries: tuple[Entry, ...] | None = None) -> Derived:
    """By the game's corrections, unless given others. Raises only if no table can be made."""
    entries = spec.game.corrections.of(spec.name) if entries is None else entries
    problems: list[DataError] = []
    first_file = chart_scan_file(spec)
    scans: dict[str, Scan] = {}
    tables = []
    for keys in spec.keys.tables("scan", None):
        file = scan_file(spec.game, keys)
        own = [e for e in entries if scan_file(spec.game, e.keys, first_file) == file]
        if file not in scans:
            scans[file] = Scan(spec.game, file)
            for entry in own:
                try:
                    if entry.line:
                        scans[file].correct(entry)
                except DataError as error:
                    problems.append(error)
        cited = set(keys.lines())
        here = [entry for entry in own if cited & {*entry.join, *entry.ditto}]
        tables.append(read_table(spec, scans[file], keys, here, problems))
    rows = _merged(spec, tables, problems)
    _add_restated_places(spec, rows)
    derived = _named(spec, rows, problems)
    problems += _unnamed_changes(spec, derived, entries)
    for entry in entries:
        problems += _apply(spec, derived, entry)
    problems += _restate(spec, derived, first_file)
    return derived


def chart_scan_file(spec: Spec) -> str:
    """The scan that a chart's bare line numbers count in: its first."""
    return scan_file(spec.game, spec.keys.tables("scan", None)[0])


def _merged(spec: Spec, tables: list[SourceTable], problems: list[DataError]) -> SourceTable:
    """Lay the scans of one chart over each other. They must agree wherever both give a cell."""
    first = tables[0]
    for other in tables[1:]:
        if (len(other), len(other[0])) != (len(first), len(first[0])):
            sizes = [f"{len(table) - 1} rows of {len(table[0])}" for table in (other, first)]
            cause = f"this scan of {spec.name} has {sizes[0]}, but the first has {sizes[1]}"
            raise scan_error(spec.game, other[0][-1], cause, "scans-differ")
    rows: SourceTable = []
    for number, versions in enumerate(zip(*tables, strict=True)):
        rows.append([])
        for index in range(len(first[0])):
            corner = number == 0 and index < spec.label_columns
            fields = [
                row[index]
                for row in versions
                if index < len(row) and (row[index].text or not corner)
            ]
            text = fields[0].text if fields else ""
            for field in fields:
                if field.text != text:
                    where = "".join(map(str, fields[0].places[:1]))
                    cause = f"this scan has {quoted(field.text)}, but {where} has {quoted(text)}"
                    problems.append(
                        scan_error(
                            spec.game, field, f"{cause}: record a correction", "scans-differ"
                        )
                    )
            sources = tuple(source for field in fields for source in field.places)
            rows[-1].append(SourceCell(text, sources, any(field.mended for field in fields)))
    for index, name in enumerate((spec.rows.title or spec.rows.name.capitalize(), "Side")):
        if index < min(spec.label_columns, len(rows[0])) and not rows[0][index].text:
            rows[0][index] = SourceCell(name)
    return rows


def _add_restated_places(spec: Spec, rows: SourceTable) -> None:
    """Make room for prose that the scan's table has no cell for."""
    scan = spec.keys.tables("scan", None)[0]
    if len(rows) == 1:
        rows += [[SourceCell(label)] for label in dict.fromkeys(row for row, _ in spec.restated)]
    for heading in scan.texts("adds"):
        for row in rows:
            row.append(SourceCell(heading if row is rows[0] else ""))


def _named(spec: Spec, rows: SourceTable, problems: list[DataError]) -> Derived:
    finder, step = spec.legend.finder, len(spec.side_labels) or 1
    labels = read_labels([row[0].text for row in rows[1::step]], spec.rows, finder, short=True)
    heads = [field.text for field in rows[0][spec.label_columns :]]
    return Derived(
        rows,
        [labels[index // step].name for index in range(len(rows) - 1)],
        [label.name for label in read_labels(heads, spec.columns, finder, short=False)],
        {},
        problems,
    )


def _cells(spec: Spec, derived: Derived) -> Iterator[tuple[int, int, str, str]]:
    for line, row in enumerate(derived.row_names, 1):
        for index, column in enumerate(derived.column_names, spec.label_columns):
            yield line, index, row, column


def _unnamed_changes(
    spec: Spec, derived: Derived, entries: tuple[Entry, ...]
) -> Iterator[DataError]:
    """A corrected line that changes a cell must name it, or the cell would pass as transcribed."""
    changed: dict[int, list[tuple[str, str]]] = {}
    for line, index, row, column in _cells(spec, derived):
        if (field := derived.rows[line][index]).mended:
            for source in field.places:
                changed.setdefault(source.line, []).append((row, column))
    for entry in entries:
        places = changed.get(entry.line, []) if entry.now is not None else []
        peers = [peer for peer in entries if peer.line == entry.line]
        if places and not any(peer.covers(*place) for peer in peers for place in places):
            row, column = map(quoted, places[0])
            cause = f"this changes a cell, so name it: add row = {row} and column = {column}"
            yield entry.keys.error("line", cause, "unplaced-correction")


def misplaced(entry: Entry, rows: list[str], columns: list[str]) -> Iterator[DataError]:
    for key, named, known in (("row", entry.rows, rows), ("column", entry.columns, columns)):
        for name in named:
            if name not in known:
                cause = Message(
                    "{chart} has no {noun} {missing_label:quoted}. {suggestion}",
                    chart=entry.chart,
                    noun=key,
                    missing_label=name,
                    suggestion=suggestion(name, known),
                )
                yield entry.keys.error(key, cause, "stale-correction")


def _apply(spec: Spec, derived: Derived, entry: Entry) -> Iterator[DataError]:
    yield from misplaced(entry, derived.row_names, derived.column_names)
    if entry.side and entry.side not in spec.sides:
        yield entry.keys.error(
            "side", f"no such side. {suggestion(entry.side, spec.sides)}", "stale-correction"
        )
    if entry.line or entry.was is None:
        return
    if entry.heading and entry.now is not None:
        yield entry.keys.error("heading", 'to change a label, give the "line" of the scan')
    for line, index, row, column in _cells(spec, derived):
        side = spec.sides[(line - 1) % len(spec.sides)] if spec.side_labels else entry.side
        if not entry.covers(row, column) or entry.side not in ("", side):
            continue
        field = derived.rows[line][index]
        if field.text != tidy(entry.was):
            cause = f"row {row}, column {column} has {quoted(field.text)}, not {quoted(entry.was)}"
            yield entry.keys.error("was", cause, "stale-correction")
        elif entry.now is not None:
            derived.scanned.setdefault((line, index), field.text)
            derived.rows[line][index] = field._replace(text=tidy(entry.now))


def _restate(spec: Spec, derived: Derived, file: str) -> Iterator[DataError]:
    keys, left = spec.keys.table("restated"), dict(spec.restated)
    for line, index, row, column in _cells(spec, derived):
        field = derived.rows[line][index]
        own = tidy(field.text.replace(PROSE, ""))
        if restated := left.pop((row, column), None):
            if bool(own) != restated.text.startswith(CONTINUES):
                cause = f'the scan has {quoted(own)} here: "{CONTINUES}" adds to text that it has'
                yield keys.table(row).error(column, cause, "restated")
            sources = tuple(Place(file, number) for number in restated.lines)
            derived.scanned.setdefault((line, index), field.text)
            derived.rows[line][index] = SourceCell(
                tidy(own + restated.text.removeprefix(CONTINUES)), sources
            )
        elif PROSE in field.text:
            cause = f"row {row}, column {column} of {spec.name} is prose: add it under [restated]"
            yield scan_error(spec.game, field, cause, "restated")
    for row, column in left:
        yield keys.error(
            row, f"the chart has no row {quoted(row)} with a column {quoted(column)}", "restated"
        )
