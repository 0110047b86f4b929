"""One chart as the page shows it: its cells, its pieces and the lines that they come from."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

from playaid.clean.derive import Derived, chart_scan_file
from playaid.core.errors import DataError
from playaid.core.labels import GROUP_JOINER
from playaid.core.place import Place
from playaid.core.spec import Spec
from playaid.review.edit.chart import CorrectedChart
from playaid.review.edit.entries import CorrectionsFile
from playaid.review.edit.lines import CorrectedLine
from playaid.review.pieces.listing import covered_by, pieces_of
from playaid.review.pieces.piece import Piece
from playaid.review.tables import Position, is_cell, positions, subject_at
from playaid.review.view.source import Data, Sources
from playaid.sources.scan import scan_file

LINES_AROUND = 4  # Shown on each side of those that a chart cites, since it may have missed some.


class ChartView(CorrectedChart):
    def __init__(self, spec: Spec, corrections: CorrectionsFile, sources: Sources) -> None:
        super().__init__(spec, corrections)
        self.sources = sources
        self.derived: Derived | None = None  # None if its lines make no table.
        with suppress(DataError):
            self.derived = self.table()

    @cached_property
    def pieces(self) -> list[Piece]:
        return pieces_of(self.spec)

    def described(self) -> Data:
        rows: list[list[Data]] = []
        for at in positions(self.derived.rows if self.derived else []):
            if at.column == 0:
                rows.append([])
            rows[-1].append(self._cell(at))
        return {
            "labelColumns": self.spec.label_columns,
            "rows": rows,
            "pieces": list(map(self.piece, self.pieces)),
            "lines": list(self.lines()),
        }

    def _cell(self, at: Position) -> Data:
        return {
            "text": self.text_at(at),
            "name": self.name_at(at),
            "standing": self._standing(at),
            "spots": self.spots_at(at),
        }

    def text_at(self, at: Position) -> str:
        assert self.derived
        return self.derived.rows[at.row][at.column].text

    def name_at(self, at: Position) -> str:
        assert self.derived
        subject = subject_at(self.spec, self.derived, at)
        if is_cell(self.spec, at):
            return str(subject._replace(row_noun="roll" if self.spec.rows.dice else "row"))
        return f"the label of {subject}" if str(subject) else "the corner"

    def _standing(self, at: Position) -> str:
        assert self.derived
        is_changed = at in self.derived.scanned or self.derived.rows[at.row][at.column].mended
        return "corrected" if is_changed else ""

    def spots_at(self, at: Position) -> list[Data]:
        assert self.derived
        places = self.derived.rows[at.row][at.column].places
        return [
            self.sources.spot(place) | {"span": self._spans.get((at, place))} for place in places
        ]

    @cached_property
    def _spans(self) -> dict[tuple[Position, Place], tuple[int, int]]:
        """Where each cell's text is in its line, found by going along the line cell by cell."""
        assert self.derived
        spans = {}
        searched_to: dict[tuple[str, int], int] = {}
        for at in positions(self.derived.rows):
            cell = self.derived.rows[at.row][at.column]
            text = self.derived.scanned.get(at, cell.text).rpartition(GROUP_JOINER)[2]
            whole = re.compile(rf"(?<![\w<&/=]){re.escape(text)}(?![\w=])")
            for place in cell.places if text else ():
                line = place.file, place.line
                found = whole.search(self.line_text(place), searched_to.get(line, 0))
                if found:
                    spans[at, place] = found.span()
                    searched_to[line] = found.end()
        return spans

    @cached_property
    def _corrected_lines(self) -> dict[tuple[str, int], str]:
        lines = {}
        for entry in self.written_entries() if self.spec.has_scan else ():
            with suppress(DataError):
                place = Place(self.file_of(entry), entry.read().line)
                lines[place.file, place.line] = CorrectedLine(self, place).text
        return lines

    def line_text(self, place: Place) -> str:
        return self._corrected_lines.get((place.file, place.line), self.sources.text(place))

    @cached_property
    def _table_lines(self) -> dict[Place, str]:
        """The form that each line of the table itself is read in."""
        lines: dict[Place, str] = {}
        with suppress(DataError):
            for keys in self.spec.keys.tables("scan", None):
                file = scan_file(self.game, keys)
                lines |= {Place(file, line): keys.text("form", "tabs") for line in keys.lines()}
        return lines

    def line(self, place: Place) -> Data:
        return self.sources.spot(place) | {
            "text": self.line_text(place),
            "isTabbed": self._table_lines.get(place) == "tabs",
            "isInTable": place in self._table_lines,
            "isCited": place in self._cited,
        }

    @cached_property
    def _cited(self) -> set[Place]:
        """Its own lines: those of the table, and of its title and notes."""
        cited = set(self._table_lines)
        with suppress(DataError):
            for keys in self.spec.keys.tables("scan", None):
                cited |= {Place(scan_file(self.game, keys), line) for line in keys.lines("cites")}
        return cited

    def lines(self) -> Iterator[Data]:
        spots = [spot for piece in self.pieces for spot in self.spots_of_lines(piece.lines)]
        shown = {Place(spot["file"], spot["line"]) for spot in spots} | {
            Place(place.file, line)
            for place in self._cited
            for line in range(max(place.line - LINES_AROUND, 1), place.line + LINES_AROUND + 1)
        }
        for place in sorted(shown):
            if self.line_text(place).strip():
                yield self.line(place)

    def spots_of_lines(self, lines: tuple[int, ...]) -> list[Data]:
        """Of the chart's first scan."""
        with suppress(DataError):
            if self.spec.has_scan:
                file = chart_scan_file(self.spec)
                return [self.sources.spot(Place(file, line)) for line in lines]
        return []

    def piece(self, piece: Piece) -> Data:
        assumptions = [
            assumed
            for assumed in self.spec.assumed.values()
            if piece in covered_by(assumed, self.pieces)
        ]
        lines = piece.lines or next((assumed.lines for assumed in assumptions), ())
        change = {"do": "piece", "chart": self.name, "piece": piece.id}
        return described_piece(piece, change) | {
            "isAssumed": bool(assumptions),
            "spots": self.spots_of_lines(lines),
        }


def described_piece(piece: Piece, change: Data) -> Data:
    """`change` is what the page sends, with the answers, to save it."""
    fields = [
        {
            "name": field.name,
            "label": field.label,
            "value": field.value,
            "kind": field.kind,
            "options": list(field.options.items()),
            "onlyIf": field.only_if,
        }
        for field in piece.fields
    ]
    return {
        "id": piece.id,
        "group": piece.group,
        "summary": piece.summary,
        "fields": fields,
        "change": change,
        "removal": change | {"do": "remove-piece"} if piece.is_removable else None,
        "isNew": piece.is_new,
        "isAssumed": False,
        "spots": [],
    }
