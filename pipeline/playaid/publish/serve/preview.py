"""The site as the games now stand, or the last good one with the findings that hold it back."""

import shutil
import threading
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from playaid.check.record.compare import CHANGED
from playaid.core.errors import PlayaidError
from playaid.core.game import Game, game_folders
from playaid.publish.build import refuse_errors
from playaid.publish.cache import files_under
from playaid.publish.parts import Product, game_parts, jobs_of, run_job
from playaid.publish.pdf.aids import aid_file_names
from playaid.publish.site.assemble import GameParts, build_site
from playaid.publish.writing import Say


class FileStamp(NamedTuple):
    path: Path
    saved_at: int
    size: int


class Preview:
    """It works in a scratch folder, and renders a PDF only when one is asked for."""

    def __init__(self, tables: Path, scratch: Path, say: Say) -> None:
        self.site = scratch / "site-0"
        self.version = 0  # A page reloads when this changes.
        self.problem = "The first build is under way."
        self._tables = tables
        self._scratch = scratch
        self._say = say
        self._seen: list[FileStamp] | None = None
        self._game_of_aid: dict[str, Path] = {}
        self._busy = threading.Lock()

    def refresh(self) -> None:
        """Rebuild, if any file has been saved since the last look."""
        stamps = _stamps(self._tables)
        if stamps == self._seen:
            return
        self._seen = stamps
        with self._busy:
            try:
                self._rebuild()
                self.problem = ""
            except (PlayaidError, OSError) as error:
                self.problem = str(error)
            except Exception:
                if stamps == _stamps(self._tables):
                    raise
                return  # A save landed after the check. The next look starts afresh.
        self._say(self.problem or "The preview is up to date.")
        self.version += 1

    def pdf(self, name: str) -> bytes | None:
        """The play aid with this file name, if there is one."""
        if name not in self._game_of_aid:
            return None
        with self._busy:
            if self.problem:
                raise PlayaidError(self.problem)
            return (self._made(self._game_of_aid[name], Product.PDF) / name).read_bytes()

    def _made(self, game_folder: Path, product: Product) -> Path:
        part = game_parts(game_folder)[product]
        folder = self._scratch / "parts" / part.key
        if not folder.exists():
            draft = _vacated(self._scratch / "parts" / "draft")
            for job in jobs_of(part):
                run_job(job, draft)
            draft.rename(folder)
        return folder

    def _rebuild(self) -> None:
        folders = game_folders(self._tables)
        # An editor tries a change of rule here before accepting it.
        refuse_errors(folders, self._say, tolerated=[CHANGED])
        work = _vacated(self._scratch / "work")
        games = [self._game_parts(Game(folder), work / "aids") for folder in folders]
        site = _vacated(self._scratch / f"site-{self.version + 1}")
        build_site(games, site, work / "docs")

        game_of_aid: dict[str, Path] = {}
        for parts in games:
            game_of_aid |= dict.fromkeys(aid_file_names(parts.game), parts.game.folder)
        outdated = [self.site]
        self.site, self._game_of_aid = site, game_of_aid
        outdated += set(self._scratch.glob("parts/*")) - {parts.pages.parent for parts in games}
        for folder in outdated:
            shutil.rmtree(folder, ignore_errors=True)

    def _game_parts(self, game: Game, aids: Path) -> GameParts:
        """A game's pages and data, with empty files that hold the places of its PDFs."""
        web = self._made(game.folder, Product.WEB)
        pdfs = aids / game.id
        pdfs.mkdir(parents=True)
        for name in aid_file_names(game):
            (pdfs / name).touch()
        return GameParts(game, web / "pages", pdfs, web / "data")


def _stamps(tables: Path) -> list[FileStamp]:
    stamps = []
    for path in files_under(tables):
        with suppress(OSError):  # An editor's scratch file may vanish.
            status = path.stat()
            stamps.append(FileStamp(path, status.st_mtime_ns, status.st_size))
    return stamps


def _vacated(folder: Path) -> Path:
    if folder.exists():
        shutil.rmtree(folder)
    return folder
