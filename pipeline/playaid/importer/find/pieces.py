"""What a scan is cut into: tables, made of rows, and the texts between them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from playaid.clean.shape import normalise
from playaid.core.table import SourceCell
from playaid.importer.inputs import InputFile


class Passage(NamedTuple):
    scan: InputFile
    lines: tuple[int, ...]
    text: str
    is_heading: bool = False
    column: int | None = None  # Where it stood, if that was in a row of the table itself.


@dataclass(eq=False)
class FoundRow:
    cells: list[SourceCell]  # As the form's reader gives them.
    number: int  # From 1, among the rows that the reader gives.
    after_gap: bool = False
    columns: Sequence[int] | None = None  # The cells in use, where other tables share the row.

    @cached_property
    def texts(self) -> list[str]:
        kept = range(len(self.cells)) if self.columns is None else self.columns
        return [normalise(self.cells[index].text) for index in kept if index < len(self.cells)]

    @cached_property
    def lines(self) -> tuple[int, ...]:
        return tuple(sorted({source.line for cell in self.cells for source in cell.places}))

    @property
    def label(self) -> str:
        return self.texts[0] if self.texts else ""

    @cached_property
    def filled(self) -> list[str]:
        """Its texts, with a cell that spans several counted once."""
        return list(dict.fromkeys(filter(None, self.texts)))

    @cached_property
    def extent(self) -> int:
        return max((index + 1 for index, text in enumerate(self.texts) if text), default=0)

    def at(self, index: int) -> str:
        return self.texts[index] if 0 <= index < len(self.texts) else ""

    def within(self, columns: Sequence[int]) -> "FoundRow":
        own = self.columns
        return replace(self, columns=[own[i] for i in columns if i < len(own)] if own else columns)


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

    @property
    def first_line(self) -> int:
        return self.rows[0].lines[0]


Piece = Passage | FoundTable


def numbered(
    rows: Iterable[list[SourceCell]], blank_lines: set[int] | None = None
) -> list[FoundRow]:
    made = [FoundRow(cells, number) for number, cells in enumerate(rows, 1)]
    for row in made:
        row.after_gap = bool(blank_lines and row.lines and row.lines[0] - 1 in blank_lines)
    return made
