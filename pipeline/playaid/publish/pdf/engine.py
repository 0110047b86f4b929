"""Everything that touches WeasyPrint, which is imported only when there is a page to print."""

import contextlib
import copy
import io
import re
import shutil
import sys
from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files
from multiprocessing.util import Finalize
from types import SimpleNamespace
from typing import Any, get_args
from xml.etree import ElementTree

from playaid.core.errors import PlayaidError
from playaid.publish.pdf.clipping import refuse_clipping
from playaid.publish.pdf.fonts import FAMILIES, Face, family_of, font_file
from playaid.publish.pdf.paper import SIZES
from playaid.publish.table import templates

_NOT_IN_XML = re.compile("[\\x00-\\x08\\x0b-\\x1f\\ud800-\\udfff\\ufffe\\uffff]")
_GET_PANGO = {
    "darwin": "brew install pango",
    "win32": "pacman -S mingw-w64-ucrt-x86_64-pango   (in a shell of MSYS2, from msys2.org)",
    "linux": "sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0",
}


def load_weasyprint() -> Any:
    try:
        # Without pango it prints advice of its own before it fails.
        with contextlib.redirect_stdout(io.StringIO()):
            import weasyprint
    except OSError:
        command = _GET_PANGO.get(sys.platform, _GET_PANGO["linux"])
        raise PlayaidError(f"PDFs need the pango library. Install it with:\n  {command}") from None
    return weasyprint


def _fetcher(allowed: Iterable[str] = ()) -> Any:
    """Opens the given addresses, and nothing else."""
    weasyprint, addresses = load_weasyprint(), set(allowed)

    class OwnAssets(weasyprint.URLFetcher):  # type: ignore[name-defined, misc]
        def fetch(self, url: str, headers: object = None) -> Any:
            if url not in addresses:
                raise PlayaidError(f"{url} is not one of playaid's own files.")
            return super().fetch(url, headers)

    return OwnAssets()


@cache
def _styles(families: tuple[str, ...]) -> tuple[Any, Any]:
    """The style sheet and its fonts, kept for the life of the process."""
    weasyprint = load_weasyprint()
    faces = [
        (family, face, font_file(family, face).as_uri())
        for family in families
        for face in (get_args(Face) if family == FAMILIES[0] else get_args(Face)[:1])
    ]
    css = templates(__package__).get_template("fonts.css").render(faces=faces, families=families)
    css += (files(__package__) / "templates" / "aid.css").read_text("utf-8")
    fonts = weasyprint.text.fonts.FontConfiguration()
    fetcher = _fetcher(address for _, _, address in faces)
    styles = weasyprint.CSS(string=css, font_config=fonts, url_fetcher=fetcher)
    # WeasyPrint removes its copies of the fonts in `__del__`, which a worker process never runs.
    Finalize(None, shutil.rmtree, (fonts._folder, True), exitpriority=0)
    fonts._folder = None
    return styles, fonts


def lay_out(xhtml: str, title: str) -> Any:
    """A WeasyPrint document, with nothing in it clipped."""
    from cssselect2 import ElementWrapper

    # Reading it as XML, and leaving out the browser's style sheet, each save a fifth of the time.
    root = ElementTree.fromstring(_NOT_IN_XML.sub(" ", xhtml))
    printed = set("".join(root.find("body").itertext())) - {"\n"}  # type: ignore[union-attr]
    needed = {FAMILIES[0], *map(family_of, printed)}
    styles, fonts = _styles(tuple(family for family in FAMILIES if family in needed))
    html = load_weasyprint().HTML(string="", url_fetcher=_fetcher())
    html.etree_element, html.wrapper_element = root, ElementWrapper.from_html_root(root)
    html._ua_stylesheets = lambda _forms: [styles]
    document = html.render(font_config=fonts)
    refuse_clipping(document, title)
    return document


def write_pdfs(document: Any, overlays: Sequence[Any], papers: Sequence[str]) -> list[bytes]:
    """Put a document of one page on each page of another, and centre the pages on each paper."""
    for page, overlay in zip(document.pages, overlays, strict=True):
        (own,) = overlay.pages
        page._page_box.children = [*page._page_box.children, *own._page_box.children]
        page.bookmarks = own.bookmarks
    pdfs = []

    def finish(_: object, pdf: Any) -> None:
        _serialize_once(pdf)
        for paper in papers[:-1]:
            _centre(document, pdf, paper)
            twin, output = copy.copy(pdf), io.BytesIO()
            twin.objects = list(pdf.objects)  # Writing adds to them.
            twin.write(output, compress=True)
            pdfs.append(output.getvalue())
        _centre(document, pdf, papers[-1])

    last = document.write_pdf(finisher=finish, pdf_tags=True, pdf_version="1.7")
    return [*pdfs, last]


def _serialize_once(pdf: Any) -> None:
    """Only the pages differ between papers, so every other object is turned into bytes now."""
    pages = set(pdf.pages["Kids"][::3])
    kept = ("number", "offset", "generation", "free", "compressible", "data")
    for number, each in enumerate(pdf.objects):
        if each.free != "f" and number not in pages:
            done = SimpleNamespace(**{name: getattr(each, name) for name in kept})
            done.indirect = b"%d 0 obj\n%s\nendobj" % (number, done.data)
            pdf.objects[number] = done


def _centre(document: Any, pdf: Any, paper: str) -> None:
    for page, number in zip(document.pages, pdf.pages["Kids"][::3], strict=True):
        width, height = SIZES[paper][:: -1 if page.width > page.height else 1]
        left, bottom = (page.width * 0.75 - width) / 2, (page.height * 0.75 - height) / 2
        left, bottom = round(left, 2) or 0, round(bottom, 2) or 0
        for box in ("MediaBox", "TrimBox", "BleedBox"):
            pdf.objects[number][box][:] = left, bottom, left + width, bottom + height
