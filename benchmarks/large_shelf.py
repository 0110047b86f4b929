"""How soon a saved chart shows in `playaid serve`, with 100 games.

Each round saves a new title in a chart, and asks for its page until the title is there. The chart
is the Fire table of the largest shipped game, which is the slowest case. The baseline is the same
save on a shelf that holds that game alone, so the ratio is what the other 99 games cost.
"""

import re
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from typing import NamedTuple

from playaid.core.game import bundled, game_folders
from playaid.publish.serve.server import VERSION_ADDRESS

COPIES = 20  # Of each of the five shipped games.
ROUNDS = 7
LARGE_CHART = "acw-cavalry/fire"
SMALL_CHART = "koeniggraetz/combat"
PAUSE = 3  # Between saves, in which the rest of the game is redone.
PATIENCE = 120  # In seconds.


class ShelfTimes(NamedTuple):
    """Medians, in seconds."""

    start: float  # Until 100 games are served.
    save: float  # Of a chart of the largest game, among 100.
    save_alone: float  # The baseline.
    small_save: float  # Of a chart of a game of two charts, among 100.


class Served(NamedTuple):
    tables: Path
    port: int

    def get(self, address: str) -> str:
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)) as connection:
            connection.request("GET", address)
            return connection.getresponse().read().decode()

    def save(self, chart: str, title: str) -> float:
        """The wait for the new page, which is asked for as a browser does: when told to reload."""
        file = self.tables / f"{chart}.toml"
        text = re.sub(r"(?m)^title = .*", f'title = "{title}"', file.read_text("utf-8"), count=1)
        seen = self.get(f"{VERSION_ADDRESS}/{chart}.html")
        start = time.perf_counter()
        file.write_text(text, "utf-8")
        while time.perf_counter() - start < PATIENCE:
            version = self.get(f"{VERSION_ADDRESS}/{chart}.html")
            if version != seen and f"<h1>{title}" in (page := self.get(f"/{chart}.html")):
                if "draft-notice" in page:
                    raise SystemExit(f"{chart} became a draft, whose page is quicker to make.")
                return time.perf_counter() - start
            seen = version
            time.sleep(0.02)
        raise SystemExit(f"The change to {chart} never showed.")


@contextmanager
def serving(tables: Path) -> Iterator[Served]:
    words = [sys.executable, "-m", "playaid", "serve", "--port", "0", "--tables", str(tables)]
    log = tables.with_suffix(".log")
    with log.open("w") as output, subprocess.Popen(words, stdout=output) as server:
        try:
            while not (found := re.search(r"Serving http://[\d.]+:(\d+)", log.read_text())):
                if server.poll() is not None:
                    raise SystemExit(f"serve stopped:\n{log.read_text()}")
                time.sleep(0.05)
            yield Served(tables, int(found[1]))
        finally:
            server.send_signal(signal.SIGTERM)


def measure(scratch: Path) -> ShelfTimes:
    for game in game_folders(bundled("source_tables")):
        for copy in range(COPIES):
            name = f"{game.name}-{copy}" if copy else game.name
            shutil.copytree(game, scratch / "hundred" / name)
    largest = Path(LARGE_CHART).parent
    shutil.copytree(scratch / "hundred" / largest, scratch / "one" / largest)

    began = time.perf_counter()
    with serving(scratch / "hundred") as hundred:
        start = time.perf_counter() - began
        with serving(scratch / "one") as one:
            saves = ((hundred, LARGE_CHART), (one, LARGE_CHART), (hundred, SMALL_CHART))
            times: list[list[float]] = [[] for _ in saves]
            for number in range(ROUNDS):  # They take turns, so that a busy spell slows them alike.
                for (served, chart), taken in zip(saves, times, strict=True):
                    taken.append(served.save(chart, f"Round {number}"))
                    time.sleep(PAUSE)
    return ShelfTimes(start, *map(median, times))
