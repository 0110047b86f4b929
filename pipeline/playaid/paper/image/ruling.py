"""Find the rules and the edges of bands, and lift the rules off the print."""

from typing import NamedTuple

import cv2
import numpy as np

from playaid.paper.geometry import Rect
from playaid.paper.image.ink import Ink
from playaid.paper.image.masks import Pixels, patches_of, square
from playaid.paper.page import Ruling

# In sizes. An em dash is shorter than the first, and a bracket than the second.
SHORTEST_RULE_ACROSS = 2.6
SHORTEST_RULE_DOWN = 1.9
SHORTEST_BAND_EDGE = 5
# The serifs of a word may run together into a line, but letters stand on much of that line.
MAX_SHARE_TOUCHED = 0.3
LEAST_STEP_OF_BAND = 9  # In levels of grey.
# A hairline is fainter than print, as a share of the usual strength of ink.
FAINTEST_RULE = 0.12
SURELY_A_RULE = 12  # In sizes: no word's serifs run so far.
TALLEST_LETTER = 4  # In sizes.
SLENDEREST_STEM = 14  # A letter's height over the width of its stem.
WIDEST_BREAK = 0.6  # In sizes, in one rule.
SHORTEST_FAINT_RULE = 6


class Unruled(NamedTuple):
    ruling: Ruling
    mask: Pixels  # The ink that is no rule.


class _Lines(NamedTuple):
    rects: list[Rect]
    mask: Pixels


def lift_rules(ink: Ink, size: float) -> Unruled:
    faint = (ink.strength > FAINTEST_RULE * ink.usual).astype(np.uint8)
    across = _level_lines(ink.mask, faint, SHORTEST_RULE_ACROSS * size, size)
    turned = _level_lines(
        cv2.transpose(ink.mask), cv2.transpose(faint), SHORTEST_RULE_DOWN * size, size
    )
    down = [Rect(rect.top, rect.left, rect.bottom, rect.right) for rect in turned.rects]

    rules = cv2.dilate(across.mask | cv2.transpose(turned.mask), square(3))
    down, letters = _without_tall_letters(down, across.rects, ink.mask, size)
    for rect in letters:
        rules[_slices(rect.grown(2, 2))] = 0
    ruling = Ruling(_joined(across.rects, size), down, _band_edges(ink.ground, size))
    return Unruled(ruling, ink.mask & (1 - rules))


def _level_lines(mask: Pixels, faint: Pixels, length: float, size: float) -> _Lines:
    runs = _runs(mask, length)
    # A faint line counts where it is long and no print is on it.
    runs |= _runs(
        faint & (1 - cv2.dilate(mask & (1 - runs), square(5))), SHORTEST_FAINT_RULE * size
    )
    patches = patches_of(runs)
    beside = cv2.dilate(runs, np.ones((7, 1), np.uint8)) - cv2.dilate(
        runs, np.ones((5, 1), np.uint8)
    )
    touching = beside & mask

    rects = []
    is_line = np.zeros(len(patches.stats), bool)
    for label, (left, top, width, height, area) in enumerate(patches.stats[1:].tolist(), 1):
        rect = Rect(left, top, left + width, top + height)
        touched = touching[_slices(rect.grown(0, 3))].any(axis=0).mean()
        is_long = width > SURELY_A_RULE * size
        if area / width < size and (touched < MAX_SHARE_TOUCHED or is_long):
            is_line[label] = True
            rects.append(rect)
    return _Lines(rects, patches.only(is_line))


def _runs(mask: Pixels, length: float) -> Pixels:
    return cv2.morphologyEx(mask, cv2.MORPH_OPEN, np.ones((1, int(length) | 1), np.uint8))


def _without_tall_letters(
    down: list[Rect], across: list[Rect], mask: Pixels, size: float
) -> tuple[list[Rect], list[Rect]]:
    """The rules, and then the stems of a large title, which are short, stout and meet no rule."""
    rules, letters = [], []
    for rect in down:
        is_stout = (
            rect.height < TALLEST_LETTER * size and rect.height < SLENDEREST_STEM * rect.width
        )
        near = rect.grown(size / 4, size / 4)
        meets_rule = any(near.overlaps(rule) for rule in across)
        if is_stout and not meets_rule:
            letters.append(rect)
        else:
            rules.append(rect)
    return rules, letters


def _band_edges(ground: Pixels, size: float) -> list[Rect]:
    step = np.zeros_like(ground)
    step[2:-2] = cv2.absdiff(ground[4:], ground[:-4])
    edges = _runs((step > LEAST_STEP_OF_BAND).astype(np.uint8), SHORTEST_BAND_EDGE * size)
    stats = patches_of(edges).stats[1:].tolist()
    rects = [Rect(left, top, left + width, top + height) for left, top, width, height, _ in stats]
    return _joined([rect for rect in rects if rect.height < size], size)


def _joined(lines: list[Rect], size: float) -> list[Rect]:
    """One line for the pieces of a line that the scan has broken."""
    whole: list[Rect] = []
    for line in sorted(lines):
        for index, before in enumerate(whole):
            if abs(before.y - line.y) < size / 4 and line.left - before.right < size * WIDEST_BREAK:
                whole[index] = before._replace(right=max(before.right, line.right))
                break
        else:
            whole.append(line)
    return whole


def _slices(rect: Rect) -> tuple[slice, slice]:
    return (
        slice(max(int(rect.top), 0), int(rect.bottom)),
        slice(max(int(rect.left), 0), int(rect.right)),
    )
