"""The rules and bands of a PDF's page, found in a drawing of it.

A PDF has a dozen ways to make a line, and they all look the same once drawn. A drawing has no
grain or skew, so this needs none of what image/ruling.py does for a photo, nor OpenCV.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from playaid.paper.geometry import Rect, around
from playaid.paper.page import PageWord, Ruling

REACH = 4  # In pixels: a rule is thinner than twice this.
LEAST_CONTRAST_OF_RULE = 12  # In levels of grey.
LEAST_STEP_OF_BAND = 6
# In sizes.
SHORTEST_RULE = 1.5
SHORTEST_BAND_EDGE = 4


def ruling_of(drawing: Image.Image, words: Sequence[PageWord], size: float) -> Ruling:
    grey = np.asarray(drawing.convert("L"), np.int16)
    is_bare = np.ones(grey.shape, bool)
    for word in words:
        left, top, right, bottom = (max(round(edge), 0) for edge in word.rect.grown(1, 1))
        is_bare[top:bottom, left:right] = False

    across = _runs(_is_on_thin_line(grey) & is_bare, SHORTEST_RULE * size)
    turned = _runs(_is_on_thin_line(grey.T) & is_bare.T, SHORTEST_RULE * size)
    down = [Rect(rect.top, rect.left, rect.bottom, rect.right) for rect in turned]
    is_step = np.abs(np.roll(grey, 1, 0) - np.roll(grey, -1, 0)) >= LEAST_STEP_OF_BAND
    edges = [
        edge
        for edge in _runs(is_step & is_bare, SHORTEST_BAND_EDGE * size)
        if not any(abs(edge.y - rule.y) <= REACH and edge.shared_width(rule) > 0 for rule in across)
    ]
    return Ruling(across, down, edges)


def _is_on_thin_line(grey: NDArray[Any]) -> NDArray[Any]:
    above, below = np.roll(grey, REACH, 0) - grey, np.roll(grey, -REACH, 0) - grey
    is_dark = np.minimum(above, below) > LEAST_CONTRAST_OF_RULE
    is_light = np.maximum(above, below) < -LEAST_CONTRAST_OF_RULE
    is_on_line: NDArray[Any] = is_dark | is_light
    return is_on_line


def _runs(mask: NDArray[Any], length: float) -> list[Rect]:
    """The long level runs of a mask. Those that touch, or that a rule only crosses, are one."""
    rows = np.flatnonzero(mask.sum(axis=1) >= length)
    changes = np.diff(np.pad(mask[rows], ((0, 0), (1, 1))).astype(np.int8), axis=1)
    (indexes, starts), (_, ends) = np.nonzero(changes == 1), np.nonzero(changes == -1)
    is_long = ends - starts >= length
    done: list[Rect] = []
    open_lines: list[Rect] = []
    for y, left, right in np.column_stack([rows[indexes], starts, ends])[is_long].tolist():
        run = Rect(left, y, right, y + 1)
        done += [line for line in open_lines if line.bottom < y]
        open_lines = [line for line in open_lines if line.bottom >= y]
        touching = [line for line in open_lines if line.shared_width(run) > -2 * REACH]
        open_lines = [line for line in open_lines if line not in touching]
        open_lines.append(around([run, *touching]))
    return [line for line in (*done, *open_lines) if line.height <= 2 * REACH]
