"""An edition's pages: those of its sound copy with notices added, and a page for each draft."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from playaid.check.names import bad_name
from playaid.core.errors import PlayaidError
from playaid.core.game import Game
from playaid.core.game_charts import GameCharts
from playaid.core.sheet import Sheet, read_sheet
from playaid.publish.edition.choose import Edition, Fault
from playaid.publish.edition.sound_copy import SoundCopy, sound_copy, title_in
from playaid.publish.site.links import page_address
from playaid.publish.site.pages import (
    CARD,
    INDEX_SCRIPT,
    PAGES,
    chart_page,
    front_matter,
    write_game_pages,
)
from playaid.publish.site.provenance import Provenance
from playaid.publish.site.search import IndexEntry, index_page, index_script
from playaid.publish.templating import templates

MAX_FAULTS_SHOWN = 50


class Draft(NamedTuple):
    name: str
    title: str
    address: str  # Empty where its name is no address, and its faults are on the game's page.
    faults: tuple[Fault, ...]


def write_edition_pages(
    edition: Edition, copy: SoundCopy, charts: GameCharts, folder: Path
) -> None:
    if copy.game.chart_names:
        write_game_pages(charts, folder)
    if edition.is_whole:
        return
    pages = _EditionPages(edition, copy)
    if copy.game.chart_names:
        pages.add_notices(folder)
    else:
        pages.write_game_of_drafts(folder)
    pages.write_drafts(folder)


def one_page(edition: Edition, name: str) -> str:
    """A chart's page as `write_edition_pages` writes it. Empty for a draft that has none."""
    if name in edition.drafts:
        return _EditionPages(edition, SoundCopy(Game(edition.folder))).draft_page(name)
    with sound_copy(edition) as copy:
        charts = GameCharts(copy.game)
        page = chart_page(charts, charts.grid(name), Provenance(copy.game))
        return _EditionPages(edition, copy).with_notices(name, page)


class _EditionPages:
    def __init__(self, edition: Edition, copy: SoundCopy) -> None:
        self._edition = edition
        self._copy = copy
        self._game = copy.game
        self._drafts = {draft.name: draft for draft in _drafts(edition)}

    def with_notices(self, name: str, page: str) -> str:
        """They go under the page's title."""
        notices = ""
        if name == "index":
            notices += self._render("game_notice")
        if name in self._edition.on_trial:
            notices += self._render("on_trial", self._drafts[name])
        if name in self._copy.no_procedure:
            notices += self._render("no_procedure", self._linked(self._copy.no_procedure[name]))
        if name in self._copy.no_follow_up:
            notices += self._render("no_follow_up", self._linked(self._copy.no_follow_up[name]))
        return page.replace("</h1>", f"</h1>{notices}", 1)

    def draft_page(self, name: str) -> str:
        draft = self._drafts[name]
        if not draft.address or name in self._edition.on_trial:
            return ""
        sheet = _sheet(self._edition.folder / f"{name}.csv")
        title = f"{draft.title} (draft) - {self._game.title}"
        return front_matter(self._game, title) + self._render("draft_page", draft, sheet)

    def add_notices(self, folder: Path) -> None:
        for name in ("index", *self._game.chart_names):
            file = folder / PAGES / f"{name}.md"
            _write(file, self.with_notices(name, file.read_text("utf-8")))
        card, end, rest = (folder / CARD).read_text("utf-8").rpartition("</section>")
        _write(folder / CARD, card + self._render("card_notice") + end + rest)

    def write_game_of_drafts(self, folder: Path) -> None:
        (folder / PAGES).mkdir(parents=True)
        page = front_matter(self._game, self._game.title) + self._render("game_page")
        _write(folder / PAGES / "index.md", page)
        _write(folder / CARD, self._render("card"))

    def write_drafts(self, folder: Path) -> None:
        """Search finds a draft by its title, which says that it is one, and never by its cells."""
        game = self._game
        indexed = []
        if not game.chart_names:
            indexed.append(index_page("index.html", f"{game.title} (draft)", []))
        for name, draft in self._drafts.items():
            if page := self.draft_page(name):
                _write(folder / PAGES / f"{name}.md", page)
                names = [IndexEntry("Also called", name)]
                indexed.append(index_page(draft.address, f"{draft.title} (draft)", names))
        if indexed:
            share = index_script(game.id, game.title, [game.id], indexed)
            with (folder / PAGES / INDEX_SCRIPT).open("ab") as index:
                index.write(share.encode(errors="replace"))

    def _linked(self, names: list[str]) -> list[tuple[str, str]]:
        """The title and address of each chart."""
        addresses = {draft.name: draft.address for draft in self._drafts.values()}
        addresses |= {name: page_address(name) for name in self._game.chart_names}
        folder = self._edition.folder
        return [
            (title_in(folder / f"{name}.toml", name), addresses.get(name, "")) for name in names
        ]

    def _render(self, macro: str, *arguments: object) -> str:
        shared = {
            "edition": self._edition,
            "game": self._game,
            "drafts": list(self._drafts.values()),
            "most_faults": MAX_FAULTS_SHOWN,
        }
        macros = templates(__package__).get_template("drafts.html").make_module(shared)
        return str(getattr(macros, macro)(*arguments))


def _write(file: Path, text: str) -> None:
    """A draft's name may hold bytes that are no text at all."""
    file.write_bytes(text.encode(errors="replace"))


def _drafts(edition: Edition) -> Iterator[Draft]:
    for name, faults in edition.drafts.items():
        title = title_in(edition.folder / f"{name}.toml", name)
        is_misnamed = any(fault.code == "name" for fault in faults)
        if is_misnamed or any(bad_name("chart", name, edition.folder)):
            yield Draft(name, title, "", faults)
        else:
            yield Draft(name, title, page_address(name), faults)


def _sheet(file: Path) -> Sheet | None:
    with suppress(PlayaidError):
        return read_sheet(file)
    return None
