"""Read the parts of a `[procedure]` that several kinds of plan share."""

from collections.abc import Mapping
from typing import NamedTuple, Protocol

from playaid.core.axis import Axis
from playaid.core.errors import DataError, PlayaidError
from playaid.core.game import Game
from playaid.core.grid import Grid
from playaid.core.keys import Keys
from playaid.core.message import Message
from playaid.core.plan.scope import read_pattern, read_scope
from playaid.core.plan.steps import CallFor, Forbid, Remind

SCOPE_KEYS = "rule only except lines"
_PROCEDURE_KEYS = (
    "title inputs column strengths limits shifts modifiers max_modifier pool substitutions "
    "reminders next fight path dice outcomes totals pairs verdict objections"
)
_NEXT_KEYS = f"title chart carry each missing note misses {SCOPE_KEYS}"


class Neighbours(Protocol):
    """The charts of one game."""

    game: Game

    def grid(self, name: str) -> Grid: ...


class Reminders(NamedTuple):
    forbidden: tuple[Forbid, ...]
    shown: tuple[Remind, ...]


def procedure_keys(grid: Grid) -> Keys:
    return grid.spec.keys.table("procedure", _PROCEDURE_KEYS)


def other_procedure_keys(grid: Grid) -> dict[str, Keys]:
    """A chart's further procedures, each written `[procedures.NAME]`."""
    return grid.spec.keys.named_tables("procedures", _PROCEDURE_KEYS)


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


def read_follow_ups(procedure: Keys, neighbours: Neighbours) -> list[CallFor]:
    return [_follow_up(entry, neighbours) for entry in procedure.tables("next", _NEXT_KEYS)]


def _follow_up(keys: Keys, neighbours: Neighbours) -> CallFor:
    chart_id = rule = ""
    if "chart" in keys:
        chart = neighbour(keys, "chart", keys.text("chart"), neighbours)
        chart_id, rule = chart.spec.id, chart.spec.rule
    elif "misses" in keys:
        raise keys.error("misses", '"misses" needs the "chart" whose results it means')
    return CallFor(
        title=keys.text("title"),
        rule=keys.text("rule", rule),
        scope=read_scope(keys),
        chart=chart_id,
        carry=read_texts(keys, "carry"),
        each=keys.flag("each"),
        missing=keys.flag("missing"),
        note=keys.text("note", ""),
        misses=read_pattern(keys, "misses"),
    )


def label_position(keys: Keys, key: str, axis: Axis, name: str) -> int:
    """The row or column that a key names. A wrong name is laid at the key."""
    try:
        return axis.find(name, axis.first_battle).position
    except DataError:
        raise
    except PlayaidError as error:
        cause = Message("{key}: {cause}", key=key, cause=error.cause)
        raise keys.error(key, cause, "reference") from None


def read_texts(keys: Keys, key: str) -> Mapping[str, str]:
    table = keys.table(key)
    return {name: table.text(name) for name in table}
