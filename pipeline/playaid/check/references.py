"""Names in a chart's TOML and in corrections.toml that must lead somewhere."""

from collections.abc import Iterator
from pathlib import Path

from playaid.check.findings import WARNING, Finding
from playaid.check.table import Table
from playaid.clean.derive import misplaced
from playaid.core.axis import Axis
from playaid.core.corrections import Entry
from playaid.core.errors import DataError
from playaid.core.hit import Hit, field_name
from playaid.core.keys import Keys
from playaid.core.labels import GROUP_JOINER, matching
from playaid.core.legend import Reading
from playaid.core.names import slug, suggestion
from playaid.core.sheet import tidy
from playaid.core.spec import Spec
from playaid.core.words import quoted


def dangling(keys: Keys, key: str, what: str, name: str, known: list[str]) -> DataError:
    return keys.error(key, f"{what} {quoted(name)}. {suggestion(name, known)}", "reference")


def see_also(spec: Spec) -> Iterator[DataError]:
    """A chart of another game is checked where that game is on the same shelf."""
    for name in spec.see_also:
        game, slash, chart = name.rpartition("/")
        if not slash and chart not in spec.game.chart_names:
            yield dangling(spec.keys, "see_also", "there is no chart", chart, spec.game.chart_names)
        elif slash and (folder := spec.game.folder.parent / Path(game).name).is_dir():
            charts = [path.stem for path in sorted(folder.glob("*.csv"))]
            if chart not in charts or game != folder.name:
                yield dangling(spec.keys, "see_also", f"{game} has no chart", chart, charts)


def table_references(table: Table) -> Iterator[DataError]:
    yield from _axis_references(table.rows, "row", table.file)
    yield from _axis_references(table.columns, "column", table.file)
    spec, legend = table.spec, table.spec.legend
    for mark in legend.marks.values():
        for code in set(mark.on) - set(legend.codes):
            keys = spec.keys.table("marks").table(mark.mark)
            yield dangling(keys, "on", "the legend has no code", code, list(legend.codes))
    fields = sorted(field_names(table))
    if (limit := spec.columns.limit) and limit not in fields:
        yield dangling(spec.columns.keys, "limit", "there is no field", limit, fields)
    for name, wanted in spec.find.items():
        for field in sorted(set(wanted) - set(fields)):
            yield dangling(spec.keys.table("find"), name, "there is no field", field, fields)
    if spec.restated and not spec.has_scan:
        yield spec.keys.error("restated", "restated text needs a [[scan]] that it comes from")
    yield from _hidden_fields(table)


def _axis_references(axis: Axis, role: str, file: str) -> Iterator[DataError]:
    spec, lacks = axis.spec, f"{Path(file).name} has no {role}"
    parts = [part for label in axis.labels for part in (GROUP_JOINER.join(label.path), *label.path)]
    for key, names, known in (
        ("labels", spec.labels, parts),
        ("fields", spec.fields, [label.name for label in axis.labels]),
        ("shift_only", spec.shift_only, [label.path[-1] for label in axis.labels]),
    ):
        for name in names:
            if name not in known:
                keys, at = (spec.keys.table(key), name) if key == "labels" else (spec.keys, key)
                error = dangling(keys, at, lacks, name, known)
                setattr(error, role, name)
                yield error
    for name in spec.unlisted:
        if any(axis.labels[found].name == name for found in matching(axis.labels, spec, name)):
            yield spec.keys.error("unlisted", f"the chart does list {quoted(name)}", "reference")


def field_names(table: Table) -> set[str]:
    """Every field that a result of this chart can have."""
    spec = table.spec
    names = {*spec.legend.defaults, *spec.sides}
    for axis in (spec.rows, spec.columns):
        names.update(name for label in axis.labels.values() for name in label.sets)
    names.update(
        field_name(table.grid, index)
        for index, label in enumerate(table.columns.labels)
        if label.is_field or spec.kind != "grid"
    )
    return names | {slug(spec.rows.name, "_")}


def _hidden_fields(table: Table) -> Iterator[DataError]:
    """`hit.text` is the cell, so a field called `text` could never be read as an attribute."""
    spec = table.spec
    taken = {*Hit._fields, *(Reading._fields if spec.sides else ()), "count", "index", "as_json"}
    for key, names in (
        ("legend", [*spec.legend.defaults]),
        ("sides", [*spec.sides]),
        ("rows", [name for label in spec.rows.labels.values() for name in label.sets]),
        ("columns", [n for each in spec.columns.labels.values() for n in (*each.sets, each.field)]),
    ):
        for name in sorted(taken.intersection(names)):
            cause = f"every result has its own {quoted(name)}, so give this field another name"
            yield spec.keys.error(key, cause, "field-name")


def typed_corrections(table: Table) -> Iterator[DataError]:
    """With no scan to apply them to, corrections must describe the CSV as it is."""
    names = [[label.name for label in axis.labels] for axis in (table.rows, table.columns)]
    for entry in table.grid.entries:
        yield from misplaced(entry, *names)
        if entry.line or entry.join or entry.ditto:
            cause = f"{entry.chart} has no scan, so give a row and column, and no line"
            yield entry.keys.error(None, cause, "stale-correction")
        elif (text := entry.was if entry.now is None else entry.now) is not None:
            yield from _stale(table, entry, tidy(text))


def _stale(table: Table, entry: Entry, text: str) -> Iterator[DataError]:
    for result in table.results:
        spot = table.at(result)
        covered = entry.covers(spot.row or "", spot.column or "")
        if covered and entry.side in ("", spot.side) and result.raw != text:
            cause = f"{spot} has {quoted(result.raw)}, not {quoted(text)}"
            yield entry.keys.error("was" if entry.now is None else "now", cause, "stale-correction")
            return


def open_doubts(table: Table) -> Iterator[Finding]:
    """A doubt that quotes a cell or label asks for a reading. Any other is a note to players."""
    names = [[label.name for label in axis.labels] for axis in (table.rows, table.columns)]
    for entry in table.grid.entries:
        if entry.kind != "doubt" or entry.was is None:
            continue
        cause = f"open doubt about {quoted(entry.was)}: {entry.reason}"
        advice = 'Settle it in corrections.toml: give "now", or make it [[as_printed]].'
        row, column = (
            next((known.index(name) for name in named if name in known), None)
            for named, known in zip((entry.rows, entry.columns), names, strict=True)
        )
        spot = table.spot(row, column)
        if (row, column) != (None, None) and not table.is_as_printed(spot):
            yield spot.finding("open-doubt", f"{cause}\n{advice}", WARNING)
