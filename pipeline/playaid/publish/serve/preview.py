"""The site as the games now stand. A save redoes only its own game, and faults make drafts."""

import shutil
import threading
from itertools import count
from pathlib import Path

from playaid.check.pool import for_each_game
from playaid.check.report import format_text
from playaid.check.run import all_findings, with_collisions
from playaid.core.club import club_of
from playaid.core.errors import PlayaidError
from playaid.core.game import game_folders
from playaid.core.selection import WHOLE_GAME, Selection
from playaid.core.words import counted
from playaid.publish.edition.choose import with_charts_needed
from playaid.publish.edition.words import drafts_summary
from playaid.publish.live import LiveSite, write_pages
from playaid.publish.parts import DATA, Product
from playaid.publish.serve.games import (
    SavedGame,
    ShownGame,
    downloads,
    early_pages,
    previewed,
    show,
    stamps_of,
)
from playaid.publish.writing import Say


class Preview:
    """It works in a scratch folder, and makes a game's PDFs or data only when asked."""

    def __init__(self, tables: Path, only: Selection, scratch: Path, say: Say) -> None:
        """With nothing in `only`, it shows every game, and any that is added."""
        self.site = scratch / "site"
        self.problem = ""  # What stops the whole site, such as a fault in the settings.
        self.changing = threading.Lock()  # Held while the site's files are replaced.
        self._tables = tables
        self._only = only
        self._scratch = scratch
        self._say = say
        self._live: LiveSite | None = None
        self._settings = ""
        self._is_clubs_folder = False  # Whether the settings have named `tables`.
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
            self._say(problem or "The preview is up to date.")

    def download(self, game: str, name: str) -> bytes | None:
        """One of a game's play aids or data files, if it has one at this path in its folder."""
        shown = self._games.get(self._tables / game)
        if shown is None or not name.endswith((".pdf", ".csv", ".json")) or name.startswith("."):
            return None
        with self._printing:
            if name.endswith(".pdf"):
                file = downloads(shown, Product.PDF) / name
            else:
                file = downloads(shown, Product.WEB) / DATA / name
        return file.read_bytes() if file.is_file() else None

    def _update(self) -> bool:
        self._refuse_moved_games()
        folders = game_folders(self._tables, new_club_ok=True)
        folders = [folder for folder in folders if folder in self._only or not self._only]
        live, is_new = self._live_site()
        saved = [game for game in map(self._if_saved, folders) if game]
        if not (saved or is_new or self._games.keys() - folders):
            return False
        if len(saved) > 1:
            self._say(f"Checking {counted(len(saved), 'game')}")
        try:
            if len(saved) == 1 and not self._show_early(live, saved[0]):
                return False
            # One is always done here, so that the first save finds everything loaded.
            redone = [*map(show, saved[:1]), *for_each_game(show, saved[1:])]
        except Exception:
            if all(game.stamps == stamps_of(game.folder) for game in saved):
                raise
            return False  # A save landed after the check. The next look starts afresh.
        games = {**self._games, **{game.saved.folder: game for game in redone}}
        self._place(live, self._joined({folder: games[folder] for folder in folders}, saved))
        return True

    def _refuse_moved_games(self) -> None:
        """To go on with the old folder would show games that a build no longer publishes."""
        club = club_of(self._tables)
        if club.file and club.games.resolve() == self._tables.resolve():
            self._is_clubs_folder = True
        elif club.file and self._is_clubs_folder:
            raise club.error("games", "the folder of games has changed. Start `serve` again")

    def _if_saved(self, folder: Path) -> SavedGame | None:
        stamps = stamps_of(folder)
        if folder in self._games and self._games[folder].saved.stamps == stamps:
            return None
        charts = with_charts_needed(folder, self._only.get(folder, WHOLE_GAME))
        return SavedGame(folder, charts, stamps, self._new_part())

    def _new_part(self) -> Path:
        return self._scratch / "parts" / str(next(self._numbers))

    def _live_site(self) -> tuple[LiveSite, bool]:
        """The site, and whether it has just been begun afresh, for new settings."""
        club = club_of(self._tables)
        settings = club.fingerprint()
        if self._live and settings == self._settings:
            return self._live, False
        with self.changing:
            self._live = LiveSite(self._scratch, club)
            self._live.place({folder: game.saved.part for folder, game in self._games.items()})
        self._settings = settings
        return self._live, True

    def _show_early(self, live: LiveSite, game: SavedGame) -> bool:
        """False if the game has been saved again meanwhile, so that the rest would be wasted."""
        if game.folder in self._games:
            pages = early_pages(self._games[game.folder], game.stamps)
            with self.changing:
                live.replace_pages(game.folder, pages)
        return stamps_of(game.folder) == game.stamps

    def _joined(
        self, games: dict[Path, ShownGame], saved: list[SavedGame]
    ) -> dict[Path, ShownGame]:
        """Tell of the findings, and redo any game whose name now clashes or has ceased to."""
        inspections = with_collisions({folder: game.inspection for folder, game in games.items()})
        if findings := all_findings(inspections[game.folder] for game in saved):
            self._say(format_text(findings))
        joined = dict(games)
        for folder, game in games.items():
            if inspections[folder] is game.inspection and not game.edition.game_faults:
                continue
            edition = previewed(folder, inspections[folder], game.saved.charts)
            if edition != game.edition:
                moved = game.saved._replace(part=self._new_part())
                write_pages(edition, moved.part)
                joined[folder] = ShownGame(moved, game.inspection, edition)
        for line in drafts_summary([game.edition for game in joined.values()]):
            self._say(line)
        return joined

    def _place(self, live: LiveSite, games: dict[Path, ShownGame]) -> None:
        old = {folder: game.saved.part for folder, game in self._games.items()}
        new = {folder: game.saved.part for folder, game in games.items()}
        with self.changing:
            for folder in old.keys() - new.keys():
                live.remove(folder)
            live.place({folder: part for folder, part in new.items() if old.get(folder) != part})
            self._games = games
        for part in set(self._scratch.glob("parts/*")) - set(new.values()):
            shutil.rmtree(part, ignore_errors=True)
