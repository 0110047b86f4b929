"""Work out the entries by which one combat table takes `terrain=` from one terrain chart."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from playaid.core.grid import Grid
from playaid.importer.rules.caps import UNSAID_ROUNDING
from playaid.importer.rules.effects import ATTACKER, DEFENDER
from playaid.importer.rules.headings import ONE_AT_A_TIME
from playaid.importer.rules.target import Target, rise_of
from playaid.importer.rules.terrain import (
    FIGHT_WORDS,
    TerrainCell,
    is_combat_column,
    read_combat_cell,
)
from playaid.importer.rules.write import as_toml, inline

TERRAIN = "terrain"

Keys = dict[str, Any]

_SIDE_INPUT: Keys = {
    "label": "Who is firing",
    "default": ATTACKER,
    "choices": {ATTACKER: "Attacker", DEFENDER: "Defender"},
}


@dataclass
class TerrainRules:
    chart: Grid
    columns: list[str] = field(default_factory=list)
    reads: dict[str, dict[str, Keys]] = field(default_factory=dict)  # By column, then by text.
    inputs: dict[str, Keys] = field(default_factory=dict)
    entries: list[tuple[str, Keys]] = field(default_factory=list)  # Each after its list's name.
    halving: Keys | None = None
    roll_modifiers: list[Fraction] = field(default_factory=list)


def terrain_rules(terrain: Grid, table: Grid) -> TerrainRules | None:
    """None, where the terrain chart has nothing that this table can apply or remind a player of."""
    rules, target = TerrainRules(terrain), _target(table)
    for column, label in enumerate(terrain.columns.labels):
        if is_combat_column(label.name) and _is_for(label.name, table.spec.title):
            _add_column(rules, column, target)
    if not rules.entries or (not rules.reads and _is_only_a_kind_of_unit(rules)):
        return None
    asked: Keys = {"label": "Defender's terrain", "rows_of": [terrain.spec.name]}
    if _add_up(rules):
        asked["many"] = True
    rules.inputs = {TERRAIN: asked}
    if any("side" in keys.get("only", ()) for _, keys in rules.entries):
        rules.inputs["side"] = _SIDE_INPUT | {"choices": inline(_SIDE_INPUT["choices"])}
    return rules


def _is_only_a_kind_of_unit(rules: TerrainRules) -> bool:
    """A column "Artillery" of plain numbers is that unit's movement."""
    return all(column.lower() == "artillery" for column in rules.columns)


def _target(table: Grid) -> Target:
    axis, dice = table.column_axis, table.spec.dice
    takes_modifiers = (
        dice is not None
        and not dice.has_gaps
        and (table.spec.cells != "rolls" or table.spec.modified)
    )
    rise = rise_of([label.path[-1] for label in axis.labels], axis.spec.type)
    return Target(
        takes_modifiers, axis.name, axis.spec.title, axis.spec.type, rise, axis is table.columns
    )


def _is_for(heading: str, title: str) -> bool:
    """A column "Fire" is for the Fire Table and not for the Melee Table. "Combat" is for both."""
    kinds = [word for word in FIGHT_WORDS if word in heading.lower()]
    return not kinds or any(word in title.lower() for word in kinds)


def _add_column(rules: TerrainRules, column: int, target: Target) -> None:
    terrain = rules.chart
    heading = terrain.columns.labels[column].name
    rows = range(len(terrain.rows.labels))
    texts = [terrain.bare_text(row, column) for row in rows]
    cells = {text: read_combat_cell(text, heading) for text in texts}
    names = list(dict.fromkeys(name for cell in cells.values() for name in cell.fields))
    entries = {name: entry for name in names if (entry := _entry(name, names, target))}

    rules.columns.append(heading)
    source = {"input": TERRAIN, "chart": terrain.spec.name, "column": heading}
    for name, (kind, keys) in entries.items():
        rules.entries.append((kind, source | {"field": name} | keys))
        amounts = [cell.fields.get(name, 1) for cell in cells.values()]
        if kind == "modifiers":
            rules.roll_modifiers += [cell.fields.get(name, Fraction()) for cell in cells.values()]
        if kind == "strengths" and not target.is_odds and any(amount % 1 for amount in amounts):
            rules.halving = {"default": "down", "gap": UNSAID_ROUNDING}
    if entries:
        rules.reads[heading] = {
            text: {name: as_toml(amount) for name, amount in cell.fields.items()}
            for text, cell in cells.items()
        }
    for row, text in zip(rows, texts, strict=True):
        cell = cells[text]
        is_applied = cell.fields.keys() <= entries.keys()
        for reminder in _reminders(terrain, row, column, cell, is_applied):
            only = inline({TERRAIN: terrain.rows.labels[row].name})
            rules.entries.append(("reminders", reminder | {"only": only}))


def _entry(name: str, names: list[str], target: Target) -> tuple[str, Keys] | None:
    """The list that a field goes in, and any keys of its own. None, if the table cannot take it."""
    side, _, kind = name.rpartition("_")
    if kind in ("times", "plus"):
        how = "times" if kind == "times" else "add"
        if target.has_two_strengths:
            return "strengths", {"of": side, "how": how}
        if target.is_one_strength and side == ATTACKER:
            return "strengths", {"of": target.name, "how": how} | _for_side(ATTACKER, names, target)
        return None
    if side == DEFENDER and not target.is_one_strength:
        return None  # The defender does not roll on this table.
    if kind == "modifier":
        return ("modifiers", _for_side(side, names, target)) if target.takes_modifiers else None
    can_shift = target.runs_across and (target.rise > 0 or (target.rise < 0 and kind == "shift"))
    return ("shifts", _for_side(side, names, target)) if can_shift else None


def _for_side(side: str, names: list[str], target: Target) -> Keys:
    """On a fire table each side rolls, and the terrain may have something for each."""
    has_both = target.is_one_strength and any(
        name.startswith(DEFENDER) and not name.endswith(("times", "plus")) for name in names
    )
    return {"only": inline({"side": side})} if side and has_both else {}


def _reminders(
    terrain: Grid, row: int, column: int, cell: TerrainCell, is_applied: bool
) -> Iterator[Keys]:
    """Whatever a cell and its footnotes say beyond what is applied is put before the player."""
    label, legend = terrain.rows.labels[row], terrain.spec.legend
    text, marks = legend.finder.split(terrain.lines[row][0].cells[column + 1])
    words = f"{label.name}: {' '.join(text.split()).rstrip('.')}"
    if cell.forbids and not marks:
        yield {"text": f"{words} (assumed to forbid the attack).", "refuses": True}
    elif not cell.fields and (cell.forbids or not cell.is_whole):
        yield {"text": f"{words}. This is not applied."}
    elif not (cell.is_whole and is_applied):
        yield {"text": f"{words}. Only what the working shows is applied."}
    if cell.fields:
        marks += label.marks
    for mark in marks:
        if mark in legend.marks:
            yield {"text": f"{label.name}: {legend.marks[mark].means}"}


def _add_up(rules: TerrainRules) -> bool:
    """Whether a player may name several terrains, such as woods behind a river."""
    return not ONE_AT_A_TIME.search(_notes(rules.chart))


def rival_rows(rules: TerrainRules) -> list[list[str]]:
    """Rows that multiply the same strength. Two doublings seldom make four times."""
    terrain = rules.chart
    if re.search(r"(?i)\bcumulative\b", _notes(terrain)):
        return []
    rows: dict[str, list[str]] = {}
    for column, heading in enumerate(terrain.columns.labels):
        for row, label in enumerate(terrain.rows.labels):
            for name in rules.reads.get(heading.name, {}).get(terrain.bare_text(row, column), ()):
                rows.setdefault(f"{heading.name} {name}", []).append(label.name)
    return [names for name, names in rows.items() if name.endswith("times") and len(names) > 1]


def _notes(terrain: Grid) -> str:
    return " ".join(note.text for note in terrain.spec.notes)
