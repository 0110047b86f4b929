"""Open a chart by its id."""

from playaid.core.errors import PlayaidError
from playaid.core.game import Tables, open_game
from playaid.core.grid import Grid
from playaid.core.message import Message
from playaid.core.spec import Spec


def load_grid(id: str, tables: Tables = None) -> Grid:
    game_name, _, name = str(id).partition("/")
    game = open_game(game_name, tables)
    if not name:
        template = "{id:quoted} is a game. Add a slash and a chart: {charts:or}."
        raise PlayaidError(Message(template, id=id, charts=tuple(game.chart_names)), "unknown-name")
    return Grid(Spec(game, game.chart_name(name)))
