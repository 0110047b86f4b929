"""Make the parts of a build side by side, in worker processes."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future, as_completed
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from playaid.check.pool import worker_pool
from playaid.core.errors import PlayaidError
from playaid.core.message import Message
from playaid.publish.parts import BuildJob, BuildPart, Product, jobs_of, run_job


class Finished(NamedTuple):
    part: BuildPart
    refusal: PlayaidError | None  # Why its play aids cannot be printed.


@contextmanager
def making(parts: Sequence[BuildPart], work: Path) -> Iterator[Iterator[Finished]]:
    """Start on the parts, each into `work/KEY`, and give each as it is finished.

    Leaving the block stops whatever is unfinished.
    """
    jobs = [job for part in sorted(parts, key=_longest_first) for job in _jobs_before_check(part)]
    with worker_pool(len(jobs), work) as pool:
        futures = {pool.submit(run_job, job, work / job.part.key): job.part for job in jobs}
        yield _as_finished(futures)


def _jobs_before_check(part: BuildPart) -> list[BuildJob]:
    try:
        return jobs_of(part)
    except PlayaidError:
        return [BuildJob(part)]  # The check will say what is wrong with the game.


def _longest_first(part: BuildPart) -> tuple[bool, int]:
    """PDFs before pages and large games before small, so that no long job is left to the end."""
    return part.product is Product.WEB, -len(os.listdir(part.edition.folder))


def _as_finished(futures: dict[Future[None], BuildPart]) -> Iterator[Finished]:
    refusals: dict[str, PlayaidError] = {}
    jobs_left = Counter(part.key for part in futures.values())
    for future in as_completed(futures):
        part = futures[future]
        try:
            future.result()
        except BrokenExecutor:
            words = "{part}: the worker was killed. Is memory short?"
            raise PlayaidError(Message(words, part=str(part)), "worker-killed") from None
        except PlayaidError as refusal:
            if part.product is not Product.PDF or refusal.code == "unwritable":
                raise
            refusals.setdefault(part.key, refusal)
        jobs_left[part.key] -= 1
        if jobs_left[part.key] == 0:
            yield Finished(part, refusals.get(part.key))
