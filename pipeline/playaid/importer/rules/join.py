"""Join a game's terrain chart to its combat tables, and let it add up a path.

This works on the game's files and not on drafts, since the two charts may come in two imports.
The terrain chart gains what its columns `reads`, and a combat table gains `terrain=`.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import tomlkit

from playaid.check.record.compare import changed_rules
from playaid.check.record.file import RECORD_FILE, read_record
from playaid.core.assumed import Assumed
from playaid.core.axis import Axis
from playaid.core.errors import PlayaidError
from playaid.core.files import read_text
from playaid.core.game_charts import GameCharts
from playaid.core.grid import Grid
from playaid.core.message import Message
from playaid.core.spans import spans
from playaid.core.words import listing, quoted
from playaid.importer.folder import GameFiles
from playaid.importer.rules import movement, unsaid
from playaid.importer.rules.terrain import is_terrain_chart
from playaid.importer.rules.terrain_rules import TERRAIN, TerrainRules, rival_rows, terrain_rules
from playaid.importer.rules.thresholds import edge_of
from playaid.importer.rules.write import (
    add_assumed,
    add_entry,
    ask_for_strengths,
    inline,
    own_table,
)

_A_FIGHT = re.compile(
    r"(?i)combat|\bcrt\b|fire|assault|melee|attack|battle|bombard|barrage|charge|shock"
)
_NOT_ON_LAND = re.compile(
    r"(?i)\b(?:air|aerial|aircraft|naval|sea|ships?|fleet|flak|leaders?|morale|ammo|ammunition)\b"
)
# All that an import writes in a procedure. With any other key, it is an editor's own work.
_IMPORTED_KEYS = {"inputs", "modifiers", "shifts", "strengths", "max_modifier"}


class TerrainJoin:
    def __init__(self, files: GameFiles, new_charts: Sequence[str]) -> None:
        self._files = files
        self._new = new_charts
        self.to_record: list[str] = []  # The charts that the game had already, and that changed.
        self.remarks: list[Message] = []

    def run(self) -> None:
        grids = list(_sound_grids(self._files))
        terrains = list(filter(is_terrain_chart, grids))
        for terrain in terrains:
            if terrain.spec.name in self._new:
                self._add_path(terrain)
        for table in filter(_is_combat_table, grids):
            offers = [rules for terrain in terrains if (rules := terrain_rules(terrain, table))]
            # With two terrain charts, as for two maps, nothing says which the table is to use.
            if len(offers) == 1 and self._may_join(offers[0].chart, table):
                self._join(offers[0], table)

    def _may_join(self, terrain: Grid, table: Grid) -> bool:
        """An editor who has taken a join out does not get it back with every import."""
        return terrain.spec.name in self._new or table.spec.name in self._new

    def _has_unaccepted_changes(self, grid: Grid) -> bool:
        """To record the join as accepted would accept an editor's own changes with it."""
        name = grid.spec.name
        try:
            record = read_record(grid.spec.game.folder / RECORD_FILE)
        except PlayaidError:
            return False  # There is no record to keep in step.
        return bool(list(changed_rules(name, record.get(name), grid.spec.keys)))

    def _add_path(self, terrain: Grid) -> None:
        columns = movement.movement_columns(terrain)
        if not columns:
            return
        document = self._document(terrain)
        _add_reads(document, columns)
        for road in movement.roads(terrain):
            _label_keys(document, "rows", road)["sets"] = inline({"negates": ["hex"]})
        path = own_table(document, "procedure", "path")
        path["units"] = list(columns)
        if ground := movement.open_ground(terrain):
            path["ground"] = ground
        why = f"the costs of a path are read from {listing(map(quoted, columns), 'and')}"
        if movement.roads(terrain):
            why += ", and a road is paid for in place of the ground that it crosses"
        add_assumed(document, [Assumed("procedure.path", _table_lines(terrain), why)])
        self._save(terrain, document)
        self.remarks.append(
            Message("{chart} adds up a move: give it path=.", chart=self._id(terrain))
        )

    def _join(self, rules: TerrainRules, table: Grid) -> None:
        terrain = rules.chart
        if rules.reads:
            document = self._document(terrain)
            _add_reads(document, rules.reads)
            if rivals := rival_rows(rules):
                own_table(document, "rows").setdefault("exclusive", rivals)
            self._save(terrain, document)

        document = self._document(table)
        ask_for_strengths(document, [keys.get("of", "") for _, keys in rules.entries])
        for name, keys in rules.inputs.items():
            own_table(document, "procedure", "inputs")[name] = inline(keys)
        for kind, keys in rules.entries:
            add_entry(own_table(document, "procedure"), kind, keys)
        if rules.halving and "halving" not in table.spec.house_rules:
            own_table(document, "house_rules")["halving"] = inline(rules.halving)
        _allow_modifiers(document, table)
        add_assumed(document, [_assumption(rules, table)])
        _stop_shifts(document, rules, table)
        _clamp_rolls(document, rules, table)
        self._save(table, document)
        template = "{table} takes terrain= from {terrain}."
        self.remarks.append(Message(template, table=self._id(table), terrain=self._id(terrain)))

    def _id(self, grid: Grid) -> str:
        return f"{self._files.game_id}/{grid.spec.name}"

    def _document(self, grid: Grid) -> tomlkit.TOMLDocument:
        return tomlkit.parse(read_text(grid.spec.keys.path))

    def _save(self, grid: Grid, document: tomlkit.TOMLDocument) -> None:
        self._files.write(grid.spec.keys.path.name, tomlkit.dumps(document))
        is_recorded = grid.spec.name in (*self._new, *self.to_record)
        if not is_recorded and not self._has_unaccepted_changes(grid):
            self.to_record.append(grid.spec.name)


def _sound_grids(files: GameFiles) -> Iterator[Grid]:
    charts = GameCharts(files.game())
    for name in charts.game.chart_names:
        with suppress(PlayaidError):  # `check` reports that chart.
            grid = charts.grid(name)
            if grid.spec.has_scan:
                yield grid


def _is_combat_table(grid: Grid) -> bool:
    spec = grid.spec
    procedure = spec.keys.table("procedure")
    taken = {*procedure.table("inputs"), spec.rows.name, spec.columns.name}
    keys = set(procedure)
    if procedure.data.get("column") == {"difference": ["attacker", "defender"]}:
        keys.remove("column")
    if not spec.dice or not keys <= _IMPORTED_KEYS or {TERRAIN, "side"} & taken:
        return False
    is_a_fight = _A_FIGHT.search(spec.title) or grid.column_axis.name in ("odds", "differential")
    return bool(is_a_fight) and not _NOT_ON_LAND.search(spec.title)


def _add_reads(document: tomlkit.TOMLDocument, columns: dict[str, dict[str, Any]]) -> None:
    for column, reads in columns.items():
        keys = _label_keys(document, "columns", column)
        own = keys.setdefault("reads", tomlkit.table())
        for text, fields in reads.items():
            own.setdefault(text, inline(fields))


def _label_keys(document: tomlkit.TOMLDocument, axis: str, label: str) -> Any:
    """A label's keys as a table of their own, however they were written."""
    labels: Any = own_table(document, axis, "labels")
    written = labels.unwrap().get(label, {})
    if not isinstance(labels.get(label), tomlkit.items.Table):
        labels.pop(label, None)
        labels[label] = tomlkit.table()
        labels[label].update(written if isinstance(written, dict) else {"aliases": written})
    return labels[label]


def _allow_modifiers(document: tomlkit.TOMLDocument, table: Grid) -> None:
    """A table with no procedure takes any `modifier=`, and has to go on doing so."""
    spec = table.spec
    if spec.dice is None or spec.dice.has_gaps or spec.cells == "rolls":
        return
    if table.dice_axis is None:
        document["modified"] = True
    else:
        own_table(document, _role(table, table.dice_axis))["modified"] = True


def _role(table: Grid, axis: Axis) -> str:
    return "rows" if axis is table.rows else "columns"


def _unsaid_ends(table: Grid, axis: Axis) -> list[str]:
    written = table.spec.keys.table(_role(table, axis))
    return [end for end in unsaid.ENDS if end not in written.data]


def _stop_shifts(document: tomlkit.TOMLDocument, rules: TerrainRules, table: Grid) -> None:
    has_shifts = any(kind == "shifts" for kind, _ in rules.entries)
    if has_shifts and _unsaid_ends(table, table.column_axis):
        own_table(document, "house_rules").setdefault("off_table", inline(unsaid.STOP_AT_THE_END))


def _clamp_rolls(document: tomlkit.TOMLDocument, rules: TerrainRules, table: Grid) -> None:
    axis, dice = table.dice_axis, table.spec.dice
    if axis is None or dice is None:
        return
    role = _role(table, axis)
    labels = [label.path[-1] for label in axis.labels]
    edge = edge_of(role, labels, is_odds=False, is_rolled=True, words="")
    if edge is None:
        return
    notes = [note.text for note in table.spec.notes]
    own = table.spec.keys.table("procedure").tables("modifiers", None)
    amounts = [*rules.roll_modifiers, *(each.number("amount") or 0 for each in own)]
    for end in unsaid.ends_to_assume(edge, dice, amounts, notes):
        if end in _unsaid_ends(table, axis):
            own_table(document, role)[end] = "clamp"
            add_assumed(document, [unsaid.assumed_clamp(role, end)])


def _assumption(rules: TerrainRules, table: Grid) -> Assumed:
    terrain = rules.chart
    file, lines = _scan_file(terrain), _table_lines(terrain)
    columns = listing(map(quoted, rules.columns), "and")
    why = f"the effects of terrain are read from {columns} in {terrain.spec.title}"
    if file != _scan_file(table):
        why, lines = f"{why} ({file}:{spans(lines)})", ()
    return Assumed(f"procedure.inputs.{TERRAIN}", lines, why)


def _scan_file(grid: Grid) -> str:
    return grid.spec.keys.tables("scan", None)[0].text("file", "")


def _table_lines(grid: Grid) -> tuple[int, ...]:
    return grid.spec.keys.tables("scan", None)[0].lines()
