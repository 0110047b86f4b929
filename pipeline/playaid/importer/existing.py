"""What a game has already, so that importing again adds only what is new."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from playaid.clean.derive import derive
from playaid.core.errors import PlayaidError
from playaid.core.game import Game
from playaid.core.spec import Spec
from playaid.core.table import SourceTable
from playaid.importer.draft import Draft
from playaid.importer.find.pieces import FoundTable
from playaid.importer.pairing import is_same_chart
from playaid.sources.scan import scan_file


class ExistingChart(NamedTuple):
    """A chart whose TOML is written, and the rows that its scans give."""

    spec: Spec
    rows: SourceTable

    def is_scanned_in(self, draft: Draft) -> bool:
        return is_same_chart(self.rows, self._printed_title(), self.spec.rule, draft)

    def _printed_title(self) -> str:
        """Blank where the title was only a file's name, which does not say what chart this is."""
        first_scan = self.spec.keys.tables("scan", None)[0]
        if Path(scan_file(self.spec.game, first_scan)).stem == self.spec.name:
            return ""
        return self.spec.title


def existing_charts(game: Game) -> Iterator[ExistingChart]:
    for name in game.chart_names:
        try:
            spec = Spec(game, name)
            if spec.has_scan:
                yield ExistingChart(spec, derive(spec).rows)
        except PlayaidError:
            continue  # A chart in mid-edit is no reason to refuse another.


def is_accounted_for(game: Game, table: FoundTable) -> bool:
    """Whether a table of a scan that the game has is already a chart, or was set aside."""
    # The last row tells apart the charts that were cut from one table and share its header.
    last_row = table.rows[-1].lines[0]
    for name in game.chart_names:
        for keys in Spec(game, name).keys.tables("scan", None):
            if scan_file(game, keys) == table.scan.file and last_row in keys.lines():
                return True
    return any(
        scan_file(game, aside.keys) == table.scan.file and table.first_line in aside.lines
        for aside in game.corrections.set_aside
    )
