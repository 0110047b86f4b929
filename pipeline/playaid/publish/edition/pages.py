"""An edition's pages: those of its sound copy with notices added, and a page for each draft."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from playaid.check.names import bad_name
from playaid.core.errors import PlayaidError
from playaid.core.game_charts import GameCharts
from playaid.core.sheet import Sheet, read_sheet
from playaid.publish.edition.choose import Edition, Fault
from playaid.publish.edition.sound_copy import SoundCopy, title_in
from playaid.publish.site.links import page_address
from playaid.publish.site.pages import CARD, INDEX_SCRIPT, PAGES, front_matter, write_game_pages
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
    if edition.is_whole:
        write_game_pages(charts, folder)
        return
    pages = _EditionPages(edition, copy, folder)
    if copy.game.chart_names:
        write_game_pages(charts, folder)
        pages.add_notices()
    else:
        pages.write_game_of_drafts()
    pages.write_drafts()


class _EditionPages:
    def __init__(self, edition: Edition, copy: SoundCopy, folder: Path) -> None:
        self._edition = edition
        self._copy = copy
        self._card = folder / CARD
        self._pages = folder / PAGES
        self._drafts = list(_drafts(edition))

    def add_notices(self) -> None:
        self._add_notice("index", self._render("game_notice"))
        for name, waits_for in self._copy.no_procedure.items():
            self._add_notice(name, self._render("no_procedure", self._linked(waits_for)))
        for name, waits_for in self._copy.no_follow_up.items():
            self._add_notice(name, self._render("no_follow_up", self._linked(waits_for)))
        for draft in self._drafts:
            if draft.name in self._edition.on_trial:
                self._add_notice(draft.name, self._render("on_trial", draft))
        card, end, rest = self._card.read_text("utf-8").rpartition("</section>")
        self._card.write_bytes((card + self._render("card_notice") + end + rest).encode())

    def write_game_of_drafts(self) -> None:
        game = self._copy.game
        self._pages.mkdir(parents=True)
        self._write_page("index", game.title, self._render("game_page"))
        self._card.write_bytes(self._render("card").encode())
        (self._pages / INDEX_SCRIPT).touch()

    def write_drafts(self) -> None:
        """Search finds a draft by its title, which says that it is one, and never by its cells."""
        game = self._copy.game
        indexed = []
        if not game.chart_names:
            indexed.append(index_page("index.html", f"{game.title} (draft)", []))
        for draft in self._drafts:
            if draft.address and draft.name not in self._edition.on_trial:
                title = f"{draft.title} (draft)"
                sheet = _sheet(self._edition.folder / f"{draft.name}.csv")
                page = self._render("draft_page", draft, sheet)
                self._write_page(draft.name, f"{title} - {game.title}", page)
                names = [IndexEntry("Also called", draft.name)]
                indexed.append(index_page(draft.address, title, names))
        if indexed:
            with (self._pages / INDEX_SCRIPT).open("ab") as index:
                index.write(index_script(game.id, game.title, [game.id], indexed).encode())

    def _linked(self, names: list[str]) -> list[tuple[str, str]]:
        """The title and address of each chart."""
        addresses = {draft.name: draft.address for draft in self._drafts}
        addresses |= {name: page_address(name) for name in self._copy.game.chart_names}
        folder = self._edition.folder
        return [
            (title_in(folder / f"{name}.toml", name), addresses.get(name, "")) for name in names
        ]

    def _write_page(self, name: str, title: str, html: str) -> None:
        page = front_matter(self._copy.game, title) + html
        (self._pages / f"{name}.md").write_bytes(page.encode(errors="replace"))

    def _add_notice(self, name: str, html: str) -> None:
        """Under the page's title."""
        file = self._pages / f"{name}.md"
        page = file.read_text("utf-8").replace("</h1>", f"</h1>\n{html}", 1)
        file.write_bytes(page.encode(errors="replace"))

    def _render(self, macro: str, *arguments: object) -> str:
        shared = {
            "edition": self._edition,
            "game": self._copy.game,
            "drafts": self._drafts,
            "most_faults": MAX_FAULTS_SHOWN,
        }
        macros = templates(__package__).get_template("drafts.html").make_module(shared)
        return str(getattr(macros, macro)(*arguments))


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
