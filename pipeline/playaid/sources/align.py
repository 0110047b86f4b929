"""Pair the rows, or the columns, of a CSV with those of its scan."""

from bisect import bisect_left
from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from typing import NamedTuple

Line = tuple[str, ...]


class Alignment(NamedTuple):
    pairs: dict[int, int]  # For each line of the scan that the CSV has, its place there.
    missing: list[int]  # Lines of the scan.
    extra: list[int]  # Lines of the CSV.

    def moved(self) -> list[int]:
        """The fewest lines of the scan that, if put back, leave the rest in order."""
        runs: list[tuple[int, ...]] = []
        ends: list[int] = []
        if list(self.pairs.values()) == sorted(self.pairs.values()):
            return []
        for own, place in self.pairs.items():
            length = bisect_left(ends, place)
            run = (*runs[length - 1], own) if length else (own,)
            ends[length : length + 1], runs[length : length + 1] = [place], [run]
        return sorted(self.pairs.keys() - set(runs[-1]))


def in_place(count: int) -> Alignment:
    return Alignment({index: index for index in range(count)}, [], [])


def align(scanned: Sequence[Line], saved: Sequence[Line], labels: int) -> Alignment:
    """Each line starts with `labels` cells that name it."""
    pairs: dict[int, int] = {}
    keys: list[Callable[[Line], Line]] = [
        lambda line: line,
        lambda line: line[:labels],
        lambda line: line[labels:],
    ]
    for key in keys:
        taken, waiting = set(pairs.values()), defaultdict[Line, deque[int]](deque)
        for place, line in enumerate(saved):
            if place not in taken:
                waiting[key(line)].append(place)
        for own, line in enumerate(scanned):
            if own not in pairs and waiting[key(line)]:
                pairs[own] = waiting[key(line)].popleft()
    # What is left has changed in label and cells alike: pair it by what it follows.
    taken = set(pairs.values())
    for own in range(len(scanned)):
        place = pairs.get(own - 1, len(saved)) + 1 if own else 0
        if own not in pairs and place < len(saved) and place not in taken:
            pairs[own] = place
            taken.add(place)
    return Alignment(
        dict(sorted(pairs.items())),
        [own for own in range(len(scanned)) if own not in pairs],
        [place for place in range(len(saved)) if place not in taken],
    )
