"""One printing of a chart: its title, its steps, its table and its notes, ready to be measured."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from playaid.core.errors import DataError, PlayaidError
from playaid.core.grid import Grid
from playaid.core.marks import Piece
from playaid.publish.pdf.adapt import only_rows, paper_view, rows_with_effect
from playaid.publish.pdf.card import Card, CardContent
from playaid.publish.pdf.notes import Notes
from playaid.publish.pdf.runs import runs_of
from playaid.publish.pdf.strip import strip_blocks
from playaid.publish.pdf.strip.context import Procedure, with_rule
from playaid.publish.pdf.wording import blocks_under, key_to_assumptions
from playaid.publish.table import TableView


class Printing(NamedTuple):
    grid: Grid
    battle: str | None  # Whose headings it has.
    extract: Sequence[int]  # The only columns that it has, if any are given.
    procedures: Sequence[Procedure]
    has_chances: bool

    @property
    def columns(self) -> Sequence[int]:
        return self.extract or range(len(self.grid.columns.labels))

    def view(self, columns: Sequence[int]) -> TableView:
        view = paper_view(self.grid, self.battle, columns, self.has_chances)
        if self.extract:
            return only_rows(view, rows_with_effect(self.grid, self.extract) or {0})
        return view

    def steps(self) -> Notes:
        return Notes.of(strip_blocks(self.procedures))

    def notes(self) -> Notes:
        blocks = list(blocks_under(self.grid, self.battle, self.extract))
        blocks += key_to_assumptions(self.grid, [*strip_blocks(self.procedures), *blocks])
        return Notes.of(blocks)

    def card(self, content: CardContent, numbering: str = "") -> Card:
        spec = self.grid.spec
        title = with_rule(spec.title, spec.rule)
        if self.extract:
            title += " – extract"
        return Card(spec.id, runs_of([Piece(title + numbering)]), content)

    @contextmanager
    def named_in_errors(self) -> Iterator[None]:
        try:
            yield
        except DataError:
            raise
        except PlayaidError as error:
            raise PlayaidError(f"{self.grid.spec.id} cannot be printed: {error}.") from None
