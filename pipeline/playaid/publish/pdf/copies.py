"""Make the cards of a chart as one battle plays it, each only once."""

from collections.abc import Sequence

from playaid.core.game import Battle
from playaid.core.game_charts import GameCharts
from playaid.core.grid import Grid
from playaid.publish.pdf.card import Card
from playaid.publish.pdf.paper import Frame
from playaid.publish.pdf.printing import Printing
from playaid.publish.pdf.sides import Copy
from playaid.publish.pdf.split import cards_of
from playaid.publish.pdf.strip.context import Procedure


class CardMaker:
    def __init__(self, grids: Sequence[Grid], battle: Battle | None) -> None:
        self._battle = battle
        games = {grid.spec.game.id: grid.spec.game for grid in grids}
        self._charts = {
            name: GameCharts(game, *(grid for grid in grids if grid.spec.game.id == name))
            for name, game in games.items()
        }
        self._cards: dict[tuple[Copy, Frame], list[Card]] = {}

    def battle_of(self, grid: Grid) -> str | None:
        """The battle's id, if it is one of this chart's game."""
        if self._battle and self._battle in grid.spec.game.battles.values():
            return self._battle.id
        return None

    def procedures(self, grid: Grid) -> list[Procedure]:
        charts = self._charts[grid.spec.game.id]
        plans = charts.plans(grid.spec.name)
        return [Procedure(plan, grid, charts, self.battle_of(grid)) for plan in plans]

    def printing(self, copy: Copy) -> Printing:
        procedures = [] if copy.is_repeat else self.procedures(copy.grid)
        return Printing(
            copy.grid,
            self._headings_for(copy.grid),
            sorted(copy.columns),
            procedures,
            copy.has_chances,
        )

    def cards(self, copy: Copy, frame: Frame) -> list[Card]:
        if (copy, frame) not in self._cards:
            self._cards[copy, frame] = cards_of(self.printing(copy), frame)
        return self._cards[copy, frame]

    def _headings_for(self, grid: Grid) -> str | None:
        """The battle's id, if the chart has headings for it or is meant for it alone."""
        battle = self.battle_of(grid)
        scales = [*grid.columns.spec.scales, *grid.rows.spec.scales]
        if any(battle in battles for battles in scales or [grid.spec.battles]):
            return battle
        return None
