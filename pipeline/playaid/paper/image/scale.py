"""Measure a picture's print, so that it can be brought to one working size."""

import cv2
import numpy as np
from PIL import Image

from playaid.paper.image.ink import find_ink
from playaid.paper.image.masks import Pixels

WORKING_SIZE = 20  # The height of a capital, in pixels, that every later step is given.

_FIRST_LOOK = 1600  # Pixels along the longer side.
_GUESSED_SIZE = 18
_CLOSER_LOOK, _CLOSEST_LOOK = 2.2, 4
_LEAST_INK = 0.15  # The share of its box that a glyph fills.
_SHORTEST, _TALLEST = 0.6, 1.6  # Of one typeface's glyphs, beside its typical one.
_LEAST_GLYPHS = 8
_CLEARLY_MEASURED = 9  # Print that is smaller than this at the first look is measured again.


def print_size(picture: Image.Image) -> float | None:
    """The height of a capital in most of the print. None if nothing looks like print."""
    grey = np.asarray(picture.convert("L"))
    factor = min(_FIRST_LOOK / max(grey.shape), 2)
    size = _measured(resized(grey, factor))
    if size is None or size < _CLEARLY_MEASURED:
        factor = min(factor * _CLOSER_LOOK, _CLOSEST_LOOK)
        size = _measured(resized(grey, factor))
    if size is None:
        return None
    return size / factor


def resized(pixels: Pixels, factor: float) -> Pixels:
    height, width = pixels.shape[:2]
    shape = (max(round(width * factor), 1), max(round(height * factor), 1))
    if factor < 1:
        return cv2.resize(pixels, shape, interpolation=cv2.INTER_AREA)
    return cv2.resize(pixels, shape, interpolation=cv2.INTER_CUBIC)


def _measured(grey: Pixels) -> float | None:
    mask = find_ink(cv2.GaussianBlur(grey, (0, 0), 0.6), _GUESSED_SIZE).mask
    stats = cv2.connectedComponentsWithStats(mask)[2]
    widths, heights, areas = stats[:, 2], stats[:, 3], stats[:, 4]
    shorter, longer = np.minimum(widths, heights), np.maximum(widths, heights)
    is_glyph = (
        (longer >= 5) & (longer < max(grey.shape) / 6) & (areas > _LEAST_INK * widths * heights)
    )
    is_glyph &= (longer < 6 * shorter) & (shorter >= 2)
    if is_glyph.sum() < _LEAST_GLYPHS:
        return None
    return _height_of_capitals(heights[is_glyph])


def _typical(lengths: Pixels) -> float:
    """Each counts by its length, so that a crowd of specks does not outvote the print."""
    lengths = np.sort(lengths)
    weights = np.cumsum(lengths)
    return float(lengths[np.searchsorted(weights, weights[-1] / 2)])


def _height_of_capitals(heights: Pixels) -> float:
    """Small letters outnumber capitals, so this is a height that most glyphs fall short of."""
    typical = _typical(heights)
    return float(
        np.percentile(heights[(heights > _SHORTEST * typical) & (heights < _TALLEST * typical)], 80)
    )
