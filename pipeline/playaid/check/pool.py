"""Worker processes that end with their block or their parent, and a way to share games out."""

import gc
import multiprocessing
import os
import signal
import tempfile
import threading
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TypeVar

from playaid.core.errors import PlayaidError

_MOST_WORKERS = 8
# A worker takes about as long to start as this many games take to check.
_GAMES_WORTH_A_WORKER = 8
_OBJECTS_BETWEEN_SWEEPS = 50_000

Task = TypeVar("Task")
Outcome = TypeVar("Outcome")


@contextmanager
def worker_pool(most: int, scratch: Path | None = None) -> Iterator[ProcessPoolExecutor]:
    """Leaving the block stops whatever is unfinished."""
    other_children = set(multiprocessing.active_children())
    # Spawned, so that a worker does not carry a copy of pandas and behaves alike on every system.
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(_worker_count(most), context, _start_worker, (scratch,))
    try:
        yield pool
    finally:
        # The pool can stop its own workers only from Python 3.14.
        for worker in set(multiprocessing.active_children()) - other_children:
            worker.terminate()
        pool.shutdown(cancel_futures=True)


def for_each_game(work: Callable[[Task], Outcome], tasks: Sequence[Task]) -> list[Outcome]:
    """Side by side if there are enough games to repay it, and otherwise in this process."""
    most = len(tasks) // _GAMES_WORTH_A_WORKER
    if _worker_count(most) == 1:
        return list(map(work, tasks))
    outcomes = []
    with worker_pool(most) as pool:
        try:
            for outcome, misreadings in pool.map(partial(_with_misreadings, work), tasks):
                outcomes.append(outcome)
                for words in misreadings:
                    warnings.warn(UnicodeWarning(words), stacklevel=1)
        except BrokenExecutor:
            raise PlayaidError("A worker was killed. Is memory short?", "worker-killed") from None
    return outcomes


def _with_misreadings(work: Callable[[Task], Outcome], task: Task) -> tuple[Outcome, list[str]]:
    """The parent tells of a file that may be misread, in its own manner."""
    with warnings.catch_warnings(record=True, action="always", category=UnicodeWarning) as caught:
        outcome = work(task)
    return outcome, [str(each.message) for each in caught if each.category is UnicodeWarning]


def collect_garbage_seldom() -> None:
    """Charts are many small objects that last, so the usual sweeps cost much and free little."""
    gc.set_threshold(_OBJECTS_BETWEEN_SWEEPS)


def _worker_count(most: int) -> int:
    return max(1, min(most, os.cpu_count() or 1, _MOST_WORKERS))


def _start_worker(scratch: Path | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    collect_garbage_seldom()
    if scratch:
        # A worker is stopped with no chance to tidy up, so WeasyPrint's copies of the fonts must
        # be in a folder that the build removes.
        tempfile.tempdir = str(scratch)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    if parent:
        parent.join()
        os._exit(1)
