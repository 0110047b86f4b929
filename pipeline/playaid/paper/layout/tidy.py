"""Put right what growing a table cannot see until it has all of it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from statistics import median

from playaid.paper.geometry import Rect, around
from playaid.paper.layout.columns import fit, is_in_line, settled
from playaid.paper.layout.lattice import Lattice
from playaid.paper.page import Phrase, Ruling

WIDEST_SPACE = 1.7  # In sizes: that of a typewriter.
FAR_NARROWER = 0.55  # Than the table's widest gutters, for a gutter to be only a space.
FAR_WIDER = 1.9  # Than its other gutters, for a gutter to part two tables.
WIDER = 1.15  # Enough where there is some other sign of that.
WHOLE_SIDE = 0.8  # The share of one table's columns that its rule goes under.
NARROWEST_NOTES = 6  # In sizes.
LEAST_ROWS = 3
LEAST_COLUMNS_OF_TWO_ROWS = 4


def is_big_enough(lattice: Lattice) -> bool:
    counts = [
        sum(not entry.spans for entry in line.entries)
        for line in lattice.lines
        if not all(entry.phrase.is_mark for entry in line.entries)
    ]
    if sum(count >= 2 for count in counts) >= LEAST_ROWS:
        return True
    return sum(count >= LEAST_COLUMNS_OF_TWO_ROWS for count in counts) == 2


def without_false_columns(lattice: Lattice) -> Lattice:
    """Drop the columns that are only a speck or a word's overflow, and close up mere spaces."""
    index = 0
    while index < len(lattice.columns) > 2:
        columns = lattice.columns
        if _is_stray(lattice, index):
            lattice = _without_column(lattice, index)
        elif index and _is_only_a_space(lattice, index):
            both = around(columns[index - 1 : index + 1])
            lattice = _refitted(lattice, [*columns[: index - 1], both, *columns[index + 1 :]])
        else:
            index += 1
    return lattice


def _own(lattice: Lattice, index: int) -> list[Phrase]:
    return [entry.phrase for entry in lattice.entries() if entry.first == entry.last == index]


def _is_stray(lattice: Lattice, index: int) -> bool:
    own = _own(lattice, index)
    if all(phrase.is_mark for phrase in own):
        return len(own) < len(lattice.lines) / 2
    lettered = [phrase for phrase in own if not phrase.is_mark]
    is_bare = len(lettered) == 1 and len(own) <= len(lattice.lines) / 4
    return (
        (is_bare or len(own) == 1)
        and len(lattice.lines) > 3
        and 0 < index < len(lattice.columns) - 1
    )


def _without_column(lattice: Lattice, index: int) -> Lattice:
    specks = [phrase for phrase in _own(lattice, index) if phrase.is_mark]
    lines = [
        replace(line, entries=[entry for entry in line.entries if entry.phrase not in specks])
        for line in lattice.lines
    ]
    columns = [column for other, column in enumerate(lattice.columns) if other != index]
    return _refitted(replace(lattice, lines=[line for line in lines if line.entries]), columns)


def _refitted(lattice: Lattice, columns: list[Rect]) -> Lattice:
    lines = [
        replace(line, entries=fit([entry.phrase for entry in line.entries], columns).entries)
        for line in lattice.lines
    ]
    return replace(lattice, columns=settled(columns, lines), lines=lines)


def _gaps(lattice: Lattice, index: int) -> list[float]:
    """On each line that has one, the white between a column and the one before."""
    return [
        right.phrase.rect.left - left.phrase.rect.right
        for line in lattice.lines
        for left, right in pairwise(line.entries)
        if left.last == index - 1 and right.first == index
    ]


def _is_ruled(lattice: Lattice, index: int) -> bool:
    left, right = lattice.columns[index - 1 : index + 1]
    return any(left.right < rule.x < right.left for rule in lattice.rules_down)


def _is_only_a_space(lattice: Lattice, index: int) -> bool:
    """Whether the cells of one column all have a space at the same place.

    Terrain     Effect         <- one heading stands over both halves
    Woods       Att 1L
    Swamp       Att 2L
    """
    gaps = _gaps(lattice, index)
    if not gaps or _is_ruled(lattice, index) or median(gaps) > WIDEST_SPACE * lattice.size:
        return False
    others = [_gaps(lattice, other) for other in range(1, len(lattice.columns)) if other != index]
    widths = [median(each) for each in others if each]
    if widths and median(gaps) < FAR_NARROWER / 2 * median(widths):
        return True
    rows = [line for line in lattice.lines if len(line.entries) > len(lattice.columns) / 2]
    if not rows or not widths:
        return False
    left, right = rows[0].at(index - 1), rows[0].at(index)
    has_one_heading = left == right or right is None or (left is None and index > 1)
    return has_one_heading and median(gaps) < FAR_NARROWER * max(widths)


def side_by_side(lattice: Lattice, ruling: Ruling) -> float | None:
    """Where to cut a lattice that is two tables whose rows happen to keep step."""
    count = len(lattice.columns)
    gutters = {index: _gutter(lattice, index) for index in range(1, count)}
    for index in sorted(range(2, count - 1), key=lambda index: -gutters[index]):
        sides = list(_dividers_by_side(lattice, index, ruling))
        others = [width for other, width in gutters.items() if other != index]
        is_far = gutters[index] > FAR_WIDER * max(others) and not _is_ruled(lattice, index)
        is_wide = gutters[index] > WIDER * median(others) and "both" not in sides
        is_ruled_apart = "left" in sides and "right" in sides
        if is_far or (is_wide and (is_ruled_apart or _ends_differ(lattice, index))):
            return lattice.columns[index].left - gutters[index] / 2
    for index in range(2, count):
        if _is_beyond_the_rules(lattice, index, ruling):
            return lattice.columns[index].left - gutters[index] / 2
    return None


def _is_beyond_the_rules(lattice: Lattice, index: int, ruling: Ruling) -> bool:
    """Whether the last columns are notes in the margin, which the rows' rules stop short of."""
    if any(column.width < NARROWEST_NOTES * lattice.size for column in lattice.columns[index:]):
        return False
    sides = list(_dividers_by_side(lattice, index, ruling))
    return sides.count("left") > 2 * sides.count("both") and sides.count("left") > 1


def _gutter(lattice: Lattice, index: int) -> float:
    """About the narrowest gap, but for the odd heading that reaches into it."""
    gaps = sorted(_gaps(lattice, index))
    return gaps[len(gaps) // 5] if gaps else 0


def _dividers_by_side(lattice: Lattice, index: int, ruling: Ruling) -> Iterator[str]:
    columns = lattice.columns
    rows = [line.rect for line in lattice.lines if len(line.entries) > len(columns) / 2]
    rect = around(rows or [lattice.rect])
    for line in ruling.dividers():
        if not rect.top < line.y < rect.bottom:
            continue
        under = [each for each, column in enumerate(columns) if line.left < column.x < line.right]
        if index - 1 in under and index in under:
            yield "both"
        elif index - 1 in under and len(under) > WHOLE_SIDE * index:
            yield "left"
        elif index in under and len(under) > WHOLE_SIDE * (len(columns) - index):
            yield "right"


def _ends_differ(lattice: Lattice, index: int) -> bool:
    """Whether the first two rows or the last two are rows on only one side of a gutter."""
    count = len(lattice.columns)
    sides = []
    for line in lattice.lines:
        own = [entry.first for entry in line.entries if is_in_line(entry, lattice.columns)]
        on_left = sum(column < index for column in own)
        is_left_full = on_left > max(index / 2, 1)
        is_right_full = len(own) - on_left > max((count - index) / 2, 1)
        if is_left_full or is_right_full:
            sides.append((is_left_full, is_right_full))
    return any(len(set(end)) == 1 and not all(end[0]) for end in (sides[:2], sides[-2:]))
