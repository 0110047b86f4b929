"""Open a chart by its id."""

from playaid.core.errors import PlayaidError
from playaid.core.game import Tables, open_game
from playaid.core.grid import Grid
from playaid.core.spec import Spec
from playaid.core.words import listing, quoted


def load_grid(id: str, tables: Tables = None) -> Grid:
    game_name, _, name = str(id).partition("/")
    game = open_game(game_name, tables)
    if not name:
        raise PlayaidError(
            f"{quoted(id)} is a game. Add a slash and a chart: {listing(game.chart_names)}."
        )
    return Grid(Spec(game, game.chart_name(name)))
