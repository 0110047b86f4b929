"""Tell a player which charts an aid lacks, by their titles and never by their cells."""

from contextlib import suppress
from pathlib import Path

from playaid.core.errors import PlayaidError
from playaid.core.game import Battle, Game
from playaid.core.keys import read_toml
from playaid.publish.edition.choose import Edition
from playaid.publish.edition.sound_copy import title_in


def missing_titles(edition: Edition, game: Game, battle: Battle | None) -> list[str]:
    """Of the charts that this battle's aid would have, if they were not held back."""
    titles = []
    for name in sorted(edition.held_back):
        file = edition.folder / f"{name}.toml"
        if battle is None or not _is_for_other_battles(file, game, battle):
            titles.append(title_in(file, name))
    return titles


def _is_for_other_battles(file: Path, game: Game, battle: Battle) -> bool:
    """The list of battles may be the draft's very fault, so only a sound one is believed."""
    with suppress(PlayaidError):
        battles = set(read_toml(file, None).texts("battles"))
        return bool(battles) and battles <= game.battles.keys() - {battle.id}
    return False
