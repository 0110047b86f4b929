"""A chart's TOML: everything about the chart but its cells."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from playaid.core.assumed import Assumed, Assumptions, covering, read_assumed
from playaid.core.beyond import Beyond, read_beyond
from playaid.core.codes import UNKNOWN
from playaid.core.dice import Dice, read_dice
from playaid.core.errors import PlayaidError
from playaid.core.finders import read_finders
from playaid.core.frozen import Frozen
from playaid.core.game import Game
from playaid.core.house_rules import read_house_rules
from playaid.core.keys import Keys, read_toml
from playaid.core.legend import IllegalCell, Legend, Reading
from playaid.core.message import Message
from playaid.core.numbers import parse_number

# `scan`, `check`, `procedure`, `procedures` and `examples` are read by the code that uses them.
_CHART_KEYS = (
    "title rule kind battles aliases see_also cells dice otherwise sides side_labels separator "
    "rows columns legend marks defaults notes spellings find house_rules restated "
    "modified success succeeds scan check procedure procedures examples assumed"
)
_AXIS_KEYS = (
    "name also title type dice modified below above between span minimum shifts max_shift "
    "shift_only scales fields limit unlisted labels combinations exclusive"
)
_CELLS_OF_ROLLS = ("rolls", "successes")


class LabelSpec(NamedTuple):
    """What the TOML adds to one label, or to every label of a group."""

    aliases: tuple[str, ...] = ()
    sets: Frozen[Any] = Frozen()
    cells: str = ""  # `text` for a column of prose in a chart of codes.
    codes: tuple[str, ...] = ()  # The only codes that this column takes.
    field: str = ""  # The column's name in a record.
    reads: Frozen[Any] = Frozen()  # For a text in this column's cells, the fields that it sets.


class AxisSpec(NamedTuple):
    name: str
    also: tuple[str, ...]
    title: str
    type: str
    dice: Dice | None
    modified: bool  # Modifiers carry the roll past what the dice give.
    below: str  # "clamp", "refuse", or "result" where `beyond` gives one.
    above: str
    beyond: tuple[Beyond, ...]
    clamps_shifts: bool  # A clamp holds for a shift too, unless a house rule is there to say.
    assumed: Mapping[str, Assumed]  # Of `below`, `above` and `max_shift`, those that are.
    between: str  # "down" where each number stands for all those up to the next.
    span: tuple[str, ...]  # The values at the two ends, for `check` to hold the labels to.
    minimum: Fraction | None
    shifts: bool
    max_shift: int | None
    shift_only: tuple[str, ...]
    scales: tuple[tuple[str, ...], ...]  # The battles that read each line of a stacked heading.
    fields: tuple[str, ...]  # Columns that describe the row and are no place on the axis.
    limit: str  # The field that gives each row's highest value on this axis.
    unlisted: tuple[str, ...]  # Names that the chart leaves out because they have no effect.
    labels: dict[str, LabelSpec]
    combinations: dict[str, tuple[str, ...]]  # A label, and those that together make it.
    exclusive: tuple[tuple[str, ...], ...]  # Sets of labels, of which only one can hold at once.
    keys: Keys

    def aliases_of(self, label: str) -> tuple[str, ...]:
        return self.labels.get(label, LabelSpec()).aliases


class Note(NamedTuple):
    text: str
    lines: tuple[int, ...]


class Restated(NamedTuple):
    text: str
    lines: tuple[int, ...]


class Spec:
    def __init__(self, game: Game, name: str) -> None:
        self.game = game
        self.name = name
        self.id = f"{game.id}/{name}"
        self.csv_path = game.folder / f"{name}.csv"
        self.keys = keys = read_toml(game.folder / f"{name}.toml", _CHART_KEYS)
        self.title = keys.title()
        self.rule = keys.text("rule", "")
        self.kind = keys.choice("kind", ("grid", "records", "list"), "grid")
        self.battles = _battles(keys, "battles", keys.texts("battles"), game)
        self.aliases = keys.texts("aliases")
        self.see_also = keys.texts("see_also")
        self.assumed = read_assumed(keys)
        self.legend = Legend(keys)
        default_cells = "codes" if self.legend.codes else "text"
        self.cells = keys.choice("cells", ("codes", "text", *_CELLS_OF_ROLLS), default_cells)
        self.holds_rolls = self.cells in _CELLS_OF_ROLLS
        self.success = keys.text("success", "Success")
        self.succeeds = keys.choice("succeeds", ("exactly", "at-least", "at-most"), "exactly")
        self.otherwise = keys.text("otherwise", "")
        self.rows = _axis(keys, "row", game, self.assumed)
        self.columns = _axis(keys, "column", game, self.assumed)
        self.dice = self.rows.dice or self.columns.dice or declared_dice(keys)
        self.modified = keys.flag("modified") or self.rows.modified or self.columns.modified
        self.sides = keys.texts("sides")
        self.side_labels = keys.texts("side_labels")
        self.separator = keys.text("separator", "")
        self.notes = tuple(
            Note(note.text("text"), note.lines())
            for note in keys.tables("notes", "text lines", "text")
        )
        self.spellings = _lists_by_name(keys.table("spellings"))
        self.find = read_finders(keys.table("find"))
        self.house_rules = read_house_rules(keys)
        self.restated = _restated(keys.table("restated"))
        self.has_scan = bool(keys.data.get("scan"))
        self._refuse_contradictions()

    @property
    def label_columns(self) -> int:
        """How many columns of the CSV are labels: two where each side has a line of its own."""
        return 2 if self.side_labels else 1

    def assumed_code(self, code: str) -> Assumed | None:
        """An assumption about the whole legend is about the codes that cite their lines."""
        if own := self.assumed.get(f"legend.{code}"):
            return own
        return self.assumed.get("legend") if self.legend.codes[code].lines else None

    def read(
        self, raws: Sequence[str], column: LabelSpec = LabelSpec(), derived: bool = False
    ) -> tuple[Reading, ...]:
        """Read a cell, given as one text or one a side. Raises IllegalCell."""
        prose = (column.cells or self.cells) != "codes"
        if self.separator and not prose:
            return self._read_pair(raws[0], column, derived)
        return tuple(
            self.legend.read(raw, prose=prose, codes=column.codes, derived=derived) for raw in raws
        )

    def _read_pair(self, raw: str, column: LabelSpec, derived: bool) -> tuple[Reading, ...]:
        parts = [part.strip() for part in raw.split(self.separator)]
        if len(parts) == 1:
            if not self._holds_for_both_sides(raw):
                raise IllegalCell(Message("{text:quoted} needs a result for each side", text=raw))
            parts *= len(self.sides)
        if len(parts) != len(self.sides):
            template = "{text:quoted} does not have one result for each side"
            raise IllegalCell(Message(template, text=raw))
        return tuple(self.legend.read(part, codes=column.codes, derived=derived) for part in parts)

    def _holds_for_both_sides(self, raw: str) -> bool:
        """A result such as "Engaged" is printed once."""
        if raw in self.legend.codes:
            return bool(self.legend.codes[raw].sets.get("both_sides"))
        return raw == UNKNOWN

    def _refuse_contradictions(self) -> None:
        keys = self.keys
        if self.rows.dice and self.columns.dice:
            raise self.columns.keys.error("dice", "only one axis can have the dice")
        for key in ("success", "succeeds"):
            if key in keys and self.cells != "successes":
                raise keys.error(
                    key, Message('{key:quoted} goes with cells = "successes"', key=key)
                )
        ends = (*self.rows.beyond, *self.columns.beyond)
        if self.cells == "successes" and any(end.result for end in ends):
            raise keys.error("cells", "a chart of successes has no result past an end")
        if "modified" in keys and not self.holds_rolls:
            raise keys.error("modified", 'put "modified" on the axis that has the dice')
        if self.holds_rolls != ("dice" in keys):
            cause = 'put "dice" on an axis, or at the top together with cells = "rolls"'
            raise keys.error("dice" if "dice" in keys else "cells", cause)
        has_one_layout = bool(self.side_labels) != bool(self.separator)
        if bool(self.sides) != has_one_layout:
            raise keys.error("sides", '"sides" goes with either "side_labels" or "separator"')
        if self.side_labels and len(self.side_labels) != len(self.sides):
            raise keys.error("side_labels", "give one label for each side")
        if self.rows.name == self.columns.name:
            raise self.columns.keys.error("name", "the two axes need different names")
        for label in self.columns.labels.values():
            for code in label.codes:
                if code not in self.legend.codes:
                    keys, known = self.columns.keys, self.legend.codes
                    raise keys.unknown("labels", "the legend has no code", code, known, "toml")


def _lists_by_name(table: Keys) -> dict[str, tuple[str, ...]]:
    return {name: table.texts(name) for name in table}


def declared_dice(keys: Keys) -> Dice | None:
    if "dice" not in keys:
        return None
    name = keys.text("dice")
    try:
        return read_dice(name)
    except PlayaidError as error:
        raise keys.error("dice", error.cause) from None


def _battles(keys: Keys, key: str, battles: tuple[str, ...], game: Game) -> tuple[str, ...]:
    for battle in battles:
        if battle not in game.battles:
            raise keys.unknown(key, "game.toml has no battle", battle, game.battles)
    return battles


def _axis(chart: Keys, role: str, game: Game, assumptions: Assumptions) -> AxisSpec:
    keys = chart.table(f"{role}s", _AXIS_KEYS)
    marks = {key: covering(assumptions, f"{role}s", key) for key in ("below", "above", "max_shift")}
    assumed = {key: mark for key, mark in marks.items() if mark}
    dice = declared_dice(keys)
    kind = _axis_type(keys, dice)
    # Odds above the last column round down to it, unless the chart says otherwise.
    usual_above = "" if kind == "ratios" else "refuse"
    scales = [scale.texts("battles") for scale in keys.tables("scales", "battles", "battles")]
    labels = keys.named_tables("labels", "aliases sets cells codes field reads", "aliases")
    ends = [read_beyond(keys, end, kind, assumed.get(end)) for end in ("below", "above")]
    return AxisSpec(
        name=keys.text("name", "roll" if dice else role),
        also=keys.texts("also"),
        title=keys.text("title", ""),
        type=kind,
        dice=dice,
        modified=keys.flag("modified"),
        below=_end(keys, "below", "refuse"),
        above=_end(keys, "above", usual_above),
        beyond=tuple(filter(None, ends)),
        clamps_shifts="off_table" not in chart.table("house_rules"),
        assumed=assumed,
        between=keys.choice("between", ("down", "refuse"), "refuse"),
        span=keys.texts("span"),
        minimum=keys.number("minimum"),
        shifts=keys.flag("shifts", kind != "names" and not dice),
        max_shift=keys.whole("max_shift") if "max_shift" in keys else None,
        shift_only=keys.texts("shift_only"),
        scales=tuple(_battles(keys, "scales", battles, game) for battles in scales),
        fields=keys.texts("fields"),
        limit=keys.text("limit", ""),
        unlisted=keys.texts("unlisted"),
        labels={label: _label(entry) for label, entry in labels.items()},
        combinations=_lists_by_name(keys.table("combinations")),
        exclusive=tuple(
            each.texts("labels") for each in keys.tables("exclusive", "labels", "labels")
        ),
        keys=keys,
    )


def _end(keys: Keys, end: str, usual: str) -> str:
    if isinstance(keys.data.get(end), dict):
        return "result" if "result" in keys.table(end) else "refuse"
    return keys.choice(end, ("clamp", "refuse"), usual)


def _axis_type(keys: Keys, dice: Dice | None) -> str:
    usual = "bands" if dice else "names"
    kind = keys.choice("type", ("names", "numbers", "bands", "ratios"), usual)
    if dice and kind not in ("numbers", "bands"):
        raise keys.error("type", 'an axis with dice is of type "numbers" or "bands"')
    if "between" in keys and kind != "numbers":
        raise keys.error("between", '"between" is for an axis of type "numbers"')
    return kind


def _label(keys: Keys) -> LabelSpec:
    return LabelSpec(
        aliases=keys.texts("aliases"),
        sets=keys.values("sets"),
        cells=keys.choice("cells", ("codes", "text"), ""),
        codes=keys.texts("codes"),
        field=keys.text("field", ""),
        reads=Frozen(
            {text: _read_fields(keys.table("reads"), text) for text in keys.table("reads")}
        ),
    )


def _read_fields(reads: Keys, text: str) -> Frozen[Any]:
    """TOML has no fractions, so one is written in quotes: `cost = "1/3"`."""
    fields = dict(reads.values(text))
    for name, value in fields.items():
        if isinstance(value, str) and (number := parse_number(value)) is not None:
            fields[name] = number
    return Frozen(fields)


def _restated(keys: Keys) -> dict[tuple[str, str], Restated]:
    """Prose in our own words, by row and column."""
    restated = {}
    for row in keys:
        cells = keys.table(row)
        if not cells.lines():
            raise keys.error(row, 'restated text needs "lines": where the scan has it')
        for column in cells:
            if column != "lines":
                restated[row, column] = Restated(cells.text(column), cells.lines())
    return restated
