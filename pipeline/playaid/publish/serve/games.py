"""One game in a preview: what was last seen of its files, and what was made of them."""

import os
import shutil
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from playaid.check.game import GameInspection
from playaid.check.record.compare import CHANGED
from playaid.check.run import in_words, inspect_charts
from playaid.core.errors import PlayaidError
from playaid.core.selection import chart_of_file
from playaid.publish.edition.choose import Edition, edition_of
from playaid.publish.edition.pages import one_page
from playaid.publish.live import write_pages
from playaid.publish.parts import BuildPart, Product, jobs_of, printed_settings, run_job

Stamps = frozenset[tuple[str, int, int]]  # Each file's path, time of saving and size.

# Past this many, as after a checkout, it is as quick to redo the game.
_MOST_CHARTS_SHOWN_EARLY = 3


class SavedGame(NamedTuple):
    folder: Path
    charts: frozenset[str]  # None named means the whole game.
    stamps: Stamps
    part: Path  # Where its pages go.


class ShownGame(NamedTuple):
    saved: SavedGame
    inspection: GameInspection  # Of the game alone, with no regard to the others' names.
    edition: Edition


def stamps_of(folder: Path) -> Stamps:
    stamps = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        for name in names:
            if name.startswith((".", "~")):  # An editor's scratch file, or a spreadsheet's lock.
                continue
            path = os.path.join(parent, name)  # A Path would treble the time of a look.
            with suppress(OSError):
                status = os.stat(path)
                stamps.append((path, status.st_mtime_ns, status.st_size))
    return frozenset(stamps)


def previewed(folder: Path, inspection: GameInspection, charts: frozenset[str]) -> Edition:
    """An editor tries a change of rule here before accepting it, so that makes no draft."""
    return edition_of(folder, inspection, charts, tolerated=[CHANGED])


def show(game: SavedGame) -> ShownGame:
    """Check the game, and write its pages."""
    inspection = in_words(inspect_charts(game.folder, game.charts))
    edition = previewed(game.folder, inspection, game.charts)
    write_pages(edition, game.part)
    return ShownGame(game, inspection, edition)


def early_pages(before: ShownGame, stamps: Stamps) -> dict[str, str]:
    """The pages of the charts that have just been saved, which their editor is waiting to see.

    Only those charts are checked, and the rest are taken to be as they were. The whole game is
    redone straight afterwards, so a page that this gets wrong does not last.
    """
    folder, edition = before.saved.folder, before.edition
    files = [Path(path) for path, _, _ in stamps - before.saved.stamps]
    saved = {chart_of_file(file) for file in files if file.parent == folder}
    charts = frozenset(saved - {"", *edition.left_out})
    if not 0 < len(charts) <= _MOST_CHARTS_SHOWN_EARLY:
        return {}
    own = previewed(folder, inspect_charts(folder, charts), charts)
    if own.game_faults or edition.game_faults or own.unchecked:
        return {}
    others = {name: faults for name, faults in edition.drafts.items() if name not in charts}
    edition = edition._replace(drafts={**others, **own.drafts})
    try:
        return {name: page for name in charts if (page := one_page(edition, name))}
    except PlayaidError:
        return {}  # The save has broken another chart, which the whole check will find.


def downloads(shown: ShownGame, product: Product) -> Path:
    """The game's part as a build would make it, made when it is first wanted."""
    folder = shown.saved.part / f"{product.name}-{printed_settings(shown.saved.folder)}"
    if not folder.exists():
        unfinished = shown.saved.part / "unfinished"
        shutil.rmtree(unfinished, ignore_errors=True)
        _refuse_if_saved(shown)
        for job in jobs_of(BuildPart(shown.edition, product, "")):
            run_job(job, unfinished)
        _refuse_if_saved(shown)
        unfinished.rename(folder)
    return folder


def _refuse_if_saved(shown: ShownGame) -> None:
    """What has not been checked must not reach a play aid."""
    if stamps_of(shown.saved.folder) != shown.saved.stamps:
        raise PlayaidError("The game has just been saved. Ask for this file again.")
