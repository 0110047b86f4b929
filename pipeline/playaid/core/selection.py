"""The games and charts that a command is asked to work on.

    river-war                            a game, by its folder, title or alias
    river-war/combat                     one of its charts
    source_tables/river-war/combat.csv   the same chart, as a shell or a git hook names it

Nothing here needs a game to be in order, since finding its faults may be the point.
"""

import os
from collections.abc import Sequence
from pathlib import Path

from playaid.core.errors import PlayaidError
from playaid.core.game import RESERVED_NAMES, Tables, open_game
from playaid.core.message import Message
from playaid.core.names import is_called, unknown_name

# Each game's folder, with the names of its chosen charts. No names means the whole game.
Selection = dict[Path, frozenset[str]]

WHOLE_GAME: frozenset[str] = frozenset()

_CHART_FILES = (".csv", ".toml")
_HIDDEN = (".", "~$")  # The second is a spreadsheet's lock on a file that it has open.


def select(names: Sequence[str], folders: Sequence[Path], tables: Tables = None) -> Selection:
    """What the names choose among the games in `folders`. No names choose everything."""
    if not names:
        return dict.fromkeys(folders, WHOLE_GAME)
    chosen: dict[Path, set[str]] = {}
    for name in names:
        folder, chart = _named_by_path(name, folders) or _named_by_id(name, folders, tables)
        chosen.setdefault(folder, set()).add(chart)
    selection = {}
    for folder in filter(chosen.__contains__, folders):
        selection[folder] = WHOLE_GAME if "" in chosen[folder] else frozenset(chosen[folder])
    return selection


def chart_of_file(path: Path) -> str:
    """The chart that a file directly in a game's folder belongs to, if any."""
    if path.suffix.lower() not in _CHART_FILES or path.name.startswith(_HIDDEN):
        return ""
    return "" if path.stem in RESERVED_NAMES else path.stem


def charts_in(folder: Path) -> list[str]:
    """Every name that has a CSV or a TOML, though it may lack the other."""
    return sorted(set(map(chart_of_file, folder.iterdir())) - {""})


def _named_by_path(name: str, folders: Sequence[Path]) -> tuple[Path, str] | None:
    """Any file of a game but a chart's own, such as a scan, stands for the whole game."""
    if not os.path.exists(name):
        return None
    path = Path(name).resolve()
    for folder in folders:
        if path.parent == folder.resolve():
            return folder, chart_of_file(path)
        if path.is_relative_to(folder.resolve()):
            return folder, ""
    if (path / "game.toml").exists() or path.with_name("game.toml").exists():
        # To take it for a game of the same name here would pass a game that was never read.
        template = (
            "{path} is not among the games being read. Name its folder of games with --tables."
        )
        raise PlayaidError(Message(template, path=name), "unknown-name")
    return None


def _named_by_id(name: str, folders: Sequence[Path], tables: Tables) -> tuple[Path, str]:
    game, _, chart = name.replace("\\", "/").partition("/")
    folder = _game_folder(game, folders, tables)
    if not chart:
        return folder, ""
    known = charts_in(folder)
    chart = chart_of_file(Path(chart)) or chart
    if chart in known:
        return folder, chart
    for each in known:
        if is_called(chart, [each]):
            return folder, each
    raise unknown_name(f"{folder.name} chart", chart, known)


def _game_folder(name: str, folders: Sequence[Path], tables: Tables) -> Path:
    exact = [folder for folder in folders if folder.name == name]
    loose = [folder for folder in folders if is_called(name, [folder.name])]
    if exact or loose:
        return (exact or loose)[0]
    folder = open_game(name, tables).folder if name else None
    if folder is None or folder not in folders:
        raise unknown_name("game", name, [each.name for each in folders])
    return folder
