"""Entries and rules name a row or a column by its label, so they follow a label that changes."""

from collections.abc import Mapping, MutableMapping
from contextlib import suppress
from typing import Any

import tomlkit
from tomlkit.container import OutOfOrderTableProxy
from tomlkit.items import Table

from playaid.clean.derive import Derived
from playaid.core.errors import DataError
from playaid.review.edit.chart import ChartEdit
from playaid.review.pieces.paths import value_at
from playaid.review.tables import differences, is_cell, texts_of

Renamed = Mapping[str, str]

# The keys whose values may name a row, and a column: of an axis, and of any chart's procedure.
_OF_AN_AXIS = ("shift_only", "fields", "limit", "span", "combinations", "exclusive")
_OF_A_PROCEDURE = {
    "row": ("row", "rows", "ground", "only", "except", "default"),
    "column": ("column", "units"),
}


def follow_renames(edit: ChartEdit, before: Derived, after: Derived) -> None:
    changed = differences(texts_of(before.rows), texts_of(after.rows))
    if changed is None or (edit.moves_cells and any(is_cell(edit.spec, at) for at in changed)):
        return  # The labels have not changed, but moved.
    for noun, old, new in (
        ("row", before.row_names, after.row_names),
        ("column", before.column_names, after.column_names),
    ):
        renamed = {was: now for was, now in zip(old, new, strict=True) if was != now}
        if not renamed:
            continue
        for entry in edit.written_entries():
            if noun in entry.values and entry.line:  # A new entry has the new name already.
                entry.update(**{noun: _renamed(entry.values[noun], renamed)})
        _rename_in_axis(edit, f"{noun}s", renamed)
        _rename_under(edit.document.get("procedure"), _OF_A_PROCEDURE[noun], renamed)
        edit.write_toml()
        _rename_in_other_charts(edit, _OF_A_PROCEDURE[noun], renamed)


def _renamed(names: object, renamed: Renamed) -> object:
    if isinstance(names, list):
        return [_renamed(name, renamed) for name in names]
    return renamed.get(str(names), names)


def _rename_in_axis(edit: ChartEdit, role: str, renamed: Renamed) -> None:
    _rename_under(edit.document.get(role), _OF_AN_AXIS, renamed)
    labels = value_at(edit.document, (role, "labels")) or {}
    for was in renamed.keys() & labels.keys():
        labels[renamed[was]] = _copied(labels.pop(was))
        for entry in value_at(edit.document, ("assumed",)) or ():
            old, new = (f"{role}.labels.{name}." for name in (was, renamed[was]))
            entry["key"] = entry["key"].replace(old, new)


def _copied(value: Any) -> Any:
    """tomlkit would print a table that has moved under its old heading."""
    if not isinstance(value, Table | OutOfOrderTableProxy):
        return value
    table = tomlkit.table()
    table.update({key: _copied(each) for key, each in value.items()})
    return table


def _rename_in_other_charts(edit: ChartEdit, keys: tuple[str, ...], renamed: Renamed) -> None:
    """Those whose procedure draws on this chart."""
    for name in edit.game.chart_names:
        if name != edit.name and f'"{edit.name}"' in edit.copy.read(f"{name}.toml"):
            with suppress(DataError):
                other = ChartEdit(edit.copy, name)
                _rename_under(other.document.get("procedure"), keys, renamed)
                other.write_toml()


def _rename_under(
    table: Any, keys: tuple[str, ...], renamed: Renamed, is_name: bool = False
) -> None:
    """Each text that is under one of these keys, however deep."""
    members: list[tuple[Any, Any]] = []
    if isinstance(table, MutableMapping):
        members = list(table.items())
    elif isinstance(table, list):
        members = list(enumerate(table))
    for key, value in members:
        if not isinstance(value, str):
            _rename_under(value, keys, renamed, is_name or key in keys)
        elif (is_name or key in keys) and value in renamed:
            table[key] = renamed[value]
