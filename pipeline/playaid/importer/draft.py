"""A chart in the making: a table of a scan, and all that has been worked out about it so far."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from playaid.core.labels import GROUP_JOINER
from playaid.core.message import Message
from playaid.core.place import Place
from playaid.core.table import SourceCell, SourceTable
from playaid.importer.doubts import Assumption, Doubt, Position
from playaid.importer.find.pieces import FoundRow, FoundTable, Passage
from playaid.importer.inputs import InputFile
from playaid.importer.looks import bare
from playaid.importer.rules.lists import RuleList
from playaid.importer.rules.proposed import ProposedRules
from playaid.importer.settings import ChartSettings

# The keys of a [[scan]], just as `clean` will read them from the TOML.
ScanKeys = dict[str, Any]


@dataclass
class PrintedLegend:
    """What the text around a table says.

    AE = Attacker eliminated       a code
    * Only by road                 a mark
    Round in favour of defender.   a note
    """

    codes: dict[str, str] = field(default_factory=dict)
    marks: dict[str, str] = field(default_factory=dict)
    notes: dict[str, tuple[int, ...]] = field(default_factory=dict)  # Each with its lines.
    code_lines: dict[str, tuple[int, ...]] = field(default_factory=dict)
    lists: list[RuleList] = field(default_factory=list)  # Of modifiers and shifts.


@dataclass(eq=False)
class Draft:
    table: FoundTable

    # From the text around the table.
    title: str = ""
    has_printed_title: bool = False  # If not, the title is only the file's name.
    rule: str = ""
    row_title: str = ""
    column_title: str = ""
    printed: PrintedLegend = field(default_factory=PrintedLegend)
    cited: list[Passage] = field(default_factory=list)  # The text that the chart accounts for.

    # How the table is read, and the rows of the CSV that this gives.
    scan_keys: ScanKeys = field(default_factory=dict)
    side_labels: tuple[str, ...] = ()  # Such as Att and Def, where a row has a line for each.
    rows: SourceTable = field(default_factory=list)
    rows_if_paired: SourceTable = field(default_factory=list)  # Short rows are left as they are.

    # What the chart is.
    settings: ChartSettings = field(default_factory=ChartSettings)
    rules: ProposedRules = field(default_factory=ProposedRules)
    assumptions: list[Assumption] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    unused_marks: list[str] = field(default_factory=list)  # Footnotes that no cell refers to.
    other_scans: list["Draft"] = field(default_factory=list)

    @property
    def scan(self) -> InputFile:
        return self.table.scan

    @property
    def label_columns(self) -> int:
        return 2 if self.side_labels else 1

    @property
    def lines_per_row(self) -> int:
        return len(self.side_labels) or 1

    @property
    def is_rolled_on(self) -> bool:
        return self.settings.has_dice_axis or bool(self.settings.dice)

    @property
    def corner(self) -> str:
        return self.rows[0][0].text

    def title_and_notes(self) -> str:
        """The chart's own words, which may name its dice or say what happens past an end."""
        listed = [passage.text for each in self.printed.lists for passage in each.passages]
        return " ".join((self.title, *self.printed.notes, *listed))

    def row_labels(self) -> list[Position]:
        return [Position(row, 0) for row in range(1, len(self.rows), self.lines_per_row)]

    def column_labels(self) -> list[Position]:
        return [Position(0, column) for column in range(self.label_columns, len(self.rows[0]))]

    def cells(self) -> Iterator[Position]:
        for row in range(1, len(self.rows)):
            for column in range(self.label_columns, len(self.rows[row])):
                yield Position(row, column)

    def cells_and_labels(self) -> Iterator[Position]:
        for row, cells in enumerate(self.rows):
            for column in range(len(cells)):
                yield Position(row, column)

    def is_cell(self, position: Position) -> bool:
        """Whether it is in the body of the chart, and is no label."""
        return position.row > 0 and position.column >= self.label_columns

    def at(self, position: Position) -> SourceCell:
        row = self.rows[position.row]
        if position.column < len(row):
            return row[position.column]
        return SourceCell("")

    def text(self, position: Position) -> str:
        return self.at(position).text

    def label_name(self, position: Position) -> str:
        """What the TOML calls a label: `Cost* | Infantry^a` is `Cost | Infantry`."""
        parts = self.text(position).split(GROUP_JOINER)
        return GROUP_JOINER.join(map(bare, parts))

    def place(self, position: Position) -> Place:
        """Where a cell is in the scan. One that the scan lacks is placed with its row."""
        for cell in (self.at(position), *self.rows[position.row]):
            if cell.places:
                return cell.places[-1]
        return self.place_of_line(self.table.first_line)

    def place_of_line(self, line: int) -> Place:
        return Place(self.scan.file, line)

    def line_text(self, line: int) -> str:
        return self.scan.lines[line - 1].text

    def cite_rows(self, rows: Iterable[FoundRow]) -> None:
        """Account for rows of the table that the chart does not read."""
        self.cited += [Passage(self.scan, row.lines, "") for row in rows]

    def cited_lines(self) -> set[int]:
        """The lines of its own scan that the chart accounts for, besides those of the table."""
        lines: set[int] = set()
        for passage in self.cited:
            if passage.scan is self.scan:
                lines.update(passage.lines)
        return lines

    def assume(self, code: str, reason: Message, line: int | None = None) -> None:
        place = self.place_of_line(line or self.table.first_line)
        self.assumptions.append(Assumption(code, place, reason))
