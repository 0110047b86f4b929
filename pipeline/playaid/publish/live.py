"""A site in a scratch folder, in which one game at a time is brought up to date.

Only pages are written. A game's PDFs and data are slow to make, and are left until asked for.
"""

import shutil
from pathlib import Path

from playaid.core.club import Club
from playaid.core.game_charts import GameCharts
from playaid.publish.edition.choose import Edition
from playaid.publish.edition.pages import write_edition_pages
from playaid.publish.edition.sound_copy import sound_copy
from playaid.publish.parts import PAGES, game_of, keep_game
from playaid.publish.site.assemble import GameParts, framed, list_games, place_game
from playaid.publish.site.frame import copy_files, files_in, make_frame
from playaid.publish.site.offline import write_file_list


def write_pages(edition: Edition, part: Path) -> None:
    """A game's web part, but for its data."""
    shutil.rmtree(part, ignore_errors=True)
    with sound_copy(edition) as copy:
        write_edition_pages(edition, copy, GameCharts(copy.game), part / PAGES)
        keep_game(copy.game, part)


class LiveSite:
    def __init__(self, scratch: Path, club: Club) -> None:
        self.folder = scratch / "site"
        self.club = club
        self._nothing = scratch / "nothing"
        self._frame = make_frame(club, scratch.absolute() / "frame")
        self._games: dict[Path, GameParts] = {}
        shutil.rmtree(self.folder, ignore_errors=True)
        copy_files(self._frame.files, files_in(self._frame.files), self.folder)
        write_file_list(self.folder, self._frame.version)  # Nothing here is saved for offline use.

    def place(self, parts: dict[Path, Path]) -> None:
        """Given, for each game's folder, the part that `write_pages` made of it."""
        for folder, part in parts.items():
            self.remove(folder)
            self._games[folder] = GameParts(
                game_of(part), part / PAGES, self._nothing, self._nothing
            )
        games = [self._games[folder] for folder in sorted(self._games)]
        for folder in parts:
            place_game(self._frame, self._games[folder], games, self.folder)
        list_games(self._frame, self.club, games, self.folder)

    def replace_pages(self, folder: Path, pages: dict[str, str]) -> None:
        """Some of a game's pages, by their charts' names, until the game is placed again."""
        game = self._games[folder].game
        for name, source in pages.items():
            whole = framed(self._frame, source, game, list(self._games.values()))
            (self.folder / game.id / f"{name}.html").write_bytes(whole)

    def remove(self, folder: Path) -> None:
        if gone := self._games.pop(folder, None):
            shutil.rmtree(self.folder / gone.game.id, ignore_errors=True)
