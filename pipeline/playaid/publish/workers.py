"""Make the parts of a build side by side, in worker processes."""

import multiprocessing
import os
import signal
import tempfile
import threading
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, as_completed
from contextlib import contextmanager
from pathlib import Path

from playaid.core.errors import PlayaidError
from playaid.core.message import Message
from playaid.publish.parts import BuildJob, BuildPart, Product, jobs_of, run_job

_MOST_WORKERS = 8


@contextmanager
def making(parts: Sequence[BuildPart], work: Path) -> Iterator[Iterator[BuildPart]]:
    """Start on the parts, each into `work/KEY`, and give each as it is finished.

    Leaving the block stops whatever is unfinished.
    """
    jobs = [job for part in sorted(parts, key=_longest_first) for job in _jobs_before_check(part)]
    worker_count = max(1, min(len(jobs), os.cpu_count() or 1, _MOST_WORKERS))
    other_children = set(multiprocessing.active_children())
    # Spawned, so that a worker does not carry a copy of pandas and behaves alike on every system.
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(worker_count, context, _start_worker, (work,))
    try:
        futures = {pool.submit(run_job, job, work / job.part.key): job.part for job in jobs}
        yield _as_finished(futures)
    finally:
        # The pool can stop its own workers only from Python 3.14.
        for worker in set(multiprocessing.active_children()) - other_children:
            worker.terminate()
        pool.shutdown(cancel_futures=True)


def _jobs_before_check(part: BuildPart) -> list[BuildJob]:
    try:
        return jobs_of(part)
    except PlayaidError:
        return [BuildJob(part)]  # The check will say what is wrong with the game.


def _longest_first(part: BuildPart) -> tuple[bool, int]:
    """PDFs before pages and large games before small, so that no long job is left to the end."""
    return part.product is Product.WEB, -len(os.listdir(part.edition.folder))


def _as_finished(futures: dict[Future[None], BuildPart]) -> Iterator[BuildPart]:
    jobs_left = Counter(part.key for part in futures.values())
    for future in as_completed(futures):
        part = futures[future]
        try:
            future.result()
        except BrokenExecutor:
            words = "{part}: the worker was killed. Is memory short?"
            raise PlayaidError(Message(words, part=str(part)), "worker-killed") from None
        jobs_left[part.key] -= 1
        if jobs_left[part.key] == 0:
            yield part


def _start_worker(work: Path) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # A worker is stopped with no chance to tidy up, so WeasyPrint's copies of the fonts must be
    # in a folder that the build removes.
    tempfile.tempdir = str(work)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    if parent:
        parent.join()
        os._exit(1)
