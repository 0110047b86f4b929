"""One chart while it is being changed: its TOML and its entries, and what they would now give."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from copy import copy as shallow_copy

import tomlkit

from playaid.check.chart import check_chart, open_chart
from playaid.check.game import game_words
from playaid.clean.derive import Derived, chart_scan_file, derive
from playaid.core.corrections import Entry
from playaid.core.errors import DataError
from playaid.core.findings import Finding
from playaid.core.game import Game
from playaid.core.game_charts import GameCharts
from playaid.core.sheet import read_sheet
from playaid.core.spec import Spec
from playaid.review.edit.comments import with_comments_kept
from playaid.review.edit.entries import CORRECTIONS, CorrectionsFile, WrittenEntry
from playaid.review.saving import WorkingCopy
from playaid.review.tables import Position, table_of
from playaid.sources.scan import scan_file


class CorrectedChart:
    """A chart with its entries as they are written, so that a change to them can be tried."""

    def __init__(self, spec: Spec, corrections: CorrectionsFile) -> None:
        self.spec = spec
        self.game = spec.game
        self.name = spec.name
        self.corrections = corrections

    def written_entries(self) -> list[WrittenEntry]:
        return self.corrections.of(self.name)

    def entries(self) -> tuple[Entry, ...]:
        return tuple(entry.read() for entry in self.written_entries())

    def file_of(self, entry: WrittenEntry) -> str:
        return scan_file(self.game, entry.read().keys, chart_scan_file(self.spec))

    def table(self) -> Derived:
        if self.spec.has_scan:
            return derive(self.spec, self.entries())
        return table_of(self.spec)

    @contextmanager
    def trial(self) -> Iterator[None]:
        """Whatever is done to the entries in this block is taken back at its end."""
        entries = self.corrections.entries
        self.corrections.entries = [shallow_copy(entry) for entry in entries]
        try:
            yield
        finally:
            self.corrections.entries = entries


class ChartEdit(CorrectedChart):
    def __init__(self, copy: WorkingCopy, name: str) -> None:
        game = copy.game()
        super().__init__(Spec(game, name), CorrectionsFile.of_game(game))
        self.copy = copy
        self._toml_before = copy.read(f"{name}.toml")
        self.document = tomlkit.parse(self._toml_before)

        self.spec_before = self.spec
        self.entries_before = [shallow_copy(entry) for entry in self.written_entries()]
        self.before: Derived | None = None  # None if its lines made no table.
        with suppress(DataError):
            self.before = self.table()

        self.decided: set[Position] = set()  # What the editor has just said the text of.
        self.moves_cells = False  # Whether a row or a column may now be in another place.
        self.overwrites_csv = False  # Whether what was typed into the CSV itself is to go.

    def write_toml(self) -> None:
        """Refuses TOML that does not load."""
        toml = with_comments_kept(self._toml_before, tomlkit.dumps(self.document))
        self.copy.write(f"{self.name}.toml", toml)
        self.spec = Spec(self.game, self.name)

    def findings(self) -> list[Finding]:
        """What `check` says of this chart alone, as its files in the working copy now stand."""
        charts = GameCharts(self.copy.game())
        try:
            spec = Spec(charts.game, self.name)
            opened = open_chart(spec, read_sheet(spec.csv_path), derived=None)
            return check_chart(opened, charts, game_words(_specs(charts.game)))
        except DataError as error:
            return [Finding.from_error(error)]

    def write_corrections(self) -> None:
        if text := self.corrections.text():
            self.copy.write(CORRECTIONS, text)
        else:
            (self.copy.folder / CORRECTIONS).unlink(missing_ok=True)


def _specs(game: Game) -> Iterator[Spec]:
    for name in game.chart_names:
        with suppress(DataError):
            yield Spec(game, name)
