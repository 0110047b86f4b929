"""The library's face: load a chart, then look up, resolve or ask the odds."""

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from playaid.core.answers import Odds, Resolution
from playaid.core.game import Game, Tables, game_folders
from playaid.core.grid import Grid
from playaid.core.hit import Hit
from playaid.core.loading import load_grid
from playaid.core.lookup import Lookup

if TYPE_CHECKING:
    import pandas as pd
    import pandera.pandas as pa

    from playaid.core.description import DescribedInput, Description
    from playaid.core.game_charts import GameCharts


class Chart:
    """One chart, as it was when loaded."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._lookup = Lookup(grid)
        self._lookup.prepare()

    @property
    def id(self) -> str:
        return self._grid.spec.id

    @property
    def title(self) -> str:
        return self._grid.spec.title

    @property
    def rule(self) -> str:
        return self._grid.spec.rule

    @property
    def rows(self) -> tuple[str, ...]:
        return tuple(label.name for label in self._grid.rows.labels)

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(label.name for label in self._grid.columns.labels)

    @property
    def dice(self) -> str | None:
        """Such as `2d6`."""
        return self.describe().dice

    @property
    def legend(self) -> Mapping[str, str]:
        """What each code and mark means."""
        return self.describe().legend

    @property
    def inputs(self) -> "tuple[DescribedInput, ...]":
        """What `resolve` takes; or what `lookup` takes, for a chart that has no procedure."""
        described = self.describe()
        return described.procedures[0].inputs if described.procedures else described.lookup

    def describe(self) -> "Description":
        """Its dice and its legend, and every input of `lookup` and of each procedure."""
        return self._charts.describe(self._grid.spec.name)

    def __repr__(self) -> str:
        return f"<Chart {self.id}>"

    def lookup(self, /, **inputs: object) -> Hit:
        """Find a cell by inputs named after the axes, or by `row=` and `column=`."""
        return self._lookup.ask(inputs)

    def resolve(self, /, **inputs: object) -> Resolution:
        """Work through the procedure. With no `roll` it throws the dice, by `seed` if given."""
        return self._charts.resolve(self._grid.spec.name, inputs)

    def odds(self, /, **inputs: object) -> Odds:
        """Each result's exact chance, from the inputs of `lookup` or `resolve` less the roll."""
        return self._charts.odds(self._grid.spec.name, inputs)

    def to_frame(self) -> "pd.DataFrame":
        """A new pandas frame with a row for each cell: its labels, text, standing and fields."""
        # Imported late, so that a lookup loads no pandas.
        from playaid.frames.frame import chart_frame
        from playaid.frames.transcript import transcribe

        return chart_frame(transcribe(self._grid))

    def schema(self) -> "pa.DataFrameSchema":
        """The pandera schema, made from the chart's TOML, that `check` holds that frame to."""
        from playaid.frames.schema import chart_schema

        return chart_schema(self._grid.spec)

    @cached_property
    def _charts(self) -> "GameCharts":
        # Imported late: a program that only looks up has no use for the compiler.
        from playaid.core.game_charts import GameCharts

        return GameCharts(self._grid.spec.game, self._grid)


def load(id: str, tables: Tables = None) -> Chart:
    """Load `GAME/CHART` from a folder of games: by default ./source_tables, or those shipped."""
    return Chart(load_grid(id, tables))


def chart_ids(tables: Tables = None) -> list[str]:
    """The id of every chart, each game's in order of play."""
    return [
        f"{game.id}/{name}" for game in map(Game, game_folders(tables)) for name in game.chart_names
    ]
