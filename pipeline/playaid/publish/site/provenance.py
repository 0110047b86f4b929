"""The lines of the scans behind a game's cells and labels."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from playaid.clean.derive import Derived, derive
from playaid.core.game import Game
from playaid.core.grid import Grid
from playaid.core.place import Place
from playaid.core.table import SourceCell
from playaid.publish.site.crops import Crops, PictureCrop
from playaid.sources.scan import read_scan

TAB = " ¦ "  # How a page shows one.


class ScanLine(NamedTuple):
    place: str
    text: str
    crop: PictureCrop | None = None  # What it was read from, if that is a picture.


class Provenance:
    def __init__(self, game: Game) -> None:
        self._scans = {file: read_scan(game, file).split("\n") for file in game.checksums}
        self._crops = Crops(game)
        self._derived: dict[str, Derived] = {}

    def lines(self, sources: Iterable[Place], with_crops: bool = True) -> list[ScanLine]:
        """The lines that are not blank, in the scan's order, with their tabs made visible."""
        ordered = sorted(set(sources), key=_line_of)
        lines = []
        for line, places in groupby(ordered, _line_of):
            text = "".join(self._scans[line.file][line.line - 1 : line.line])
            if text.strip():
                shown = text.rstrip().replace("\t", TAB)
                crop = self._crops.of(list(places)) if with_crops else None
                lines.append(ScanLine(self._name_of(line), shown, crop))
        return lines

    def _name_of(self, line: Place) -> str:
        name = f"Line {line.line}"
        if len(self._scans) > 1:
            name += f" of {line.file}"
        page = self._crops.page_of(line)
        return f"{name}, read from page {page}:" if page else f"{name}:"

    def cell_lines(self, grid: Grid, row: int, column: int) -> list[ScanLine]:
        return self.lines(self.sources(grid, [row], [column]))

    def sources(self, grid: Grid, rows: Iterable[int], columns: Iterable[int]) -> list[Place]:
        """Where these cells were read. Row -1 is the header, and column -1 the rows' labels."""
        spec = grid.spec
        if not spec.has_scan:
            return []
        if spec.name not in self._derived:
            self._derived[spec.name] = derive(spec)
        header, *body = self._derived[spec.name].rows
        step = len(spec.side_labels) or 1
        indexes = [0 if column < 0 else column + spec.label_columns for column in columns]
        fields: list[SourceCell] = [
            line[index]
            for row in rows
            for line in ([header] if row < 0 else body[row * step : (row + 1) * step])
            for index in indexes
            if index < len(line)
        ]
        return [source for field in fields for source in field.places]


def _line_of(place: Place) -> Place:
    return place._replace(box=None)
