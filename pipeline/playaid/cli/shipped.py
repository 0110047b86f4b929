"""Say when a command turns to the shipped games, so that nobody takes its pass for their own."""

import os
import shlex
import sys
from pathlib import Path

from playaid.core.errors import PlayaidError
from playaid.core.game import Tables, games_under, uses_shipped_games
from playaid.core.message import Message


def say_if_shipped(tables: Tables) -> None:
    """On standard error, which leaves JSON and XML as they are."""
    if not uses_shipped_games(tables):
        return
    _refuse_in_repository_of_games()
    print(
        "Using the games shipped with playaid, as there is no playaid.toml or source_tables "
        "here. For your own games, give --tables DIR or run `playaid init`.",
        file=sys.stderr,
    )


def _refuse_in_repository_of_games() -> None:
    """CI and hooks run at the top of a repository, and nobody reads the log of one that passes."""
    if not os.path.lexists(".git"):
        return
    if game := next(games_under(Path()), None):
        template = (
            "This repository has games of its own, but no playaid.toml to say where. "
            "Give --tables {folder}, or run `playaid init`."
        )
        folder = shlex.quote(os.path.relpath(game.resolve().parent))
        raise PlayaidError(Message(template, folder=folder), "no-games")
