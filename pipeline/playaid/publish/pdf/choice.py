"""Turn the games and charts that a player names into an aid."""

from collections.abc import Sequence

from playaid.core.errors import PlayaidError
from playaid.core.game import Battle, Game, Tables, open_game
from playaid.core.grid import Grid
from playaid.core.spec import Spec
from playaid.core.words import listing
from playaid.publish.pdf.aids import Aid, Section, sections_of, used_in


def chosen_aid(ids: Sequence[str], battle_name: str | None, tables: Tables) -> Aid:
    """Games come in the order named, and so do the charts of each. Nothing comes twice."""
    games: dict[str, Game] = {}
    names: dict[str, list[str]] = {}
    for game_name, _, chart in (id.partition("/") for id in ids):
        game = open_game(game_name, tables)
        games.setdefault(game.id, game)
        names.setdefault(game.id, []).append(chart and game.chart_name(chart))
    owner, battle = _battle(list(games.values()), battle_name)
    sections = []
    for game in games.values():
        own = _sections(game, names[game.id], battle if game is owner else None)
        if len(games) > 1:
            own = [s._replace(title=": ".join(filter(None, (game.title, s.title)))) for s in own]
        sections += own
    title = listing((game.title for game in games.values()), "and")
    if not sections:
        raise PlayaidError(f"There are no charts to print for {battle.title if battle else title}.")
    return Aid(title, battle, sections)


def _battle(games: Sequence[Game], name: str | None) -> tuple[Game | None, Battle | None]:
    """The battle, and the first game that has it."""
    if name is None:
        return None, None
    refusals = []
    for game in sorted(games, key=lambda game: not game.battles):
        try:
            return game, game.battle(name)
        except PlayaidError as refusal:
            refusals.append(refusal)
    raise refusals[0]


def _sections(game: Game, names: Sequence[str], battle: Battle | None) -> list[Section]:
    """An empty name stands for the whole game."""
    wanted = game.chart_names if "" in names else names
    grids = {name: Grid(Spec(game, name)) for name in wanted}
    for grid in (grids[name] for name in names if name):
        if battle and not used_in(grid, battle):
            battles = listing(grid.spec.battles, "and")
            raise PlayaidError(f"{grid.spec.id} is not used in {battle.title}, only in {battles}.")
    return sections_of(game, grids, battle) if "" in names else [Section("", list(grids.values()))]
