"""One game's site for its editor to try, in which even a draft has its play screen if it loads."""

from pathlib import Path

from playaid.check.game import inspect_game
from playaid.check.record.compare import CHANGED
from playaid.core.club import club_of
from playaid.core.errors import PlayaidError
from playaid.core.game import Game
from playaid.core.grid import Grid
from playaid.core.spec import Spec
from playaid.publish.edition.choose import Edition, edition_of
from playaid.publish.live import LiveSite, write_pages


class TrialSite:
    """It has no PDFs and no data files. All that it writes is in `scratch`."""

    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch
        self._site: LiveSite | None = None

    def write(self, folder: Path) -> Path:
        """Bring a game's pages up to date, and give the site: a chart is at GAME/CHART.html."""
        if self._site is None:
            self._site = LiveSite(self._scratch, club_of(folder))
        edition = edition_of(folder, inspect_game(folder), tolerated=[CHANGED])
        part = self._scratch / "parts" / folder.name
        try:
            write_pages(_on_trial(edition), part)
        except PlayaidError:
            write_pages(edition, part)  # A draft that loads may still make no page.
        self._site.place({folder: part})
        return self._site.folder


def _on_trial(edition: Edition) -> Edition:
    loading = [
        name
        for name, faults in edition.drafts.items()
        if _loads(edition.folder, name) and all(fault.code != "name" for fault in faults)
    ]
    return edition._replace(on_trial=tuple(loading), unchecked=())


def _loads(folder: Path, name: str) -> bool:
    try:
        list(Grid(Spec(Game(folder), name)))
    except PlayaidError:
        return False
    return True
