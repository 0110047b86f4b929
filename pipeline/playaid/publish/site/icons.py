"""A club's icons, for the header, the browser's tab and a phone's home screen.

They are drawn from its logo, or else from its initials. The logo's own file is never published,
so neither are a photo's metadata or an SVG's scripts.
"""

import base64
import io
import re
import unicodedata
import warnings
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont, ImageOps, ImageStat

from playaid.core.club import Club
from playaid.core.errors import DataError, PlayaidError
from playaid.core.message import Message
from playaid.publish.pdf.engine import load_weasyprint
from playaid.publish.pdf.fonts import ems, faces_of, families_for, font_file
from playaid.publish.site.colours import DARK_PAPER, WHITE, ink_on

MAX_LOGO_BYTES = 20_000_000
MAX_LOGO_PIXELS = 60_000_000

SIDE = 512
_SMALL_SIDE = 192
_HEADER_SIDE = 108  # Three dots to each of the header's 36 pixels.
_FORMATS = ("PNG", "JPEG", "WEBP", "AVIF", "GIF", "BMP", "ICO", "TIFF")
# A cut-out logo keeps clear of the corners, which a phone rounds off.
_CUT_OUT_SIDE = 420
# Of 255. A cut-out logo that is lighter than this on average would be lost on white.
_LIGHT_LOGO = 200
_INITIALS_WIDTH = 380
_INITIALS_SIZE = 280


def write_icons(club: Club, assets: Path) -> None:
    """Replace playaid's icons in `assets`, unless the club gives nothing to draw."""
    icon = _icon(club)
    if icon is None:
        return
    (assets / "icon-512.png").write_bytes(_png(icon, SIDE))
    (assets / "icon-192.png").write_bytes(_png(icon, _SMALL_SIDE))
    picture = base64.b64encode(_png(icon, _HEADER_SIDE)).decode()
    svg = (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 64">'
        '<clipPath id="corners"><rect width="64" height="64" rx="12"/></clipPath>'
        '<image width="64" height="64" clip-path="url(#corners)" '
        f'href="data:image/png;base64,{picture}"/></svg>\n'
    )
    (assets / "icon.svg").write_bytes(svg.encode())


def _icon(club: Club) -> Image.Image | None:
    if club.logo:
        return _on_square(_read_logo(club, club.logo))
    if club.file is None or club.has_manual:
        return None
    return _lettered(initials(club.title), club.colour)


def _png(icon: Image.Image, side: int) -> bytes:
    file = io.BytesIO()
    icon.resize((side, side), Image.Resampling.LANCZOS).save(file, "PNG")
    return file.getvalue()


def initials(title: str) -> str:
    """The first letters of the first two words that matter.

    The Friends of Old Forge  ->  FO
    """
    words = re.findall(r"[^\W_][\w'’]*", unicodedata.normalize("NFC", title))
    words = [word for word in words if word.casefold() != "the"] or words
    words = [word for word in words if not word[0].islower()] or words
    return "".join(word[0].upper() for word in words[:2])


def _lettered(letters: str, colour: str) -> Image.Image | None:
    try:
        ems(letters, "bold")
    except PlayaidError:  # The fonts lack this script.
        return None
    if not letters:
        return None
    family = families_for(letters)[-1]
    font = ImageFont.truetype(font_file(family, faces_of(family)[-1]), _INITIALS_SIZE)
    if font.getlength(letters) > _INITIALS_WIDTH:
        font = font.font_variant(size=_INITIALS_SIZE * _INITIALS_WIDTH / font.getlength(letters))
    left, top, right, bottom = font.getbbox(letters)
    corner = ((SIDE - left - right) / 2, (SIDE - top - bottom) / 2)
    icon = Image.new("RGB", (SIDE, SIDE), colour)
    ImageDraw.Draw(icon).text(corner, letters, fill=ink_on(colour), font=font)
    return icon


def _on_square(logo: Image.Image) -> Image.Image:
    """The whole logo on an opaque square, which shows on a header of any colour."""
    opacity = logo.getchannel("A")
    is_cut_out = opacity.getextrema() != (255, 255)
    if is_cut_out:
        (lightness,) = ImageStat.Stat(logo.convert("L"), opacity).mean
        ground = DARK_PAPER if lightness > _LIGHT_LOGO else WHITE
        square = Image.new("RGBA", (SIDE, SIDE), ground)
        logo = ImageOps.contain(logo.crop(opacity.getbbox()), (_CUT_OUT_SIDE, _CUT_OUT_SIDE))
    else:
        square = Image.new("RGBA", (SIDE, SIDE), logo.getpixel((0, 0)))
        logo = ImageOps.contain(logo, (SIDE, SIDE))
    square.alpha_composite(logo, ((SIDE - logo.width) // 2, (SIDE - logo.height) // 2))
    return square.convert("RGB")


def _read_logo(club: Club, file: Path) -> Image.Image:
    if not file.resolve().is_relative_to(club.root.resolve()):
        raise _fault(club, "is a link that leads outside this repository. Copy the picture in")
    if not file.is_file():
        raise _fault(club, "is missing. Check its name, capitals included, and that git has it")
    if file.stat().st_size > MAX_LOGO_BYTES:
        raise _fault(club, f"is larger than the limit of {MAX_LOGO_BYTES // 1_000_000} MB")
    too_large = f"has more than the limit of {MAX_LOGO_PIXELS // 1_000_000} million pixels"
    try:
        logo = _drawn_svg(file) if file.suffix.lower() == ".svg" else _decoded(file)
    except Image.DecompressionBombError:
        raise _fault(club, too_large) from None
    except (OSError, ValueError, SyntaxError):
        logo = None
    if logo is None or logo.getbbox() is None:
        raise _fault(club, "is not a picture, or is blank or damaged. Use a PNG, JPEG, WebP or SVG")
    return logo


def _fault(club: Club, words: str) -> DataError:
    return club.error("logo", Message("the logo, {file}, {words}", file=club.logo, words=words))


def _decoded(file: Path) -> Image.Image:
    with warnings.catch_warnings(action="ignore"), Image.open(file, formats=_FORMATS) as picture:
        if picture.width * picture.height > MAX_LOGO_PIXELS:
            raise Image.DecompressionBombError
        upright = ImageOps.exif_transpose(picture)
    if upright.mode.startswith("I"):  # Sixteen bits of grey, which Pillow would clip to white.
        upright = upright.point(lambda grey: grey / 256)
    return upright.convert("RGBA")


def _drawn_svg(file: Path) -> Image.Image:
    """By way of a PDF, since Pillow reads no SVG. One that cannot be drawn comes out blank."""
    import pypdfium2

    weasyprint = load_weasyprint()
    drawing = base64.b64encode(file.read_bytes()).decode()
    page = (
        f"<style>@page {{ size: {SIDE}pt; margin: 0 }} img {{ position: absolute; top: 0; left: 0;"
        " width: 100%; height: 100%; object-fit: contain }</style>"
        f'<img src="data:image/svg+xml;base64,{drawing}">'
    )
    nothing_outside = weasyprint.URLFetcher(allowed_protocols=["data"])
    pdf = weasyprint.HTML(string=page, url_fetcher=nothing_outside).write_pdf()
    with pypdfium2.PdfDocument(pdf) as document:
        picture: Image.Image = document[0].render(fill_color=(0, 0, 0, 0)).to_pil()
        return picture.convert("RGBA")
