"""The parts of a build that depend on one game alone, made side by side in worker processes."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager
from enum import Enum
from pathlib import Path
from typing import NamedTuple

from playaid.core.files import write_whole
from playaid.core.game import Game
from playaid.core.game_charts import GameCharts
from playaid.publish.cache import digest, engine_digest, tree_digest
from playaid.publish.data import write_game_data
from playaid.publish.pdf.aids import PAPERS, render_aids
from playaid.publish.site.pages import write_game_pages
from playaid.publish.writing import writing

MAX_WORKERS = 8


class Product(Enum):
    WEB = "pages and data"
    PDF = "PDFs"


class BuildPart(NamedTuple):
    game_folder: Path
    product: Product
    key: str  # A hash of all that goes into it.

    def __str__(self) -> str:
        return f"{self.game_folder.name}: {self.product.value}"


def game_parts(folder: Path) -> dict[Product, BuildPart]:
    """The folder's name is in the key, since a copied game is a new game."""
    inputs = (engine_digest(), folder.name, tree_digest(folder))
    return {each: BuildPart(folder, each, digest(*inputs, each.name)) for each in Product}


def make_part(part: BuildPart, target: Path) -> None:
    game = Game(part.game_folder)
    with writing(target):
        target.mkdir(parents=True)
        if part.product is Product.WEB:
            charts = GameCharts(game)
            write_game_pages(charts, target / "pages")
            write_game_data(charts, target / "data")
        else:
            for name, pdf in render_aids(game, *PAPERS).items():
                write_whole(target / name, pdf)


@contextmanager
def making(parts: Sequence[BuildPart], work: Path) -> Iterator[dict[Future[None], BuildPart]]:
    """Start on the parts, each into `work/KEY`. Leaving the block stops whatever is unfinished."""
    workers = max(1, min(len(parts), os.cpu_count() or 1, MAX_WORKERS))
    others = set(multiprocessing.active_children())
    # Spawned, so that a worker does not carry a copy of pandas and behaves alike on every system.
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker)
    try:
        ordered = sorted(parts, key=_longest_first)
        yield {pool.submit(make_part, part, work / part.key): part for part in ordered}
    finally:
        for worker in set(multiprocessing.active_children()) - others:
            worker.terminate()
        pool.shutdown(cancel_futures=True)


def _longest_first(part: BuildPart) -> tuple[bool, int]:
    """PDFs before pages and large games before small, so that no long job is left to the end."""
    return part.product is Product.WEB, -len(os.listdir(part.game_folder))


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    if parent:
        parent.join()
        os._exit(1)
