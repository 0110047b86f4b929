"""Names in a chart's TOML that must lead somewhere, and must not be taken already."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from playaid.check.chart_file import ChartFile
from playaid.core.assumed import assumed_entries, rule_at
from playaid.core.errors import DataError
from playaid.core.hit import Hit, field_name
from playaid.core.keys import Keys
from playaid.core.legend import Reading
from playaid.core.message import Message, Words
from playaid.core.name_index import index_names, matching
from playaid.core.names import slug, suggestion
from playaid.core.spec import AxisSpec, Spec


def dangling(keys: Keys, key: str, lack: Words, name: str, known: Iterable[str]) -> DataError:
    """`lack` starts the cause, as in "there is no chart"."""
    template = "{lack} {name:quoted}. {suggestion}"
    cause = Message(template, lack=lack, name=name, suggestion=suggestion(name, known))
    return keys.error(key, cause, "reference")


def see_also(spec: Spec) -> Iterator[DataError]:
    """A chart of another game is checked where that game is in the same folder of games."""
    own_charts = spec.game.chart_names
    for name in spec.see_also:
        game, slash, chart = name.rpartition("/")
        if not slash:
            if chart not in own_charts:
                yield dangling(spec.keys, "see_also", "there is no chart", chart, own_charts)
            continue
        folder = spec.game.folder.parent / Path(game).name
        if not folder.is_dir():
            continue
        its_charts = [path.stem for path in sorted(folder.glob("*.csv"))]
        if chart not in its_charts or game != folder.name:
            lack = Message("{game} has no chart", game=game)
            yield dangling(spec.keys, "see_also", lack, chart, its_charts)


def chart_references(chart: ChartFile) -> Iterator[DataError]:
    spec = chart.spec
    yield from _listed_after_all(chart)
    yield from _marks_on_no_code(spec)
    yield from _unknown_fields(chart)
    if spec.restated and not spec.has_scan:
        yield spec.keys.error("restated", "restated text needs a [[scan]] that it comes from")
    yield from _hidden_fields(spec)
    yield from _assumptions_of_nothing(spec)


def _assumptions_of_nothing(spec: Spec) -> Iterator[DataError]:
    for entry in assumed_entries(spec.keys):
        if rule_at(spec.keys.data, entry.text("key")) is None:
            template = "this chart has no rule {key:quoted}. If it was taken out, delete this too"
            yield entry.error("key", Message(template, key=entry.text("key")), "reference")


def _listed_after_all(chart: ChartFile) -> Iterator[DataError]:
    for edge in (chart.rows, chart.columns):
        for name in edge.spec.unlisted:
            found = matching(index_names(edge.labels, edge.spec), name)
            if any(edge.labels[position].name == name for position in found):
                cause = Message("the chart does list {name:quoted}", name=name)
                yield edge.spec.keys.error("unlisted", cause, "reference")


def _marks_on_no_code(spec: Spec) -> Iterator[DataError]:
    codes = spec.legend.codes
    for mark in spec.legend.marks.values():
        for code in mark.on:
            if code not in codes:
                keys = spec.keys.table("marks").table(mark.mark)
                yield dangling(keys, "on", "the legend has no code", code, codes)


def _unknown_fields(chart: ChartFile) -> Iterator[DataError]:
    spec = chart.spec
    fields = sorted(_field_names(chart))
    limit = spec.columns.limit
    if limit and limit not in fields:
        yield dangling(spec.columns.keys, "limit", "there is no field", limit, fields)
    for name, finder in spec.find.items():
        for field in sorted(set(finder.fields) - set(fields)):
            yield dangling(spec.keys.table("find"), name, "there is no field", field, fields)


def _field_names(chart: ChartFile) -> set[str]:
    """Every field that a result of this chart can have."""
    spec = chart.spec
    names = {*spec.legend.defaults, *spec.sides, slug(spec.rows.name, "_")}
    names |= _set_by_labels(spec.rows) | _set_by_labels(spec.columns)
    for column, label in enumerate(chart.columns.labels):
        if label.is_field or spec.kind != "grid":
            names.add(field_name(chart.grid, column))
    return names


def _set_by_labels(axis: AxisSpec) -> set[str]:
    return {name for label in axis.labels.values() for name in label.sets}


def _hidden_fields(spec: Spec) -> Iterator[DataError]:
    """`hit.text` is the cell, so a field called `text` could never be read as an attribute."""
    taken = {*Hit._fields, "count", "index", "as_json"}
    if spec.sides:
        taken.update(Reading._fields)
    record_fields = {label.field for label in spec.columns.labels.values()}
    for key, names in (
        ("legend", set(spec.legend.defaults)),
        ("sides", set(spec.sides)),
        ("rows", _set_by_labels(spec.rows)),
        ("columns", _set_by_labels(spec.columns) | record_fields),
    ):
        for name in sorted(names & taken):
            template = "every result has its own {name:quoted}, so give this field another name"
            yield spec.keys.error(key, Message(template, name=name), "field-name")
