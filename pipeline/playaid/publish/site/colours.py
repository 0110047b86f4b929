"""From a club's one colour to the few that its site needs, each readable where it is used."""

from typing import NamedTuple

WHITE = "#ffffff"
BLACK = "#000000"
DARK_PAPER = "#1b2228"  # `--paper` of the dark scheme, in site.css.

# WCAG asks for 4.5. A link is also set on shaded and highlighted cells, so it needs some to spare.
LINK_CONTRAST = 7
DARK_LINK_CONTRAST = 9

_SHADES = 50


class Colours(NamedTuple):
    header: str
    on_header: str
    link: str
    dark_link: str


def colours_from(colour: str) -> Colours:
    return Colours(
        header=colour,
        on_header=ink_on(colour),
        link=_shade_until(colour, BLACK, WHITE, LINK_CONTRAST),
        dark_link=_shade_until(colour, WHITE, DARK_PAPER, DARK_LINK_CONTRAST),
    )


def ink_on(colour: str) -> str:
    """White or black. On any colour at all, one of them has a contrast above 4.5."""
    return max(WHITE, BLACK, key=lambda ink: _contrast(ink, colour))


def _shade_until(colour: str, towards: str, paper: str, contrast: float) -> str:
    """The colour, moved towards black or white only as far as it must be to be read on paper."""
    for step in range(_SHADES):
        shade = _mixed(colour, towards, step / _SHADES)
        if _contrast(shade, paper) >= contrast:
            return shade
    return towards


def _mixed(colour: str, other: str, share: float) -> str:
    pairs = zip(_channels(colour), _channels(other), strict=True)
    return "#" + bytes(round(own + (theirs - own) * share) for own, theirs in pairs).hex()


def _contrast(one: str, other: str) -> float:
    """The contrast ratio of WCAG 2, from 1 to 21."""
    darker, lighter = sorted([_luminance(one), _luminance(other)])
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: str) -> float:
    red, green, blue = (_linear(channel / 255) for channel in _channels(colour))
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def _linear(channel: float) -> float:
    if channel <= 0.04045:
        return channel / 12.92
    return float(((channel + 0.055) / 1.055) ** 2.4)


def _channels(colour: str) -> bytes:
    return bytes.fromhex(colour.removeprefix("#"))
