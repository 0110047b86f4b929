"""How a page of invented charts looks."""

from functools import cache
from importlib.resources import files
from pathlib import Path
from random import Random
from typing import NamedTuple

from PIL import ImageFont

Colour = tuple[int, int, int]

# Debian's fonts-urw-base35 has the likes of Times, Helvetica, Palatino, Century and Courier.
_SYSTEM_FONTS = (Path("/usr/share/fonts/opentype/urw-base35"), Path.home() / "Library/Fonts")
_SYSTEM_FACES = (
    ("NimbusRoman-Regular", "NimbusRoman-Bold"),
    ("NimbusRoman-Regular", "NimbusRoman-BoldItalic"),
    ("NimbusSans-Regular", "NimbusSans-Bold"),
    ("NimbusSansNarrow-Regular", "NimbusSansNarrow-Bold"),
    ("P052-Roman", "P052-Bold"),
    ("C059-Roman", "C059-Bold"),
    ("URWBookman-Light", "URWBookman-Demi"),
    ("URWGothic-Book", "URWGothic-Demi"),
    ("NimbusMonoPS-Regular", "NimbusMonoPS-Bold"),
)
_PACKAGED_FACES = (
    ("source-sans/ttf/SourceSans3-Regular", "source-sans/ttf/SourceSans3-Bold"),
    ("source-sans/ttf/SourceSans3-Semibold", "source-sans/ttf/SourceSans3-Black"),
    ("source-code/ttf/SourceCodePro-Regular", "source-code/ttf/SourceCodePro-Bold"),
)

_PAPERS = ((255, 255, 255), (255, 255, 255), (250, 243, 220), (214, 200, 160), (170, 200, 215))
_BANDS = ((222, 222, 222), (190, 190, 190), (255, 225, 110), (190, 215, 170), (235, 180, 165))
_DARKS = ((20, 20, 20), (25, 50, 110), (120, 25, 25), (35, 80, 50), (90, 90, 90))


class Face(NamedTuple):
    regular: Path
    bold: Path


class PageStyle(NamedTuple):
    face: Face
    size: int  # The height of a capital, in pixels.
    paper: Colour
    ink: Colour
    band: Colour
    dark: Colour
    ruling: str
    shading: str
    is_boxed: bool
    is_centred: bool  # Across each cell.
    is_middled: bool  # Down each cell.
    gutter: float  # In sizes.
    padding: float

    def font(self, is_bold: bool = False, scale: float = 1) -> ImageFont.FreeTypeFont:
        return _font(
            self.face.bold if is_bold else self.face.regular, round(self.size * scale / 0.68)
        )


@cache
def _font(path: Path, pixels: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, pixels)


@cache
def faces() -> list[Face]:
    """Those that come with playaid, and the system's if it has them."""
    packaged = Path(str(files("weblate_fonts"))) / "static" / "weblate_fonts"
    found = [Face(*(packaged / f"{name}.ttf" for name in pair)) for pair in _PACKAGED_FACES]
    for folder in _SYSTEM_FONTS:
        found += [Face(*(folder / f"{name}.otf" for name in pair)) for pair in _SYSTEM_FACES]
    return [face for face in found if face.regular.exists() and face.bold.exists()]


def invent_style(random: Random) -> PageStyle:
    paper, ink = random.choice(_PAPERS), random.choice(((0, 0, 0), (35, 30, 30), (20, 30, 80)))
    band, dark = random.choice(_BANDS), random.choice(_DARKS)
    shading = random.choice(("none", "none", "rows", "pairs", "header", "labels", "cells"))
    if random.random() < 0.1:  # The whole page is light on dark.
        paper, ink, band = dark, (245, 245, 235), (dark[0] + 35, dark[1] + 35, dark[2] + 35)
        shading = random.choice(("none", "rows"))
    available = faces()
    return PageStyle(
        available[int(random.random() * len(available))],
        random.choice((10, 12, 14, 16, 20, 26)),
        paper,
        ink,
        band,
        dark,
        random.choice(("none", "none", "grid", "grid", "rows", "header", "cross", "columns")),
        shading,
        is_boxed=random.random() < 0.35,
        is_centred=random.random() < 0.75,
        is_middled=random.random() < 0.4,
        gutter=random.uniform(1.2, 3.6),
        padding=random.uniform(0.25, 1.2),
    )


def plain_style() -> PageStyle:
    """Black on white with no rules, in a face that every machine has."""
    return PageStyle(
        faces()[0],
        18,
        _PAPERS[0],
        (0, 0, 0),
        _BANDS[0],
        _DARKS[1],
        "none",
        "none",
        is_boxed=False,
        is_centred=True,
        is_middled=False,
        gutter=2.4,
        padding=0.7,
    )
