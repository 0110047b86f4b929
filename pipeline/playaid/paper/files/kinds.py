"""Tell a picture or a PDF by how it starts, and state the limits. Standard library only."""

import re
from enum import Enum
from pathlib import Path
from typing import NamedTuple

from playaid.core.errors import PlayaidError
from playaid.core.message import Message

MAX_BYTES = 400_000_000
MAX_PIXELS = 65_000_000  # Of one picture or page.
MAX_PAGES = 1_000
MAX_WORDS = 12_000  # On one page.
SMALLEST_PRINT = 5.5  # The height of a capital, in pixels.


class PaperKind(Enum):
    """Each value is the suffix that such a file is stored with."""

    PDF = ".pdf"
    PNG = ".png"
    JPEG = ".jpg"
    WEBP = ".webp"
    AVIF = ".avif"
    TIFF = ".tif"
    GIF = ".gif"
    BMP = ".bmp"


# Each is long enough that no chart starts so: "BMP-1" is a vehicle, and no bitmap.
_STARTS = {
    PaperKind.PDF: rb"\s*%PDF-",
    PaperKind.PNG: rb"\x89PNG",
    PaperKind.JPEG: rb"\xff\xd8\xff",
    PaperKind.WEBP: rb"RIFF....WEBP",
    PaperKind.AVIF: rb"....ftyp.{0,32}avi[fs]",
    PaperKind.TIFF: rb"II[*+]\0|MM\0[*+]",
    PaperKind.GIF: rb"GIF8[79]a",
    PaperKind.BMP: rb"BM....\0\0",
}


def kind_of(path: Path) -> PaperKind | None:
    with path.open("rb") as file:
        start = file.read(64)
    return next((kind for kind, pattern in _STARTS.items() if re.match(pattern, start, re.S)), None)


def refuse_if_too_big(path: Path) -> None:
    if path.stat().st_size > MAX_BYTES:
        template = (
            "{path} is past the limit of {limit} MB. Save the pages with charts as a smaller file."
        )
        raise PlayaidError(Message(template, path=path, limit=MAX_BYTES // 10**6), "too-large")


def refuse_if_too_many_pixels(path: Path, width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise too_many_pixels(path)


def too_many_pixels(path: Path) -> PlayaidError:
    template = (
        "{path} has a picture past the limit of {limit} megapixels. Crop it, or scale it down."
    )
    return PlayaidError(Message(template, path=path, limit=MAX_PIXELS // 10**6), "too-large")


class PageRange(NamedTuple):
    first: int
    last: int


def parse_pages(text: str) -> list[PageRange]:
    """`3,7-9`, counted from the first page of the file."""
    ranges = []
    for part in text.split(","):
        found = re.fullmatch(r"\s*([0-9]{1,9})\s*(?:[-–]\s*([0-9]{1,9})\s*)?", part)
        if not found or not 1 <= int(found[1]) <= int(found[2] or found[1]):
            template = "--pages takes page numbers from 1, such as 3,7-9, and not {text:quoted}."
            raise PlayaidError(Message(template, text=text), "pages")
        ranges.append(PageRange(int(found[1]), int(found[2] or found[1])))
    return ranges


def chosen_pages(path: Path, count: int, ranges: list[PageRange] | None) -> list[int]:
    ranges = ranges or [PageRange(1, count)]
    last = max(each.last for each in ranges)
    if last > count:
        template = (
            "{path} has no page {last}: its last is {count}. Count from the first page of the file."
        )
        raise PlayaidError(Message(template, path=path, last=last, count=count), "pages")
    if sum(each.last - each.first + 1 for each in ranges) > MAX_PAGES:
        template = "{path} is past the limit of {limit:thousands} pages. Choose some with --pages."
        raise PlayaidError(Message(template, path=path, limit=MAX_PAGES), "too-large")
    return sorted({page for each in ranges for page in range(each.first, each.last + 1)})
