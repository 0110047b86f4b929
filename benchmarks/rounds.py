"""Time several jobs against each other."""

from collections.abc import Callable
from statistics import median


def medians(rounds: int, *jobs: Callable[[], float]) -> list[float]:
    """The jobs take turns, so that a busy spell slows them alike."""
    times = [[job() for job in jobs] for _ in range(rounds)]
    return [median(each) for each in zip(*times, strict=True)]
