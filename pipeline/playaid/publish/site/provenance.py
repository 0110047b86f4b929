"""The lines of the scans behind a game's cells and labels."""

from collections.abc import Iterable
from typing import NamedTuple

from playaid.clean.derive import Derived, derive
from playaid.core.game import Game
from playaid.core.grid import Grid
from playaid.core.place import Place
from playaid.core.table import SourceCell
from playaid.sources.scan import read_scan

TAB = " ¦ "  # How a page shows one.


class ScanLine(NamedTuple):
    place: str
    text: str


class Provenance:
    def __init__(self, game: Game) -> None:
        self._scans = {file: read_scan(game, file).split("\n") for file in game.checksums}
        self._derived: dict[str, Derived] = {}

    def lines(self, sources: Iterable[Place]) -> list[ScanLine]:
        """The lines that are not blank, in the scan's order, with their tabs made visible."""
        return [
            ScanLine(
                f"Line {line} of {file}:" if len(self._scans) > 1 else f"Line {line}:",
                text.rstrip().replace("\t", TAB),
            )
            for file, line, _ in sorted(set(sources))
            for text in self._scans[file][line - 1 : line]
            if text.strip()
        ]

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
