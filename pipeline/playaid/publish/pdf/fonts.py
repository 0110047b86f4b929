"""The embedded fonts, and how wide each sets a character."""

import unicodedata
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Literal

from playaid.core.errors import PlayaidError

Face = Literal["regular", "italic", "semibold", "bold"]

# Source Sans has Latin, Greek, Cyrillic and most signs. The rest are loaded only when needed.
_MAIN_FAMILY = "SourceSans3"
_FAMILIES = (
    _MAIN_FAMILY,
    "KurintoSans",
    "KurintoSansJP",
    "KurintoSansSC",
    "KurintoSansTC",
    "KurintoSansKR",
)
_MAIN_FILE_ENDINGS: dict[Face, str] = {
    "regular": "Regular",
    "italic": "It",
    "semibold": "Semibold",
    "bold": "Bold",
}


def faces_of(family: str) -> list[Face]:
    if family == _MAIN_FAMILY:
        return list(_MAIN_FILE_ENDINGS)
    return ["regular"]


def font_file(family: str, face: Face) -> Path:
    folder = Path(str(files("weblate_fonts"))) / "static" / "weblate_fonts"
    if family == _MAIN_FAMILY:
        return folder / "source-sans" / "ttf" / f"{family}-{_MAIN_FILE_ENDINGS[face]}.ttf"
    return folder / "kurinto" / "ttf" / f"{family}-Rg.ttf"


def families_for(text: str) -> tuple[str, ...]:
    """The families that the text's characters are taken from, in the order that they are tried."""
    needed = {_family_with(character) for character in set(text) if not character.isascii()}
    return tuple(family for family in _FAMILIES if family == _MAIN_FAMILY or family in needed)


def in_main_font(text: str) -> bool:
    return families_for(text) == (_MAIN_FAMILY,)


@lru_cache(maxsize=20_000)
def ems(text: str, face: Face) -> float:
    """The width of the text, as a multiple of the size of its type."""
    return sum(_advance(character, face) for character in text)


@cache
def _advance(character: str, face: Face) -> float:
    family = _family_with(character)
    if family is None:
        name = unicodedata.name(character, "a character with no name").lower()
        code = f"U+{ord(character):04X}"
        raise PlayaidError(f"the fonts have no glyph for {code} ({name}); reword it")
    return _advances(font_file(family, face))[ord(character)]


@cache
def _family_with(character: str) -> str | None:
    """The first family that has the character. The machine's own fonts are never used."""
    for family in _FAMILIES:
        if ord(character) in _advances(font_file(family, "regular")):
            return family
    return None


@cache
def _advances(file: Path) -> dict[int, float]:
    """Each character's width in ems."""
    from fontTools.ttLib import TTFont

    with TTFont(file, lazy=True) as font:
        # Numbers for names spare the reading of twenty thousand real ones.
        font.setGlyphOrder([str(glyph) for glyph in range(font["maxp"].numGlyphs)])
        em = font["head"].unitsPerEm
        metrics = font["hmtx"].metrics
        return {code: metrics[glyph][0] / em for code, glyph in font.getBestCmap().items()}
