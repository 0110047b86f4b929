"""Invented charts, drawn and then spoilt as a scanner or a phone would, by a seed.

    invent.py    what the charts say, which is also the right answer
    style.py     typeface, size, ruling and colours
    draw.py      a page of charts and prose
    spoil.py     blur, JPEG, skew, perspective, shadow, specks and show-through

Start at `sample`.
"""

from random import Random
from typing import NamedTuple

from PIL import Image

from benchmarks.drawn.draw import draw_page
from benchmarks.drawn.invent import InventedChart
from benchmarks.drawn.spoil import WAYS, spoil


class Sample(NamedTuple):
    picture: Image.Image
    charts: list[InventedChart]
    way: str  # How it was spoilt.


def sample(seed: int) -> Sample:
    random = Random(seed)
    way = list(WAYS)[seed % len(WAYS)]
    picture, charts, size = draw_page(random)
    return Sample(spoil(picture, way, size, random), charts, way)
