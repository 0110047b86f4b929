"""Make a game's record say what its rules now answer."""

from collections.abc import Sequence
from typing import NamedTuple

from playaid.check.record.compare import changed_rules
from playaid.check.record.file import (
    DAMAGED,
    GAME,
    RECORD_FILE,
    AcceptedRules,
    format_record,
    read_record,
)
from playaid.check.record.statements import statements
from playaid.core.errors import DataError
from playaid.core.files import write_whole
from playaid.core.game import Game
from playaid.core.keys import Keys
from playaid.core.message import Message, Words
from playaid.core.spec import Spec


class Acceptance(NamedTuple):
    changes: list[Words]
    is_afresh: bool  # There was no record, or none that could be read.


def accept(game: Game, charts: Sequence[str] = ()) -> Acceptance:
    """Accept these charts, or else the whole game. A TOML file that does not load is refused."""
    record = _record_so_far(game)
    if record is None:
        write_whole(game.folder / RECORD_FILE, first_record(game))
        return Acceptance([], is_afresh=True)

    changes: list[Words] = []
    for name in charts or (GAME, *game.chart_names):
        keys = _keys(game, name)
        changes += [finding.cause for finding in changed_rules(name, record.get(name), keys)]
        record[name] = statements(keys)
    if not charts:
        for name in sorted(record.keys() - {GAME, *game.chart_names}):
            changes.append(Message("{chart}: this chart has gone", chart=name))
            del record[name]
    if changes:
        write_whole(game.folder / RECORD_FILE, format_record(record))
    return Acceptance(changes, is_afresh=False)


def first_record(game: Game) -> str:
    names = (GAME, *game.chart_names)
    return format_record({name: statements(_keys(game, name)) for name in names})


def record_with(game: Game, new_charts: Sequence[str]) -> str | None:
    """The record with these charts added, and any other change still to be accepted.

    None if the game keeps no record, or one that cannot be read.
    """
    try:
        record = read_record(game.folder / RECORD_FILE)
    except DataError:
        return None
    return format_record(record | {name: statements(_keys(game, name)) for name in new_charts})


def _record_so_far(game: Game) -> AcceptedRules | None:
    try:
        return read_record(game.folder / RECORD_FILE)
    except DataError as error:
        if error.code == DAMAGED:
            return None
        raise


def _keys(game: Game, name: str) -> Keys:
    return game.keys if name == GAME else Spec(game, name).keys
