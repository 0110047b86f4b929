"""Read and change a TOML document by the path to a value, keeping the way that it is written."""

from collections.abc import Mapping
from typing import Any

import tomlkit
from tomlkit.items import InlineTable

TomlPath = tuple[str | int, ...]


def value_at(table: Any, path: TomlPath) -> Any:
    """None if there is none."""
    for step in path:
        if isinstance(table, Mapping):
            table = table.get(step)
        elif isinstance(table, list) and isinstance(step, int) and step < len(table):
            table = table[step]
        else:
            return None
    return table


def put(document: Any, path: TomlPath, value: Any) -> None:
    """None takes the value out, with any table or list that this leaves empty."""
    *outer, last = path
    if value is None:
        if value_at(document, path) is None:
            return
        holder = value_at(document, tuple(outer))
        if outer and len(holder) == 1:
            put(document, tuple(outer), None)
        else:
            del holder[last]
        return
    if isinstance(value, dict):
        value = inline(value)
    _table_at(document, tuple(outer))[last] = value


def append(document: Any, path: TomlPath, member: dict[str, Any]) -> None:
    """To a list of tables, which is written `[[so]]` unless it is there already in another way."""
    if value_at(document, path) is None:
        holder = _table_at(document, path[:-1])
        holder[path[-1]] = tomlkit.array() if isinstance(holder, InlineTable) else tomlkit.aot()
    members = value_at(document, path)
    if isinstance(members, tomlkit.items.Array):
        members.append(inline(member))
        return
    table = tomlkit.table()
    table.update(
        {key: inline(each) if isinstance(each, dict) else each for key, each in member.items()}
    )
    table.add(tomlkit.nl())
    members.append(table)


def inline(values: Mapping[str, Any]) -> InlineTable:
    table = tomlkit.inline_table()
    table.update(values)
    return table


def _table_at(document: Any, path: TomlPath) -> Any:
    for step in path:
        if isinstance(step, str) and step not in document:
            is_inline = isinstance(document, InlineTable)
            document[step] = tomlkit.inline_table() if is_inline else tomlkit.table()
        document = document[step]
    return document
