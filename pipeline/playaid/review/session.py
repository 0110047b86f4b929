"""The review of one game: show it as it stands, take a change, and undo one."""

import threading
from pathlib import Path

from playaid.check.run import check_game
from playaid.core.errors import DataError, PlayaidError
from playaid.core.game import Game
from playaid.publish.trial import TrialSite
from playaid.review.edit.changes import make_change
from playaid.review.pictures import for_browser, sheet_named
from playaid.review.request import Request
from playaid.review.saving import (
    EDITED_MEANWHILE,
    Changes,
    WorkingCopy,
    finish_interrupted,
    is_inside,
    reversed_changes,
    save,
    version_of,
    work_folder,
)
from playaid.review.view.game import GameView
from playaid.review.view.source import Data

MAX_UNDOS = 500

_STALE = (
    "The game's files have been edited since this page showed them, so nothing was saved. "
    "The page now shows them as they are."
)


class Review:
    """Its methods may be called from any thread, and take turns."""

    def __init__(self, folder: Path, scratch: Path) -> None:
        self.folder = folder
        self._turn = threading.RLock()
        self._done: list[Changes] = []
        self._shown: tuple[str, GameView] | None = None
        self._trial = TrialSite(scratch)
        self._site: tuple[str, Path] | None = None
        finish_interrupted(folder)

    def state(self, chart: str = "") -> Data:
        with self._turn:
            version, view = self._view()
            return view.described() | {
                "version": version,
                "canUndo": bool(self._done),
                "chart": view.chart(chart),
            }

    def _view(self) -> tuple[str, GameView]:
        version = version_of(self.folder)
        if not self._shown or self._shown[0] != version:
            self._shown = version, GameView(self.folder, check_game(self.folder))
        return self._shown

    def change(self, request: Request) -> Data:
        """Gives the state after it. A refusal leaves every file as it was."""
        with self._turn:
            showing = request.text("showing") if "showing" in request else ""
            with work_folder(self.folder) as work:
                if request.text("do") == "undo":
                    self._undo(work)
                else:
                    showing = self._make(request, work) or showing
            return self.state(showing)

    def _make(self, request: Request, work: Path) -> str | None:
        copy = WorkingCopy(self.folder, work)
        if request.text("version") != version_of(self.folder):
            raise PlayaidError(_STALE, EDITED_MEANWHILE)
        try:
            turn_to = make_change(copy, self.folder, request)
        except DataError as error:
            raise _as_refusal(error, request) from None
        if changes := copy.changes():
            save(self.folder, work, changes)
            self._done = [*self._done, changes][-MAX_UNDOS:]
        return turn_to

    def _undo(self, work: Path) -> None:
        if not self._done:
            raise PlayaidError("There is nothing to undo.")
        save(self.folder, work, reversed_changes(self._done[-1]))
        self._done.pop()

    def close(self) -> None:
        """Let a change that is under way finish, and take no other."""
        self._turn.acquire()

    def toml(self, file: str) -> str:
        with self._turn:
            return self._view()[1].toml(file)

    def picture(self, file: str, page: int) -> tuple[bytes, str]:
        with self._turn:  # PDFium takes one caller at a time.
            game = Game(self.folder)
            return for_browser(game, sheet_named(game, file, page))

    def site_file(self, address: str) -> bytes:
        """A file of the game's site as it would now be built."""
        with self._turn:
            version = version_of(self.folder)
            if not self._site or self._site[0] != version:
                self._site = version, self._trial.write(self.folder)
            if not is_inside(self._site[1], address) or not (self._site[1] / address).is_file():
                raise PlayaidError("There is no such page.", "unknown-name")
            return (self._site[1] / address).read_bytes()


def _as_refusal(error: DataError, request: Request) -> PlayaidError:
    """The working copy's path means nothing to the editor, nor does the line behind a form."""
    cause = str(error.cause)
    if "answers" not in request:
        cause = f"{Path(error.file).name}:{error.place.line}: {cause}"
    stop = "" if cause.endswith((".", "?")) else "."
    return PlayaidError(f"Nothing was saved: {cause}{stop}", error.code)
