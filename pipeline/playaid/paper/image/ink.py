"""Part the ink from the ground, whatever their colours and however uneven the light."""

from typing import NamedTuple

import cv2
import numpy as np

from playaid.paper.image.masks import Pixels, seeded, square
from playaid.paper.image.polarity import light_on_dark

# In sizes. Whatever is thinner than this is a stroke, and whatever is thicker is ground.
THICKEST_STROKE = 0.7
# Ink is measured against the light that falls on it. That is taken to be at least this share of the
# page's brightest, or the grain of a dark band would count as ink.
DIMMEST_LIGHT = 0.6

# As shares of the page's usual strength of ink.
FAINTEST_INK = 0.2
SURE_INK = 0.38  # A blot with no darker spot is the back of the sheet showing through.
# A stroke ends where its ink falls to this share of the darkest nearby.
EDGE_OF_STROKE = 0.48


class Ink(NamedTuple):
    strength: Pixels  # 0 for bare ground, and 255 for black on white or white on black.
    ground: Pixels  # The page in grey, with its print taken away.
    mask: Pixels  # 1 where there is ink.
    usual: float  # The strength at the heart of an ordinary stroke.


def find_ink(grey: Pixels, size: float) -> Ink:
    kernel = square(THICKEST_STROKE * size)
    ground = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, kernel)
    is_light = light_on_dark(grey, size)
    if is_light.any():
        ground = np.where(is_light, cv2.morphologyEx(grey, cv2.MORPH_OPEN, kernel), ground)
        # Along the border between the two, each would take the other's ground for a stroke.
        border = cv2.morphologyEx(is_light, cv2.MORPH_GRADIENT, square(size / 4))
        ground = np.where(border, grey, ground)

    dimmest = max(int(DIMMEST_LIGHT * np.percentile(grey[::4, ::4], 99)), 32)
    light = np.maximum(cv2.max(grey, ground), dimmest)
    strength = cv2.divide(cv2.absdiff(grey, ground), light, scale=255)
    usual = _usual_strength(strength)
    darkest_nearby = cv2.dilate(strength, square(size / 2))
    edge = cv2.convertScaleAbs(darkest_nearby, alpha=EDGE_OF_STROKE)
    mask = strength > np.maximum(edge, int(FAINTEST_INK * usual))
    return Ink(strength, ground, seeded(mask, strength > SURE_INK * usual), usual)


def _usual_strength(strength: Pixels) -> float:
    threshold, _ = cv2.threshold(strength, 0, 255, cv2.THRESH_OTSU)
    inked = strength[strength > max(threshold, 12)]
    if not inked.size:
        return 255
    return float(np.percentile(inked, 75))
