"""One game's charts and plans, each read once, since a plan draws on its neighbours."""

from playaid.core.answers import Odds, Resolution
from playaid.core.errors import PlayaidError
from playaid.core.game import Game
from playaid.core.grid import Grid
from playaid.core.message import Message
from playaid.core.plan.compiler.compile import compile_plan
from playaid.core.plan.interpreter.odds import odds
from playaid.core.plan.interpreter.run import resolve
from playaid.core.plan.steps import Plan
from playaid.core.question import Inputs
from playaid.core.spec import Spec


class GameCharts:
    def __init__(self, game: Game, *loaded: Grid) -> None:
        self.game = game
        self._grids = {grid.spec.name: grid for grid in loaded}
        self._plans: dict[str, Plan | None] = {}

    def grid(self, name: str) -> Grid:
        if name not in self._grids:
            self._grids[name] = Grid(Spec(self.game, name))
        return self._grids[name]

    def grids(self) -> list[Grid]:
        return [self.grid(name) for name in self.game.chart_names]

    def plan(self, name: str) -> Plan | None:
        if name not in self._plans:
            self._plans[name] = compile_plan(self.grid(name), self)
        return self._plans[name]

    def required_plan(self, name: str) -> Plan:
        plan = self.plan(name)
        if plan is None:
            template = "{chart} has no dice and no procedure. Use lookup."
            raise PlayaidError(Message(template, chart=self.grid(name).spec.id), "no-dice")
        return plan

    def resolve(self, name: str, inputs: Inputs) -> Resolution:
        return resolve(self.required_plan(name), inputs)

    def odds(self, name: str, inputs: Inputs) -> Odds:
        return odds(self.required_plan(name), inputs, self._plan_by_id)

    def _plan_by_id(self, chart_id: str) -> Plan | None:
        return self.plan(chart_id.removeprefix(f"{self.game.id}/"))
