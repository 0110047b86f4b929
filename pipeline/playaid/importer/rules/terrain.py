"""Read a terrain chart's combat columns: what each cell does to an attack.

Terrain     Combat
Woods       Defender doubled       defender_times = 2
River       -1 to the die roll     modifier = -1
Trench      Att 2L, Def 1R         attacker_shift = -2, defender_shift = 1
Swamp       Armor halved           nothing: it is shown to the player as it is
"""

import re
from fractions import Fraction
from typing import NamedTuple

from playaid.core.grid import Grid
from playaid.importer.looks import DASHES, share
from playaid.importer.rules.clauses import pieces_of, sentences_in
from playaid.importer.rules.effects import (
    ATTACKER,
    DEFENDER,
    Effect,
    effects_in,
    plain_signs,
    side_of,
)
from playaid.importer.rules.words import word_set

_MOSTLY_TERRAINS = 0.5

_TERRAINS = re.compile(
    r"(?i)\b(?:clear|open|woods?|forests?|jungle|rough|hills?|mountains?|swamps?|marsh|towns?|city"
    r"|villages?|urban|rivers?|streams?|roads?|trails?|bridges?|forts?|desert|slopes?|lakes?)\b"
)
FIGHT_WORDS = ("fire", "melee", "assault", "charge", "bombardment", "barrage", "shock", "artillery")
_OF_COMBAT = re.compile(
    rf"(?i)combat|defen[cs]|defender|attack|drm|die roll|shift|odds|modifier"
    rf"|{'|'.join(FIGHT_WORDS)}"
)
_HEADING_WORDS = word_set("""
    benefit bonus defending when
    and attack attacker attacks column columns combat crt defence defender defense defensive
    dice die drm drms effect effects for in mod modifier modifiers multiplier odds of on roll s
    shift shifts strength terrain the to fire melee assault charge bombardment barrage shock
    artillery
""")
_NO_EFFECT = re.compile(
    r"(?i)(?:no (?:combat )?(?:effect|change|shift|modifier)s?|n\.?e|none|nil|normal|[+-]?0"
    r"|[x×] ?1|)\.?"
)
_PLAIN_WORDS = word_set("""
    a across against all are att attack attacked attacker attackers attacking attacks combat def
    defence defender defenders defending defense for hex hexside if in into is it its of on only
    s shift solely strength the this through to unit units when
""")
_IS_FORBIDDEN = re.compile(
    r"(?i)(?:(?:attacks?|combat)(?: is| are)? )?(?:prohibited|not allowed|not permitted|forbidden)"
    r"|no (?:attacks?|combat)(?: across| into| allowed)*|(?:may not|cannot) attack"
    r"(?: across| into)?"
)


class TerrainCell(NamedTuple):
    fields: dict[str, Fraction]
    is_whole: bool  # The fields are all that it says.
    forbids: bool = False


def is_terrain_chart(grid: Grid) -> bool:
    if grid.spec.dice or grid.spec.rows.type != "names" or grid.spec.sides:
        return False
    if re.search(r"(?i)terrain|\bTEC\b", f"{grid.spec.title} {grid.corner}"):
        return True
    return share(_TERRAINS.search(label.name) for label in grid.rows.labels) >= _MOSTLY_TERRAINS


def is_combat_column(heading: str) -> bool:
    """One for a kind of unit, or for something else such as a retreat, is not for every attack."""
    words = set(re.findall(r"[^\W\d]+", heading.lower()))
    return bool(_OF_COMBAT.search(heading)) and words <= _HEADING_WORDS


def read_combat_cell(text: str, heading: str) -> TerrainCell:
    text = " ".join(plain_signs(text).split())
    if text in DASHES or _NO_EFFECT.fullmatch(text):
        return TerrainCell({}, is_whole=True)
    if _IS_FORBIDDEN.fullmatch(text.rstrip(".")):
        return TerrainCell({}, is_whole=True, forbids=True)
    fields: dict[str, Fraction] = {}
    kinds: set[tuple[str, str]] = set()
    is_whole = True
    for piece in _pieces(text):
        effects = effects_in(piece)
        if len(effects) == 1 and _could_replace(effects[0], piece, kinds):
            return TerrainCell({}, is_whole=False)
        kinds |= {(effect.kind, side_of(piece)) for effect in effects}
        read = _field(piece, effects[0], heading) if len(effects) == 1 else None
        if read and read[0] in fields:
            return TerrainCell({}, is_whole=False)
        if read:
            fields[read[0]] = read[1]
        if not read or re.search(r"(?i)\b(?:if|only|solely|all)\b", piece):
            is_whole = False
    if re.search(r"(?i)\b(?:or|except|unless|instead|otherwise)\b", text):
        return TerrainCell({}, is_whole=False)
    return TerrainCell(fields, is_whole)


def _could_replace(effect: Effect, piece: str, earlier: set[tuple[str, str]]) -> bool:
    """As the second shift of "1L, 2L in winter" does the first."""
    return (effect.kind, side_of(piece)) in earlier


def _pieces(text: str) -> list[str]:
    parts = [part for sentence in sentences_in(text) for part in sentence.split(";")]
    return [piece for part in parts for piece in pieces_of(part.strip())]


def _field(piece: str, effect: Effect, heading: str) -> tuple[str, Fraction] | None:
    rest = f"{piece[: effect.start]} {piece[effect.end :]}"
    if not set(re.findall(r"[^\W_]+", rest.lower())) <= _PLAIN_WORDS:
        return None
    subject = re.match(r"(?i)\W*(?:the |for )?(\w+)", rest)
    whose = effect.side or side_of(subject[1] if subject else "")
    kind: str = effect.kind
    if kind == "signed":
        kind = _kind_by_heading(heading)
    if kind in ("times", "strength"):
        whose = whose or side_of(heading)
        if not whose and kind == "times" and effect.amount > 1:
            whose = DEFENDER  # No terrain multiplies an attack on it.
        how = "times" if kind == "times" else "plus"
        return (f"{whose}_{how}", effect.amount) if whose else None
    names = {
        "roll": "modifier",
        "shift": "shift",
        "raise": "raise",
        "columns": "raise",
        "favour": "raise",
    }
    if kind not in names:
        return None
    if kind != "shift" and DEFENDER in (whose, side_of(heading)) and effect.amount > 0:
        return None  # A plus for the defender may well be a minus for the attacker.
    if kind == "columns" and effect.amount > 0:
        return None  # And so may a plus for a terrain.
    prefix = f"{whose}_" if whose in (ATTACKER, DEFENDER) and kind != "favour" else ""
    return prefix + names[kind], effect.amount


def _kind_by_heading(heading: str) -> str:
    """What a bare `-1` is. Under "Combat", it could be any of these."""
    of_roll = re.search(r"(?i)drm|\bdi[c]?e\b|roll", heading)
    of_columns = re.search(r"(?i)shift|column|odds", heading)
    if of_roll and of_columns:
        return ""
    if of_columns:
        return "columns"
    if re.search(r"(?i)strength", heading):
        return "strength"
    return "roll" if of_roll or re.search(r"(?i)\bmod", heading) else ""
