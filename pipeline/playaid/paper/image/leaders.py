"""Find the rows of dots that lead the eye from a label to its cell. They say nothing."""

from collections import defaultdict

import cv2
import numpy as np

from playaid.paper.geometry import Rect

# In sizes.
LARGEST_DOT = 0.3
WIDEST_GAP = 0.9

LEAST_DOTS = 5


def dots_of_leaders(blots: dict[int, Rect], shape: tuple[int, ...], size: float) -> list[int]:
    dots = {
        label: rect
        for label, rect in blots.items()
        if max(rect.width, rect.height) < LARGEST_DOT * size
    }
    smeared = np.zeros(shape, np.uint8)
    for rect in dots.values():
        left, top, right, bottom = map(int, rect.grown(WIDEST_GAP / 2 * size, 0))
        cv2.rectangle(smeared, (left, top), (right, bottom - 1), 1, cv2.FILLED)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(smeared, connectivity=4)
    rows = defaultdict(list)
    for label, rect in dots.items():
        rows[labels[int(rect.y), int(rect.x)]].append(label)
    return [
        label
        for row, members in rows.items()
        if len(members) >= LEAST_DOTS and stats[row, cv2.CC_STAT_HEIGHT] < 2 * LARGEST_DOT * size
        for label in members
    ]
