import functools
import http.server
import threading
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from playaid.core.game import Game, game_folders
from playaid.core.game_charts import GameCharts
from playaid.publish.site.assemble import GameParts, build_site
from playaid.publish.site.pages import write_game_pages

HERE = Path(__file__).parent
PHONE = {"width": 360, "height": 740}


def game_parts(folder, work):
    """A game's real pages, with stand-ins for the PDFs and data that other stages make."""
    game = Game(folder)
    parts = GameParts(game, *(work / game.id / name for name in ("pages", "pdf", "data")))
    for each in parts[1:]:
        each.mkdir(parents=True)
    write_game_pages(GameCharts(game), parts.pages)
    for stem in [f"{game.id}-{battle}" for battle in game.battles] or [game.id]:
        for paper in ("letter", "a4"):
            (parts.pdf / f"{stem}-{paper}.pdf").write_text("%PDF")
    for chart in game.chart_names:
        for suffix in ("csv", "json"):
            (parts.data / f"{chart}.{suffix}").write_text("{}")
    return parts


@pytest.fixture(scope="session")
def build():
    """Build the site of some games' folders in `work`, and give its folder."""

    def build_in(work, *folders):
        parts = [game_parts(folder, work / "parts") for folder in folders]
        build_site(parts, work / "site", work / "work")
        return work / "site"

    return build_in


@pytest.fixture(scope="session")
def shelves():
    """The shipped games, and invented ones with other shapes of chart and with markup as text."""
    folders = [*game_folders(HERE.parents[2] / "source_tables"), *game_folders(HERE / "games")]
    return {folder.name: GameCharts(Game(folder)) for folder in folders}


@pytest.fixture(scope="session")
def site(build, shelves, tmp_path_factory):
    return build(tmp_path_factory.mktemp("site"), *(each.game.folder for each in shelves.values()))


def watch(page, site, faults):
    """Add each script error and each request for something outside the site to `faults`."""

    def check(request):
        if not request.url.startswith((site.as_uri(), "data:", "http://127.0.0.1:")):
            faults.append(f"request for {request.url}")

    page.on("request", check)
    page.on("pageerror", lambda error: faults.append(f"{page.url}: {error}"))


@pytest.fixture
def open_page(browser, site):
    """Open a page from disk, on a phone. A script error or an outside request fails the test."""
    contexts, faults = [], []

    def open_at(address, **options):
        contexts.append(browser.new_context(**{"viewport": PHONE} | options))
        page = contexts[-1].new_page()
        page.set_default_timeout(15_000)
        watch(page, site, faults)
        page.goto(address if "://" in address else f"{site.as_uri()}/{address}")
        return page

    yield open_at
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture(scope="module")
def watched_tab(browser, site):
    with browser.new_context(reduced_motion="reduce") as context:
        context.set_default_timeout(15_000)
        page, faults = context.new_page(), []
        watch(page, site, faults)
        yield page, faults


@pytest.fixture
def play(watched_tab, site):
    """As `open_page`, but in one tab that is wiped each time, which takes a third as long."""
    phone, faults = watched_tab
    faults.clear()

    def open_at(address, viewport=PHONE, color_scheme="light"):
        phone.set_viewport_size(viewport)
        phone.emulate_media(color_scheme=color_scheme)
        phone.goto(f"{site.as_uri()}/{address}")
        phone.context.new_cdp_session(phone).send("Page.resetNavigationHistory")
        return phone

    yield open_at
    phone.evaluate("localStorage.clear(); history.replaceState(null, '', '?wiped')")
    assert faults == []


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def do_GET(self):
        if self.server.held in self.path:
            self.server.signal.wait()
        path, mark, query = self.path.partition("?")
        if self.server.drops_html and path.endswith(".html"):
            self.send_response(308)
            short = path.removesuffix("index.html").removesuffix(".html")
            self.send_header("Location", short + mark + query)
            self.end_headers()
            return
        if self.server.drops_html and Path(self.translate_path(f"{path}.html")).is_file():
            self.path = f"{path}.html"
        with suppress(ConnectionError):
            super().do_GET()

    def log_message(self, *_):
        pass


@pytest.fixture
def serve():
    """Serve a folder on a free local port for the length of a `with` block.

    While `signal` is clear, the server takes requests and does not answer those that have `held`
    in their address. With `drops_html`, it redirects `page.html` to `page`, as many hosts do.
    """

    @contextmanager
    def serving(folder, signal=None, drops_html=False, held="/"):
        handler = functools.partial(QuietHandler, directory=folder)
        with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
            server.drops_html, server.held = drops_html, held
            server.signal = signal or threading.Event()
            server.signal.set()
            threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
            try:
                yield f"http://127.0.0.1:{server.server_port}"
            finally:
                server.signal.set()
                server.shutdown()

    return serving
