"""Put proposed rules into a chart's TOML."""

import re
from collections.abc import Collection, Iterable, Mapping
from fractions import Fraction
from typing import Any

import tomlkit
from tomlkit.items import InlineTable, Table

from playaid.core.assumed import ASSUMED, Assumed
from playaid.core.spans import spans
from playaid.importer.rules.effects import ATTACKER, DEFENDER
from playaid.importer.rules.proposed import Adjustment, ProposedRules


def add_rules(document: tomlkit.TOMLDocument, rules: ProposedRules) -> None:
    if rules.house_rules:
        own_table(document, "house_rules").update(
            {name: inline(keys) for name, keys in rules.house_rules.items()}
        )
    ask_for_strengths(document, [each.change.of for each in rules.adjustments])
    if rules.max_modifier is not None:
        own_table(document, "procedure")["max_modifier"] = rules.max_modifier
    for each in rules.adjustments:
        if each.is_counted:
            asked = {"label": _question(each), "minimum": 0, "lines": spans(each.lines)}
            own_table(document, "procedure", "inputs")[each.name] = inline(asked)
    for each in rules.adjustments:
        add_entry(own_table(document, "procedure"), each.change.list, _entry(each))
    add_assumed(document, rules.assumed)


def ask_for_strengths(document: tomlkit.TOMLDocument, changed: Collection[str]) -> None:
    """A table of differentials has to be given both strengths, if a rule changes one of them."""
    sides = (ATTACKER, DEFENDER)
    written = document.unwrap()
    is_odds = any(written.get(axis, {}).get("type") == "ratios" for axis in ("rows", "columns"))
    if is_odds or set(sides).isdisjoint(changed) or "column" in written.get("procedure", ()):
        return
    own_table(document, "procedure")["column"] = inline({"difference": list(sides)})
    for side in sides:
        asked = {"label": f"{side.capitalize()}'s strength", "type": "number", "minimum": 0}
        own_table(document, "procedure", "inputs")[side] = inline(asked)
    why = "the differential is the attacker's strength less the defender's"
    add_assumed(document, [Assumed("procedure.column", (), why)])


def _question(counted: Adjustment) -> str:
    """A rating or a number is its own question. "Per leader" is not."""
    is_a_quantity = not re.search(r"(?i)\b(?:per|each|every)\b|^/", counted.label)
    return counted.label if is_a_quantity else f"{counted.label}: how many"


def _entry(adjustment: Adjustment) -> dict[str, Any]:
    change = adjustment.change
    keys: dict[str, Any] = {} if adjustment.is_counted else {"name": adjustment.name}
    keys["label"] = adjustment.label
    if change.of:
        keys |= {"of": change.of, "how": change.how}
    keys["amount"] = as_toml(change.amount)
    if adjustment.is_counted:
        keys |= {"per": adjustment.name, "only": inline({adjustment.name: True})}
    if adjustment.most is not None:
        keys["most"] = adjustment.most
    if adjustment.group and not change.of:
        keys["group"] = adjustment.group
    return keys | {"lines": spans(adjustment.lines)}


def add_assumed(document: tomlkit.TOMLDocument, assumptions: Iterable[Assumed]) -> None:
    for assumed in assumptions:
        keys = {"key": assumed.key, "lines": spans(assumed.lines), "why": _readable(assumed.why)}
        add_entry(document, ASSUMED, {key: text for key, text in keys.items() if text})


def _readable(text: str) -> str:
    """In single quotes where it can be, so that the double quotes in it need no backslash."""
    is_literal = '"' in text and "'" not in text and text.isprintable()
    return tomlkit.string(text, literal=is_literal)


def as_toml(number: Fraction) -> int | str:
    return int(number) if number.denominator == 1 else str(number)


def inline(keys: Mapping[str, Any]) -> InlineTable:
    table = tomlkit.inline_table()
    table.update(keys)
    return table


def own_table(document: tomlkit.TOMLDocument, *path: str) -> Table:
    """The table at a path, which is made if need be."""
    table: Any = document
    for name in path:
        if name not in table:
            table[name] = tomlkit.table()
        table = table[name]
    found: Table = table
    return found


def add_entry(parent: Table | tomlkit.TOMLDocument, name: str, keys: Mapping[str, Any]) -> None:
    """Add to a list that is written `[[name]]`."""
    entry = tomlkit.table()
    entry.update(keys)
    if name not in parent:
        entry.trivia.indent = "\n"
    entries: Any = parent.setdefault(name, tomlkit.aot())
    entries.append(entry)
