"""Every one-place slip that a game's TOML can have: in a number, a flag, a die, a battle or a name.

This walks the TOML as plain data. It shares no code with the two defences, and does not ask
whether a slip can be caught.
"""

import random
import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple

from playaid.core.game import Game
from playaid.core.game_charts import GameCharts
from playaid.core.keys import Trail

SIGN = "A number's sign"
SIZE = "A number, off by one"
IN_PROSE = "A number in a note, label or meaning"
RULE = "A rule's number"
FLAG = "A flag, reversed"
SETTING = "A setting, for another"
DICE = "Other dice"
BATTLE = "A battle, dropped or for another"
MISSPELT = "A reference, misspelt"
SWAPPED = "A reference, for another that exists"
DROPPED = "A reference, dropped from a list"
KINDS = (SIGN, SIZE, IN_PROSE, RULE, FLAG, SETTING, DICE, BATTLE, MISSPELT, SWAPPED, DROPPED)

# These alter no answer: they cite the scan, check the cells, or arrange the site.
_BOOKKEEPING_TABLES = ("scan", "check", "examples", "restated", "sections", "see_also", "format")
_BOOKKEEPING_KEYS = ("lines", "span")
_PROSE_KEYS = (
    *("means", "text", "label", "gap", "flag", "title", "notes", "reminders", "note", "rolls"),
    *("says", "says_of_none", "unapplied", "inferred", "refuse"),
)
_PROSE_TABLES = ("legend", "marks", "inputs", "choices", "battles", "verdict")
_PROSE_PATHS = (["path", "road"], ["path", "night"], ["column", "unit"], ["otherwise"])
# These coin a name or hold a checksum, and refer to nothing.
_NAMING_KEYS = ("name", "also", "aliases", "shown", "about", "credit", "scans", "spellings")
_KEYED_BY_REFERENCE = (
    *("only", "except", "counts", "waived", "misses", "sets", "carry", "defaults", "replace"),
    *("crossings", "becomes", "combinations"),
)
_SETTINGS = {
    "below": ("clamp", "refuse"),
    "above": ("clamp", "refuse"),
    "between": ("down", "refuse"),
    "how": ("add", "times", "becomes"),
    "kind": ("grid", "records", "list"),
    "cells": ("codes", "text", "rolls"),
    "tone": ("quiet", "good", "mild", "harsh", "attacker", "defender"),
    "type": ("names", "numbers", "bands", "ratios"),
    "off_road": ("terrain", "open"),
}
_OTHER_SETTINGS = (("whole", "number", "yes-no"), ("down", "up", "nearest", "off"), ("stop", "off"))
_NUMBER = re.compile(r"[+-]?\d+(?:/\d+)?")
_DIGITS = re.compile(r"\d+(?:\.\d+)?")
_RULE_NUMBER = re.compile(r"\d+\.\d+")
_INNER_NAME = re.compile(r"(?<=\{)\w+(?=\})|(?<=\.)\w+$")  # In "{kind}-k" and "morale.rating".
_PLAIN_DICE = re.compile(r"(\d*)d(\d+)")


class RuleSlip(NamedTuple):
    kind: str
    file: Path
    trail: Trail
    was: object
    now: object  # None drops a member of a list.
    is_in_key: bool = False  # The key's own name has slipped, and not its value.

    @property
    def is_bookkeeping(self) -> bool:
        return self.trail[0] in _BOOKKEEPING_TABLES or any(
            key in self.trail for key in _BOOKKEEPING_KEYS
        )

    def applied(self) -> dict[str, Any]:
        data = tomllib.loads(self.file.read_text("utf-8"))
        holder: Any = data
        for step in self.trail[:-1]:
            holder = holder[step]
        last = self.trail[-1]
        if self.is_in_key:
            holder[self.now] = holder.pop(last)
        elif self.now is None:
            del holder[last]
        else:
            holder[last] = self.now
        return data


def slips(folder: Path, seed: int) -> Iterator[RuleSlip]:
    game = Game(folder)
    charts = GameCharts(game)
    for name in ("game", *game.chart_names):
        file = folder / f"{name}.toml"
        data = tomllib.loads(file.read_text("utf-8"))
        slipper = _Slipper(file, _name_families(charts, name), seed)
        yield from slipper.in_table((), data)


def _name_families(charts: GameCharts, first: str) -> list[list[str]]:
    """Names that could be taken for each other. The chart's own families come first."""
    families: list[list[str]] = []
    for grid in sorted(charts.grids(), key=lambda grid: grid.spec.name != first):
        spec = grid.spec
        for inputs in _tables_called("inputs", spec.keys.data):
            families.append(list(inputs))
        families += map(list, _tables_called("totals", spec.keys.data))
        for choices in _tables_called("choices", spec.keys.data):
            families.append(list(choices))
        set_values: dict[str, list[str]] = {}
        for sets in _tables_called("sets", spec.keys.data):
            for field, value in sets.items():
                set_values.setdefault(field, []).extend([value] if isinstance(value, str) else [])
        families += [list(spec.sides), list({**spec.legend.defaults, **set_values})]
        families += [list(spec.legend.codes), list(spec.legend.marks), *set_values.values()]
        for axis in (grid.rows, grid.columns):
            families.append([*axis.names.labels, *axis.spec.unlisted])
            families.append([name for label in axis.labels for name in label.spec.aliases[:1]])
    families += [["yes", "no"], charts.game.chart_names]
    return [list(dict.fromkeys(family)) for family in families if len(set(family)) > 1]


def _tables_called(name: str, value: object) -> Iterator[Mapping[str, Any]]:
    if isinstance(value, dict):
        if isinstance(value.get(name), dict):
            yield value[name]
        value = list(value.values())
    if isinstance(value, list):
        for member in value:
            yield from _tables_called(name, member)


class _Slipper:
    def __init__(self, file: Path, families: Sequence[Sequence[str]], seed: int) -> None:
        self.file = file
        self.families = families
        self.seed = seed
        game = Game(file.parent)
        self.battles, self.charts = list(game.battles), game.chart_names

    def _chance(self, trail: Trail) -> random.Random:
        return random.Random(f"{self.seed} {self.file.parent.name} {self.file.name} {trail}")

    def in_table(self, trail: Trail, table: Mapping[str, Any]) -> Iterator[RuleSlip]:
        for key, value in table.items():
            if trail and trail[-1] in _KEYED_BY_REFERENCE:
                for kind, now in self._for_name((*trail, key, "key"), key, list(table)):
                    yield RuleSlip(kind, self.file, (*trail, key), key, now, is_in_key=True)
            yield from self._in_value((*trail, key), value, ())

    def _in_value(self, trail: Trail, value: Any, beside: Sequence[Any]) -> Iterator[RuleSlip]:
        if isinstance(value, dict):
            yield from self.in_table(trail, value)
        elif isinstance(value, list):
            for index, member in enumerate(value):
                yield from self._in_value((*trail, index), member, value)
        else:
            for kind, now in self._changes(trail, value, beside):
                yield RuleSlip(kind, self.file, trail, value, now)

    def _changes(
        self, trail: Trail, value: Any, beside: Sequence[Any]
    ) -> Iterator[tuple[str, object]]:
        names = [step for step in trail if isinstance(step, str)]
        key, holder, chance = names[-1], "".join(names[-2:-1]), self._chance(trail)
        is_an_alias = (
            names[-3:-1] in (["rows", "labels"], ["columns", "labels"])
            or key in _NAMING_KEYS
            or holder in _NAMING_KEYS
        )
        is_prose = key in _PROSE_KEYS or holder in _PROSE_TABLES or names[-2:] in _PROSE_PATHS
        if isinstance(value, bool):
            yield FLAG, not value
        elif is_an_alias:
            return
        elif key == "rule":
            yield from ((RULE, text) for _, text in _slips_in_prose(str(value), chance))
        elif key in ("lines", "cites") or trail[0] == "scan":
            yield from _slips_in_citation(value, chance)
        elif is_prose or trail[0] == "restated":
            yield from _slips_in_prose(str(value), chance)
        elif not isinstance(value, str) or _NUMBER.fullmatch(value):
            yield from _slips_in_number(value, chance)
        elif key in ("dice", "die") and _PLAIN_DICE.fullmatch(value):
            yield from ((DICE, dice) for dice in _other_dice(value))
        elif settings := _other_settings(names, value):
            yield SETTING, chance.choice(settings)
        elif value in self.battles:
            others = [battle for battle in self.battles if battle not in (value, *beside)]
            if beside:
                yield BATTLE, None
            if others:
                yield BATTLE, chance.choice(others)
        else:
            yield from self._for_name(trail, value, beside)
            if len(beside) > 1:
                yield DROPPED, None

    def _for_name(
        self, trail: Trail, name: str, beside: Sequence[Any]
    ) -> Iterator[tuple[str, str]]:
        """A name with a letter doubled, and the name of another thing of its sort."""
        chance = self._chance(trail)
        letters = [at for at, letter in enumerate(name) if letter.isalnum()] or [0]
        at = chance.choice(letters)
        yield MISSPELT, name[: at + 1] + name[at:]
        word = name
        if not any(name in family for family in self.families) and (
            inner := _INNER_NAME.search(name)
        ):
            word = inner[0]
        is_a_chart = not {"chart", "rows_of", "charts", "see_also"}.isdisjoint(trail[-2:])
        families = [self.charts] if is_a_chart else self.families
        family = next((family for family in families if word in family), [])
        if others := [other for other in family if other not in (word, *beside)]:
            yield SWAPPED, chance.choice(others).join(name.rsplit(word, 1))


def _slips_in_number(value: object, chance: random.Random) -> Iterator[tuple[str, object]]:
    def like_it(number: Fraction) -> object:
        return int(number) if isinstance(value, int) else str(number)

    number = Fraction(str(value))
    if number:
        yield SIGN, like_it(-number)
    if number.denominator > 1:
        yield SIZE, like_it(Fraction(number.numerator, number.denominator + 1))
    else:
        yield SIZE, like_it(number + chance.choice((-1, 1)))


def _slips_in_prose(text: str, chance: random.Random) -> Iterator[tuple[str, str]]:
    """Each number in turn, with its last digit off by one."""
    for number in _DIGITS.finditer(text):
        last = int(number[0][-1])
        digit = chance.choice([each for each in (last - 1, last + 1) if 0 <= each <= 9])
        kind = RULE if _RULE_NUMBER.fullmatch(number[0]) else IN_PROSE
        yield kind, f"{text[: number.end() - 1]}{digit}{text[number.end() :]}"


def _slips_in_citation(value: object, chance: random.Random) -> Iterator[tuple[str, object]]:
    if isinstance(value, int):
        yield SIZE, value + chance.choice((-1, 1))
    else:
        yield from ((SIZE, text) for _, text in _slips_in_prose(str(value), chance))


def _other_dice(name: str) -> list[str]:
    """Other sides, one more die, and other dice with the same highest roll."""
    written, sides = _PLAIN_DICE.findall(name)[0]
    count, sides = int(written or 1), int(sides)
    same_highest = f"1d{count * sides}" if count > 1 else f"2d{sides // 2}"
    return [f"{count}d{sides + 2}", f"{count + 1}d{sides}", same_highest]


def _other_settings(names: Sequence[str], value: str) -> list[str]:
    families = [_SETTINGS.get(names[-1], ())]
    if names[-1] == "type" or names[0] == "house_rules":
        families += _OTHER_SETTINGS
    family = next((family for family in families if value in family), ())
    return [setting for setting in family if setting != value]
