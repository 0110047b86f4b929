"""A chart as its CSV has it: a transcript that knows the line of each cell."""

from collections import Counter
from collections.abc import Iterator, Sequence

from playaid.core.codes import UNKNOWN
from playaid.core.findings import Finding, Spot, Subject
from playaid.core.grid import Grid
from playaid.core.message import Message
from playaid.core.place import Place
from playaid.core.sheet import Row, Sheet
from playaid.core.spec import Spec
from playaid.frames.transcript import Address, Transcript, body_texts, row_noun


class ChartFile(Transcript):
    """Raises DataError only where the lines make no chart at all."""

    def __init__(self, spec: Spec, sheet: Sheet) -> None:
        self.file = str(sheet.path)
        self.header = sheet.header
        self.ragged = [row for row in sheet.body if len(row.cells) != len(sheet.header.cells)]
        self.grid = grid = Grid(spec, _squared(spec, sheet))
        super().__init__(spec, grid.rows.labels, grid.columns.labels, body_texts(grid))

    def spot(self, address: Address) -> Spot:
        line = self.header
        if address.row is not None:
            line = self.grid.lines[address.row][address.side or 0]
        return Spot(Place(self.file, line.line), self.subject(address))


def _squared(spec: Spec, sheet: Sheet) -> Sheet:
    """A ragged line keeps its label. Nothing says which column its cells are in."""
    width = len(sheet.header.cells)
    body = []
    for row in sheet.body:
        if len(row.cells) == width:
            body.append(row)
        else:
            padded = (*row.cells[: spec.label_columns], *[UNKNOWN] * width)
            body.append(Row(row.line, padded[:width]))
    return sheet._replace(body=tuple(body))


def ragged_lines(chart: ChartFile) -> Iterator[Finding]:
    for row in chart.ragged:
        subject = Subject(row="".join(row.cells[:1]), row_noun=row_noun(chart.spec))
        spot = Spot(Place(chart.file, row.line), subject)
        yield spot.error("ragged", ragged_line(row.cells, len(chart.header.cells)))


def ragged_line(cells: Sequence[str], width: int) -> Message:
    template = "this line has {count} cells, but the header has {width}"
    if len(cells) > width:
        template += ". A cell that holds a comma needs quotes around it"
    return Message(template, count=len(cells), width=width)


def ragged_header(cells: Sequence[str], width: int) -> Message:
    template = "the header has {count} cells, but the rows have {width}"
    return Message(template, count=len(cells), width=width)


def misfit_header(sheet: Sheet) -> Finding | None:
    """One finding for a header that fits no row, in place of one for every row."""
    widths = Counter(len(row.cells) for row in sheet.body)
    usual_width, count = widths.most_common(1)[0]
    if len(sheet.header.cells) in widths or count == 1:
        return None
    spot = Spot(Place(str(sheet.path), sheet.header.line))
    return spot.error("ragged", ragged_header(sheet.header.cells, usual_width))
