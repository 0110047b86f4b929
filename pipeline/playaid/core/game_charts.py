"""One game's charts and procedures, each read once, since a procedure draws on its neighbours."""

from playaid.core.errors import PlayaidError
from playaid.core.game import Game
from playaid.core.grid import Grid
from playaid.core.lookup import Inputs
from playaid.core.procedure.answers import Odds, Resolution
from playaid.core.procedure.declared import Procedure, procedure_keys, read_procedure
from playaid.core.procedure.odds import odds
from playaid.core.procedure.path import PathProcedure, read_path_procedure
from playaid.core.procedure.records import RecordsProcedure, read_records_procedure, resolve_records
from playaid.core.procedure.roll import resolve_roll
from playaid.core.procedure.situation import Situation
from playaid.core.procedure.walk import Walk
from playaid.core.spec import Spec

AnyProcedure = Procedure | PathProcedure | RecordsProcedure


class GameCharts:
    def __init__(self, game: Game, *loaded: Grid) -> None:
        self.game = game
        self._grids = {grid.spec.name: grid for grid in loaded}
        self._procedures: dict[str, AnyProcedure | None] = {}

    def grid(self, name: str) -> Grid:
        if name not in self._grids:
            if name not in self.game.chart_names:
                raise LookupError(name, self.game.chart_names)
            self._grids[name] = Grid(Spec(self.game, name))
        return self._grids[name]

    def grids(self) -> list[Grid]:
        return [self.grid(name) for name in self.game.chart_names]

    def procedure(self, name: str) -> AnyProcedure | None:
        if name not in self._procedures:
            self._procedures[name] = self._read(self.grid(name))
        return self._procedures[name]

    def _read(self, grid: Grid) -> AnyProcedure | None:
        keys = procedure_keys(grid)
        if grid.spec.dice:
            return read_procedure(grid, self.grid)
        if "path" in keys:
            return read_path_procedure(grid)
        if "procedure" not in grid.spec.keys:
            return None
        if grid.spec.kind == "grid":
            raise keys.error(
                None, "a procedure needs dice, a [procedure.path], or a chart of records"
            )
        return read_records_procedure(grid)

    def required_procedure(self, name: str) -> AnyProcedure:
        procedure = self.procedure(name)
        if procedure is None:
            raise PlayaidError(f"{self.game.id}/{name} has no dice and no procedure. Use lookup.")
        return procedure

    def resolve(self, procedure: AnyProcedure, inputs: Inputs) -> Resolution:
        if isinstance(procedure, Procedure):
            return resolve_roll(Situation(procedure, inputs))
        unseeded = {name: value for name, value in inputs.items() if name != "seed"}
        if isinstance(procedure, PathProcedure):
            return Walk(procedure, unseeded).resolve()
        return resolve_records(procedure, unseeded)

    def odds(self, procedure: AnyProcedure, inputs: Inputs) -> Odds:
        if not isinstance(procedure, Procedure):
            raise PlayaidError(f"{procedure.grid.spec.id} is not rolled on, so it has no odds.")
        return odds(Situation(procedure, inputs), self._rolled_procedure)

    def _rolled_procedure(self, name: str) -> Procedure | None:
        procedure = self.procedure(name)
        return procedure if isinstance(procedure, Procedure) else None
