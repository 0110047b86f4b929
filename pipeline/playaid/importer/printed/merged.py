"""Give a cell that is merged down several rows to each of them, where the rules show its box.

Clear │               Clear   No effect
──────┤ No effect ->  Road    No effect
Road  │
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from playaid.paper.geometry import Rect
from playaid.paper.layout.lattice import Lattice, LatticeEntry, LatticeLine

LEAST_RULED = 0.7  # The share of the rows' labels that have a box to themselves.
CLOSE_LINES = 0.85  # A step between two lines of one cell, as a share of a row's height.
ONE_RULE = 0.6  # In sizes. Rules that are closer are a double one.


class _Strip(NamedTuple):
    """The room between two rules."""

    top: float
    bottom: float

    def holds(self, y: float) -> bool:
        return self.top < y < self.bottom


def with_merged_cells_shared(
    lines: list[LatticeLine], lattice: Lattice, label: int, rules: Sequence[Rect]
) -> list[LatticeLine]:
    labelled = [line for line in lines if line.at(label)]
    strips = _strips(lattice.columns[label], rules, lattice.size)
    rows = [strip for strip in strips if any(strip.holds(line.middle) for line in labelled)]
    is_all_ruled_in = all(any(row.holds(line.middle) for row in rows) for line in labelled)
    if not is_all_ruled_in or len(rows) < LEAST_RULED * len(labelled):
        return lines

    shares: dict[_Strip, list[LatticeEntry]] = {row: [] for row in rows}
    for index, column in enumerate(lattice.columns):
        entries = [entry for line in lines for entry in line.entries if entry.first == index]
        for box in _strips(column, rules, lattice.size):
            own_rows = [row for row in rows if box.holds((row.top + row.bottom) / 2)]
            own = [entry for entry in entries if box.holds(entry.phrase.middle)]
            if 1 < len(own_rows) < len(rows) and _is_one_text(own, own_rows):
                for row in own_rows:
                    shares[row] += own
    return _relaid(lines, shares, label) if any(shares.values()) else lines


def _strips(column: Rect, rules: Sequence[Rect], size: float) -> list[_Strip]:
    heights = sorted(rule.y for rule in rules if rule.left < column.x < rule.right)
    strips = (_Strip(*pair) for pair in pairwise([-float("inf"), *heights, float("inf")]))
    return [strip for strip in strips if strip.bottom - strip.top > ONE_RULE * size]


def _is_one_text(entries: list[LatticeEntry], rows: list[_Strip]) -> bool:
    """Not if each row has a line of its own: then a rule was only too faint to be found."""
    height = min(row.bottom - row.top for row in rows)
    steps = [below.phrase.middle - above.phrase.middle for above, below in pairwise(entries)]
    return bool(entries) and all(step < CLOSE_LINES * height for step in steps)


def _relaid(
    lines: list[LatticeLine], shares: dict[_Strip, list[LatticeEntry]], label: int
) -> list[LatticeLine]:
    """Each row's share goes on its first line that has a label."""
    shared = {entry for entries in shares.values() for entry in entries}
    waiting = dict(shares)
    relaid = []
    last_row = None
    for line in lines:
        entries = [entry for entry in line.entries if entry not in shared]
        if not entries:
            continue
        middle = entries[0].phrase.middle
        row = next((row for row in shares if row.holds(middle)), None)
        if row in waiting and line.at(label):
            entries += [entry._replace(is_merged_down=True) for entry in waiting.pop(row)]
        starts_row = row != last_row
        last_row = row
        entries.sort(key=lambda entry: entry.first)
        relaid.append(LatticeLine(entries, is_divided_off=starts_row, is_ruled_off=starts_row))
    return relaid
