"""The columns of a table that is being found, and how a line of print falls into them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import median

from playaid.paper.geometry import Rect
from playaid.paper.layout.lattice import LatticeEntry, LatticeLine
from playaid.paper.layout.phrases import WIDE_SPACE, rules_between
from playaid.paper.page import Phrase, one_phrase

# All in sizes.
OVER_A_COLUMN = 1.0  # A phrase that covers this much of a column, or half of it, stands in it.
NARROWEST_GUTTER = 0.33
OUT_OF_LINE = 1.3
CLEAR_OF_COLUMN = 0.7

LEAST_COLUMNS_IN_TIGHT_TABLE = 5  # With fewer, any title would fall into them.
NEARLY_FULL = 0.8  # Of its columns, for a line's phrases to be cut at the gutters.
WIDER_THAN_A_SPACE = 0.8  # In sizes.
AS_WIDE = 0.85  # As a share of another gap.


def fit(phrases: Sequence[Phrase], columns: Sequence[Rect]) -> LatticeLine:
    """Put a line's phrases in the columns. Cells that nearly touch are parted, if that fills it."""
    phrases = _with_spaces_closed(phrases, columns)
    parted = [part for phrase in phrases for part in _parted(phrase, columns)]
    line = _placed(parted, columns)
    if sum(not entry.spans for entry in line.entries) >= NEARLY_FULL * (len(columns) - 1):
        return line
    return _placed(phrases, columns)


def _with_spaces_closed(phrases: Sequence[Phrase], columns: Sequence[Rect]) -> list[Phrase]:
    """Join two phrases whose gap is a mere space beside the table's gutter there."""
    closed = list(phrases[:1])
    for phrase in phrases[1:]:
        before = closed[-1].rect
        gap = phrase.rect.left - before.right
        left, right = columns[_nearest(before, columns)], columns[_nearest(phrase.rect, columns)]
        is_out_of_line = phrase.rect.misalignment(right) > OUT_OF_LINE / 2 * phrase.size
        if is_out_of_line and gap < min(WIDE_SPACE * phrase.size, (right.left - left.right) / 3):
            closed[-1] = one_phrase([closed[-1], phrase])
        else:
            closed.append(phrase)
    return closed


def _placed(phrases: Iterable[Phrase], columns: Sequence[Rect]) -> LatticeLine:
    entries: list[LatticeEntry] = []
    for phrase in phrases:
        covered = _covered(phrase.rect, phrase.size, columns) or [_nearest(phrase.rect, columns)]
        entry = LatticeEntry(phrase, covered[0], covered[-1])
        if entries and entry.first <= entries[-1].last:
            before = entries.pop()
            last = max(entry.last, before.last)
            entry = LatticeEntry(one_phrase([before.phrase, phrase]), before.first, last)
        entries.append(entry)
    return LatticeLine(entries)


def _covered(rect: Rect, size: float, columns: Sequence[Rect]) -> list[int]:
    return [
        index
        for index, column in enumerate(columns)
        if rect.shared_width(column) > min(column.width / 2, rect.width / 2, OVER_A_COLUMN * size)
    ]


def _nearest(rect: Rect, columns: Sequence[Rect]) -> int:
    return max(range(len(columns)), key=lambda index: rect.shared_width(columns[index]))


def _parted(phrase: Phrase, columns: Sequence[Rect]) -> list[Phrase]:
    """A phrase for each column, if it is cells that nearly touch. Else it is left whole.

    6-8 9-11 12-14      <- this line is three cells
     3    3    4
    """
    covered = _covered(phrase.rect, phrase.size, columns)
    if len(covered) < 2:
        return [phrase]
    words = phrase.words
    cuts = [0]
    for column in covered[1:]:
        left, right = columns[column - 1], columns[column]
        gaps = {
            index: words[index].rect.left - words[index - 1].rect.right
            for index in range(cuts[-1] + 1, len(words))
            if words[index - 1].rect.right < right.x and words[index].rect.left > left.x
        }
        narrowest = NARROWEST_GUTTER * phrase.size
        if len(columns) < LEAST_COLUMNS_IN_TIGHT_TABLE:
            narrowest = min(
                max(narrowest, (right.left - left.right) / 2), WIDER_THAN_A_SPACE * phrase.size
            )
        if not gaps or max(gaps.values()) < narrowest:
            return [phrase]
        cuts.append(max(gaps, key=gaps.__getitem__))
    spaces = {
        index: words[index].rect.left - words[index - 1].rect.right
        for index in range(1, len(words))
    }
    narrowest_cut = min(spaces[cut] for cut in cuts[1:])
    if any(width > AS_WIDE * narrowest_cut for index, width in spaces.items() if index not in cuts):
        return [phrase]  # It is evenly spaced, as prose is.
    parts = [Phrase(words[start:end]) for start, end in zip(cuts, [*cuts[1:], None], strict=True)]
    for part, column in zip(parts, covered, strict=True):
        if part.rect.misalignment(columns[column]) > OUT_OF_LINE / 2 * phrase.size:
            return [phrase]
    return parts


def is_in_line(entry: LatticeEntry, columns: Sequence[Rect]) -> bool:
    """Whether it stands in one column as that column's cells do."""
    if entry.spans:
        return False
    rect, column = entry.phrase.rect, columns[entry.first]
    return rect.misalignment(column) < OUT_OF_LINE * entry.phrase.size


def settled(columns: Sequence[Rect], lines: Iterable[LatticeLine]) -> list[Rect]:
    """The columns, each moved to where its cells usually start and end."""
    rects = defaultdict(list)
    for line in lines:
        for entry in line.entries:
            if not entry.spans:
                rects[entry.first].append(entry.phrase.rect)
    return [_usual(rects[index] or [column]) for index, column in enumerate(columns)]


def _usual(rects: Sequence[Rect]) -> Rect:
    return Rect(median(rect.left for rect in rects), 0, median(rect.right for rect in rects), 0)


def with_new_columns(
    columns: Sequence[Rect], phrases: Iterable[Phrase], rules_down: Sequence[Rect]
) -> list[Rect]:
    """With a column for each phrase that stands clear of them all."""
    wider = list(columns)
    for phrase in phrases:
        rect = phrase.rect
        nearest = wider[_nearest(rect, wider)]._replace(top=rect.top, bottom=rect.bottom)
        is_clear = rect.shared_width(nearest) < -CLEAR_OF_COLUMN * phrase.size
        if is_clear or rules_between(min(rect, nearest), max(rect, nearest), rules_down):
            wider.append(rect)
    return sorted(wider)
