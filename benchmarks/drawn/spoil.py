"""Spoil a clean drawing as its way to a player's disk would."""

import io
from collections.abc import Callable
from random import Random

import cv2
import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps

from benchmarks.drawn.draw import with_margin


def spoil(picture: Image.Image, way: str, size: int, random: Random) -> Image.Image:
    return WAYS[way](picture, size, random)


def _untouched(picture: Image.Image, size: int, random: Random) -> Image.Image:
    return picture


def _from_a_module(picture: Image.Image, size: int, random: Random) -> Image.Image:
    """Made small, and saved as a poor JPEG."""
    factor = min(random.uniform(9, 13) / size, 1)
    small = picture.resize(
        (int(picture.width * factor), int(picture.height * factor)), Image.Resampling.LANCZOS
    )
    return _as_jpeg(small, random.randint(45, 80))


def _scanned(picture: Image.Image, size: int, random: Random) -> Image.Image:
    """Askew, with specks, and the back of the sheet showing through."""
    back = ImageOps.autocontrast(ImageOps.mirror(picture).convert("L")).filter(
        ImageFilter.GaussianBlur(size / 10)
    )
    back = ImageChops.offset(back, size, size * 2 // 3).convert("RGB")
    picture = Image.blend(picture, ImageChops.multiply(picture, back), random.uniform(0.05, 0.2))
    pen = ImageDraw.Draw(picture)
    for _ in range(picture.width * picture.height // (size * size * 150)):
        spot = (random.uniform(0, picture.width), random.uniform(0, picture.height))
        pen.circle(spot, random.uniform(0.02, 0.08) * size, (70, 70, 70))
    turned = picture.rotate(
        random.uniform(-3, 3), Image.Resampling.BICUBIC, True, fillcolor="white"
    )
    return _as_jpeg(_grainy(_blurred(turned, size, random), 4, random), random.randint(60, 90))


def _photographed(picture: Image.Image, size: int, random: Random) -> Image.Image:
    """On a table, from an angle, in uneven light and with the edge of a shadow across it."""
    table = random.choice(((95, 65, 40), (50, 55, 60), (200, 195, 185)))
    pixels = np.asarray(with_margin(picture, max(picture.size) // 10, table))
    enlargement = max(15 / size, 1)
    height, width = pixels.shape[:2]
    corners = np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32)
    slips = [[random.uniform(-0.06, 0.06) * min(width, height) for _ in range(2)] for _ in corners]
    seen = ((corners + slips) * enlargement).astype(np.float32)
    width, height = int(width * enlargement), int(height * enlargement)
    matrix = cv2.getPerspectiveTransform(corners, seen)
    pixels = cv2.warpPerspective(
        pixels, matrix, (width, height), flags=cv2.INTER_CUBIC, borderValue=table
    )

    ys, xs = np.mgrid[0:height, 0:width] / max(width, height)
    light = 1 - 0.45 * ((xs - random.random()) ** 2 + (ys - random.random()) ** 2) / 2
    past_edge = (xs - 0.4) * random.uniform(-1, 1) + (ys - 0.4) * random.uniform(-1, 1)
    light *= 1 - random.uniform(0.1, 0.4) * (1 + np.tanh(past_edge * 40)) / 2
    lit = Image.fromarray((pixels * light[..., None] * (0.95, 0.92, 0.85)).astype(np.uint8))
    return _as_jpeg(
        _grainy(_blurred(lit, size * enlargement, random), 4, random), random.randint(65, 90)
    )


def _blurred(picture: Image.Image, size: float, random: Random) -> Image.Image:
    return picture.filter(ImageFilter.GaussianBlur(random.uniform(0.02, 0.06) * size))


def _grainy(picture: Image.Image, levels: float, random: Random) -> Image.Image:
    grain = np.random.default_rng(random.getrandbits(32)).normal(
        0, levels, (picture.height, picture.width, 1)
    )
    return Image.fromarray(np.clip(np.asarray(picture) + grain, 0, 255).astype(np.uint8))


def _as_jpeg(picture: Image.Image, quality: int) -> Image.Image:
    file = io.BytesIO()
    picture.save(file, "JPEG", quality=quality)
    return Image.open(file).convert("RGB")


WAYS: dict[str, Callable[[Image.Image, int, Random], Image.Image]] = {
    "clean": _untouched,
    "module": _from_a_module,
    "scan": _scanned,
    "photo": _photographed,
}
