"""Copy a game without the charts that its edition holds back.

A sound chart keeps its table whatever it needs. Of its procedure it loses only what it must:

    a follow-up that leads to a draft     stays as a reminder, and no longer opens that chart
    a step that reads a draft's cells     the procedure goes, and a roll table keeps its plain roll
"""

import shutil
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import tomlkit

from playaid.check.names import bad_name
from playaid.core.errors import PlayaidError
from playaid.core.files import write_whole
from playaid.core.game import FORMAT, Game
from playaid.core.game_charts import GameCharts
from playaid.core.keys import read_toml
from playaid.core.selection import chart_of_file
from playaid.publish.cache import digest
from playaid.publish.edition.choose import Edition, charts_named_by, with_charts_needed

_FOLLOW_UP_NOTE = "Its chart is not ready here, so use the printed one."
_PROCEDURE_NOTE = "Its modifiers and special rules are not all given here. See the printed chart."


class SoundCopy(NamedTuple):
    game: Game
    # The charts that have lost their procedures, or follow-ups, each with the charts it waits for.
    no_procedure: Mapping[str, list[str]] = {}
    no_follow_up: Mapping[str, list[str]] = {}


@contextmanager
def sound_copy(edition: Edition) -> Iterator[SoundCopy]:
    """A game with nothing held back stands for itself."""
    if not (edition.held_back or edition.game_faults or edition.on_trial):
        yield SoundCopy(Game(edition.folder))
        return
    with TemporaryDirectory(prefix="playaid-", ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch, address_of(edition))
        if edition.game_faults and not edition.on_trial:
            _write_stand_in(edition.folder, folder)
            yield SoundCopy(Game(folder))
        else:
            _copy_without(edition.held_back, edition.folder, folder)
            yield _untied(Game(folder), edition)


def address_of(edition: Edition) -> str:
    """The game's folder on the site. A name that is its fault must not take another's place."""
    name = edition.folder.name
    is_misnamed = ("name", "game.toml") in {(each.code, each.file) for each in edition.game_faults}
    if is_misnamed or any(bad_name("game", name, edition.folder)):
        return f"draft-{digest(name)[:8]}"
    return name


def title_in(file: Path, otherwise: str) -> str:
    with suppress(PlayaidError):
        return read_toml(file, None).title()
    return otherwise


def _write_stand_in(original: Path, folder: Path) -> None:
    """A game with no charts, and a game.toml that is sure to load."""
    title = title_in(original / "game.toml", original.name)
    printable = "".join(filter(str.isprintable, title))[:100].strip() or folder.name
    write_whole(folder / "game.toml", tomlkit.dumps({"format": FORMAT, "title": printable}))


def _copy_without(charts: Collection[str], original: Path, folder: Path) -> None:
    """Contents only: the game may be read-only, and the copy must not be."""
    game = Game(original)
    pictures = [file for pins in game.pictures.values() for file in pins]
    own = [path.name for path in original.iterdir() if path.suffix in (".csv", ".toml")]
    kept = [name for name in own if chart_of_file(Path(name)) not in charts]
    for name in (*kept, *game.checksums, *pictures):
        source = original / name
        if source.is_file() and (folder / name).resolve().is_relative_to(folder.resolve()):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, folder / name)


def _untied(game: Game, edition: Edition) -> SoundCopy:
    """A chart that loses its procedure can no longer be led to, so this runs until nothing does."""
    no_procedure: dict[str, list[str]] = {}
    no_follow_up: dict[str, list[str]] = {}
    unready: set[str] = set()
    newly_unready = edition.held_back
    while True:
        unready |= newly_unready
        for name in game.chart_names:
            if cut := _cut_follow_ups(game.folder / f"{name}.toml", unready):
                no_follow_up.setdefault(name, []).extend(cut)
        charts = GameCharts(game)
        newly_unready = {
            name
            for name in game.chart_names
            if name not in unready and (name in edition.unchecked or not _compiles(charts, name))
        }
        if not newly_unready:
            return SoundCopy(game, no_procedure, no_follow_up)
        for name in sorted(newly_unready):
            named = charts_named_by(edition.folder, name) & unready
            needed = with_charts_needed(edition.folder, frozenset([name])) & edition.held_back
            read = named & needed - set(no_follow_up.pop(name, ()))
            no_procedure[name] = sorted(read or named & needed or needed)
            _drop_procedures(game.folder / f"{name}.toml")


def _compiles(charts: GameCharts, name: str) -> bool:
    try:
        charts.plans(name)
    except PlayaidError:
        return False
    return True


def _cut_follow_ups(file: Path, unready: Collection[str]) -> list[str]:
    """One that can make a shot miss is left alone: without its chart the answer would be wrong."""
    data: dict[str, Any] = dict(read_toml(file, None).data)
    cut = []
    for follow_up in _follow_ups(data):
        if follow_up.get("chart") in list(unready) and "misses" not in follow_up:
            cut.append(follow_up.pop("chart"))
            follow_up.pop("carry", None)
            follow_up["note"] = f"{follow_up.get('note', '')} {_FOLLOW_UP_NOTE}".strip()
    if cut:
        write_whole(file, tomlkit.dumps(data))
    return list(dict.fromkeys(cut))


def _follow_ups(value: object, key: str = "") -> Iterator[dict[str, Any]]:
    if isinstance(value, dict) and key == "next":
        yield value
    elif isinstance(value, dict):
        for name, inner in value.items():
            yield from _follow_ups(inner, name)
    elif isinstance(value, list):
        for inner in value:
            yield from _follow_ups(inner, key)


def _drop_procedures(file: Path) -> None:
    data = dict(read_toml(file, None).data)
    for key in ("procedure", "procedures", "examples"):
        data.pop(key, None)
    data["notes"] = [*data.get("notes", []), {"text": _PROCEDURE_NOTE}]  # A play aid shows it too.
    write_whole(file, tomlkit.dumps(data))
