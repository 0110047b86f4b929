"""Find a fraction such as ½ in a crop, and set it again as 1/2, which readers can read.

Its figures are too small for them: they give `%`, `12` or `1½2`. But its shape is plain. It is a
long slanted stroke, with a small figure high on its left and another low on its right.
"""

from typing import NamedTuple

import cv2
import numpy as np

from playaid.paper.image.crops import Crop
from playaid.paper.image.masks import Pixels

INKED = 110  # Of 255.
SLOPES = np.arange(0.35, 0.96, 0.05)  # Pixels across for each pixel up.
UNBROKEN = 0.9  # The share of a stroke's length that is inked.

# As shares of the height of the print.
LEAST_FIGURE = 0.33
LEAST_SHORTFALL = 0.27  # By which a figure stops short of the foot, or of the top.

_TALL = 48  # Pixels. The print is scaled to this, and a figure is enlarged to it.


class FractionParts(NamedTuple):
    before: Crop | None
    fraction: Crop  # With figures of full size.
    after: Crop | None


class _Piece(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int
    label: int


def fraction_in(crop: Crop) -> FractionParts | None:
    ink = _trimmed(crop.ink)
    if ink is None:
        return None
    factor = _TALL / ink.shape[0]
    ink = np.pad(cv2.resize(ink, None, fx=factor, fy=factor), ((0, 0), (_TALL, _TALL)))
    for stroke in _slanted_strokes(ink):
        parts = _parts_around(stroke, ink, crop._replace(size=_TALL))
        if parts:
            return parts
    return None


def _trimmed(ink: Pixels) -> Pixels | None:
    left, top, width, height = cv2.boundingRect((ink > INKED).astype(np.uint8))
    return ink[top : top + height, left : left + width] if height > 2 else None


def _slanted_strokes(ink: Pixels) -> list[Pixels]:
    """The darkest first, each as the column that it is in at every row."""
    rows = np.arange(_TALL)
    middle = slice(_TALL // 8, -_TALL // 8)
    found = []
    for slope in SLOPES:
        feet = np.arange(ink.shape[1] - _TALL)
        strokes = feet[:, None] + np.round(slope * rows[::-1]).astype(int)
        along = ink[rows, strokes][:, middle]
        for foot in np.flatnonzero((along > INKED).mean(axis=1) >= UNBROKEN):
            found.append((along[foot].mean(), strokes[foot]))
    found.sort(key=lambda each: -each[0])
    return [stroke for _, stroke in found[:12]]


def _parts_around(stroke: Pixels, ink: Pixels, like: Crop) -> FractionParts | None:
    offsets = np.arange(ink.shape[1]) - stroke[:, None]
    rest = np.where(np.abs(offsets) > _half_width(offsets, ink), ink, 0)
    high, before = _figure_and_beyond(np.where(offsets < 0, rest, 0)[:, ::-1])
    low, after = _figure_and_beyond(np.where(offsets > 0, rest, 0)[::-1])
    if high is None or low is None:
        return None
    slash = np.zeros((_TALL, _TALL * 3 // 4), np.uint8)
    cv2.line(slash, (_TALL // 5, _TALL), (_TALL // 2, 0), 255, _TALL // 10, cv2.LINE_AA)
    fraction = np.hstack([_enlarged(high[:, ::-1]), slash, _enlarged(low[::-1])])
    return FractionParts(
        _as_crop(before[:, ::-1], like), like._replace(ink=fraction), _as_crop(after[::-1], like)
    )


def _half_width(offsets: Pixels, ink: Pixels) -> int:
    """Of a stroke: as far to either side as most rows are inked."""
    for distance in range(1, _TALL // 5):
        sides = (ink[offsets == side * distance] > INKED / 2 for side in (-1, 1))
        if max(side.mean() for side in sides) < 0.6:
            return distance
    return _TALL // 5


def _figure_and_beyond(side: Pixels) -> tuple[Pixels | None, Pixels]:
    """`side` is flipped so that the stroke is on its left, and its figure should be high."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats((side > INKED).astype(np.uint8))
    pieces = sorted(
        _Piece(left, top, left + width, top + height, label)
        for label, (left, top, width, height, _) in enumerate(stats[1:].tolist(), 1)
        if height > LEAST_FIGURE * _TALL
    )
    if not pieces or pieces[0].bottom > (1 - LEAST_SHORTFALL) * _TALL:
        return None, side
    figure = pieces[0]
    is_own = cv2.dilate((labels == figure.label).astype(np.uint8), np.ones((3, 3), np.uint8))
    own = (side * is_own)[figure.top : figure.bottom, figure.left : figure.right]
    return own, (side * (1 - is_own))[:, figure.right :]


def _enlarged(figure: Pixels) -> Pixels:
    width = max(round(figure.shape[1] * _TALL / figure.shape[0]), 1)
    return cv2.resize(figure, (width, _TALL), interpolation=cv2.INTER_CUBIC)


def _as_crop(ink: Pixels, like: Crop) -> Crop | None:
    """None if there are only crumbs of the stroke."""
    columns = np.flatnonzero((ink > INKED).any(axis=0))
    if (ink > INKED).sum() < _TALL:
        return None
    return like._replace(ink=np.ascontiguousarray(ink[:, columns[0] : columns[-1] + 1]))
