"""Where a chart's cells and rules are, in the lines of its scans and in the pictures of those."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from playaid.core.errors import PlayaidError
from playaid.core.game import Game
from playaid.core.place import Box, Place
from playaid.review.pictures import size_of
from playaid.review.saving import is_inside
from playaid.sources.boxes import BoxedLine, read_boxes
from playaid.sources.scan import read_scan

Data = dict[str, Any]


class Sources:
    """Each scan and each file of boxes is read once."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._lines: dict[str, list[str]] = {}
        self._boxes: dict[str, dict[int, BoxedLine]] = {}
        self._sizes: dict[str, tuple[int, int] | None] = {}

    def lines(self, file: str) -> list[str]:
        if file not in self._lines:
            self._lines[file] = []
            with suppress(PlayaidError):
                self._lines[file] = read_scan(self._game, file).split("\n")
        return self._lines[file]

    def text(self, place: Place) -> str:
        return "".join(self.lines(place.file)[place.line - 1 : place.line])

    def spot(self, place: Place) -> Data:
        """With the box of its cell or, if it has none, of its whole line."""
        spot: Data = {"file": place.file, "line": place.line, "area": None}
        line = self._boxed(place)
        size = line and self._size(line.picture)
        if line and size:
            boxes = [place.box] if place.box else list(filter(None, line.boxes))
            if boxes:
                spot["area"] = {"picture": line.picture, "size": size, "box": _around(boxes)}
        return spot

    def _boxed(self, place: Place) -> BoxedLine | None:
        if place.file not in self._boxes:
            self._boxes[place.file] = {}
            with suppress(PlayaidError):
                self._boxes[place.file] = read_boxes(self._game, place.file)
        return self._boxes[place.file].get(place.line)

    def _size(self, picture: str) -> tuple[int, int] | None:
        """None for one that is not there, as a private picture may not be."""
        if picture not in self._sizes:
            self._sizes[picture] = None
            with suppress(PlayaidError, OSError):
                if is_inside(self._game.folder, picture):
                    self._sizes[picture] = size_of(self._game, picture)
        return self._sizes[picture]


def _around(boxes: Iterable[Box]) -> tuple[float, float, float, float]:
    _, lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)
