"""Find whatever on a page is laid out as a table."""

from collections.abc import Sequence

from playaid.paper.layout.grow import GrowingTable
from playaid.paper.layout.lattice import Lattice
from playaid.paper.layout.runs import find_runs
from playaid.paper.layout.tidy import is_big_enough, side_by_side, without_false_columns
from playaid.paper.page import Phrase, Ruling

ABOUT_LEVEL = 4  # In sizes.


def find_lattices(phrases: Sequence[Phrase], ruling: Ruling) -> list[Lattice]:
    """In reading order."""
    lattices = _lattices(phrases, ruling)
    return sorted(lattices, key=lambda lattice: _place_in_order(lattice, lattices))


def _lattices(phrases: Sequence[Phrase], ruling: Ruling) -> list[Lattice]:
    """Grow a table from the longest run that is still free, and so on until none is."""
    runs = find_runs(phrases, ruling)
    tried: set[tuple[Phrase, ...]] = set()
    were_cut: set[Phrase] = set()
    free = list(phrases)
    lattices = []
    while seeds := [run for run in runs if tuple(run) not in tried]:
        seed = min(seeds, key=lambda run: (-len(run), run[0].middle))
        tried.add(tuple(seed))
        table = GrowingTable(seed, free, {phrase: run for run in runs for phrase in run}, ruling)
        lattice = table.grow(may_follow_rules=were_cut.isdisjoint(seed))
        if lattice is None or not is_big_enough(lattice):
            continue
        lattice = without_false_columns(lattice)
        taken = set(table.taken)
        cut = side_by_side(lattice, ruling)
        if cut is not None and (
            were_cut.isdisjoint(seed) or seed[0].rect.x < cut < seed[-1].rect.x
        ):
            were_cut |= taken | set(seed)
            tried.remove(tuple(seed))
            runs = [part for run in runs for part in _cut_run(run, cut, taken)]
            continue
        lattices.append(lattice)
        free = [phrase for phrase in free if phrase not in taken]
        runs = [run for run in runs if taken.isdisjoint(run)]
    return lattices


def _cut_run(run: list[Phrase], x: float, taken: set[Phrase]) -> list[list[Phrase]]:
    if taken.isdisjoint(run):
        return [run]
    parts = ([each for each in run if each.rect.x < x], [each for each in run if each.rect.x >= x])
    return [part for part in parts if len(part) > 1]


def _place_in_order(lattice: Lattice, lattices: Sequence[Lattice]) -> tuple[float, float]:
    """Tables whose tops are about level go from left to right."""
    rect = lattice.rect
    level = [
        each.rect.top
        for each in lattices
        if abs(each.rect.top - rect.top) < ABOUT_LEVEL * lattice.size
    ]
    return min(level, default=rect.top), rect.left
