"""The site as the games now stand. A save redoes only its own game, and faults make drafts."""

import os
import shutil
import threading
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from playaid.check.game import GameInspection
from playaid.check.record.compare import CHANGED
from playaid.check.report import format_text
from playaid.check.run import all_findings, inspect_charts, with_collisions
from playaid.core.club import club_of
from playaid.core.errors import PlayaidError
from playaid.core.game import game_folders
from playaid.core.selection import WHOLE_GAME, Selection
from playaid.publish.edition.choose import Edition, edition_of, with_charts_needed
from playaid.publish.edition.words import drafts_summary
from playaid.publish.live import LiveSite, write_pages
from playaid.publish.parts import DATA, BuildPart, Product, jobs_of, run_job
from playaid.publish.writing import Say

Stamps = frozenset[tuple[str, int, int]]  # Each file's path, time of saving and size.


class ShownGame(NamedTuple):
    stamps: Stamps
    inspection: GameInspection  # Of the game alone, with no regard to the others' names.
    edition: Edition
    part: Path


class Preview:
    """It works in a scratch folder, and makes a game's PDFs or data only when asked."""

    def __init__(self, tables: Path, only: Selection, scratch: Path, say: Say) -> None:
        """With nothing in `only`, it shows every game, and any that is added."""
        self.site = scratch / "site"
        self.version = 0  # A page reloads when this changes.
        self.problem = ""  # What stops the whole site, such as a fault in the settings.
        self.changing = threading.Lock()  # Held while the site's files are replaced.
        self._tables = tables
        self._only = only
        self._scratch = scratch
        self._say = say
        self._live: LiveSite | None = None
        self._settings = ""
        self._games: dict[Path, ShownGame] = {}
        self._numbers = count()
        self._printing = threading.Lock()

    def refresh(self) -> None:
        """Redo each game of which a file has been saved since the last look."""
        try:
            has_changed = self._update()
            problem = ""
        except (PlayaidError, OSError) as error:
            has_changed = False
            problem = str(error)
        if has_changed or problem != self.problem:
            self.problem = problem
            self.version += 1
            self._say(problem or "The preview is up to date.")

    def download(self, game: str, name: str) -> bytes | None:
        """One of a game's play aids or data files, if it has one of this name."""
        shown = self._games.get(self._tables / game)
        if shown is None or not name.endswith((".pdf", ".csv", ".json")):
            return None
        product = Product.PDF if name.endswith(".pdf") else Product.WEB
        with self._printing:
            made = _made(shown, product)
        file = made / name if product is Product.PDF else made / DATA / name
        return file.read_bytes() if file.is_file() and not name.startswith(".") else None

    def _update(self) -> bool:
        selection = self._selection()
        stamps = {folder: stamps_of(folder) for folder in selection}
        old = self._games
        saved = [each for each in stamps if each not in old or old[each].stamps != stamps[each]]
        live, is_new = self._live_site()
        if not (saved or is_new or old.keys() - stamps.keys()):
            return False
        try:
            games = self._redone(selection, stamps, saved)
        except Exception:
            if all(stamps[folder] == stamps_of(folder) for folder in saved):
                raise
            return False  # A save landed after the check. The next look starts afresh.

        changed = {
            folder: game.part
            for folder, game in games.items()
            if is_new or folder not in old or game.part != old[folder].part
        }
        with self.changing:
            for folder in old.keys() - games.keys():
                live.remove(folder)
            live.place(changed)
            live.finish()
            self._games = games
        for part in {game.part for game in old.values()} - {game.part for game in games.values()}:
            shutil.rmtree(part, ignore_errors=True)
        return True

    def _selection(self) -> Selection:
        folders = game_folders(self._tables, new_club_ok=True)
        if not self._only:
            return dict.fromkeys(folders, WHOLE_GAME)
        chosen = [folder for folder in folders if folder in self._only]
        return {folder: with_charts_needed(folder, self._only[folder]) for folder in chosen}

    def _live_site(self) -> tuple[LiveSite, bool]:
        """The site, and whether it has just been begun afresh, for new settings."""
        club = club_of(self._tables)
        settings = club.fingerprint()
        if self._live and settings == self._settings:
            return self._live, False
        with self.changing:
            self._live = LiveSite(self._scratch, club)
        self._settings = settings
        return self._live, True

    def _redone(
        self, selection: Selection, stamps: dict[Path, Stamps], saved: list[Path]
    ) -> dict[Path, ShownGame]:
        alone = {}
        for folder, charts in selection.items():
            if folder in saved:
                alone[folder] = inspect_charts(folder, charts)
            else:
                alone[folder] = self._games[folder].inspection
        inspections = with_collisions(alone)
        if findings := all_findings(inspections[folder] for folder in saved):
            self._say(format_text(findings))

        games = {}
        for folder, charts in selection.items():
            # An editor tries a change of rule here before accepting it.
            edition = edition_of(folder, inspections[folder], charts, tolerated=[CHANGED])
            if folder not in saved and edition == self._games[folder].edition:
                games[folder] = self._games[folder]
                continue
            part = self._scratch / "parts" / str(next(self._numbers))
            write_pages(edition, part)
            games[folder] = ShownGame(stamps[folder], alone[folder], edition, part)
        for line in drafts_summary([game.edition for game in games.values()]):
            self._say(line)
        return games


def _made(shown: ShownGame, product: Product) -> Path:
    folder = shown.part / product.name
    if not folder.exists():
        unfinished = shown.part / "unfinished"
        shutil.rmtree(unfinished, ignore_errors=True)
        for job in jobs_of(BuildPart(shown.edition, product, "")):
            run_job(job, unfinished)
        if stamps_of(shown.edition.folder) != shown.stamps:
            raise PlayaidError("The game was saved while this file was made. Ask for it again.")
        unfinished.rename(folder)
    return folder


def stamps_of(folder: Path) -> Stamps:
    stamps = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        for name in names:
            path = os.path.join(parent, name)  # A Path would treble the time of a look.
            with suppress(OSError):  # An editor's scratch file may vanish.
                status = os.stat(path)
                stamps.append((path, status.st_mtime_ns, status.st_size))
    return frozenset(stamps)
