"""A build of chosen games or charts adds to the output folder, and takes nothing out of it.

The games that were not named stay as they were last built. A game is built as one, so where charts
of it are named, the build also takes those that they need, and those that are published already.
"""

from pathlib import Path
from typing import NamedTuple

from playaid.core.errors import PlayaidError
from playaid.core.message import Message
from playaid.core.selection import WHOLE_GAME, Selection, charts_in
from playaid.core.words import counted
from playaid.publish.cache import Cache, engine_digest
from playaid.publish.contents import BuiltGame, read_contents
from playaid.publish.edition.choose import with_charts_needed
from playaid.publish.output.folder import CACHE, OutputFolder
from playaid.publish.parts import game_digest
from playaid.publish.writing import Say


class PartialBuild(NamedTuple):
    selection: Selection
    kept: dict[str, BuiltGame]  # Their parts have been put in the work folder.


def add_to_built(chosen: Selection, output: OutputFolder, work: Path, say: Say) -> PartialBuild:
    built = _built_games(output)
    named = {folder.name for folder in chosen}
    kept = {name: game for name, game in built.items() if name not in named}
    cache = Cache(output.path / CACHE)
    for game in kept.values():
        if not all(cache.fetch(key, work / key) for key in (game.web, game.pdf)):
            raise _cannot_keep(output.path)

    selection = {
        folder: _widened(folder, charts, built.get(folder.name), say)
        for folder, charts in chosen.items()
    }
    if kept:
        say(f"Keeping {counted(len(kept), 'other game')} in {output.path} as last built")
        shelf = next(iter(chosen)).parent
        stale = [name for name, game in kept.items() if game.files != game_digest(shelf / name)]
        if stale:
            say(f"Changed or removed since, and so out of date there: {', '.join(stale)}")
    return PartialBuild(selection, kept)


def _built_games(output: OutputFolder) -> dict[str, BuiltGame]:
    if output.is_empty:
        return {}
    built = read_contents(output.path / CACHE, output.inputs, engine_digest())
    if built is None:
        raise _cannot_keep(output.path)
    return built


def _cannot_keep(out: Path) -> PlayaidError:
    words = (
        "{out} holds a build that cannot be added to, as its cache is damaged or is another "
        "version's. Build every game, or choose another folder with --out. Nothing was built."
    )
    return PlayaidError(Message(words, out=out), "cannot-keep")


def _widened(
    folder: Path, named: frozenset[str], built: BuiltGame | None, say: Say
) -> frozenset[str]:
    if named == WHOLE_GAME:
        return named
    every_chart = frozenset(charts_in(folder))
    published: frozenset[str] = frozenset()
    if built:
        published = every_chart.intersection(built.charts or every_chart)
    charts = with_charts_needed(folder, named | published)
    for why, more in (
        ("published already", published - named),
        ("needed by a procedure", charts - published - named),
    ):
        if more:
            say(f"Also building what is {why} in {folder.name}: {', '.join(sorted(more))}")
    return WHOLE_GAME if charts == every_chart else charts
