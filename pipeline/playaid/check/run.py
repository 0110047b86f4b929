"""Check games, and give every finding in one run."""

from collections.abc import Sequence
from pathlib import Path

from playaid.check.findings import Finding, from_error
from playaid.core.errors import DataError
from playaid.core.game import Game
from playaid.core.procedure.shelf import Shelf


def check_games(folders: Sequence[Path]) -> list[Finding]:
    return [finding for folder in folders for finding in check_game(folder)]


def check_game(folder: Path) -> list[Finding]:
    try:
        for grid in Shelf(Game(folder)).grids():
            list(grid)
    except DataError as error:
        return [from_error(error)]
    return []
