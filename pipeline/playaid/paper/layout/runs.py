"""Find the runs of phrases that look like a row of a table, because they go on downwards together.

1   AE   AR      All units must         A stack is phrases that line up, one under another.
2   AR   DR      stop on entering       Two stacks are bonded if their lines keep step.
3   DR   DE      a forest, unless       A run is a line of bonded phrases: `2 AR DR`.
"""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median

import numpy as np

from playaid.paper.geometry import Rect
from playaid.paper.layout.phrases import rules_between
from playaid.paper.page import Phrase, Ruling

# All in sizes.
LINED_UP = 0.9
IN_STEP = 0.36
MARK_IN_STEP = 0.5
HALF_A_LINE = 1.15  # How far a cell's line is from its row's, where cells are centred.
WIDEST_GUTTER = 45
TALLEST_ROW = 14
NARROWEST_PROSE = 15
LOOSEST_PROSE = 2.15  # From one line to the next.
SHORTEST_WALL = 5

LEAST_SHARE_IN_STEP = 0.7
FULL_LINE = 0.84  # As a share of the width of its column of prose.
FLOWING = 0.7  # The share of a column's lines that run on, if it is prose.
CLOSEST_LINE = 0.8  # In sizes.

PhraseStack = list[Phrase]


def find_runs(phrases: Sequence[Phrase], ruling: Ruling) -> list[list[Phrase]]:
    if not phrases:
        return []
    stack_of = _stacks(phrases)
    verdicts: dict[tuple[int, int], bool] = {}
    next_to: dict[Phrase, Phrase] = {}
    for left, right in _neighbours(phrases).items():
        pair = (id(stack_of[left]), id(stack_of[right]))
        if pair not in verdicts:
            verdicts[pair] = _are_bonded(stack_of[left], stack_of[right], ruling)
        if verdicts[pair] and not _is_walled_off(left.rect, right.rect, ruling, left.size):
            next_to[left] = right

    runs = []
    followers = set(next_to.values())
    for phrase in next_to:
        if phrase not in followers:
            run = [phrase]
            while run[-1] in next_to:
                run.append(next_to[run[-1]])
            runs.append(run)
    return runs


def are_in_step(one: Phrase, other: Phrase) -> bool:
    size = max(one.size, other.size)
    if one.is_mark or other.is_mark:
        return abs(one.middle - other.middle) < MARK_IN_STEP * size
    offset = min(abs(one.baseline - other.baseline), abs(one.middle - other.middle))
    return offset < IN_STEP * size


def _neighbours(phrases: Sequence[Phrase]) -> dict[Phrase, Phrase]:
    """For each phrase, the nearest to its right that is level with it or half a line off."""
    lefts = np.array([phrase.rect.left for phrase in phrases])
    middles = np.array([phrase.middle for phrase in phrases])
    left_of: dict[Phrase, Phrase] = {}
    for phrase in sorted(phrases, key=lambda phrase: phrase.rect.right):
        gaps = (lefts - phrase.rect.right) / phrase.size
        offsets = np.abs(middles - phrase.middle) / phrase.size
        beyond = np.flatnonzero((gaps > 0) & (gaps < WIDEST_GUTTER) & (offsets < HALF_A_LINE))
        if len(beyond):
            left_of[phrases[beyond[(gaps + 2 * offsets)[beyond].argmin()]]] = phrase
    return {left: right for right, left in left_of.items()}


def _stacks(phrases: Sequence[Phrase]) -> dict[Phrase, PhraseStack]:
    rects = np.array([phrase.rect for phrase in phrases])
    middles = np.array([phrase.middle for phrase in phrases])
    stack_of = {phrase: [phrase] for phrase in phrases}
    for phrase in sorted(phrases, key=lambda phrase: phrase.middle):
        rect, size = phrase.rect, phrase.size
        is_over = (rects[:, 0] < rect.right + size / 3) & (rects[:, 2] > rect.left - size / 3)
        heights = (phrase.middle - middles) / size
        above = np.flatnonzero(is_over & (heights > CLOSEST_LINE) & (heights < TALLEST_ROW))
        if not len(above):
            continue
        nearest = above[heights[above] < heights[above].min() + MARK_IN_STEP]
        upper = phrases[nearest[0]]
        is_free = len(nearest) == 1 and stack_of[upper][-1] is upper
        if is_free and upper.rect.misalignment(rect) < LINED_UP * size:
            stack_of[upper].append(phrase)
            stack_of[phrase] = stack_of[upper]
    return stack_of


def _are_bonded(left: PhraseStack, right: PhraseStack, ruling: Ruling) -> bool:
    size = median(phrase.size for phrase in left)
    top = max(left[0].middle, right[0].middle) - HALF_A_LINE * size
    bottom = min(left[-1].middle, right[-1].middle) + HALF_A_LINE * size
    are_staggered = _are_staggered(left, right, top, bottom) or _are_staggered(
        right, left, top, bottom
    )
    left = [phrase for phrase in left if top < phrase.middle < bottom]
    right = [phrase for phrase in right if top < phrase.middle < bottom]
    if min(len(left), len(right)) < 2:
        return False
    dividers = _dividers_under_both(left, right, ruling)
    if dividers >= max(min(len(left), len(right)) / 2, 2):
        return True

    pairs = [(one, other) for one in left for other in right if are_in_step(one, other)]
    centred = _count_centred(left, right) + _count_centred(right, left)
    if len(pairs) < 2 or len(pairs) + min(centred, len(pairs)) < LEAST_SHARE_IN_STEP * min(
        len(left), len(right)
    ):
        return False
    if dividers:
        return True
    lefts, rights = zip(*pairs, strict=True)
    return not (are_staggered or _flows_past(left, lefts) or _flows_past(right, rights))


def _count_centred(labels: PhraseStack, cells: PhraseStack) -> int:
    """How many of one stack are half way between two close lines of the other."""
    middles = [
        (above.middle + line.middle) / 2
        for above, line in pairwise(cells)
        if line.middle - above.middle < LOOSEST_PROSE * line.size
    ]
    if len(middles) >= len(cells) - 2:
        return 0  # All its lines are close, as those of prose are.
    return sum(
        any(abs(label.middle - y) < IN_STEP / 2 * label.size for y in middles) for label in labels
    )


def _are_staggered(upper: PhraseStack, lower: PhraseStack, top: float, bottom: float) -> bool:
    """Whether one starts well above the other, which ends well below it: they are of two tables."""
    above = sum(phrase.middle < top for phrase in upper)
    below = sum(phrase.middle > bottom for phrase in lower)
    return min(above, below) >= 2 and max(above, below) > 2


def _dividers_under_both(left: PhraseStack, right: PhraseStack, ruling: Ruling) -> int:
    start = median(phrase.rect.x for phrase in left)
    end = median(phrase.rect.x for phrase in right)
    top, bottom = left[0].middle, left[-1].middle
    return sum(
        line.left < start and line.right > end and top < line.y < bottom
        for line in ruling.dividers()
    )


def _flows_past(stack: PhraseStack, row_starts: Sequence[Phrase]) -> bool:
    """Whether a column is prose that takes no notice of the rows beside it.

    1   AE      The attacker must then         1   Rain. All rivers are
    2   AR      retreat every unit by              now impassable.         <- a cell ends
    3   DR      one hex, and may not           2   Fog. No unit may fire
    """
    widest = max(phrase.rect.width for phrase in stack)
    size = median(phrase.size for phrase in stack)
    steps = [line.baseline - above.baseline for above, line in pairwise(stack)]
    if widest < NARROWEST_PROSE * size or median(steps) > LOOSEST_PROSE * size:
        return False
    ends_before_a_row = [above for above, line in pairwise(stack) if line in row_starts]
    full = sum(phrase.rect.width > FULL_LINE * widest for phrase in ends_before_a_row)
    return full >= FLOWING * len(ends_before_a_row)


def _is_walled_off(left: Rect, right: Rect, ruling: Ruling, size: float) -> bool:
    """Whether two phrases are in two boxes: there are two walls between, and no rule joins them."""
    between = rules_between(left, right, ruling.down)
    walls = [rule for rule in between if rule.height > SHORTEST_WALL * size]
    if len(walls) < 2:
        return False
    first, last = min(walls), max(walls)
    if last.left - first.right < size / 2:
        return False  # A double rule.
    return not any(
        line.left < first.left - size
        and line.right > last.right + size
        and first.top - size / 2 < line.y < first.bottom + size / 2
        for line in ruling.across
    )
