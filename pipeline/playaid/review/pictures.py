"""The pages that a game's charts were read from, as pictures to show and to box a table on."""

import io
from contextlib import suppress
from typing import NamedTuple

from PIL import Image

from playaid.core.errors import PlayaidError
from playaid.core.game import Game
from playaid.paper.files import picture
from playaid.paper.files.kinds import PaperKind, kind_of
from playaid.review.saving import is_inside
from playaid.sources.boxes import read_boxes

JPEG_QUALITY = 88


class Sheet(NamedTuple):
    """A straightened page that `import` stored, or a page of an original that it passed over."""

    file: str
    page: int  # In that file.
    title: str


def sheets_of(game: Game) -> list[Sheet]:
    sheets: dict[tuple[str, int], Sheet] = {}
    for scan, pins in game.pictures.items():
        with suppress(PlayaidError, OSError):  # `check` says what is wrong with it.
            for sheet in _sheets_of_scan(game, scan, list(pins)):
                sheets.setdefault((sheet.file, sheet.page), sheet)
    return list(sheets.values())


def _sheets_of_scan(game: Game, scan: str, files: list[str]) -> list[Sheet]:
    files = [file for file in files if is_inside(game.folder, file)]
    files = [file for file in files if (game.folder / file).is_file()]
    stored = {
        line.picture: box.page
        for line in read_boxes(game, scan).values()
        for box in line.boxes
        if box and line.picture in files
    }
    name = scan.rpartition("/")[2].rpartition(".")[0]
    numbered = [(page, Sheet(file, 1, f"{name}, page {page}")) for file, page in stored.items()]
    for file in files:
        if file not in stored:
            pages = set(range(1, _count_pages(game, file) + 1)) - set(stored.values())
            numbered += [(page, Sheet(file, page, f"{name}, page {page}")) for page in pages]
    return [sheet for _, sheet in sorted(numbered)]


def _count_pages(game: Game, file: str) -> int:
    path = game.folder / file
    kind = kind_of(path)
    if kind is None:
        return 0
    if kind is not PaperKind.PDF:
        return picture.count_pages(path, kind)
    from playaid.paper.files import pdf  # Late, so that a game with no PDF does not wait for it.

    return pdf.count_pages(path)


def sheet_named(game: Game, file: str, page: int) -> Sheet:
    for sheet in sheets_of(game):
        if (sheet.file, sheet.page) == (file, page):
            return sheet
    raise PlayaidError("The game has no such picture.", "unknown-name")


def _kind(game: Game, file: str) -> PaperKind:
    kind = kind_of(game.folder / file)
    if kind is None:
        raise PlayaidError("That file is no picture.", "damaged")
    return kind


def size_of(game: Game, file: str) -> tuple[int, int]:
    with picture.opened(game.folder / file, _kind(game, file)) as opened:
        return opened.size


def drawing_of(game: Game, sheet: Sheet) -> Image.Image:
    kind = _kind(game, sheet.file)
    if kind is not PaperKind.PDF:
        return picture.decoded(game.folder / sheet.file, kind, sheet.page)
    from playaid.paper.files import pdf

    return pdf.drawn_page(game.folder / sheet.file, sheet.page)


def for_browser(game: Game, sheet: Sheet) -> tuple[bytes, str]:
    """Its bytes and their type."""
    if _kind(game, sheet.file) is PaperKind.WEBP:
        return (game.folder / sheet.file).read_bytes(), "image/webp"
    saved = io.BytesIO()
    drawing_of(game, sheet).save(saved, "JPEG", quality=JPEG_QUALITY)
    return saved.getvalue(), "image/jpeg"
