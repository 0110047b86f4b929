"""One game's charts and plans, each read once, since a plan draws on its neighbours."""

from playaid.core.answers import Odds, Resolution
from playaid.core.description import MAIN, Description, describe
from playaid.core.errors import PlayaidError
from playaid.core.game import Game
from playaid.core.grid import Grid
from playaid.core.message import Message
from playaid.core.names import name_key, unknown_name
from playaid.core.plan.compiler.compile import compile_plans
from playaid.core.plan.interpreter.odds import odds
from playaid.core.plan.interpreter.run import resolve
from playaid.core.plan.legal import LegalResults
from playaid.core.plan.steps import Plan
from playaid.core.question import Inputs
from playaid.core.spec import Spec

PROCEDURE = "procedure"  # The input that picks one, where a chart has several.


class GameCharts:
    def __init__(self, game: Game, *loaded: Grid) -> None:
        self.game = game
        self._grids = {grid.spec.name: grid for grid in loaded}
        self._plans: dict[str, list[Plan]] = {}

    def grid(self, name: str) -> Grid:
        if name not in self._grids:
            self._grids[name] = Grid(Spec(self.game, name))
        return self._grids[name]

    def grids(self) -> list[Grid]:
        return [self.grid(name) for name in self.game.chart_names]

    def plans(self, name: str) -> list[Plan]:
        """A chart's procedures, with its main one first."""
        if name not in self._plans:
            self._plans[name] = compile_plans(self.grid(name), self)
        return self._plans[name]

    def plan(self, name: str) -> Plan | None:
        return next(iter(self.plans(name)), None)

    def required_plan(self, name: str) -> Plan:
        plan = self.plan(name)
        if plan is None:
            template = "{chart} has no dice and no procedure. Use lookup."
            raise PlayaidError(Message(template, chart=self.grid(name).spec.id), "no-dice")
        return plan

    def describe(self, name: str) -> Description:
        return describe(self.grid(name), self.plans(name))

    def resolve(self, name: str, inputs: Inputs) -> Resolution:
        return resolve(*self._meant(name, inputs))

    def odds(self, name: str, inputs: Inputs) -> Odds:
        plan, inputs = self._meant(name, inputs)
        return odds(plan, inputs, self._plan_by_id, LegalResults(self.grid(name), plan))

    def _meant(self, name: str, inputs: Inputs) -> tuple[Plan, Inputs]:
        """The procedure that `procedure=` names, or else the one that knows most of the inputs."""
        main, plans = self.required_plan(name), self.plans(name)
        if PROCEDURE in main.vocabulary.names or (len(plans) == 1 and PROCEDURE not in inputs):
            return main, inputs
        others = {key: value for key, value in inputs.items() if key != PROCEDURE}
        if wanted := inputs.get(PROCEDURE):
            by_name = {plan.name or MAIN: plan for plan in plans}
            if str(wanted) not in by_name:
                raise unknown_name(PROCEDURE, str(wanted), by_name)
            return by_name[str(wanted)], others
        given = {name_key(key) for key, value in others.items() if value is not None}
        return max(plans, key=lambda plan: len(given & plan.vocabulary.by_key.keys())), others

    def _plan_by_id(self, chart_id: str) -> Plan | None:
        return self.plan(chart_id.removeprefix(f"{self.game.id}/"))
