"""Gather the games' pages with the home page and the manual, and run MkDocs over them."""

import html
import logging
import os
import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from playaid.core.errors import PlayaidError
from playaid.core.game import Game, bundled
from playaid.publish.site.manual import manual_index, manual_pages
from playaid.publish.site.offline import fingerprint, write_file_list
from playaid.publish.site.pages import CARD, INDEX_SCRIPT, PAGES

# MkDocs holds every page of a run in memory, so a large shelf is built in several.
GAMES_IN_A_RUN = 10

_GAMES_MARK = "<!-- games -->"
_NOTICE_MARK = "<!-- notice -->"
_OTHER_GAME = r'<span data-chart="([^"]*)">[^<]*</span>'
_TITLE = r'title: "(.*)"'


class GameParts(NamedTuple):
    game: Game
    pages: Path
    pdf: Path
    data: Path


def build_site(games: Sequence[GameParts], out: Path, work: Path) -> None:
    try:
        _build(games, out.absolute(), work.absolute())
    except OSError as error:
        raise PlayaidError(f"The site cannot be written: {error}") from None


def _build(games: Sequence[GameParts], out: Path, work: Path) -> None:
    folders = {parts.game.id: parts.pages / PAGES for parts in games}
    version = fingerprint(*_files(bundled("site") / "assets"))
    for start in range(0, len(games) or 1, GAMES_IN_A_RUN):
        docs, batch = work / f"docs-{start}", games[start : start + GAMES_IN_A_RUN]
        shutil.rmtree(docs, ignore_errors=True)
        for parts in batch:
            _gather_game(parts, docs / parts.game.id, folders)
        if start == 0:
            _gather_shared(games, docs)
            _run_mkdocs(docs, out, version)
            continue
        # A later run has only games, which join the site that the first one made.
        built = work / f"site-{start}"
        _run_mkdocs(docs, built, version)
        for parts in batch:
            shutil.move(built / parts.game.id, out / parts.game.id)
    write_file_list(out, version)


def _files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())


def _copy(source: Path, target: Path) -> None:
    """Contents only: the bundled files may be read-only, and the copies must not be."""
    for path in _files(source):
        copy = target / path.relative_to(source)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, copy)


def _gather_shared(games: Sequence[GameParts], docs: Path) -> None:
    _copy(bundled("site"), docs)
    by_title = sorted(games, key=lambda parts: (parts.game.title.casefold(), parts.game.id))
    cards = "".join((parts.pages / CARD).read_text("utf-8") for parts in by_title)
    home = (docs / "index.md").read_text("utf-8").replace(_NOTICE_MARK, _notice(games))
    (docs / "index.md").write_bytes(home.replace(_GAMES_MARK, cards).encode())
    with (docs / "assets" / INDEX_SCRIPT).open("wb") as index:
        for parts in games:
            index.write((parts.pages / PAGES / INDEX_SCRIPT).read_bytes())
        index.write(manual_index(docs).encode())


def _notice(games: Sequence[GameParts]) -> str:
    """NOTICE tells how the shipped games were made, so a site of other games goes without it."""
    if not any((bundled("source_tables") / parts.game.id).is_dir() for parts in games):
        return ""
    paragraphs = bundled("NOTICE").read_text("utf-8").split("\n\n")
    return "<h2>About the games that come with playaid</h2>" + "".join(
        f"\n<p>{html.escape(paragraph)}</p>" for paragraph in paragraphs
    )


def _gather_game(parts: GameParts, folder: Path, folders: dict[str, Path]) -> None:
    for source in (parts.pages / PAGES, parts.pdf, parts.data):
        _copy(source, folder)

    def link(mention: re.Match[str]) -> str:
        game, _, chart = html.unescape(mention[1]).partition("/")
        page = folders[game] / f"{chart}.md" if game in folders else None
        title = re.search(_TITLE, page.read_text("utf-8")) if page and page.is_file() else None
        if title is None:
            return mention[0]
        shown = title[1].replace("\\\\", "\\")
        return f'<a href="../{quote(game)}/{quote(chart)}.html">{shown}</a>'

    for page in folder.glob("*.md"):
        linked, count = re.subn(_OTHER_GAME, link, page.read_text("utf-8"))
        if count:
            page.write_bytes(linked.encode())


def _run_mkdocs(docs: Path, site: Path, version: str) -> None:
    os.environ.setdefault("NO_MKDOCS_2_WARNING", "1")
    from mkdocs.commands.build import build
    from mkdocs.config import load_config
    from mkdocs.exceptions import MkDocsException

    with _quiet():
        try:
            config: Any = load_config(
                str(bundled("mkdocs.yml")), docs_dir=str(docs), site_dir=str(site)
            )
            config.nav = manual_pages(docs, config.nav)
            config.extra["assets"] = version
            # The sitemap is dated, and the 404 page's links hold only at the top of a host.
            config.theme.static_templates.clear()
            build(config)
        except MkDocsException as error:
            raise PlayaidError(f"MkDocs could not build the site: {error}") from None


@contextmanager
def _quiet() -> Iterator[None]:
    log = logging.getLogger("mkdocs")
    level = log.level
    log.setLevel(logging.CRITICAL)
    try:
        yield
    finally:
        log.setLevel(level)
