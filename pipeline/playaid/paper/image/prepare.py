"""From a picture as it was taken to a straight page, with its words and rules found."""

from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image

from playaid.paper.image.glyphs import Blots, find_blots, find_words
from playaid.paper.image.ink import Ink, find_ink
from playaid.paper.image.masks import Pixels
from playaid.paper.image.ruling import lift_rules
from playaid.paper.image.scale import WORKING_SIZE, resized
from playaid.paper.image.straighten import moved, straightening
from playaid.paper.image.turned import find_turned_lines
from playaid.paper.layout.turned import with_turned_headings
from playaid.paper.page import PageContent

MAX_WORKING_PIXELS = 20_000_000
_SIZE_FOR_STRAIGHTENING = 12
MAX_GROWTH = 0.15  # Of the picture on each side, as it is straightened.
_BLUR = 0.7  # In pixels.


class InkedPage(NamedTuple):
    content: PageContent
    ink: Ink
    blots: Blots
    colours: Pixels  # The straight page, for people to look at.


def prepare(picture: Image.Image, size: float) -> InkedPage:
    """`size` is that of the picture's print."""
    factor = min(WORKING_SIZE / size, (MAX_WORKING_PIXELS / picture.width / picture.height) ** 0.5)
    size *= factor
    colours = _straightened(resized(np.asarray(picture), factor), size)
    ink = find_ink(_smooth_grey(colours), size)
    ruling, mask = lift_rules(ink, size)
    blots = find_blots(mask, ruling, size)
    content = PageContent(find_words(blots, ruling, size), ruling, size)
    content = with_turned_headings(content, find_turned_lines(blots, ruling, size))
    return InkedPage(content, ink, blots, colours)


def _smooth_grey(colours: Pixels) -> Pixels:
    """A little blur takes out grain and the dots of a printed tint."""
    return cv2.GaussianBlur(cv2.cvtColor(colours, cv2.COLOR_RGB2GRAY), (0, 0), _BLUR)


def _straightened(colours: Pixels, size: float) -> Pixels:
    shrink = min(_SIZE_FOR_STRAIGHTENING / size, 1)
    small = resized(cv2.cvtColor(colours, cv2.COLOR_RGB2GRAY), shrink)
    to_small = np.diag([shrink, shrink, 1])
    found = straightening(find_ink(small, size * shrink).mask, size * shrink)
    matrix = np.linalg.inv(to_small) @ found @ to_small
    if np.allclose(matrix, np.eye(3)):
        return colours

    height, width = colours.shape[:2]
    corners = moved(np.array([[0, 0], [width, 0], [0, height], [width, height]]), matrix)
    # The far side of a steep view would stretch without end.
    extent = np.array([width, height])
    low = np.maximum(corners.min(axis=0), -MAX_GROWTH * extent)
    high = np.minimum(corners.max(axis=0), (1 + MAX_GROWTH) * extent)
    shift = np.array([[1, 0, -low[0]], [0, 1, -low[1]], [0, 0, 1]])
    shape = (int(high[0] - low[0]), int(high[1] - low[1]))
    edge = np.concatenate([colours[0], colours[-1], colours[:, 0], colours[:, -1]])
    return cv2.warpPerspective(
        colours,
        shift @ matrix,
        shape,
        flags=cv2.INTER_CUBIC,
        borderValue=np.median(edge, axis=0).tolist(),
    )
