"""A CSV laid over the one that its scans give: which row and column of each answers to which."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from playaid.check.findings import Spot
from playaid.check.table import row_noun
from playaid.clean.derive import Derived
from playaid.core.sheet import Row, Sheet, format_sheet
from playaid.core.spec import Spec
from playaid.core.table import SourceCell
from playaid.core.words import listing
from playaid.sources.align import Alignment, Line, align, in_place


class Overlay(NamedTuple):
    """`line` and `index` count in the derived CSV, where line 0 is the header."""

    spec: Spec
    derived: Derived
    sheet: Sheet
    scanned: list[Line]
    saved: list[Line]
    width: int  # Of the saved lines that are not ragged.
    rows: Alignment
    columns: Alignment

    def saved_number(self, place: int) -> int:
        return self.sheet.body[place - 1].line if place else self.sheet.header.line

    def number(self, line: int) -> int:
        """Its line in the file; for a lost row, the line where it belongs."""
        pairs = self.rows.pairs
        if line in pairs:
            return self.saved_number(pairs[line])
        before = next(own for own in range(line, -1, -1) if own in pairs)
        return self.saved_number(min(pairs[before] + 1, len(self.saved) - 1))

    def spot(self, line: int, index: int = 0) -> Spot:
        spec, labels = self.spec, self.spec.label_columns
        return Spot(
            str(self.sheet.path),
            self.number(line),
            self.derived.row_names[line - 1] if line else None,
            self.derived.column_names[index - labels] if index >= labels else None,
            row_noun(spec),
            spec.sides[(line - 1) % len(spec.sides)] if line and index and spec.side_labels else "",
        )

    def scan_gives(self, lines: Sequence[int]) -> str:
        """Whole lines, as CSV to put back."""
        fields = [field for line in lines for field in self.derived.rows[line]]
        shown = format_sheet(self.scanned[line] for line in lines[:6]).splitlines()
        return "\n  ".join((f"The scan{cited(fields)} gives:", *shown, *["…"] * (len(lines) > 6)))

    def derived_sheet(self) -> Sheet:
        """The chart as it should be, each row under the number of its line in the CSV."""
        header, *body = (Row(self.number(line), cells) for line, cells in enumerate(self.scanned))
        return Sheet(self.sheet.path, header, tuple(body))


def overlays(spec: Spec, derived: Derived, sheet: Sheet) -> Iterator[Overlay]:
    """The ways to pair them: by place where the sizes agree, and by what each line holds."""
    scanned = [tuple(field.text for field in row) for row in derived.rows]
    saved = [sheet.header.cells, *_with_labels(spec, sheet.body)]
    header, due = len(saved[0]), len(scanned[0])
    widths = [len(line) for line in saved]
    width = max((due, header), key=widths.count)
    pairings = [in_place(due)] * (width == due)
    if width == header and saved != scanned:
        whole = [line for line in saved if len(line) == width]
        pairings.append(align(_columns(scanned), _columns(whole), 1))
    for columns in pairings:
        if len(saved) == len(scanned):
            yield Overlay(
                spec, derived, sheet, scanned, saved, width, in_place(len(saved)), columns
            )
        rows = align(
            [tuple(line[index] for index in columns.pairs) for line in scanned[1:]],
            [
                tuple(line[i] for i in columns.pairs.values()) if len(line) == width else line
                for line in saved[1:]
            ],
            spec.label_columns,
        )
        yield Overlay(spec, derived, sheet, scanned, saved, width, _under_header(rows), columns)


def cited(fields: Iterable[SourceCell]) -> str:
    """Such as ` (ocr/charts.txt:113 and :460)`."""
    sources = sorted({source for field in fields for source in field.places})
    named = [
        f":{source.line}" if index and source.file == sources[index - 1].file else str(source)
        for index, source in enumerate(sources[:4])
    ]
    return f" ({listing(named + ['more'] * (len(sources) > 4), 'and')})" if sources else ""


def _columns(lines: Sequence[Line]) -> list[Line]:
    return list(zip(*lines, strict=True))


def _under_header(body: Alignment) -> Alignment:
    return Alignment(
        {0: 0} | {own + 1: place + 1 for own, place in body.pairs.items()},
        [own + 1 for own in body.missing],
        [place + 1 for place in body.extra],
    )


def _with_labels(spec: Spec, body: Sequence[Row]) -> list[Line]:
    """A later side's line may leave its label blank."""
    lines: list[Line] = []
    for _, cells in body:
        later = len(cells) > 1 and cells[1] in spec.side_labels[1:]
        lines.append((*lines[-1][:1], *cells[1:]) if later and lines and not cells[0] else cells)
    return lines
