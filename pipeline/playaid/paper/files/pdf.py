"""Open a PDF, and give each page as text where it has text, and as pictures where it has those."""

import math
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw
from PIL import Image

from playaid.core.errors import PlayaidError
from playaid.core.message import Message
from playaid.paper.files.drawn_lines import ruling_of
from playaid.paper.files.kinds import MAX_WORDS, refuse_if_too_many_pixels
from playaid.paper.files.text_layer import (
    UNKNOWN,
    PageView,
    quarter_turns_of_text,
    text_of_line,
    turned_words_of,
    words_of,
)
from playaid.paper.geometry import Rect
from playaid.paper.layout.turned import with_turned_headings
from playaid.paper.page import PageContent, PageWord, Phrase, TextReading, Unsure

# In pixels to the point.
SCALE_OF_TEXT = 2
SCALE_OF_OUTLINES = 3.5
FINEST_SCALE = 5
MAX_DRAWN_PIXELS = 20_000_000

LEAST_WORDS = 12  # Fewer are a page number or a stamp.
LEAST_OUTLINES = 40  # For a page to be text that was turned into drawings.
MAX_SHARE_UNKNOWN = 0.2
# As shares of the page.
SMALLEST_PICTURE = 0.03
WHOLE_PAGE = 0.7


class TypesetPage:
    """A page whose words come with their text."""

    def __init__(self, words: list[PageWord], turned: list[PageWord], drawing: Image.Image) -> None:
        size = sorted(word.size for word in words)[len(words) // 2]
        ruling = ruling_of(drawing, [*words, *turned], size)
        self.content = with_turned_headings(PageContent(words, ruling, size), turned)
        self._drawing = drawing

    def read_cells(self, tables: Sequence[Sequence[Phrase]]) -> None:
        for phrases in tables:
            self.read_text(phrases)

    def read_text(self, lines: Sequence[Phrase]) -> None:
        for line in lines:
            line.reading = TextReading(text_of_line(line.words))
            if UNKNOWN in line.text:
                line.reading = TextReading(line.text, 0, (), Unsure.UNREADABLE)

    def has_trace(self, rect: Rect) -> bool:
        """Such as a symbol that is drawn, and is no character."""
        patch = self._drawing.crop(
            (int(rect.left), int(rect.top), int(rect.right) + 1, int(rect.bottom) + 1)
        )
        levels = [level for level, count in enumerate(patch.convert("L").histogram()) if count]
        return levels[-1] - levels[0] > 100

    def picture(self) -> Image.Image:
        return self._drawing


class PdfPageParts(NamedTuple):
    text: TypesetPage | None
    pictures: list[Image.Image]  # Those with no text on them, or the whole page if it is a scan.
    is_text_hidden: bool = False  # The text is some earlier OCR of the one picture.
    is_among_text: bool = False


class _Placed(NamedTuple):
    """A picture on a page."""

    rect: Rect  # In points, from the page's bottom left corner.
    scale: float


@contextmanager
def _opened(path: Path) -> Iterator[pdfium.PdfDocument]:
    try:
        with closing(pdfium.PdfDocument(path)) as document:
            yield document
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            template = "{path} is encrypted. Open it with its password, and save a copy with none."
            raise PlayaidError(Message(template, path=path), "encrypted") from None
        template = "{path} is a damaged PDF. Download it again, or print it to a new PDF."
        raise PlayaidError(Message(template, path=path), "damaged") from None


def count_pages(path: Path) -> int:
    with _opened(path) as document:
        return len(document)


def drawn_page(path: Path, number: int) -> Image.Image:
    """The whole page as a picture, fine enough to be read."""
    with _opened(path) as document:
        page = document[number - 1]
        _pictures_on(page, path)  # It refuses one that is too large.
        turns = quarter_turns_of_text(page, page.get_textpage())
        return _drawn(page, _view(page, SCALE_OF_OUTLINES, turns))


def parts_of_page(path: Path, number: int) -> PdfPageParts:
    """The file is opened anew for each page, since PDFium keeps all that it has parsed."""
    with _opened(path) as document:
        page = document[number - 1]
        placed = _pictures_on(page, path)
        text = page.get_textpage()
        view = _view(page, SCALE_OF_TEXT, quarter_turns_of_text(page, text))
        words = []
        if text.count_chars() < 10 * MAX_WORDS:
            words = words_of(page, text, view)
        if not _is_set_in_text(page, words, placed):
            scale = (
                max(placed, key=lambda each: _area(each.rect)).scale
                if placed
                else SCALE_OF_OUTLINES
            )
            return PdfPageParts(None, [_drawn(page, _view(page, scale))])

        typeset = TypesetPage(words, list(turned_words_of(page, text, view)), _drawn(page, view))
        page_area = page.get_width() * page.get_height()
        scans = [each for each in placed if _area(each.rect) > WHOLE_PAGE * page_area]
        if scans and _is_text_hidden(page):
            return PdfPageParts(typeset, [_drawn(page, _view(page, scans[0].scale))], True)
        bare = [each for each in placed if _is_bare(each, text, page_area)]
        return PdfPageParts(typeset, [_cut_out(page, each) for each in bare], is_among_text=True)


def _is_set_in_text(page: pdfium.PdfPage, words: list[PageWord], placed: list[_Placed]) -> bool:
    """Not if its fonts hide their characters, or its few words are a stamp on a scan or drawing."""
    unknown = sum(UNKNOWN in word.text for word in words)
    if not words or unknown > MAX_SHARE_UNKNOWN * len(words):
        return False
    if len(words) >= LEAST_WORDS:
        return True
    outlines = sum(1 for _ in page.get_objects([raw.FPDF_PAGEOBJ_PATH]))
    return not placed and outlines < LEAST_OUTLINES


def _area(rect: Rect) -> float:
    return rect.width * rect.height


def _pictures_on(page: pdfium.PdfPage, path: Path) -> list[_Placed]:
    placed = []
    for picture in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]):
        width, height = picture.get_px_size()
        refuse_if_too_many_pixels(path, width, height)
        bounds = picture.get_bounds()
        form = picture.container
        while form is not None:
            bounds = form.get_matrix().on_rect(*bounds)
            form = form.container
        rect = Rect(*bounds)
        if _area(rect) > SMALLEST_PICTURE * page.get_width() * page.get_height():
            scale = math.sqrt(width * height / _area(rect))
            placed.append(_Placed(rect, min(max(scale, 1), FINEST_SCALE)))
    return placed


def _is_text_hidden(page: pdfium.PdfPage) -> bool:
    modes = [
        raw.FPDFTextObj_GetTextRenderMode(each)
        for each in page.get_objects([raw.FPDF_PAGEOBJ_TEXT])
    ]
    return bool(modes.count(raw.FPDF_TEXTRENDERMODE_INVISIBLE) > len(modes) / 2)


def _is_bare(picture: _Placed, text: pdfium.PdfTextPage, page_area: float) -> bool:
    """Whether it may be a chart, and is not the ground that the page's text is set on."""
    words = len(text.get_text_bounded(*picture.rect).split())
    if _area(picture.rect) > WHOLE_PAGE * page_area:
        return words < 3 * LEAST_WORDS
    return words < LEAST_WORDS / 2


def _view(page: pdfium.PdfPage, scale: float, quarter_turns: int = 0) -> PageView:
    width, height = page.get_size()
    if quarter_turns % 2:
        width, height = height, width
    scale = min(scale, math.sqrt(MAX_DRAWN_PIXELS / (width * height)))
    return PageView(scale, quarter_turns, math.ceil(width * scale), math.ceil(height * scale))


def _drawn(page: pdfium.PdfPage, view: PageView) -> Image.Image:
    drawing: Image.Image = page.render(view.scale, view.quarter_turns * 90).to_pil().convert("RGB")
    return drawing


def _cut_out(page: pdfium.PdfPage, picture: _Placed) -> Image.Image:
    view = _view(page, picture.scale)
    converter = pdfium.PdfPosConv(page, (0, 0, view.width, view.height, 0))
    xs, ys = zip(
        converter.to_bitmap(*picture.rect[:2]), converter.to_bitmap(*picture.rect[2:]), strict=True
    )
    return _drawn(page, view).crop((min(xs), min(ys), max(xs), max(ys)))
