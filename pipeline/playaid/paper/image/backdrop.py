"""Cut a sheet out from the carpet, the wood or the map that it was photographed on.

░▒░▒░▒░▒░▒░▒░▒░▒
▒░┌─────────┐▒░▒       Even close print leaves much of its ground bare, and all of one shade.
░▒│ 1   AE  │░▒░       A texture has no such shade, and its flecks would pass for glyphs.
▒░└─────────┘▒░▒
"""

import cv2
import numpy as np
from PIL import Image

from playaid.paper.image.masks import Pixels, patches_of, seeded, square
from playaid.paper.image.scale import resized

LOOK = 1200  # Pixels along the longer side.
BLOCK = 20  # The side of each square that is judged, in those pixels.
SAME_SHADE = 5  # In levels of grey.
LEAST_GROUND = 0.36  # The share of a block of print that is bare.
LEAST_BACKDROP = 0.12  # As a share of the picture.
MOSTLY_BUSY = 0.45


def without_backdrop(picture: Image.Image) -> Image.Image:
    """With any texture that reaches its edges painted over, and cropped to what is left."""
    factor = min(LOOK / max(picture.size), 1)
    if min(picture.size) * factor < 8 * BLOCK:
        return picture
    grey = resized(np.asarray(picture.convert("L")), factor)
    backdrop = _backdrop(_is_busy(grey))
    if backdrop.mean() < LEAST_BACKDROP:
        return picture
    if backdrop.all():
        return Image.new("RGB", (BLOCK * 8, BLOCK * 8))

    side = BLOCK / factor
    left, top, width, height = cv2.boundingRect(1 - backdrop)
    box = (left * side, top * side, (left + width) * side, (top + height) * side)
    sheet = picture.crop(box)
    is_outside = Image.fromarray(backdrop[top : top + height, left : left + width] * 255)
    colours = np.asarray(sheet.resize(is_outside.size, Image.Resampling.BOX))
    paper = np.percentile(colours[np.asarray(is_outside) == 0], 60, axis=0).astype(int)
    sheet.paste(
        tuple(paper.tolist()), mask=is_outside.resize(sheet.size, Image.Resampling.BILINEAR)
    )
    return sheet


def _is_busy(grey: Pixels) -> Pixels:
    """For each block, whether it has no ground, light or dark."""
    rows, columns = (length // BLOCK for length in grey.shape)
    whole = cv2.GaussianBlur(grey, (0, 0), 0.5)[: rows * BLOCK, : columns * BLOCK]
    blocks = whole.reshape(rows, BLOCK, columns, BLOCK).swapaxes(1, 2).reshape(rows, columns, -1)
    shades = np.percentile(blocks, [20, 80], axis=2)[..., None]
    bare = (np.abs(blocks - shades) <= SAME_SHADE).mean(axis=3).max(axis=0)
    is_busy: Pixels = bare < LEAST_GROUND
    return is_busy


def _backdrop(is_busy: Pixels) -> Pixels:
    """The busy stretches that run round the picture's edge, and any calm scraps among them."""
    busy: Pixels = (cv2.blur(is_busy.astype(np.float32), (3, 3)) > MOSTLY_BUSY).astype(np.uint8)
    busy = cv2.morphologyEx(busy, cv2.MORPH_OPEN, square(3))
    edge = np.ones_like(busy)
    edge[1:-1, 1:-1] = 0
    if busy[edge > 0].mean() < MOSTLY_BUSY:
        return np.zeros_like(busy)
    calm = patches_of(cv2.morphologyEx(1 - seeded(busy, edge), cv2.MORPH_OPEN, square(5)))
    sheets = calm.only(calm.areas >= calm.areas[1:].max(initial=1) / 6)
    # A block on the sheet's edge is half texture.
    return cv2.dilate(1 - sheets, square(3))
