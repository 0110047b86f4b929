"""Equal glyphs are equal text: find the cells of a table that look the same."""

from collections.abc import Sequence

import cv2
import numpy as np

from playaid.paper.image.crops import Crop
from playaid.paper.image.masks import Pixels

_THUMBNAIL = (48, 16)
SAME_PROPORTIONS = 0.12  # The share by which the widths of twins may differ, or their heights.
# No patch of one differs from the same patch of the other by more than this share of black.
GREATEST_DIFFERENCE = 0.2
_BLUR = 1.2  # In pixels of a thumbnail's height.
WIDEST_TWIN = 5  # In sizes. Among more letters, the one that differs is lost.


def twins_of(crops: Sequence[Crop]) -> list[list[int]]:
    """For each crop, the others that look just like it."""
    trimmed = [_trimmed(crop.ink) for crop in crops]
    shapes = np.array([ink.shape for ink in trimmed])
    thumbnails = np.array([_thumbnail(ink) for ink in trimmed])
    twins: list[list[int]] = []
    for index, crop in enumerate(crops):
        is_alike = (np.abs(shapes - shapes[index]) <= SAME_PROPORTIONS * shapes[index] + 1).all(
            axis=1
        )
        is_alike[index] = False
        alike = np.flatnonzero(is_alike & (shapes[:, 1] < WIDEST_TWIN * crop.size))
        differences = np.abs(thumbnails[alike] - thumbnails[index]).max(axis=(1, 2), initial=0)
        twins.append(alike[differences < GREATEST_DIFFERENCE].tolist())
    return twins


def _trimmed(ink: Pixels) -> Pixels:
    left, top, width, height = cv2.boundingRect((ink > 60).astype(np.uint8))
    return ink[top : top + max(height, 1), left : left + max(width, 1)]


def _thumbnail(ink: Pixels) -> Pixels:
    small = cv2.resize(ink.astype(np.float32) / 255, _THUMBNAIL, interpolation=cv2.INTER_AREA)
    # As blurred across as it is down, whatever its width was.
    across = _BLUR * _THUMBNAIL[0] / _THUMBNAIL[1] * ink.shape[0] / ink.shape[1]
    return cv2.GaussianBlur(small, (0, 0), sigmaX=across, sigmaY=_BLUR)
