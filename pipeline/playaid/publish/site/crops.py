"""The piece of a picture that a cell was read from, ready to go in a page."""

import base64
import io
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw

from playaid.core.game import Game
from playaid.core.place import Box, Place
from playaid.sources.boxes import is_as_pinned, read_boxes

# In pixels of the straightened page, on which a capital is about 20 tall.
MARGIN_ACROSS, MARGIN_DOWN = 56, 28  # Enough to see the cell among its neighbours.
CLEAR_OF_INK = 6
FRAME = (214, 69, 0)
WEBP_QUALITY = 55


class PictureCrop(NamedTuple):
    # The picture itself, so that it is there with no signal, and no more of the page is published.
    address: str
    width: int
    height: int


class Crops:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._lines = {scan: read_boxes(game, scan) for scan in game.pictures}
        self._open: tuple[str, Image.Image | None] = ("", None)  # One page at a time.

    def page_of(self, place: Place) -> int | None:
        boxes = self._boxes([place._replace(box=None)])
        return boxes[0].page if boxes else None

    def of(self, places: Sequence[Place]) -> PictureCrop | None:
        """Of some places on one line. A place with no box is the whole line."""
        boxes = self._boxes(places)
        if not boxes or self._game.has_private_pictures:
            return None
        page = self._page(places[0])
        if page is None:
            return None
        _, lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        left, top, right, bottom = min(lefts), min(tops), max(rights), max(bottoms)
        x, y = int(max(left - MARGIN_ACROSS, 0)), int(max(top - MARGIN_DOWN, 0))
        far_corner = (
            int(min(right + MARGIN_ACROSS, page.width)),
            int(min(bottom + MARGIN_DOWN, page.height)),
        )
        if far_corner[0] <= x or far_corner[1] <= y:
            return None
        crop = page.crop((x, y, *far_corner))
        frame = (
            left - x - CLEAR_OF_INK,
            top - y - CLEAR_OF_INK,
            right - x + CLEAR_OF_INK,
            bottom - y + CLEAR_OF_INK,
        )
        ImageDraw.Draw(crop).rounded_rectangle(frame, 4, outline=FRAME, width=2)
        coded = io.BytesIO()
        crop.save(coded, "WEBP", quality=WEBP_QUALITY)
        address = "data:image/webp;base64," + base64.b64encode(coded.getvalue()).decode()
        return PictureCrop(address, *crop.size)

    def _boxes(self, places: Sequence[Place]) -> list[Box]:
        line = self._lines.get(places[0].file, {}).get(places[0].line)
        if line is None:
            return []
        return [place.box for place in places if place.box] or [box for box in line.boxes if box]

    def _page(self, place: Place) -> Image.Image | None:
        file = self._lines[place.file][place.line].picture
        if self._open[0] != file:
            self._open = (file, None)
            if is_as_pinned(self._game, place.file, file):
                with Image.open(self._game.folder / file, formats=["WEBP", "JPEG"]) as picture:
                    self._open = (file, picture.convert("RGB"))
        return self._open[1]
