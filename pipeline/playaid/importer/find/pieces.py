"""What a scan is cut into: tables, made of rows, and the texts between them."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from playaid.clean.shape import normalise
from playaid.core.message import Message
from playaid.core.table import SourceLine, SourceRow
from playaid.importer.inputs import InputFile
from playaid.importer.looks import DASHES, SIGNS, is_numeric, is_wordy
from playaid.sources.scan import cropped, without_html

# What a list or a footnote starts with: "a)", "(1)", "•", "**".
_LIST_MARKER = rf"\(?\w{{1,2}}[.)]|[•·\-–{SIGNS}]+"


class Passage(NamedTuple):
    """Text that is in no table: a title, a line of a legend, or prose."""

    scan: InputFile
    lines: tuple[int, ...]
    text: str
    is_heading: bool = False
    column: int | None = None  # Where it stood, if that was in a row of the table itself.
    indent: int = 0  # The spaces before a line of plain text.


@dataclass(eq=False)
class FoundRow:
    cells: SourceRow  # As the form's reader gives them.
    number: int  # From 1, among the rows that the reader gives.
    after_gap: bool = False  # A blank line or row is above it.
    columns: Sequence[int] | None = None  # The cells in use, where other tables share the row.
    lacks_tabs: bool = False  # It was cut into cells as the tabbed rows around it are.

    @cached_property
    def texts(self) -> list[str]:
        cells = self.cells
        if self.columns is not None:
            cells = [cells[index] for index in self.columns if index < len(cells)]
        return [normalise(cell.text) for cell in cells]

    @cached_property
    def lines(self) -> tuple[int, ...]:
        return tuple(sorted({place.line for cell in self.cells for place in cell.places}))

    @property
    def label(self) -> str:
        return self.at(0)

    @cached_property
    def filled(self) -> list[str]:
        """Its texts, with a cell that spans several counted once."""
        return list(dict.fromkeys(filter(None, self.texts)))

    @cached_property
    def filled_columns(self) -> list[int]:
        return [index for index, text in enumerate(self.texts) if text]

    @cached_property
    def extent(self) -> int:
        """How many cells it has, up to the last that is filled."""
        return max(self.filled_columns, default=-1) + 1

    def at(self, index: int) -> str:
        return self.texts[index] if 0 <= index < len(self.texts) else ""

    def within(self, columns: Sequence[int]) -> "FoundRow":
        """The row with only some of the columns that it has in use."""
        if self.columns:
            columns = [self.columns[index] for index in columns if index < len(self.columns)]
        return replace(self, columns=columns)


@dataclass(eq=False)
class FoundTable:
    scan: InputFile
    keys: dict[str, Any]  # The keys of a [[scan]] that say how to read its lines.
    rows: list[FoundRow]
    # For a form whose rows cannot be picked out by their lines: all the lines, and all the rows.
    span: tuple[int, ...] = ()
    all_rows: list[FoundRow] = field(default_factory=list)
    is_alone: bool = True  # The only table of its scan.
    above: list[Passage] = field(default_factory=list)
    below: list[Passage] = field(default_factory=list)
    header_height: int | None = None  # Where a picture or the form itself shows it.
    caption: Passage | None = None  # A title that is on the table's own line.
    doubt: Message | None = None  # Why its finder is not sure that it is a chart.
    # What only a picture shows: which line stands over the columns.
    axis_title: Passage | None = None
    elsewhere: list[Passage] = field(default_factory=list)  # Other text, which may have its legend.

    @property
    def is_lined_up(self) -> bool:
        """Whether only spaces part its cells."""
        return self.keys.get("form") in ("aligned", "spaces")

    @property
    def is_pictured(self) -> bool:
        return any(place.box for cell in self.rows[-1].cells for place in cell.places)

    def own_part(self, number: int) -> SourceLine:
        """Of a line of its scan, without any text that stands beside the table."""
        line = self.scan.lines[number - 1]
        if "in_pre" in self.keys:
            line = without_html(line)
        if "characters" not in self.keys:
            return line
        return cropped(line, *map(int, self.keys["characters"].split("-")))

    @property
    def first_line(self) -> int:
        return min(row.lines[0] for row in self.rows[:2])  # The header may be at the foot.


Piece = Passage | FoundTable
Proposal = list[Piece]  # One way to read some neighbouring lines.


def numbered(rows: Iterable[SourceRow], blank_lines: set[int] | None = None) -> list[FoundRow]:
    found = [FoundRow(cells, number) for number, cells in enumerate(rows, 1)]
    if blank_lines:
        for row in found:
            row.after_gap = bool(row.lines) and row.lines[0] - 1 in blank_lines
    return found


def usual(counts: Iterable[int]) -> int:
    """The commonest, and of equals the first."""
    return Counter(counts).most_common(1)[0][0]


def is_lone(row: FoundRow) -> bool:
    """One text, perhaps spanning the table. A row of ones with the label 1 is no such thing."""
    if len(row.filled) != 1:
        return False
    text = row.filled[0]
    is_row_of_dashes = text in DASHES and bool(row.label)
    return len(row.filled_columns) == 1 or not (is_numeric(text) or is_row_of_dashes)


def is_definition(row: FoundRow) -> bool:
    """Whether a row is an entry of a legend, or a footnote.

    AE  →  =  →  Attacker eliminated
    AE = Attacker eliminated
    AE =  →  Attacker eliminated
    *  →  Doubled in woods
    """
    first, *rest = row.filled
    if "=" in row.texts or re.match(r"\S{1,8} = ", first):
        return True
    if len(rest) != 1:
        return False
    if first.endswith("=") or rest[0].startswith("= "):
        return True
    return bool(re.fullmatch(_LIST_MARKER, first)) and is_wordy(rest[0])


def lines_of(piece: Piece) -> tuple[int, ...]:
    if isinstance(piece, Passage):
        return piece.lines
    last_line = max(piece.rows[0].lines + piece.rows[-1].lines)
    return piece.span or tuple(range(piece.first_line, last_line + 1))
