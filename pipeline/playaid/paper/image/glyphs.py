"""Gather the blots of ink into words, without reading any.

W o o d s ²      –      ·        blots
[Woods²]        [–]              two words; the speck is none
"""

from collections import defaultdict
from statistics import median
from typing import NamedTuple

import cv2
import numpy as np

from playaid.paper.geometry import Rect, around
from playaid.paper.image.leaders import dots_of_leaders
from playaid.paper.image.masks import Pixels
from playaid.paper.page import SMALLEST_WORD, PageWord, Ruling

# All in sizes.
TALLEST_GLYPH = 4.5
TALLEST_STROKE = 1.35  # Of an ordinary letter.
SHORTEST_LETTER = 0.45
WIDEST_GAP_IN_WORD = 0.3
NARROWEST_DASH = 0.24
THICKEST_DASH = 0.36
SMALLEST_BULLET = 0.22
DASH_ABOVE_BASELINE = 0.4
TWO_LINES_TOUCHING = 1.9  # A blot as tall as this, among ordinary letters, is two.
TWO_LINES_AT_MOST = 3.2
LONGEST_BREAK_IN_RULE = 8
LARGEST_BULLET = 0.8
TALLEST_SMALL_MARK = 0.85
DOT_BESIDE, DOT_ABOVE = 0.4, 0.25  # How far a dot or a comma may be from its word.
NOTE_BESIDE, NOTE_OVERLAP = 0.35, 0.1  # Likewise a raised note, which is partly level with it.
SPECK_HEIGHT, SPECK_WIDTH = 0.35, 0.3

# Of a blot's own proportions.
FLAT = 1.35  # A dash is this many times as wide as it is tall.
ROUND, SOLID = 1.4, 0.65  # A bullet is within the first of round, and fills the second of its box.
LARGER = 1.15  # A word is this many times as tall as its raised note.
SMALL_LETTER = 0.55  # As a share of the word's tallest.
HIGHEST_BASELINE = 0.62  # How far down a word it is, at least.


class Blots(NamedTuple):
    labels: Pixels  # For each pixel, the number of its blot; or 0.
    rects: dict[int, Rect]
    areas: dict[int, int]


def find_blots(mask: Pixels, ruling: Ruling, size: float) -> Blots:
    mask = _with_lines_parted(mask, size)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(mask)
    on_rules = _near_rules(mask.shape, ruling, size)
    blots = Blots(labels, {}, {})
    for label, (left, top, width, height, area) in enumerate(stats[1:].tolist(), 1):
        rect = Rect(left, top, left + width, top + height)
        is_drawing = height > TALLEST_GLYPH * size or (
            height > 2 * size and area < width * height / 8
        )
        is_sliver = min(width, height) < size / 3 and on_rules[int(rect.y), int(rect.x)]
        if width < size / 3 and height > TALLEST_STROKE * size:
            is_sliver = is_sliver or _continues_rule(rect, ruling, size)
        if area >= (size / 10) ** 2 and not is_drawing and not is_sliver:
            blots.rects[label] = rect
            blots.areas[label] = area
    for label in dots_of_leaders(blots.rects, mask.shape, size):
        del blots.rects[label]
    return blots


def _continues_rule(rect: Rect, ruling: Ruling, size: float) -> bool:
    """Whether a thin, tall blot is in line with an upright rule, of which it is a broken piece."""
    return any(
        abs(rule.x - rect.x) < size / 4 and rule.shared_height(rect) > -LONGEST_BREAK_IN_RULE * size
        for rule in ruling.down
    )


def _near_rules(shape: tuple[int, ...], ruling: Ruling, size: float) -> Pixels:
    """Where a thin blot is what is left of a rule or of a band's edge."""
    near = np.zeros(shape, np.uint8)
    grown = [rule.grown(size, 2) for rule in ruling.across]
    grown += [rule.grown(2, size) for rule in ruling.down]
    grown += [edge.grown(size / 2, 0) for edge in ruling.band_edges]
    for left, top, right, bottom in grown:
        cv2.rectangle(near, (int(left), int(top)), (int(right), int(bottom)), 1, cv2.FILLED)
    return near


def _with_lines_parted(mask: Pixels, size: float) -> Pixels:
    """Cut through each blot in which a descender touches a letter of the line below."""
    _, labels, stats, centres = cv2.connectedComponentsWithStats(mask)
    heights = stats[:, cv2.CC_STAT_HEIGHT]
    is_letter = heights > SHORTEST_LETTER * size
    parted = mask.copy()
    for label in np.flatnonzero(
        (heights > TWO_LINES_TOUCHING * size) & (heights < TWO_LINES_AT_MOST * size)
    ):
        left, top, width, height, _ = stats[label]
        distances = np.abs(centres - centres[label])
        is_near = (
            is_letter & (distances[:, 0] < width / 2 + 2 * size) & (distances[:, 1] < height / 2)
        )
        if is_near.sum() < 3 or np.median(heights[is_near]) > height / 2:
            continue
        own = labels[top : top + height, left : left + width] == label
        waist = height // 3 + int(own[height // 3 : height * 2 // 3].sum(axis=1).argmin())
        parted[top + waist, left : left + width][own[waist]] = 0
    return parted


def is_dash(rect: Rect, size: float) -> bool:
    is_flat = rect.height <= THICKEST_DASH * size and rect.width >= FLAT * rect.height
    return is_flat and rect.width >= NARROWEST_DASH * size


def _is_bullet(rect: Rect, area: int, size: float) -> bool:
    is_round = (
        1 / ROUND < rect.width / rect.height < ROUND and area > SOLID * rect.width * rect.height
    )
    return is_round and SMALLEST_BULLET * size <= rect.height < LARGEST_BULLET * size


def find_words(blots: Blots, ruling: Ruling, size: float) -> list[PageWord]:
    groups = _side_by_side(blots, ruling, size)
    grouped = {label for group in groups for label in group}
    groups += [[label] for label in blots.rects if label not in grouped]
    words = []
    for group in _with_small_marks_attached(groups, blots, size):
        word = _word(group, blots, size)
        if word:
            words.append(word)
    return words


def _side_by_side(blots: Blots, ruling: Ruling, size: float) -> list[list[int]]:
    """Letters and dashes whose middles nearly touch. Tails and dots cannot join two lines so."""
    middles = np.zeros(blots.labels.shape, np.uint8)
    members = {}
    for label, rect in blots.rects.items():
        if rect.height < SHORTEST_LETTER * size and not is_dash(rect, size):
            continue
        members[label] = rect
        reach = WIDEST_GAP_IN_WORD / 2 * min(max(rect.height, size), 2 * size)
        half = max(rect.height / 4, size / 8)
        top_left = (int(rect.left - reach), int(rect.y - half))
        cv2.rectangle(
            middles, top_left, (int(rect.right + reach), int(rect.y + half)), 1, cv2.FILLED
        )
    for rule in ruling.down:
        cv2.line(middles, (int(rule.x), int(rule.top)), (int(rule.x), int(rule.bottom)), 0)
    _, labels = cv2.connectedComponents(middles, connectivity=4)
    groups = defaultdict(list)
    for label, rect in members.items():
        groups[labels[int(rect.y), int(rect.x)] or -label].append(label)
    return list(groups.values())


def _with_small_marks_attached(
    groups: list[list[int]], blots: Blots, size: float
) -> list[list[int]]:
    """Give each dot, comma, accent and raised number to the word that it is nearest."""
    if not groups:
        return []
    rects = np.array([around(blots.rects[label] for label in group) for group in groups])
    heights = rects[:, 3] - rects[:, 1]
    owner = list(range(len(groups)))
    for index in np.argsort(-heights):
        left, top, right, bottom = rects[index]
        if heights[index] > TALLEST_SMALL_MARK * size or right - left > 2 * size:
            continue
        gap_x = np.maximum(np.maximum(rects[:, 0] - right, left - rects[:, 2]), 0)
        gap_y = np.maximum(rects[:, 1] - bottom, top - rects[:, 3])
        if heights[index] < SHORTEST_LETTER * size:
            is_near = (gap_x < DOT_BESIDE * size) & (gap_y < DOT_ABOVE * size)
            is_larger = heights > heights[index]
        else:
            is_near = (gap_x < NOTE_BESIDE * size) & (gap_y < -NOTE_OVERLAP * size)
            is_larger = heights > LARGER * heights[index]
        hosts = np.flatnonzero(is_near & is_larger)
        if len(hosts):
            distances = gap_x[hosts] + np.maximum(gap_y[hosts], 0) * 2 - heights[hosts] / 100
            host = owner[hosts[distances.argmin()]]
            owner[index] = host
            # A second asterisk is then near enough to the word.
            rects[host, 0] = min(rects[host, 0], left)
            rects[host, 2] = max(rects[host, 2], right)
    merged: defaultdict[int, list[int]] = defaultdict(list)
    for index, group in enumerate(groups):
        merged[owner[index]] += group
    return list(merged.values())


def _word(group: list[int], blots: Blots, size: float) -> PageWord | None:
    """None for a speck."""
    group = sorted(group, key=lambda label: blots.rects[label].left)
    rects = [blots.rects[label] for label in group]
    whole = around(rects)
    tallest = max(rect.height for rect in rects)
    is_bullet = len(group) == 1 and _is_bullet(whole, blots.areas[group[0]], size)
    if tallest < SHORTEST_LETTER * size or is_bullet:
        has_dash = any(is_dash(rect, size) for rect in (*rects, whole))
        is_tiny = whole.height < SPECK_HEIGHT * size or whole.width < SPECK_WIDTH * size
        if is_tiny and not is_bullet and not has_dash:
            return None
        return PageWord(whole, whole.y + DASH_ABOVE_BASELINE * size, size, True, "", tuple(group))

    letters = [rect for rect in rects if rect.height >= SMALL_LETTER * tallest]
    baseline = _baseline(letters)
    height = baseline - min(rect.top for rect in letters if rect.bottom > baseline - tallest / 4)
    return PageWord(whole, baseline, max(height, SMALLEST_WORD * size), False, "", tuple(group))


def _baseline(letters: list[Rect]) -> float:
    """Where the letters stand: not where tails and brackets end, nor where raised notes do."""
    whole = around(letters)
    bottoms = sorted(
        rect.bottom for rect in letters if rect.bottom > whole.top + HIGHEST_BASELINE * whole.height
    )
    return median(bottoms[: len(bottoms) // 2 + 1])
