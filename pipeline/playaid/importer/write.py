"""The text of a chart's TOML file, and of the entries that an import adds to corrections.toml."""

from collections.abc import Iterable, Mapping
from typing import Any

import tomlkit
from tomlkit.items import AoT, Array, InlineTable, Table

from playaid.core.message import Words
from playaid.core.spans import spans
from playaid.importer.draft import Draft, ScanKeys
from playaid.importer.result import FiledDoubt
from playaid.importer.rules.write import add_rules, inline
from playaid.importer.settings import AxisSettings, CodeSettings

CORRECTIONS_HEADING = """\
# A [[correction]] with no `now` is an open doubt. To accept the repair proposed in it, take the #
# from before `now`, and run `playaid clean`. If the scan is right as it is, delete the entry.
"""


def chart_toml(draft: Draft) -> str:
    settings = draft.settings
    keys = {
        "title": draft.title,
        **_only_set(
            rule=draft.rule,
            sides=settings.sides,
            side_labels=list(draft.side_labels),
            separator=settings.separator,
            cells=settings.cells,
            dice=settings.dice,
            modified=settings.modified,
            otherwise=settings.otherwise,
            succeeds=settings.succeeds,
        ),
    }
    if settings.kind != "grid":
        keys["kind"] = settings.kind
    document = tomlkit.document()
    document.update(keys)
    if draft.printed.notes:
        document.add(tomlkit.nl())
        document["notes"] = _notes(draft)
    tables = _only_set(
        rows=_axis(settings.rows),
        columns=_axis(settings.columns),
        legend={code: _code(entry) for code, entry in settings.legend.items()},
        marks=settings.marks,
    )
    for name, own_keys in tables.items():
        document[name] = _table(own_keys)
    document["scan"] = _array_of(_table(_scan(each)) for each in (draft, *draft.other_scans))
    add_rules(document, draft.rules)
    return tomlkit.dumps(document)


def _notes(draft: Draft) -> Array:
    notes = tomlkit.array()
    for text, lines in draft.printed.notes.items():
        notes.add_line(inline({"text": text, "lines": spans(lines)}), indent="  ")
    notes.add_line(indent="")
    return notes


def _axis(axis: AxisSettings) -> dict[str, Any]:
    keys = _only_set(dice=axis.dice, modified=axis.modified, name=axis.name, also=axis.also)
    if axis.type != "names":
        keys["type"] = axis.type
    keys |= _only_set(title=axis.title, shift_only=axis.shift_only, fields=axis.fields)
    keys |= {end: _end(axis.ends[end]) for end in ("below", "above") if end in axis.ends}
    keys |= _only_set(max_shift=axis.max_shift)
    labels = {label: inline({"cells": "text"}) for label in axis.text_labels}
    return keys | _only_set(between=axis.between, labels=labels)


def _end(rule: str | dict[str, Any]) -> str | InlineTable:
    if isinstance(rule, str):
        return rule
    return inline(rule | {"lines": spans(rule["lines"])})


def _code(code: CodeSettings) -> str | InlineTable:
    keys: dict[str, Any] = {}
    if not code.listed:
        keys["listed"] = False
    if code.after:
        keys["after"] = code.after
    if code.both_sides:
        keys["sets"] = inline({"both_sides": True})
    if code.lines:
        keys["lines"] = spans(code.lines)
    if not keys:
        return code.means
    return inline({"means": code.means, **keys})


def _scan(draft: Draft) -> ScanKeys:
    keys = dict(draft.scan_keys)
    if "groups" in keys:
        keys["groups"] = inline(keys["groups"])
    return keys | _only_set(cites=spans(_cited_lines(draft)))


def _cited_lines(draft: Draft) -> set[int]:
    """The lines around the table that the chart accounts for, and any blank line between two."""
    cited = draft.cited_lines()
    blank = {line.place.line for line in draft.scan.lines if not line.text.strip()}
    return cited | {line for line in blank if line - 1 in cited and line + 1 in cited}


def doubt_toml(chart: str, filed: FiledDoubt) -> str:
    doubt = filed.doubt
    entry = tomlkit.table()
    entry["chart"] = chart
    if doubt.amends_line or doubt.joins or doubt.is_ditto:
        entry["file"] = doubt.place.file
    if doubt.amends_line:
        entry["line"] = doubt.place.line
    entry.update(_filed_under(filed))
    if doubt.was is not None:
        entry["was"] = doubt.was
    if doubt.joins:
        entry["join"] = spans(doubt.joins)
    if doubt.is_ditto:
        entry["ditto"] = str(doubt.place.line)
    if doubt.now is not None and doubt.is_inference:
        entry["now"] = doubt.now
    elif doubt.now is not None:
        entry.add(tomlkit.comment(tomlkit.dumps({"now": doubt.now}).removesuffix("\n")))
    if others := [text for text in doubt.may_be if text != doubt.now]:
        entry["may_be"] = others
    if doubt.is_layout:
        entry["layout"] = True
    entry["reason"] = str(doubt.reason)
    kind = "inference" if doubt.is_inference else "correction"
    return tomlkit.dumps({kind: _array_of([entry])})


def _filed_under(filed: FiledDoubt) -> dict[str, Any]:
    keys: dict[str, Any] = {}
    if filed.subject.row is not None:
        keys["row"] = filed.subject.row
    if filed.subject.side:
        keys["side"] = filed.subject.side
    if filed.subject.column is not None:
        keys["column"] = filed.subject.column
    if keys and filed.doubt.is_on_label:
        keys["heading"] = True
    return keys


def set_aside_toml(file: str, lines: Iterable[int], reason: Words) -> str:
    entry = {"file": file, "lines": spans(lines), "reason": str(reason)}
    return tomlkit.dumps({"set_aside": [entry]})


def _only_set(**keys: Any) -> dict[str, Any]:
    """The keys that have a value. The others are left to their defaults."""
    return {key: value for key, value in keys.items() if value}


def _table(keys: Mapping[str, Any]) -> Table:
    """In this order. Given a plain dict, tomlkit would move the inline tables to the end."""
    table = tomlkit.table()
    table.update(keys)
    return table


def _array_of(tables: Iterable[Table]) -> AoT:
    """Given a plain list, tomlkit would copy the tables without their comments."""
    array = tomlkit.aot()
    array.extend(tables)
    return array
