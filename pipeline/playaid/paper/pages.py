"""The pages of a picture or a PDF, one at a time, ready to be laid out and read."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from PIL import Image

from playaid.core.errors import PlayaidError
from playaid.core.message import Message
from playaid.paper.files import pdf, picture
from playaid.paper.files.kinds import (
    MAX_WORDS,
    SMALLEST_PRINT,
    PageRange,
    PaperKind,
    chosen_pages,
    refuse_if_too_big,
)
from playaid.paper.page import PrintedPage
from playaid.paper.readers.models import Readers

_NEEDS_EXTRA = (
    "Reading pictures needs the ocr extra: run make, or pip install '.[ocr]' in playaid's folder."
)
_SMALLEST_SIDE = 24  # Pixels.


@dataclass
class PaperFile:
    path: Path
    kind: PaperKind
    readers: Readers
    # The numbers of the pages that were passed over, wholly or in part.
    too_coarse: list[int] = field(default_factory=list)
    illegible: list[int] = field(default_factory=list)
    too_crowded: list[int] = field(default_factory=list)
    unread: dict[int, PlayaidError] = field(default_factory=dict)  # For want of a reader.

    def page_numbers(self, ranges: list[PageRange] | None) -> list[int]:
        """Refuses a file that is past a limit, with nothing decoded."""
        refuse_if_too_big(self.path)
        if self.kind is PaperKind.PDF:
            return chosen_pages(self.path, pdf.count_pages(self.path), ranges)
        count = picture.count_pages(self.path, self.kind)
        return chosen_pages(self.path, count, ranges if count > 1 else None)

    def printed_pages(self, number: int) -> Iterator[PrintedPage]:
        """As a rule one. A page of text gives one more for each picture on it."""
        if self.kind is not PaperKind.PDF:
            yield from self._pictured(picture.decoded(self.path, self.kind, number), number)
            return
        parts = pdf.parts_of_page(self.path, number)
        if parts.text and not (parts.is_text_hidden and self._can_read_pictures()):
            if len(parts.text.content.words) > MAX_WORDS:
                self.too_crowded.append(number)
            else:
                yield parts.text
            if parts.is_text_hidden:
                return
        for each in parts.pictures:
            # Beside text, a picture is most often an illustration, for which no reader is loaded.
            yield from self._pictured(each, number, may_be_turned=not parts.is_among_text)

    def _can_read_pictures(self) -> bool:
        try:
            return any(self.readers.pair)
        except (PlayaidError, ImportError):
            return False

    def _pictured(
        self, colours: Image.Image, number: int, may_be_turned: bool = True
    ) -> Iterator[PrintedPage]:
        try:
            # Imported late, so that a PDF with text needs no OpenCV.
            from playaid.paper.image.backdrop import without_backdrop
            from playaid.paper.image.prepare import prepare
            from playaid.paper.image.scale import print_size
            from playaid.paper.readers.pictured import PicturedPage
            from playaid.paper.readers.upright import right_way_up
        except ImportError:
            self.unread[number] = PlayaidError(_NEEDS_EXTRA, "no-reader")
            return
        if min(colours.size) < _SMALLEST_SIDE:
            self.too_coarse.append(number)
            return
        colours = without_backdrop(colours)
        size = print_size(colours)
        if size is None:
            return
        if size < SMALLEST_PRINT:
            self.too_coarse.append(number)
            return
        page = PicturedPage(prepare(colours, size), self.readers)
        if may_be_turned:
            page = right_way_up(page, colours, self.readers)
        if len(page.content.words) > MAX_WORDS:
            self.too_crowded.append(number)
        else:
            yield page

    def remarks(self) -> list[Message]:
        """What was passed over, and what to do about it."""
        remarks = []
        if self.too_coarse:
            template = (
                "{where} is too coarse to read: its capitals are under {least} pixels tall. "
                "Scan it at 150 dpi or more, or photograph it from closer."
            )
            remarks.append(Message(template, where=self._where(self.too_coarse), least=6))
        if self.illegible:
            template = (
                "{where} has something set like a table, but too coarse or blurred to read. "
                "If it is a chart, scan it at 150 dpi or more, or photograph it from closer."
            )
            remarks.append(Message(template, where=self._where(self.illegible)))
        if self.too_crowded:
            template = "{where} is past the limit of {limit:thousands} words. Crop it to the chart."
            remarks.append(Message(template, where=self._where(self.too_crowded), limit=MAX_WORDS))
        if self.unread:
            why = next(iter(self.unread.values())).cause
            remarks.append(
                Message(
                    "{where} was not read. {why}", where=self._where(list(self.unread)), why=why
                )
            )
        return remarks

    def _where(self, numbers: list[int]) -> Message:
        if self.kind not in (PaperKind.PDF, PaperKind.TIFF):
            return Message("{path}", path=self.path)
        pages = tuple(dict.fromkeys(numbers))
        return Message("A picture in {path} (page {pages:commas})", path=self.path, pages=pages)
