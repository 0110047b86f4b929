"""What the site costs a phone: its scripts and styles, a first answer, and a search of 100 games.

The phone is Chromium with Lighthouse's mobile profile: a processor slowed four times, and a round
trip of 150 ms at 1.6 Mbit/s. The network is slowed by the server, since the browser's own
throttle does not reach the service worker. The server compresses and answers 304, as hosts do.

A first answer is the time from asking for a shot's address until its result is drawn. The baseline
is the same chart as a static page in the same theme, with none of our scripts: it resolves nothing.
The baseline for search is a plain scan of the same index for the words, which forgives nothing.
"""

import gzip
import hashlib
import json
import mimetypes
import re
import string
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from random import Random
from statistics import median
from typing import Any, NamedTuple

from playwright.sync_api import Browser, Page

from benchmarks.chromium import launch_chromium
from benchmarks.rounds import medians
from playaid.core.game import Game, bundled, game_folders
from playaid.core.game_charts import GameCharts
from playaid.publish.site.assemble import GameParts, build_site
from playaid.publish.site.export.pool import announcement
from playaid.publish.site.pages import write_game_pages

ROUNDS = 7
CPU_SLOWDOWN = 4
ROUND_TRIP = 0.15  # In seconds.
BYTES_PER_SECOND = 1_600_000 / 8
PATIENCE_MS = 180_000
GAMES = 100

CHART = "acw-cavalry/fire.html"
STATIC_CHART = "acw-cavalry/static.html"
SHOT = "?battle=brandy-station&weapon=SC&sp=4&range=1&roll=8"
# Each is typed a letter at a time, and each letter is timed.
QUERIES = ("12.9", "1*", "woods?", "stonewall", "calvary", "ammo", "leaders", "range gettysburg")

WHEN_DRAWN = """
window.drawnAt = new Promise((resolve) => {
    const look = () => {
        if (!document.querySelector(%s)?.offsetWidth) return requestAnimationFrame(look);
        setTimeout(() => resolve(performance.now() / 1000));
    };
    requestAnimationFrame(look);
});"""
TIME_KEYS = """async (typed) => {
    const box = document.querySelector("#searchBox");
    const times = [];
    for (const text of typed) {
        await new Promise((resume) => setTimeout(resume, 30));
        const start = performance.now();
        box.value = text;
        box.dispatchEvent(new Event("input"));
        document.querySelector("#hitList").offsetHeight;
        times.push((performance.now() - start) / 1000);
    }
    return times;
}"""
TIME_SCANS = """([texts, typed]) => typed.map((query) => {
    const start = performance.now();
    const words = query.toLowerCase().split(" ");
    window.found = texts.filter((text) => words.every((it) => text.toLowerCase().includes(it)));
    return (performance.now() - start) / 1000;
})"""


class SiteSpeed(NamedTuple):
    """Sizes are of a chart's page, in bytes after gzip. Times are medians, in seconds."""

    our_bytes: int  # Our scripts and styles.
    theme_bytes: int  # The theme's styles, which the baseline loads too.
    cold: float
    cold_static: float
    cached: float  # Saved by the service worker, with the slow signal still there to be asked.
    cached_static: float  # From the browser's own cache, after a 304.
    no_signal: float
    index_ready: float  # From a tap on the box until all 100 games can be searched, once saved.
    key: float  # From a key to its hits.
    slowest_key: float
    key_by_scan: float


class SlowHost(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    line = threading.Lock()  # Answers share the one connection's speed.

    def __init__(self, site: Path, *args: Any) -> None:
        self.site = site
        with suppress(ConnectionError):
            super().__init__(*args)

    def log_message(self, format: str, *args: Any) -> None:
        pass

    def do_GET(self) -> None:
        time.sleep(ROUND_TRIP)
        file = self.site / self.path.partition("?")[0].lstrip("/")
        if not file.is_file():
            self.send_error(404)
            return
        content = file.read_bytes()
        tag = f'"{hashlib.sha256(content).hexdigest()}"'
        is_known = self.headers["If-None-Match"] == tag
        body = b"" if is_known else gzip.compress(content, 6)
        with self.line:
            time.sleep(len(body) / BYTES_PER_SECOND)
        self.send_response(304 if is_known else 200)
        self.send_header("ETag", tag)
        self.send_header("Cache-Control", "no-cache" if file.suffix == ".html" else "max-age=600")
        self.send_header("Content-Type", mimetypes.guess_type(file)[0] or "text/plain")
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


@contextmanager
def slow_host(site: Path) -> Iterator[str]:
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SlowHost, site)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


@contextmanager
def phone(browser: Browser, shown: str) -> Iterator[Page]:
    """A new device, on which `drawnAt` tells when an element first shows."""
    context = browser.new_context(viewport={"width": 390, "height": 664}, is_mobile=True)
    context.set_default_timeout(PATIENCE_MS)
    page = context.new_page()
    page.add_init_script(WHEN_DRAWN % json.dumps(shown))
    context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
    try:
        yield page
    finally:
        context.close()


def visit(page: Page, url: str) -> float:
    page.goto(url)
    return float(page.evaluate("drawnAt"))


def build_shipped(scratch: Path) -> Path:
    """The pages alone, and the baseline's page beside them."""
    games = []
    for folder in game_folders(bundled("source_tables")):
        pages, nothing = scratch / "parts" / folder.name, scratch / "nothing"
        game = Game(folder)
        write_game_pages(GameCharts(game), pages)
        games.append(GameParts(game, pages, nothing, nothing))
    site = scratch / "site"
    build_site(games, site, scratch / "work")
    ours = r"(?s)<script.*?</script>|<link [^>]*assets/styles/[^>]*>"
    (site / STATIC_CHART).write_text(re.sub(ours, "", (site / CHART).read_text("utf-8")), "utf-8")
    return site


def compressed_bytes(site: Path, folders: str) -> int:
    names = re.findall(rf'"\.\./(assets/(?:{folders})/[^"?]+)', (site / CHART).read_text("utf-8"))
    return sum(len(gzip.compress((site / name).read_bytes(), 6)) for name in names)


def first_answers(browser: Browser, host: str) -> list[float]:
    """Cold and cached, ours and the baseline's in turn, and ours with no signal."""
    shot, static = f"{host}/{CHART}{SHOT}", f"{host}/{STATIC_CHART}"
    cold = medians(
        ROUNDS,
        partial(_first_visit, browser, "#answer .result", shot),
        partial(_first_visit, browser, "#r0c0", static),
    )
    # Apart from the cold visits, each of which starts to save the site and so takes a core.
    with phone(browser, "#answer .result") as regular, phone(browser, "#r0c0") as static_regular:
        regular.goto(f"{host}/acw-cavalry/index.html")
        regular.wait_for_selector("text=The charts are saved")
        visit(static_regular, static)
        cached = medians(
            ROUNDS,
            partial(visit, regular, shot),
            partial(visit, static_regular, static),
            partial(_visit_with_no_signal, regular, shot),
        )
    return cold + cached


def _first_visit(browser: Browser, shown: str, url: str) -> float:
    with phone(browser, shown) as newcomer:
        return visit(newcomer, url)


def _visit_with_no_signal(page: Page, url: str) -> float:
    page.context.set_offline(True)
    seconds = visit(page, url)
    page.context.set_offline(False)
    return seconds


def grow_index(site: Path) -> list[str]:
    """Copy the shipped games' shares up to 100, and give every text of the index.

    In each copy a third of the words are spelt in a cipher of its own, so that the number of
    different words grows as it would with real games.
    """
    file = site / "assets" / "index.js"
    script = file.read_text("utf-8")
    shares = [json.loads(each) for each in re.findall(r"\{detail:(.*)\}\)\)", script)]
    *games, manual = shares
    grown, texts, random = [], [], Random(1)
    for count in range(GAMES):
        share = json.loads(json.dumps(games[count % len(games)]))
        is_copy = count >= len(games)
        letters = "".join(random.sample(string.ascii_lowercase, 26))
        cipher = str.maketrans(string.ascii_lowercase, letters)
        if is_copy:
            share["folder"] += f"-{count}"
        for entries in (each for page in share["pages"] for each in page["texts"].values()):
            for at, entry in enumerate(entries):
                text, place = (entry, "") if isinstance(entry, str) else entry
                if is_copy:
                    text = " ".join(_at_times_in(cipher, word, random) for word in text.split())
                entries[at] = (text, place)
                texts.append(text)
        grown.append(announcement("search-share", share))
    file.write_text("".join([*grown, announcement("search-share", manual)]), "utf-8")
    return texts


def _at_times_in(cipher: dict[int, int], word: str, random: Random) -> str:
    return word.translate(cipher) if random.random() < 1 / 3 else word


def search_times(browser: Browser, site: Path) -> list[float]:
    """From disk, which stands for a saved copy: what is timed is the phone's work."""
    texts = grow_index(site)
    typed = [query[:length] for query in QUERIES for length in range(1, len(query) + 1)]
    with phone(browser, "body") as page:
        page.goto((site / "acw-cavalry/index.html").as_uri())
        start = time.perf_counter()
        page.fill("#searchBox", "0zq0")
        page.wait_for_function("document.querySelector('.found').innerText.includes('Nothing')")
        ready = time.perf_counter() - start
        keys = page.evaluate(TIME_KEYS, typed)
        if "Range Effects: Gettysburg" not in page.inner_text("#hit-0"):
            raise SystemExit("Search did not find its chart, so its speed tells nothing.")
        scans = page.evaluate(TIME_SCANS, [texts, typed])
    return [ready, median(keys), max(keys), median(scans)]


def measure(scratch: Path) -> SiteSpeed:
    site = build_shipped(scratch)
    sizes = compressed_bytes(site, "scripts|styles"), compressed_bytes(site, "stylesheets")
    with launch_chromium() as browser, slow_host(site) as host:
        times = [*first_answers(browser, host), *search_times(browser, site)]
    return SiteSpeed(*sizes, *times)
