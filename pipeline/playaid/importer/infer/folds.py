"""In how many parts a long table is printed side by side."""

from collections.abc import Sequence

from playaid.importer.find.pieces import FoundRow
from playaid.importer.runs import covered_dice


def count_folds(head: Sequence[FoundRow], body: Sequence[FoundRow], kept: Sequence[int]) -> int:
    """The header repeats that often or, with no header, the rolls go on in each part.

    Roll   Event   Roll   Event          11-26   Rain   51-56   Fog
    1      Rain    4      Fog            31-46   Sun    61-66   Hail
    """
    for parts in range(len(kept) // 2, 1, -1):
        width, left_over = divmod(len(kept), parts)
        if left_over:
            continue
        if head and _repeats([head[-1].at(index) for index in kept], width):
            return parts
        rolls = [row.at(index) for index in kept[::width] for row in body if row.at(index)]
        if not head and covered_dice(rolls):
            return parts
    return 1


def _repeats(names: list[str], width: int) -> bool:
    part = names[:width]
    return part * (len(names) // width) == names and len(set(part)) == width and all(part)
