"""The lines of the scans behind a game's cells and labels."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from playaid.clean.derive import Derived, derive
from playaid.core.game import Game
from playaid.core.grid import Grid
from playaid.core.place import Place
from playaid.publish.site.crops import Crops, PictureCrop
from playaid.publish.site.scan_lines import BREAK, Span, paragraph_of, shown_line, spans_of
from playaid.sources.scan import read_scan

# A line of a chart's CSV and a field of it, counted from 0 with the header and the labels.
Field = tuple[int, int]


class ScanLine(NamedTuple):
    place: str
    text: str
    crop: PictureCrop | None = None  # What it was read from, if that is a picture.


class Provenance:
    def __init__(self, game: Game) -> None:
        self._scans = {file: read_scan(game, file).split("\n") for file in game.checksums}
        self._crops = Crops(game)
        self._derived: dict[str, Derived] = {}
        self._shown_lines: dict[Place, str] = {}
        self._spans: dict[str, dict[tuple[Place, Field], Span | None]] = {}

    def lines(self, sources: Iterable[Place], with_crops: bool = True) -> list[ScanLine]:
        """The lines that are not blank, in the scan's order, with their tabs made visible."""
        ordered = sorted(set(sources), key=_line_of)
        lines = []
        for line, places in groupby(ordered, _line_of):
            if shown := self._shown(line):
                crop = self._crops.of(list(places)) if with_crops else None
                lines.append(ScanLine(self._name_of(line), shown, crop))
        return lines

    def _shown(self, line: Place) -> str:
        if line not in self._shown_lines:
            text = "".join(self._scans[line.file][line.line - 1 : line.line])
            self._shown_lines[line] = shown_line(text) if text.strip() else ""
        return self._shown_lines[line]

    def _name_of(self, line: Place) -> str:
        name = f"Line {line.line}"
        if len(self._scans) > 1:
            name += f" of {line.file}"
        page = self._crops.page_of(line)
        return f"{name}, read from page {page}:" if page else f"{name}:"

    def cell_lines(self, grid: Grid, row: int, column: int) -> list[ScanLine]:
        return self.lines(self.sources(grid, [row], [column]))

    def cell_spans(self, grid: Grid, row: int, column: int) -> list[Span | None]:
        """Where the cell stands on each of its `cell_lines`."""
        lines = sorted(set(map(_line_of, self.sources(grid, [row], [column]))))
        return [self._span(grid, row, column, line) for line in lines if self._shown(line)]

    def _span(self, grid: Grid, row: int, column: int, line: Place) -> Span | None:
        shown = self._shown(line)
        if BREAK in shown and (paragraph := paragraph_of(grid.rows.labels[row].path[-1], shown)):
            return paragraph
        if grid.spec.name not in self._spans:
            self._spans[grid.spec.name] = self._spans_of_fields(grid)
        spans = self._spans[grid.spec.name]
        found = (spans.get((line, field)) for field in self._fields(grid, [row], [column]))
        return next(filter(None, found), None)

    def _spans_of_fields(self, grid: Grid) -> dict[tuple[Place, Field], Span | None]:
        texts: dict[Place, dict[Field, str]] = defaultdict(dict)
        derived = self._table(grid)
        for line_number, cells in enumerate(derived.rows):
            for index, cell in enumerate(cells):
                as_scanned = derived.scanned.get((line_number, index), cell.text)
                for place in cell.places:
                    texts[_line_of(place)][line_number, index] = as_scanned
        spans: dict[tuple[Place, Field], Span | None] = {}
        for line, of_line in texts.items():
            found = spans_of(list(of_line.values()), self._shown(line))
            spans |= {(line, field): span for field, span in zip(of_line, found, strict=True)}
        return spans

    def sources(self, grid: Grid, rows: Iterable[int], columns: Iterable[int]) -> list[Place]:
        """Where these cells were read. Row -1 is the header, and column -1 the rows' labels."""
        if not grid.spec.has_scan:
            return []
        table = self._table(grid).rows
        fields = self._fields(grid, rows, columns)
        return [place for line, index in fields for place in table[line][index].places]

    def _table(self, grid: Grid) -> Derived:
        if grid.spec.name not in self._derived:
            self._derived[grid.spec.name] = derive(grid.spec)
        return self._derived[grid.spec.name]

    def _fields(self, grid: Grid, rows: Iterable[int], columns: Iterable[int]) -> Iterator[Field]:
        table = self._table(grid).rows
        sides = len(grid.spec.side_labels) or 1
        indexes = [0 if column < 0 else column + grid.spec.label_columns for column in columns]
        for row in rows:
            lines = range(1) if row < 0 else range(1 + row * sides, 1 + (row + 1) * sides)
            for line in lines:
                if line < len(table):
                    yield from ((line, index) for index in indexes if index < len(table[line]))


def _line_of(place: Place) -> Place:
    return place._replace(box=None)
