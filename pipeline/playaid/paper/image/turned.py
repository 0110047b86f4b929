"""Find the lines of print that run up or down the page.

Their letters are stacked more closely than the rows of any table, with nothing to either side.
"""

from collections import defaultdict
from itertools import pairwise
from statistics import median

import cv2
import numpy as np

from playaid.paper.geometry import Rect, around
from playaid.paper.image.glyphs import SHORTEST_LETTER, Blots
from playaid.paper.page import PageWord, Ruling

# All in sizes.
WIDEST_SPACE = 0.6
USUAL_GAP = 0.26  # The most that there is between most of a line's letters.
THICKEST_LINE = 1.7
SHORTEST_LINE = 2.2
CLEAR_SIDE = 0.2

LEAST_LETTERS = 3


def find_turned_lines(blots: Blots, ruling: Ruling, size: float) -> list[PageWord]:
    letters = {
        label: rect
        for label, rect in blots.rects.items()
        if SHORTEST_LETTER * size < rect.width < THICKEST_LINE * size
    }
    lines = []
    for stack in _stacks(letters, blots, ruling, size):
        if not _is_close_set([letters[label] for label in stack], size):
            continue
        rect = around(letters[label] for label in stack)
        room = rect.grown(CLEAR_SIDE * size, 0)
        touching = (label for label, other in letters.items() if room.overlaps(other))
        if set(touching) <= set(stack):
            # With the dots of its letters.
            glyphs = [label for label, each in blots.rects.items() if room.holds(each.x, each.y)]
            lines.append(PageWord(rect, rect.bottom, size, glyphs=tuple(glyphs), is_turned=True))
    return lines


def _stacks(letters: dict[int, Rect], blots: Blots, ruling: Ruling, size: float) -> list[list[int]]:
    """Letters whose middles are one over another, and nearly touch."""
    middles = np.zeros(blots.labels.shape, np.uint8)
    for rect in letters.values():
        left, top, right, bottom = map(int, rect.grown(-rect.width / 4, WIDEST_SPACE / 2 * size))
        cv2.rectangle(middles, (left, top), (right, bottom), 1, cv2.FILLED)
    for rule in ruling.across:
        cv2.line(middles, (int(rule.left), int(rule.y)), (int(rule.right), int(rule.y)), 0)
    _, labels = cv2.connectedComponents(middles, connectivity=4)
    stacks = defaultdict(list)
    for label, rect in letters.items():
        stacks[labels[int(rect.y), int(rect.x)] or -label].append(label)
    return [stack for stack in stacks.values() if len(stack) >= LEAST_LETTERS]


def _is_close_set(letters: list[Rect], size: float) -> bool:
    whole = around(letters)
    downwards = sorted(letters, key=lambda rect: rect.top)
    gap = median(below.top - above.bottom for above, below in pairwise(downwards))
    is_line = whole.width < THICKEST_LINE * size and whole.height > SHORTEST_LINE * size
    return is_line and gap < USUAL_GAP * size


def lines_of_heading(glyphs: tuple[int, ...], blots: Blots, size: float) -> list[list[int]]:
    """The glyphs of each line of a turned heading, from left to right."""
    lines: list[list[int]] = []
    reached = -np.inf
    for glyph in sorted(glyphs, key=blots.rects.__getitem__):
        rect = blots.rects[glyph]
        if rect.left > reached + CLEAR_SIDE * size:
            lines.append([])
        lines[-1].append(glyph)
        reached = max(reached, rect.right)
    return lines
