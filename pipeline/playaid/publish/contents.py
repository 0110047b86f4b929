"""What the last build put in an output folder, so that a build of some games can keep the rest."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from playaid.core.files import write_whole

_FILE = "contents.json"


class BuiltGame(NamedTuple):
    files: str  # The digest of its folder when it was built.
    web: str  # The keys of its two parts in the cache.
    pdf: str
    charts: list[str]  # Those that have a page, drafts too. None listed means the whole game.
    passed_beside: str = ""  # If it had no finding, a digest of the names of every game's charts.


def read_contents(cache: Path, inputs: str, engine: str) -> dict[str, BuiltGame] | None:
    """By the games' folder names. None unless this engine wrote it for the outputs as they are."""
    try:
        saved = json.loads((cache / _FILE).read_bytes())
        if (saved["inputs"], saved["engine"]) != (inputs, engine):
            return None
        return {name: BuiltGame(*game) for name, game in saved["games"].items()}
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return None


def write_contents(cache: Path, inputs: str, engine: str, games: Mapping[str, BuiltGame]) -> None:
    write_whole(cache / _FILE, json.dumps({"inputs": inputs, "engine": engine, "games": games}))
