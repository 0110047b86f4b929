"""Time each job beside its baseline, in the same run, and print the ratios as a Markdown table.

python -m benchmarks.speed [lookup] [odds] [check] [shelf] [build] [scale] [serve] [site]
"""

import compileall
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Callable, Iterator
from itertools import cycle, product
from pathlib import Path
from typing import NamedTuple

import playaid
from benchmarks.rounds import medians
from playaid.core.game import Game, bundled, game_folders
from playaid.core.game_charts import GameCharts
from playaid.publish.data import RESOURCES, write_game_data, write_package

PYTHON = sys.executable
PLAYAID = Path(PYTHON).with_name("playaid")
CORRECTION = """
[[correction]]
chart = "activation"
row = "{}"
column = "{}"
was = "No activation"
now = "Activate one formation"
reason = "A change for the benchmark to rebuild."
"""
CELLS = ((6, "Union"), (5, "Confederates"))


class Result(NamedTuple):
    work: str
    baseline: str
    ours: float
    theirs: float
    target: float | None = None
    unit: str = "s"

    def __str__(self) -> str:
        ratio = self.ours / self.theirs
        verdict = ""
        if self.target is not None:
            verdict = f"{self.target:g}" + ("" if ratio <= self.target else " (missed)")
        ours, theirs = (f"{value:.3g} {self.unit}" for value in (self.ours, self.theirs))
        return f"| {self.work} | {ours} | {self.baseline} | {theirs} | {ratio:.2f} | {verdict} |"


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # The peak of the largest single process.


def measure(*words: str | Path) -> Cost:
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        process = subprocess.Popen(words, stdout=output, stderr=output)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            output.seek(0)
            raise SystemExit(f"{words} failed:\n{output.read().decode()[-2000:]}")
    return Cost(seconds, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))


def timed(*words: str | Path) -> Callable[[], float]:
    return lambda: measure(*words).seconds


def shelf_of(copies: int, folder: Path) -> Path:
    for game in game_folders(bundled("source_tables")):
        for copy in range(copies):
            shutil.copytree(game, folder / (f"{game.name}-{copy}" if copy else game.name))
    return folder


def fire_questions() -> list[dict[str, int]]:
    """Every roll, every strength up to the last column's, and every shift that the chart allows."""
    every = product(range(2, 13), range(1, 69), range(-4, 5))
    return [{"roll": roll, "strength": strength, "shift": shift} for roll, strength, shift in every]


def library_lookup(tables: Path) -> Result:
    """Each round loads the chart anew and asks each question once, so nothing can be remembered."""
    import pandas as pd

    questions = fire_questions()
    frame = pd.read_csv(tables / "acw-cavalry" / "fire.csv", dtype=str, index_col=0)
    chart = playaid.load("acw-cavalry/fire", tables)
    hits = [chart.lookup(**question) for question in questions]
    # The baseline is handed the labels of the same cells: it has no band to find, and no shift.
    labels = [
        (frame.index[chart.rows.index(hit.row)], frame.columns[chart.columns.index(hit.column)])
        for hit in hits
    ]

    def ours() -> float:
        fire = playaid.load("acw-cavalry/fire", tables)
        start = time.perf_counter()
        for question in questions:
            fire.lookup(**question)
        return (time.perf_counter() - start) / len(questions) * 1e6

    def theirs() -> float:
        start = time.perf_counter()
        for row, column in labels:
            frame.at[row, column]
        return (time.perf_counter() - start) / len(labels) * 1e6

    each = medians(15, ours, theirs)
    return Result("`lookup` in the library", "`DataFrame.at`", each[0], each[1], 1, "µs")


def lookups(scratch: Path) -> Iterator[Result]:
    yield library_lookup(shelf_of(1, scratch / "tables"))
    words = ("lookup", "acw-cavalry/fire", "roll=8", "strength=12")
    whole, bare = medians(41, timed(PLAYAID, *words), timed(PYTHON, "-c", "pass"))
    yield Result("`playaid lookup`", "`python -c pass`", whole * 1000, bare * 1000, 8, "ms")


def whole_fight(scratch: Path) -> Iterator[Result]:
    """Both start from charts that are loaded, and work the whole chain out anew each time."""
    from benchmarks.icepool_fight import SHOT, read_columns, summary

    tables = shelf_of(1, scratch / "tables")
    fire, columns = playaid.load("acw-cavalry/fire", tables), read_columns(tables / "acw-cavalry")
    ours, theirs = medians(
        101,
        lambda: timeit.timeit(lambda: fire.odds(**SHOT).fight, number=1),
        lambda: timeit.timeit(lambda: summary(columns), number=1),
    )
    yield Result("`odds` of a whole shot", "icepool", ours * 1000, theirs * 1000, 1, "ms")


def check(scratch: Path) -> Iterator[Result]:
    checking = timed(PLAYAID, "check", "--tables", shelf_of(1, scratch / "tables"))
    ours, theirs = medians(7, checking, timed(PYTHON, "-c", "import pandera.pandas"))
    yield Result("`check`, five games", "importing pandera", ours, theirs, 1.5)


def check_shelf(scratch: Path) -> Iterator[Result]:
    tables, data = shelf_of(20, scratch / "tables"), scratch / "data"
    for folder in game_folders(tables):
        write_game_data(GameCharts(Game(folder)), data / folder.name)
    write_package(sorted(data.glob(f"*/{RESOURCES}")), data)
    # The frames and plans would slow the baseline with work that `check` is not asked for.
    file = data / "datapackage.json"
    package = json.loads(file.read_bytes())
    package["resources"] = [each for each in package["resources"] if each["name"].count("/") == 1]
    file.write_text(json.dumps(package), "utf-8")
    validating = timed(PYTHON, "-m", "frictionless", "validate", file)
    ours, theirs = medians(3, timed(PLAYAID, "check", "--tables", tables), validating)
    yield Result("`check`, 100 games", "`frictionless validate`", ours, theirs, 1)


def cold_build(tables: Path, out: Path) -> Cost:
    shutil.rmtree(out, ignore_errors=True)
    return measure(PLAYAID, "build", "--tables", tables, "--out", out)


def builds(scratch: Path) -> Iterator[Result]:
    tables, out = shelf_of(1, scratch / "tables"), scratch / "dist"
    rebuild = timed(PLAYAID, "build", "--tables", tables, "--out", out)
    corrections = tables / "gettysburg-1863" / "corrections.toml"
    original, cells = corrections.read_text("utf-8"), cycle(CELLS)

    def after_a_correction() -> float:
        corrections.write_text(original + CORRECTION.format(*next(cells)), "utf-8")
        measure(PLAYAID, "clean", "--force", "--tables", tables)
        return rebuild()

    plain, cold, corrected, unchanged = medians(
        3,
        timed(PYTHON, "-m", "benchmarks.plain_script", tables, scratch / "plain"),
        lambda: cold_build(tables, out).seconds,
        after_a_correction,
        rebuild,
    )
    yield Result("Cold `build`", "the plain script", cold, plain, 3)
    yield Result("Rebuild, one cell corrected", "the plain script", corrected, plain, 1)
    yield Result("Rebuild, nothing changed", "the plain script", unchanged, plain, 0.25)


def scale(scratch: Path) -> Iterator[Result]:
    five, fifty = (cold_build(shelf_of(n, scratch / f"x{n}"), scratch / "dist") for n in (1, 10))
    yield Result("Cold `build`, 50 games", "five games", fifty.seconds, five.seconds, 10)
    yield Result("Its peak memory", "five games", fifty.megabytes, five.megabytes, 1.5, "MB")


def serve(scratch: Path) -> Iterator[Result]:
    from benchmarks import large_shelf

    times = large_shelf.measure(scratch)
    alone = "that game alone"
    yield Result("A save shows in `serve`, 100 games", alone, times.save, times.save_alone)
    yield Result("The same, in a small game", "the largest game", times.small_save, times.save)
    yield Result("`serve` starts, 100 games", "one save", times.start, times.save)


def site(scratch: Path) -> Iterator[Result]:
    from benchmarks import site_speed

    speed = site_speed.measure(scratch)
    sizes = speed.our_bytes / 1000, speed.theme_bytes / 1000
    yield Result("Our scripts and styles, gzipped", "the theme's styles", *sizes, unit="kB")
    static, scan = "a static page", "a plain scan"
    for work, baseline, ours, theirs in (
        ("First answer on a phone, cold", static, speed.cold, speed.cold_static),
        ("The same, from the cache", static, speed.cached, speed.cached_static),
        ("The same, with no signal", static, speed.no_signal, speed.cached_static),
        (
            "Search is ready, 100 games",
            "a cached static page",
            speed.index_ready,
            speed.cached_static,
        ),
    ):
        yield Result(work, baseline, ours, theirs)
    for work, seconds in (("A key in search", speed.key), ("The slowest key", speed.slowest_key)):
        yield Result(work, scan, seconds * 1000, speed.key_by_scan * 1000, unit="ms")


GROUPS = {
    "lookup": lookups,
    "odds": whole_fight,
    "check": check,
    "shelf": check_shelf,
    "build": builds,
    "scale": scale,
    "serve": serve,
    "site": site,
}


def main(names: list[str]) -> None:
    if not set(names) <= set(GROUPS):
        raise SystemExit(f"Choose from: {' '.join(GROUPS)}")
    # pip compiles what it installs, but not a checkout.
    compileall.compile_dir(Path(playaid.__file__).parent, quiet=1)
    print("| Work | Ours | Baseline | Its cost | Ratio | Target |\n|---|--:|---|--:|--:|--:|")
    for name in names or GROUPS:
        with tempfile.TemporaryDirectory() as scratch:
            for result in GROUPS[name](Path(scratch)):
                print(result, flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
