"""Say when a command turns to the shipped games, so that nobody takes its pass for their own."""

import sys

from playaid.core.game import Tables, uses_shipped_games


def say_if_shipped(tables: Tables) -> None:
    """On standard error, which leaves JSON and XML as they are."""
    if uses_shipped_games(tables):
        print(
            "Using the games shipped with playaid, as there is no playaid.toml or source_tables "
            "here. For your own games, give --tables DIR or run `playaid init`.",
            file=sys.stderr,
        )
