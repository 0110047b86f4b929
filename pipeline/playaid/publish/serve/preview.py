"""The site as the tables now stand, or the last good one with the findings that hold it back."""

import os
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from playaid.core.errors import PlayaidError
from playaid.core.game import Game, game_folders
from playaid.publish.build import refuse_errors
from playaid.publish.cache import Cache, files_under, remove
from playaid.publish.parts import PDF, WEB, game_parts, make_part
from playaid.publish.pdf.aids import PAPERS


class Preview:
    """It works in a scratch folder, and renders a PDF only when one is asked for."""

    def __init__(self, tables: Path, scratch: Path, say: Callable[[str], None]) -> None:
        self.tables = tables
        self.site = scratch / "site-0"
        self.version = 0
        self.problem = "The first build is under way."
        self._scratch = scratch
        self._cache = Cache(scratch / "parts")
        self._say = say
        self._seen: object = None
        self._aids: dict[str, Path] = {}
        self._busy = threading.Lock()

    def refresh(self) -> None:
        """Rebuild, if any file has been saved since the last look."""
        stamps = self._stamps()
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
                if stamps == self._stamps():
                    raise
                return  # A save landed after the check; the next look starts afresh.
        self._say(self.problem or "The preview is up to date.")
        self.version += 1

    def pdf(self, name: str) -> bytes | None:
        if name not in self._aids:
            return None
        with self._busy:
            if self.problem:
                raise PlayaidError(self.problem)
            return (self._made(self._aids[name], PDF) / name).read_bytes()

    def _stamps(self) -> list[tuple[Path, int, int]]:
        stamps = []
        for path in files_under(self.tables):
            with suppress(OSError):
                status = os.stat(path)
                stamps.append((path, status.st_mtime_ns, status.st_size))
        return stamps

    def _made(self, folder: Path, kind: str) -> Path:
        (part,) = game_parts(folder, [kind])
        if not self._cache.path(part.key).exists():
            remove(draft := self._scratch / "draft")
            make_part(part, draft)
            self._cache.keep(part.key, draft)
        return self._cache.path(part.key)

    def _rebuild(self) -> None:
        from playaid.publish.site.assemble import GameParts, build_site

        folders = game_folders(self.tables)
        refuse_errors(folders, self._say)
        remove(work := self._scratch / "work")
        (work / "docs").mkdir(parents=True)
        games, aids = [], {}
        for game in map(Game, folders):
            made, pdfs = self._made(game.folder, WEB), work / "aids" / game.id
            pdfs.mkdir(parents=True)
            for stem in [f"{game.id}-{battle}" for battle in game.battles] or [game.id]:
                for paper in PAPERS:
                    aids[f"{stem}-{paper}.pdf"] = game.folder
                    (pdfs / f"{stem}-{paper}.pdf").touch()
            games.append(GameParts(game, made / "pages", pdfs, made / "data"))
        remove(site := self._scratch / f"site-{self.version + 1}")
        build_site(games, site, work / "docs")
        old, self.site, self._aids = self.site, site, aids
        with suppress(OSError):
            remove(old)
            self._cache.drop_all_but({game.pages.parent.name for game in games})
