"""Pair the rows, or the columns, of two readings of one table.

`check` pairs a CSV with its scan, and `import` pairs one scan of a chart with another.

    first        second
    1  AE  AR    1  AE  AR     the same line
    2  AR  EX                  missing
    3  EX  DR    3  EX  DE     the same label
    4  DR  DE    A  DR  DE     the same cells
"""

from bisect import bisect_left
from collections import defaultdict, deque
from collections.abc import Sequence
from typing import NamedTuple

Line = tuple[str, ...]  # A row or a column: its labels, and then its cells.


class Alignment(NamedTuple):
    """Lines are given by their index."""

    pairs: dict[int, int]  # For each line of the first reading that the second has, where it is.
    missing: list[int]  # Lines that only the first has.
    extra: list[int]  # Lines that only the second has.

    def moved(self) -> list[int]:
        """The fewest lines of the first reading that, if put back, leave the rest in order."""
        return sorted(self.pairs.keys() - _longest_run_in_order(self.pairs))


def in_place(count: int) -> Alignment:
    """Each line paired with the line at the same index."""
    return Alignment({index: index for index in range(count)}, [], [])


def align(first: Sequence[Line], second: Sequence[Line], labels: int) -> Alignment:
    """Pair lines by the best evidence that there is. Each starts with `labels` cells."""
    whole_line, its_labels, its_cells = slice(None), slice(labels), slice(labels, None)
    pairs: dict[int, int] = {}
    for part in (whole_line, its_labels, its_cells):
        _pair_equals(pairs, [line[part] for line in first], [line[part] for line in second])
    _pair_by_what_they_follow(pairs, len(first), len(second))

    taken = set(pairs.values())
    return Alignment(
        pairs=dict(sorted(pairs.items())),
        missing=[index for index in range(len(first)) if index not in pairs],
        extra=[index for index in range(len(second)) if index not in taken],
    )


def _pair_equals(pairs: dict[int, int], first: Sequence[Line], second: Sequence[Line]) -> None:
    """Among the lines that are not yet paired, pair those that are equal, in order."""
    taken = set(pairs.values())
    waiting: defaultdict[Line, deque[int]] = defaultdict(deque)
    for index, line in enumerate(second):
        if index not in taken:
            waiting[line].append(index)
    for index, line in enumerate(first):
        if index not in pairs and waiting[line]:
            pairs[index] = waiting[line].popleft()


def _pair_by_what_they_follow(pairs: dict[int, int], first_count: int, second_count: int) -> None:
    """A line that has changed in label and cells alike still follows the line before it."""
    free = set(range(second_count)) - set(pairs.values())
    for index in range(first_count):
        if index in pairs:
            continue
        if index == 0:
            partner = 0
        elif index - 1 in pairs:
            partner = pairs[index - 1] + 1
        else:
            continue
        if partner in free:
            pairs[index] = partner
            free.remove(partner)


def _longest_run_in_order(pairs: dict[int, int]) -> set[int]:
    """The most lines whose partners rise: a longest increasing subsequence, by patience sorting."""
    ends: list[int] = []  # For each length of run, the line that ends the one that ends lowest.
    before: dict[int, int | None] = {}
    for line, partner in pairs.items():
        length = bisect_left(ends, partner, key=pairs.__getitem__)
        before[line] = ends[length - 1] if length else None
        ends[length : length + 1] = [line]

    run = set()
    last = ends[-1] if ends else None
    while last is not None:
        run.add(last)
        last = before[last]
    return run
