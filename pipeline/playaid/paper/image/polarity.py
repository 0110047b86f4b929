"""Find where the print is light on dark.

Up close the two cannot be told apart: the white between two black letters is as thin as a white
letter. But a letter is an island in open ground, and a gap is not. The hole of an `O` is an island
too, but in a letter, which is too thin to be open ground.

    ▓▓▓▓▓▓▓▓▓▓▓▓▓▓
    ▓▓ Die ▓▓▓▓▓▓▓      light islands in open dark ground
    ▓▓▓▓▓▓▓▓▓▓▓▓▓▓
       1    DR          dark islands in open light ground

The ground may be any shade, so the page is cut into light and dark at several levels.
"""

from typing import NamedTuple

import cv2
import numpy as np

from playaid.paper.image.masks import Pixels, patches_of, seeded, square

LEVELS = (45, 75, 105, 135, 165, 195)
CLEAR_OF_LEVEL = 16  # A glyph and its ground are each this far from the level that parts them.
LEAST_CONTRAST = 45
ENOUGH_PIXELS = 13  # The size that print is brought down to, for speed.
# In sizes.
OPEN_GROUND = 0.6
TALLEST_ISLAND = 3
REACH = 2.5
TALLEST_FLECK = 0.7


class _Islands(NamedTuple):
    glyphs: Pixels
    region: Pixels  # The glyphs, and the ground that they are on.


def light_on_dark(grey: Pixels, size: float) -> Pixels:
    """A mask of the grounds that have light print on them."""
    if size <= ENOUGH_PIXELS:
        return _regions(grey, size)
    factor = ENOUGH_PIXELS / size
    small = cv2.resize(grey, None, fx=factor, fy=factor, interpolation=cv2.INTER_LINEAR)
    return cv2.resize(
        _regions(small, ENOUGH_PIXELS), grey.shape[::-1], interpolation=cv2.INTER_NEAREST_EXACT
    )


def _regions(grey: Pixels, size: float) -> Pixels:
    light = _light_islands(grey, size)
    if not light.glyphs.any():
        return np.zeros_like(grey)
    left, top, width, height = cv2.boundingRect(light.region)
    margin = int(REACH * size)
    near = np.s_[
        max(top - margin, 0) : top + height + margin, max(left - margin, 0) : left + width + margin
    ]
    dark = _light_islands(255 - grey[near], size)
    # JPEG leaves dark flecks beside white print.
    is_tall = cv2.erode(
        cv2.dilate(dark.glyphs, square(3)), np.ones((int(size * TALLEST_FLECK), 1), np.uint8)
    )
    dark_glyphs = seeded(dark.glyphs, is_tall & dark.glyphs)
    if dark_glyphs.any():
        # A middling shade is dark to white print, and light to black. The nearer print decides.
        to_light, to_dark = (
            cv2.distanceTransform(1 - glyphs, cv2.DIST_L1, 3)
            for glyphs in (light.glyphs[near], dark_glyphs)
        )
        light.region[near] &= (to_light < to_dark) | (1 - dark.region)
    return light.region


def _light_islands(grey: Pixels, size: float) -> _Islands:
    kernel = square(OPEN_GROUND * size)
    lightest_nearby = cv2.dilate(grey, kernel)
    darkest_nearby = cv2.erode(grey, kernel)
    ground = cv2.erode(lightest_nearby, square(REACH * size))  # The darkest open ground nearby.
    is_flat = cv2.subtract(lightest_nearby, darkest_nearby) < LEAST_CONTRAST
    is_thin = cv2.subtract(grey, cv2.dilate(darkest_nearby, kernel)) > LEAST_CONTRAST
    stands_out = is_thin & (cv2.subtract(grey, ground) > LEAST_CONTRAST)
    # Each glyph is cut at the first level that clears its ground. At a higher one, tinted paper
    # would be part of that ground.
    first_level = np.searchsorted(LEVELS, ground[stands_out].astype(int) + CLEAR_OF_LEVEL)
    level_of = np.zeros_like(grey)
    level_of[stands_out] = np.array([*LEVELS, 0])[first_level]
    counts = np.bincount(first_level, minlength=len(LEVELS))

    found = _Islands(np.zeros_like(grey), np.zeros_like(grey))
    for level, count in zip(LEVELS, counts, strict=False):
        if count < size:
            continue
        dark_ground = seeded(grey <= level, lightest_nearby <= level - CLEAR_OF_LEVEL)
        hearts = (level_of == level) & (grey > level + CLEAR_OF_LEVEL)
        # Whatever is not that ground, so that a glyph and its hole are one island.
        islands = _small_patches(1 - dark_ground, is_flat & (darkest_nearby > level), size)
        glyphs = _on_plain_ground(seeded(islands, hearts), grey, ground, size)
        if glyphs.any():
            # In the middle of a long line, a letter is too far from open ground for a heart.
            region = seeded(dark_ground | islands, glyphs)
            # This takes in light rules, and leaves out the dark rules that run off from a band.
            region = cv2.morphologyEx(region, cv2.MORPH_CLOSE, square(size / 2))
            region = cv2.morphologyEx(region, cv2.MORPH_OPEN, square(size))
            found = _Islands(found.glyphs | (glyphs & region), found.region | region)
    return found


def _small_patches(mask: Pixels, is_open: Pixels, size: float) -> Pixels:
    """Those with no open ground of their own, as a white cell has."""
    patches = patches_of(mask)
    is_glyph = patches.counts(is_open) < patches.areas / 20
    is_glyph &= (patches.heights < TALLEST_ISLAND * size) & (patches.areas > (size / 6) ** 2)
    return patches.only(is_glyph)


def _on_plain_ground(islands: Pixels, grey: Pixels, ground: Pixels, size: float) -> Pixels:
    """Leave out those whose shore is far darker than the ground: the holes of black letters."""
    if not islands.any():
        return islands
    with_shores = patches_of(cv2.dilate(islands, square(size / 3)))
    is_shore = (with_shores.labels > 0) & (islands == 0)
    is_darker = is_shore & (cv2.subtract(ground, grey) > LEAST_CONTRAST * 2 / 3)
    is_plain = with_shores.counts(is_darker) < with_shores.counts(is_shore) / 2
    plain: Pixels = with_shores.only(is_plain) & islands
    return plain
