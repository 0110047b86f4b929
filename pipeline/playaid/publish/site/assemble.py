"""Join the games' pages and the site's frame into a site.

`build_site` does it all. A caller that keeps a site up to date makes the frame once, and then
calls `place_game` for each game that changes and `list_games` after them.
"""

import html
import re
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from playaid.core.club import Club, club_of
from playaid.core.errors import PlayaidError
from playaid.core.game import Game, bundled, is_shipped
from playaid.publish.data import DATABASE, PACKAGE
from playaid.publish.site.frame import HOME, Frame, copy_files, files_in, make_frame
from playaid.publish.site.offline import stamped, write_file_list
from playaid.publish.site.pages import CARD, INDEX_SCRIPT, PAGES

_HOME_MARK = re.compile(r"<!-- (intro|games|notice) -->")
_OTHER_GAME = r'<span data-chart="([^"]*)">[^<]*</span>'
_TITLE = r'title: "(.*)"'

_INVITATION = (
    "Pick a game, or search for a rule number, a result, a terrain or a unit. "
    "It all works with no signal."
)
_NO_GAMES = "There are no charts here yet."


class GameParts(NamedTuple):
    game: Game
    pages: Path
    pdf: Path
    data: Path


def build_site(games: Sequence[GameParts], out: Path, work: Path, club: Club | None = None) -> None:
    """Without `club`, the settings are those that go with the first game."""
    if club is None:
        club = club_of(games[0].game.folder) if games else Club()
    try:
        frame = make_frame(club, work.absolute())
        copy_files(frame.files, files_in(frame.files), out)
        for parts in games:
            place_game(frame, parts, games, out)
        finish_site(frame, club, games, out)
    except OSError as error:
        raise PlayaidError(f"The site cannot be written: {error}") from None


def place_game(frame: Frame, parts: GameParts, games: Sequence[GameParts], site: Path) -> None:
    """Write one game's folder of the site afresh. It may link to the other `games`."""
    folder = site / parts.game.id
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    own = parts.pages / PAGES
    pages = sorted(own.glob("*.md"))
    for page in pages:
        whole = framed(frame, page.read_text("utf-8"), parts.game, games)
        (folder / f"{page.stem}.html").write_bytes(whole)
    copy_files(own, [path for path in files_in(own) if path not in pages], folder)
    for files in (parts.pdf, parts.data):
        copy_files(files, files_in(files), folder)


def framed(frame: Frame, source: str, game: Game, games: Sequence[GameParts]) -> bytes:
    return frame.page(stamped(_link_other_games(source, games), game)).encode()


def finish_site(frame: Frame, club: Club, games: Sequence[GameParts], site: Path) -> None:
    list_games(frame, club, games, site)
    write_file_list(site, frame.version)


def list_games(frame: Frame, club: Club, games: Sequence[GameParts], site: Path) -> None:
    """Write the home page and the search index."""
    (site / HOME).write_bytes(_home_page(frame, club, games, site).encode())
    with (site / "assets" / INDEX_SCRIPT).open("wb") as index:
        for parts in games:
            index.write((parts.pages / PAGES / INDEX_SCRIPT).read_bytes())
        index.write(frame.search_share.encode())


def _home_page(frame: Frame, club: Club, games: Sequence[GameParts], site: Path) -> str:
    by_title = sorted(games, key=lambda parts: (parts.game.title.casefold(), parts.game.id))
    fillings = {
        "intro": _intro(club, has_games=bool(games)),
        "games": "".join((parts.pages / CARD).read_text("utf-8") for parts in by_title),
        "notice": _data_links(site) + _notice(games),
    }
    page = (frame.files / HOME).read_text("utf-8")
    return _HOME_MARK.sub(lambda mark: fillings[mark[1]], page)


def _intro(club: Club, has_games: bool) -> str:
    lines = [f"<h1>{html.escape(club.title)}</h1>"]
    if club.description:
        lines.append(f"<p>{html.escape(club.description)}</p>")
    lines.append(f'<p class="aside">{_INVITATION if has_games else _NO_GAMES}</p>')
    return "\n".join(lines)


def _data_links(site: Path) -> str:
    """A preview has neither file, and a site with no sound chart has no package."""
    if not (site / PACKAGE).is_file():
        return ""
    return (
        f'<p>These charts as data: a <a href="{PACKAGE}">Data Package</a>, '
        f'and a <a href="{DATABASE}" download>SQLite file</a> of every cell.</p>'
    )


def _notice(games: Sequence[GameParts]) -> str:
    """NOTICE tells how the shipped games were made, so a site of other games goes without it."""
    if not any(is_shipped(parts.game) for parts in games):
        return ""
    paragraphs = bundled("NOTICE").read_text("utf-8").split("\n\n")
    return "<h2>About the games that come with playaid</h2>" + "".join(
        f"\n<p>{html.escape(paragraph)}</p>" for paragraph in paragraphs
    )


def _link_other_games(page: str, games: Sequence[GameParts]) -> str:
    def link(mention: re.Match[str]) -> str:
        game, _, chart = html.unescape(mention[1]).partition("/")
        files = (parts.pages / PAGES / f"{chart}.md" for parts in games if parts.game.id == game)
        file = next(files, None)
        title = re.search(_TITLE, file.read_text("utf-8")) if file and file.is_file() else None
        if title is None:
            return mention[0]
        shown = title[1].replace("\\\\", "\\")
        return f'<a href="../{quote(game)}/{quote(chart)}.html">{shown}</a>'

    return re.sub(_OTHER_GAME, link, page)
