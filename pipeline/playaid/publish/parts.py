"""The parts of a build that depend on one game alone, made side by side in worker processes."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from playaid.core.files import write_whole
from playaid.core.game import Game
from playaid.publish.cache import digest, engine_digest, tree_digest

WEB, PDF = "pages and data", "PDFs"
MAX_WORKERS = 8


class Part(NamedTuple):
    folder: Path
    kind: str  # WEB or PDF
    key: str


def game_parts(folder: Path, kinds: Sequence[str]) -> list[Part]:
    """The folder's name is in the key, since a copied game is a new game."""
    content = tree_digest(folder)
    return [
        Part(folder, kind, digest(engine_digest(), folder.name, content, kind)) for kind in kinds
    ]


def make_part(part: Part, target: Path) -> None:
    # Each import waits until it is needed: a worker may only ever be given one kind of part.
    game = Game(part.folder)
    target.mkdir(parents=True)
    if part.kind == WEB:
        from playaid.core.game_charts import GameCharts
        from playaid.publish.data import write_game_data
        from playaid.publish.site.pages import write_game_pages

        shelf = GameCharts(game)
        for name, write in (("pages", write_game_pages), ("data", write_game_data)):
            (target / name).mkdir()
            write(shelf, target / name)
    else:
        from playaid.publish.pdf.aids import PAPERS, render_aids

        for name, pdf in render_aids(game, *PAPERS).items():
            write_whole(target / name, pdf)


@contextmanager
def making(parts: Sequence[Part], work: Path) -> Iterator[dict[Future[None], Part]]:
    """Start on the parts, each into `work/KEY`. Leaving the block stops whatever is unfinished."""
    count = max(1, min(len(parts), os.cpu_count() or 1, MAX_WORKERS))
    others = set(multiprocessing.active_children())
    # Spawned, so that a worker does not carry a copy of pandas and behaves alike on every system.
    pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _start_worker)
    try:
        # The largest first, so that no worker is left alone with a long job at the end.
        ordered = sorted(parts, key=lambda part: (part.kind == WEB, -len(os.listdir(part.folder))))
        yield {pool.submit(make_part, part, work / part.key): part for part in ordered}
    finally:
        for worker in set(multiprocessing.active_children()) - others:
            worker.terminate()
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
