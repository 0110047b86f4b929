"""Turn the games and charts that a player names into an aid."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from playaid.core.club import club_of
from playaid.core.errors import PlayaidError
from playaid.core.game import Battle, Game, Tables, open_game
from playaid.core.grid import Grid
from playaid.core.spec import Spec
from playaid.core.words import listing
from playaid.publish.edition.choose import Edition
from playaid.publish.edition.for_print import edition_to_print
from playaid.publish.edition.missing import missing_titles
from playaid.publish.edition.sound_copy import sound_copy
from playaid.publish.pdf.aids import Aid, AidSection, game_aid, used_in
from playaid.publish.writing import Say


@dataclass
class _ChosenGame:
    game: Game
    edition: Edition
    is_whole: bool = False
    chart_names: list[str] = field(default_factory=list)


class _ChosenBattle(NamedTuple):
    game: Game
    battle: Battle


@contextmanager
def chosen_aid(
    ids: Sequence[str], battle_name: str | None, tables: Tables, warn: Say
) -> Iterator[Aid]:
    """Games come in the order named, and so do the charts of each. Nothing comes twice."""
    choices = _chosen_games(ids, tables)
    club = club_of(choices[0].game.folder)
    with ExitStack() as copies:
        for choice in choices:
            edition = edition_to_print(choice.game, choice.chart_names, choice.is_whole, warn)
            choice.game = copies.enter_context(sound_copy(edition)).game
            # To someone who has named their charts, the game's others are not missing.
            choice.edition = edition._replace(left_out=())
        yield _aid(choices, battle_name)._replace(site=club.address, credit=club.credit)


def _aid(choices: Sequence[_ChosenGame], battle_name: str | None) -> Aid:
    games = [choice.game for choice in choices]
    battles_game, battle = None, None
    if battle_name is not None:
        battles_game, battle = _find_battle(games, battle_name)

    sections = []
    missing = []
    for choice in choices:
        own_battle = battle if choice.game is battles_game else None
        missing += missing_titles(choice.edition, choice.game, own_battle)
        for section in _sections(choice, own_battle):
            if len(games) > 1:
                section = _under_games_title(section, choice.game)
            sections.append(section)

    title = listing((game.title for game in games), "and")
    if not sections:
        raise PlayaidError(f"There are no charts to print for {battle.title if battle else title}.")
    return Aid(title, battle, sections, missing=missing)


def _chosen_games(ids: Sequence[str], tables: Tables) -> list[_ChosenGame]:
    choices: dict[str, _ChosenGame] = {}
    for each in ids:
        game_name, _, chart = each.partition("/")
        game = open_game(game_name, tables)
        choice = choices.setdefault(game.id, _ChosenGame(game, Edition(game.folder)))
        if not chart:
            choice.is_whole = True
        elif game.chart_name(chart) not in choice.chart_names:
            choice.chart_names.append(game.chart_name(chart))
    return list(choices.values())


def _find_battle(games: Sequence[Game], name: str) -> _ChosenBattle:
    """In the first game that has it. A game with battles gives the more useful refusal."""
    refusals = []
    for game in sorted(games, key=lambda game: not game.battles):
        try:
            return _ChosenBattle(game, game.battle(name))
        except PlayaidError as refusal:
            refusals.append(refusal)
    raise refusals[0]


def _sections(choice: _ChosenGame, battle: Battle | None) -> Sequence[AidSection]:
    grids = [Grid(Spec(choice.game, name)) for name in choice.chart_names]
    for grid in grids:
        if battle and not used_in(grid, battle):
            battles = listing(grid.spec.battles, "and")
            raise PlayaidError(f"{grid.spec.id} is not used in {battle.title}, only in {battles}.")
    if choice.is_whole:
        return game_aid(choice.game, battle).sections
    return [AidSection("", grids, by_procedure=False)]


def _under_games_title(section: AidSection, game: Game) -> AidSection:
    titles = [title for title in (game.title, section.title) if title]
    return section._replace(title=": ".join(titles))
