"""Write out the charts of a picture or a PDF as a scan, and hand them on as any scan's tables.

[7.6] COMBAT RESULTS        a title
→Combat odds                the title of the columns
Die→1:1→2:1                 the table, with a tab between cells
1→AE→DR
AE = Attacker eliminated    its notes, a paragraph to a line
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from playaid.core.place import Box, Place
from playaid.core.table import SourceCell
from playaid.importer.find.legend_tables import as_legend, is_legend_of
from playaid.importer.find.page_foot import place_under
from playaid.importer.find.pieces import FoundRow, FoundTable, Passage
from playaid.importer.inputs import InputFile
from playaid.importer.printed.cells import PageCharts, PrintedCell, PrintedChart, PrintedRow
from playaid.importer.rules.tables import without_rule_lists
from playaid.sources.boxes import BoxedLine

_Lines = list[int]  # Numbers of lines of the scan.


class PagePicture(NamedTuple):
    number: int
    file: Path  # In a scratch folder, until it is stored.


class _PrintedLine(NamedTuple):
    cells: PrintedRow
    picture: PagePicture

    def box(self, cell: PrintedCell) -> Box | None:
        return cell.rect and Box(self.picture.number, *map(round, cell.rect))


class _ChartLines(NamedTuple):
    title: _Lines
    axis_title: _Lines
    header: _Lines
    body: _Lines
    notes: _Lines


class _PageLines(NamedTuple):
    charts: list[_ChartLines]
    other_text: _Lines


@dataclass(eq=False)
class PrintedScan(InputFile):
    """The text that was read from a picture or a PDF."""

    original: Path = Path()  # A copy, without any note of where it was taken.
    pictures: list[PagePicture] = field(default_factory=list)
    _printed: dict[int, _PrintedLine] = field(default_factory=dict)
    _pages: list[_PageLines] = field(default_factory=list)
    _count: int = 0  # Of its lines so far.

    def add_page(self, page: PageCharts, picture: PagePicture) -> None:
        self.pictures.append(picture)
        charts = [self._add_chart(chart) for chart in page.charts]
        self._pages.append(_PageLines(charts, self._add([[cell] for cell in page.other_text])))
        self._end_block()
        self.data = self.text.encode()

    def _add_chart(self, chart: PrintedChart) -> _ChartLines:
        title = self._add([[chart.title]] if chart.title else [])
        captions = self._add([[cell] for cell in chart.captions])
        axis_title = self._add([[PrintedCell(""), chart.axis_title]] if chart.axis_title else [])
        header, body = self._add(chart.header), self._add(chart.body)
        notes = self._add([[cell] for cell in chart.notes])
        self._end_block()
        return _ChartLines(title, axis_title, header, body, captions + notes)

    def _add(self, rows: Sequence[PrintedRow]) -> _Lines:
        numbers = []
        for row in rows:
            if any(cell.text for cell in row):
                self._count += 1
                self.text += "\t".join(cell.text for cell in row) + "\n"
                self._printed[self._count] = _PrintedLine(row, self.pictures[-1])
                numbers.append(self._count)
        return numbers

    def _end_block(self) -> None:
        if not self.text.endswith("\n\n"):
            self._count += 1
            self.text += "\n"

    def boxed_lines(self, stored: dict[PagePicture, str]) -> dict[int, BoxedLine]:
        """`stored` has the name that each page's picture has in the game."""
        return {
            number: BoxedLine(
                stored[line.picture],
                tuple(map(line.box, line.cells)),
                tuple(round(cell.confidence, 2) for cell in line.cells),
            )
            for number, line in self._printed.items()
        }

    def cell_at(self, place: Place) -> PrintedCell | None:
        line = self._printed.get(place.line)
        if line is None or place.box is None:
            return None
        return next((cell for cell in line.cells if line.box(cell) == place.box), None)

    def row_at(self, line: int) -> PrintedRow:
        return self._printed[line].cells

    @cached_property
    def tables(self) -> list[FoundTable]:
        """Each with its title and its notes. One that explains another's codes is a legend."""
        tables: list[FoundTable] = []
        for page in self._pages:
            found = [self._table(chart, page) for chart in page.charts]
            for index, table in enumerate(found):
                notes, table.below = table.below, []
                for note in notes:
                    place_under(found[: index + 1], note)
            for table in list(found):
                chart = next(
                    (each for each in found if each is not table and is_legend_of(table, each)),
                    None,
                )
                if chart:
                    chart.below += [*as_legend(table), *table.below]
                    found.remove(table)
            tables += without_rule_lists(found)
        for table in tables:
            table.is_alone = len(tables) == 1
        return tables

    def passages(self) -> list[Passage]:
        """Every line that is in no table."""
        in_tables = {line for table in self.tables for row in table.rows for line in row.lines}
        titles = {title.lines: title for table in self.tables for title in table.above}
        others = self._passages([line for line in self._printed if line not in in_tables])
        return [titles.get(passage.lines, passage) for passage in others]

    def _table(self, chart: _ChartLines, page: _PageLines) -> FoundTable:
        rows = [
            FoundRow(self._repaired_cells(line), number)
            for number, line in enumerate([*chart.header, *chart.body], 1)
        ]
        return FoundTable(
            self,
            {},
            rows,
            above=[each._replace(is_heading=True) for each in self._passages(chart.title)],
            below=self._passages(chart.notes),
            header_height=len(chart.header) or None,
            axis_title=next(iter(self._passages(chart.axis_title)), None),
            elsewhere=self._passages(page.other_text),
        )

    def _repaired_cells(self, number: int) -> list[SourceCell]:
        """The chart is worked out from the repaired text. `reading_doubts` records each repair."""
        line = self._printed[number]
        return [
            SourceCell(cell.best, (Place(self.file, number, line.box(cell)),))
            for cell in line.cells
        ]

    def _passages(self, lines: _Lines) -> list[Passage]:
        """Each is a whole paragraph. Having a column, it is never run on into the next."""
        return [
            Passage(self, (line,), self.lines[line - 1].text.strip(), column=0) for line in lines
        ]
