"""A CSV laid over the one that its scans give: which row and column of each answers to which.

The CSV in the folder is "saved", and the one that the scans give is "scanned".
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from playaid.clean.derive import Derived
from playaid.core.findings import Finding, Spot, Subject
from playaid.core.message import Message, Words
from playaid.core.place import Place
from playaid.core.sheet import Row, Sheet, format_sheet
from playaid.core.spec import Spec
from playaid.core.table import SourceCell
from playaid.frames.transcript import row_noun
from playaid.sources.align import Alignment, align, in_place

MAX_LINES_SHOWN = 6
MAX_PLACES_CITED = 4
REWRITE = "`playaid clean --force` writes the CSV again from the scans."

Texts = tuple[str, ...]  # The cells of one line, or of one column.
ScannedCell = tuple[int, int]  # A line of the scanned CSV, where 0 is the header, and an index.


class Slip(NamedTuple):
    finding: Finding
    cells: tuple[ScannedCell, ...] = ()  # Those that differ.
    now: str | None = None  # The saved text, where one correction could make it right.


class Overlay(NamedTuple):
    """Each `line` and `index` counts in the scanned CSV, and each `saved_line` in the saved."""

    spec: Spec
    derived: Derived
    sheet: Sheet
    scanned: list[Texts]
    saved: list[Texts]
    width: int  # Of the saved lines that are not ragged.
    rows: Alignment
    columns: Alignment

    def saved_place(self, saved_line: int) -> Place:
        row = self.sheet.body[saved_line - 1] if saved_line else self.sheet.header
        return Place(str(self.sheet.path), row.line)

    def place(self, line: int) -> Place:
        """Its line in the file; for a lost row, the line where it belongs."""
        pairs = self.rows.pairs
        if line in pairs:
            return self.saved_place(pairs[line])
        above = max(paired for paired in pairs if paired < line)
        return self.saved_place(min(pairs[above] + 1, len(self.saved) - 1))

    def subject(self, line: int, index: int = 0) -> Subject:
        spec = self.spec
        row = column = None
        side = ""
        if line:
            row = self.derived.row_names[line - 1]
        if index >= spec.label_columns:
            column = self.derived.column_names[index - spec.label_columns]
        if line and index and spec.side_labels:
            side = spec.sides[(line - 1) % len(spec.sides)]
        return Subject(row, column, side, row_noun(spec))

    def spot(self, line: int, index: int = 0) -> Spot:
        return Spot(self.place(line), self.subject(line, index))

    def heading(self, noun: str, position: int) -> Spot:
        """The label of a "row" or a "column"."""
        if noun == "row":
            return self.spot(position)
        return self.spot(0, position)

    def scan_gives(self, lines: Sequence[int]) -> Message:
        """Whole lines, as CSV to put back."""
        shown = format_sheet(self.scanned[line] for line in lines[:MAX_LINES_SHOWN]).splitlines()
        if len(lines) > MAX_LINES_SHOWN:
            shown.append("…")
        cells = [cell for line in lines for cell in self.derived.rows[line]]
        return Message(
            "The scan{cited} gives:\n  {csv}", cited=cited(cells), csv="\n  ".join(shown)
        )

    def derived_sheet(self) -> Sheet:
        """The chart as it should be, each row under the number of its line in the saved CSV."""
        rows = [Row(self.place(line).line, cells) for line, cells in enumerate(self.scanned)]
        return Sheet(self.sheet.path, rows[0], tuple(rows[1:]))


def overlays(spec: Spec, derived: Derived, sheet: Sheet) -> Iterator[Overlay]:
    """The ways to pair them: by position where the sizes agree, and by what each line holds."""
    scanned = [tuple(cell.text for cell in row) for row in derived.rows]
    saved = [sheet.header.cells, *_with_labels(spec, sheet.body)]
    widths = [len(line) for line in saved]
    width = max((len(scanned[0]), len(saved[0])), key=widths.count)
    for columns in _column_pairings(scanned, saved, width):
        if len(saved) == len(scanned):
            rows = in_place(len(saved))
            yield Overlay(spec, derived, sheet, scanned, saved, width, rows, columns)
        rows = _rows_by_content(spec, scanned, saved, width, columns)
        yield Overlay(spec, derived, sheet, scanned, saved, width, rows, columns)


def _column_pairings(scanned: list[Texts], saved: list[Texts], width: int) -> Iterator[Alignment]:
    if width == len(scanned[0]):
        yield in_place(width)
    if width == len(saved[0]) and saved != scanned:
        whole_lines = [line for line in saved if len(line) == width]
        yield align(transposed(scanned), transposed(whole_lines), 1)


def _rows_by_content(
    spec: Spec, scanned: list[Texts], saved: list[Texts], width: int, columns: Alignment
) -> Alignment:
    """Rows are compared in the columns that both have. The headers answer to each other."""
    scanned_body = [tuple(line[index] for index in columns.pairs) for line in scanned[1:]]
    saved_body = []
    for line in saved[1:]:
        if len(line) == width:
            line = tuple(line[index] for index in columns.pairs.values())
        saved_body.append(line)
    body = align(scanned_body, saved_body, spec.label_columns)
    return Alignment(
        {0: 0} | {line + 1: saved_line + 1 for line, saved_line in body.pairs.items()},
        [line + 1 for line in body.missing],
        [saved_line + 1 for saved_line in body.extra],
    )


def _with_labels(spec: Spec, body: Sequence[Row]) -> list[Texts]:
    """A later side's line may leave its label blank.

    2,Att:,R2
     ,Def:,K      <- this line is row 2's too
    """
    lines: list[Texts] = []
    for row in body:
        cells = row.cells
        is_later_side = len(cells) > 1 and cells[1] in spec.side_labels[1:]
        if is_later_side and lines and not cells[0]:
            cells = (*lines[-1][:1], *cells[1:])
        lines.append(cells)
    return lines


def transposed(lines: Sequence[Texts]) -> list[Texts]:
    return list(zip(*lines, strict=True))


def cited(cells: Iterable[SourceCell]) -> Words:
    """Such as ` (ocr/charts.txt:113 and :460)`."""
    places = sorted({Place(place.file, place.line) for cell in cells for place in cell.places})
    if not places:
        return ""
    named: list[Place | str] = []
    file = None
    for place in places[:MAX_PLACES_CITED]:
        named.append(Place("", place.line) if place.file == file else place)
        file = place.file
    if len(places) > MAX_PLACES_CITED:
        named.append("more")
    return Message(" ({places:and})", places=tuple(named))
