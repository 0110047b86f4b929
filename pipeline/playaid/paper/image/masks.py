"""Small operations on arrays of pixels. A mask has 1 where something is, and 0 elsewhere."""

from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[Any]


def square(side: float) -> Pixels:
    """A kernel with a middle pixel."""
    odd = max(int(side) | 1, 3)
    return np.ones((odd, odd), np.uint8)


class Patches(NamedTuple):
    """The connected patches of a mask. Patch 0 is all that is outside them."""

    labels: Pixels  # For each pixel, the number of its patch.
    stats: Pixels  # For each patch: its left, top, width, height and area.

    @property
    def widths(self) -> Pixels:
        return self.stats[:, cv2.CC_STAT_WIDTH]

    @property
    def heights(self) -> Pixels:
        return self.stats[:, cv2.CC_STAT_HEIGHT]

    @property
    def areas(self) -> Pixels:
        return self.stats[:, cv2.CC_STAT_AREA]

    def counts(self, where: Pixels) -> Pixels:
        """For each patch, how many of its pixels are in another mask."""
        return np.bincount(self.labels[where.astype(bool, copy=False)], minlength=len(self.stats))

    def only(self, is_kept: Pixels) -> Pixels:
        """A mask of some of them."""
        kept = is_kept.astype(np.uint8)
        kept[0] = 0
        mask: Pixels = kept.take(self.labels)
        return mask


def patches_of(mask: Pixels) -> Patches:
    _, labels, stats, _ = cv2.connectedComponentsWithStats(mask.astype(np.uint8, copy=False))
    return Patches(labels, stats)


def seeded(mask: Pixels, seeds: Pixels) -> Pixels:
    """The patches of a mask that have a seed in them."""
    patches = patches_of(mask)
    return patches.only(patches.counts(seeds) > 0)
