"""The embedded fonts, and how wide each sets a character."""

import unicodedata
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Literal

from playaid.core.errors import PlayaidError

Face = Literal["regular", "italic", "semibold", "bold"]

_SOURCE_SANS = {"regular": "Regular", "italic": "It", "semibold": "Semibold", "bold": "Bold"}
# Source Sans has Latin, Greek, Cyrillic and most signs. The rest are loaded only when needed.
FAMILIES = (
    "SourceSans3",
    "KurintoSans",
    "KurintoSansJP",
    "KurintoSansSC",
    "KurintoSansTC",
    "KurintoSansKR",
)


def font_file(family: str, face: Face) -> Path:
    folder = Path(str(files("weblate_fonts"))) / "static" / "weblate_fonts"
    if family == FAMILIES[0]:
        return folder / "source-sans" / "ttf" / f"{family}-{_SOURCE_SANS[face]}.ttf"
    return folder / "kurinto" / "ttf" / f"{family}-Rg.ttf"


@cache
def _advances(file: Path) -> dict[int, float]:
    """Each character's width in ems."""
    from fontTools.ttLib import TTFont

    with TTFont(file, lazy=True) as font:
        # Numbers for names spare the reading of twenty thousand real ones.
        font.setGlyphOrder([str(glyph) for glyph in range(font["maxp"].numGlyphs)])
        em, metrics = font["head"].unitsPerEm, font["hmtx"].metrics
        return {code: metrics[glyph][0] / em for code, glyph in font.getBestCmap().items()}


@cache
def family_of(character: str) -> str:
    """The first font that has the character. The machine's own fonts are never used."""
    for family in FAMILIES:
        if ord(character) in _advances(font_file(family, "regular")):
            return family
    name = unicodedata.name(character, "a character with no name").lower()
    raise PlayaidError(f"the fonts have no glyph for U+{ord(character):04X} ({name}); reword it")


@lru_cache(maxsize=20_000)
def ems(text: str, face: Face) -> float:
    return sum(_advance(character, face) for character in text)


@cache
def _advance(character: str, face: Face) -> float:
    return _advances(font_file(family_of(character), face))[ord(character)]
