"""Read the parts of a `[procedure]` that several kinds of plan share."""

from collections.abc import Mapping
from typing import NamedTuple, Protocol

from playaid.core.game import Game
from playaid.core.grid import Grid
from playaid.core.keys import Keys
from playaid.core.plan.scope import read_scope
from playaid.core.plan.steps import Forbid, Remind

SCOPE_KEYS = "rule only except lines"
_PROCEDURE_KEYS = "title inputs column strengths shifts modifiers substitutions reminders next path"


class Neighbours(Protocol):
    """The charts of one game."""

    game: Game

    def grid(self, name: str) -> Grid: ...


class Reminders(NamedTuple):
    forbidden: tuple[Forbid, ...]
    shown: tuple[Remind, ...]


def procedure_keys(grid: Grid) -> Keys:
    return grid.spec.keys.table("procedure", _PROCEDURE_KEYS)


def neighbour(keys: Keys, key: str, name: str, neighbours: Neighbours) -> Grid:
    """Another chart of the game. A wrong name is laid at the key that gives it."""
    known = neighbours.game.chart_names
    if name not in known:
        raise keys.unknown(key, "there is no chart", name, known)
    return neighbours.grid(name)


def read_reminders(procedure: Keys) -> Reminders:
    forbidden, shown = [], []
    for entry in procedure.tables("reminders", f"text refuses {SCOPE_KEYS}", "text"):
        text, rule, scope = entry.text("text"), entry.text("rule", ""), read_scope(entry)
        if entry.flag("refuses"):
            forbidden.append(Forbid(text, rule, scope))
        else:
            shown.append(Remind(text, rule, scope))
    return Reminders(tuple(forbidden), tuple(shown))


def read_texts(keys: Keys, key: str) -> Mapping[str, str]:
    table = keys.table(key)
    return {name: table.text(name) for name in table}
