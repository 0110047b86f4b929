"""Undo skew and perspective, so that rows are level and columns upright.

      /‾‾‾‾‾‾‾‾\\         |‾‾‾‾‾‾‾‾‾‾|
     /  1  AE   \\   ->   |  1   AE  |
    /  2    DR   \\       |  2   DR  |

The print itself is the guide, so the edges of the sheet need not be in the picture. Seen along its
rows, ink falls into sharp heaps with gaps between. The search is for the view with the sharpest.
"""

from typing import NamedTuple

import cv2
import numpy as np

from playaid.paper.image.masks import Pixels, patches_of

MAX_SLOPE = 0.3  # About 17 degrees.
MAX_LEAN = 0.2  # Of the columns, once the rows are level.
MAX_CONVERGENCE = 0.2  # By what share one edge of the print is nearer than its middle.
STRIP = 30  # In sizes.

# How much sharper a view must be, to be believed over a simpler one.
LEAST_GAIN_OF_ROWS = 1.005
LEAST_GAIN_OF_COLUMNS = 1.08
LEAST_GAIN_OF_PERSPECTIVE = 1.015  # On top of either.

_POINTS = 6000
_LEAST_GUIDES = 24
TALLEST_GLYPH = 2.5  # In sizes, as is the next. Anything larger is a line or a drawing.
WIDEST_GLYPH = 8
FURTHEST = 0.3  # No view puts a point so near the horizon.
_HEAP = np.array([1.0, 2, 3, 3, 2, 1])  # How a point is spread over the slots around it.
_STEPS = 3  # On each side of the best so far, in each round of the finer search.
_ROUNDS = 4


class _View(NamedTuple):
    slope: float = 0
    convergence: float = 0


class _Guides(NamedTuple):
    """Points that should fall into heaps. Those of different kinds are heaped apart."""

    along: Pixels
    across: Pixels
    kinds: Pixels


def straightening(mask: Pixels, size: float) -> Pixels:
    """The matrix that takes a point of the picture to its place on the straight page."""
    glyph_mask = _glyphs(mask, size)
    glyphs, lines = _guides_to_rows(glyph_mask, mask - glyph_mask, size)
    if len(glyphs) < _POINTS / 20:
        return np.eye(3)
    centre = glyphs.mean(axis=0)
    reach = float(np.percentile(np.abs(glyphs - centre), 98))
    to_unit = np.array([[1, 0, -centre[0]], [0, 1, -centre[1]], [0, 0, reach]]) / reach
    to_pixels = np.linalg.inv(to_unit)
    heap_width, strip = size / 4 / reach, STRIP * size / reach

    xs, ys = moved(np.vstack([glyphs, lines]), to_unit).T
    guides = _Guides(xs, ys, np.zeros(len(xs), np.int64))
    rows = _sharpest(guides, strip, heap_width, MAX_SLOPE, LEAST_GAIN_OF_ROWS)
    turn = np.array([[1, rows.slope, 0], [-rows.slope, 1, 0], [rows.convergence, 0, 1]])
    levelling: Pixels = to_pixels @ turn @ to_unit

    level = cv2.warpPerspective(mask, levelling, mask.shape[::-1], flags=cv2.INTER_NEAREST)
    points, kinds = _guides_to_columns(level, size)
    if len(points) < _LEAST_GUIDES:
        return levelling
    xs, ys = moved(points, to_unit).T
    columns = _sharpest(_Guides(ys, xs, kinds), strip, heap_width, MAX_LEAN, LEAST_GAIN_OF_COLUMNS)
    lean = np.array([[1, -columns.slope, 0], [0, 1, 0], [0, columns.convergence, 1]])
    matrix: Pixels = to_pixels @ lean @ turn @ to_unit
    return matrix


def moved(points: Pixels, matrix: Pixels) -> Pixels:
    return np.asarray(cv2.perspectiveTransform(points[None].astype(np.float64), matrix)[0])


def _strips(along: Pixels, width: float) -> Pixels:
    """Points are heaped only with those nearby, or the rows of two charts would be bent to meet."""
    low, high = np.percentile(along, [1, 99])
    count = max(round((high - low) / width), 1)
    strips: Pixels = np.clip((along - low) / max(high - low, width) * count, 0, count - 1).astype(
        np.int64
    )
    return strips


def _glyphs(mask: Pixels, size: float) -> Pixels:
    patches = patches_of(mask)
    return patches.only(
        (patches.heights < TALLEST_GLYPH * size) & (patches.widths < WIDEST_GLYPH * size)
    )


def _guides_to_rows(glyph_mask: Pixels, line_mask: Pixels, size: float) -> tuple[Pixels, Pixels]:
    """Some of the pixels of the glyphs, and some of those of the long lines among them."""
    glyphs, lines = (np.argwhere(mask)[:, ::-1] for mask in (glyph_mask, line_mask))
    if len(glyphs):
        low, high = np.percentile(glyphs, [1, 99], axis=0)
        lines = lines[((lines > low - 2 * size) & (lines < high + 2 * size)).all(axis=1)]
    random = np.random.default_rng(0)
    share = min(_POINTS / max(len(glyphs), 1), 1)
    glyphs = glyphs[random.random(len(glyphs)) < share]
    lines = lines[random.random(len(lines)) < min(share, _POINTS / 2 / max(len(lines), 1))]
    # Pixels stand in rows of their own, which would make the picture as it is look sharpest.
    return glyphs + random.random(glyphs.shape), lines + random.random(lines.shape)


def _guides_to_columns(level: Pixels, size: float) -> tuple[Pixels, Pixels]:
    """The left ends, middles and right ends of the phrases, and points down the upright lines."""
    glyph_mask = _glyphs(level, size)
    phrases = cv2.morphologyEx(glyph_mask, cv2.MORPH_CLOSE, np.ones((1, int(size) | 1), np.uint8))
    stats = patches_of(phrases).stats[1:]
    lefts, tops, widths, heights, _ = stats[stats[:, cv2.CC_STAT_HEIGHT] > size / 2].T
    sets = [np.column_stack([lefts + part * widths, tops + heights / 2]) for part in (0, 0.5, 1)]

    step = max(int(size), 1)
    lines = (level - glyph_mask)[::step]
    lines = lines - cv2.morphologyEx(lines, cv2.MORPH_OPEN, np.ones((1, step | 1), np.uint8))
    sets.append(np.argwhere(np.diff(lines.astype(np.int8)) == 1)[:, ::-1] * (1, step))
    kinds = np.concatenate([np.full(len(points), kind) for kind, points in enumerate(sets)])
    return np.vstack(sets), kinds


def _sharpness(guides: _Guides, view: _View, heap_width: float) -> float:
    """About how many pairs of points are in line."""
    nearness = 1 + view.convergence * guides.along
    if abs(view.convergence) > MAX_CONVERGENCE or nearness.min() < FURTHEST:
        return 0
    seen = (guides.across - view.slope * guides.along) / nearness
    slots = ((seen - seen.min()) * (len(_HEAP) / 2 / heap_width)).astype(np.int32)
    # Where a view squeezes the page, points count for less, so it gains nothing by that.
    counts = np.bincount(slots + guides.kinds * (slots.max() + len(_HEAP)), nearness**-0.5)
    heaps = np.convolve(counts, _HEAP)
    return float(heaps @ heaps)


def _sharpest(
    guides: _Guides, strip: float, heap_width: float, max_slope: float, least_gain: float
) -> _View:
    """The simplest view that is about as good as any: no change, skew alone, or perspective."""
    kinds = guides.kinds + (guides.kinds.max() + 1) * _strips(guides.along, strip)
    nearby = guides._replace(kinds=kinds)

    def sharpness(view: _View) -> float:
        return _sharpness(nearby, view, heap_width)

    def is_better(view: _View, simpler: _View, gain: float) -> bool:
        overall = _sharpness(guides, view, heap_width) / _sharpness(guides, simpler, heap_width)
        return overall > 1 and sharpness(view) > sharpness(simpler) * gain

    slope_step = max(1.5 * heap_width, max_slope / 50)
    convergence_step = max(2 * heap_width, MAX_CONVERGENCE / 10)
    views = _views_around(_View(), slope_step, max_slope, convergence_step, MAX_CONVERGENCE)
    best = max(views, key=lambda view: _sharpness(nearby, view, 2 * heap_width))
    for _ in range(_ROUNDS):
        slope_step /= 2
        convergence_step /= 2
        views = _views_around(
            best, slope_step, slope_step * _STEPS, convergence_step, convergence_step * _STEPS
        )
        best = max(views, key=sharpness)

    skews = _views_around(_View(), heap_width / 2, max_slope, 1, 0)
    skews = _views_around(max(skews, key=sharpness), heap_width / 16, heap_width / 2, 1, 0)
    simplest = max(skews, key=sharpness)
    if not is_better(simplest, _View(), least_gain):
        simplest = _View()
    if is_better(best, simplest, least_gain * LEAST_GAIN_OF_PERSPECTIVE):
        return best
    return simplest


def _views_around(
    view: _View, slope_step: float, slope_reach: float, step: float, reach: float
) -> list[_View]:
    slopes = round(slope_reach / slope_step)
    convergences = round(reach / step)
    return [
        _View(view.slope + slope * slope_step, view.convergence + convergence * step)
        for slope in range(-slopes, slopes + 1)
        for convergence in range(-convergences, convergences + 1)
    ]
