"""Everything that calls WeasyPrint, which is imported only when there is a page to print."""

import atexit
import contextlib
import io
import sys
from collections.abc import Collection
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from playaid.core.errors import PlayaidError
from playaid.publish.pdf.clipping import refuse_clipping
from playaid.publish.pdf.fonts import faces_of, families_for, font_file
from playaid.publish.pdf.homebrew import look_in_homebrew
from playaid.publish.pdf.paper import PAPER_SIZES, PIXELS_PER_POINT
from playaid.publish.templating import templates

_GET_PANGO = {
    "darwin": "brew install pango",
    "win32": "pacman -S mingw-w64-ucrt-x86_64-pango   (in a shell of MSYS2, from msys2.org)",
    "linux": "sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0",
}


class _Styles(NamedTuple):
    sheet: Any  # A weasyprint.CSS.
    fonts: Any  # The FontConfiguration that the sheet's fonts are loaded into.


def load_weasyprint() -> Any:
    if sys.platform == "darwin":
        look_in_homebrew()
    try:
        # Without pango it prints advice of its own before it fails.
        with contextlib.redirect_stdout(io.StringIO()):
            import weasyprint
    except OSError:
        command = _GET_PANGO.get(sys.platform, _GET_PANGO["linux"])
        raise PlayaidError(f"PDFs need the pango library. Install it with:\n  {command}") from None
    return weasyprint


def lay_out(html: str, title: str) -> Any:
    """A WeasyPrint document, with nothing in it clipped."""
    styles = _styles(families_for(html))
    source = load_weasyprint().HTML(string=html, url_fetcher=_fetcher_of([]))
    document = source.render(font_config=styles.fonts, stylesheets=[styles.sheet])
    refuse_clipping(document, title)
    return document


def pdf_on_paper(document: Any, paper: str) -> bytes:
    """Centre each page on a sheet of the paper, so that one layout serves Letter and A4.

    +-+---------+-+
    | |  page,  | |      What the sheet has beyond the page is the page's bleed.
    | | as laid | |
    | |   out   | |
    +-+---------+-+
    """
    for page in document.pages:
        sheet = PAPER_SIZES[paper]
        if page.width > page.height:
            sheet = sheet.turned()
        beside = (sheet.width * PIXELS_PER_POINT - page.width) / 2
        above = (sheet.height * PIXELS_PER_POINT - page.height) / 2
        page.bleed = {"left": beside, "right": beside, "top": above, "bottom": above}
    # A copy has not yet cut its fonts down to the glyphs of an earlier PDF.
    pdf: bytes = document.copy().write_pdf(pdf_tags=True, pdf_version="1.7")
    return pdf


@cache
def _styles(families: tuple[str, ...]) -> _Styles:
    """Kept for the life of the process, since loading the fonts is slow."""
    weasyprint = load_weasyprint()
    from weasyprint.text.fonts import FontConfiguration

    addresses = {}
    for family in families:
        for face in faces_of(family):
            addresses[family, face] = font_file(family, face).as_uri()
    template = templates(__package__).get_template("fonts.css")
    css = template.render(addresses=addresses, families=families)
    css += (files(__package__) / "templates" / "aid.css").read_text("utf-8")
    fonts = FontConfiguration()
    fetcher = _fetcher_of(addresses.values())
    return _Styles(weasyprint.CSS(string=css, font_config=fonts, url_fetcher=fetcher), fonts)


# A FontConfiguration removes its copies of the fonts when it is freed, which it cannot do once
# Python has begun to unload modules.
atexit.register(_styles.cache_clear)


def _fetcher_of(addresses: Collection[str]) -> Any:
    """Opens the given addresses, and nothing else."""
    weasyprint = load_weasyprint()

    class OwnAssets(weasyprint.URLFetcher):  # type: ignore[name-defined, misc]
        def fetch(self, url: str, headers: object = None) -> Any:
            if url not in addresses:
                raise PlayaidError(f"{url} is not one of playaid's own files.")
            return super().fetch(url, headers)

    return OwnAssets()
