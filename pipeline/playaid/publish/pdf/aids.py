"""A play aid: chosen charts in sections, under the name of their game and battle."""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

from playaid.core.explanations import explanations
from playaid.core.game import Battle, Game
from playaid.core.grid import Grid
from playaid.core.spec import Spec

PAPERS = ("letter", "a4")  # A build prints every aid on each of these.


class AidSection(NamedTuple):
    title: str  # Empty where there is no heading.
    grids: Sequence[Grid]
    by_procedure: bool = True  # False for charts that a player has named, and so put in order.


class Aid(NamedTuple):
    title: str
    battle: Battle | None
    sections: Sequence[AidSection]
    site: str = ""  # The address of the published site, for the QR codes.
    credit: str = ""  # The club's.
    missing: Sequence[str] = ()  # The titles of the charts that are held back from it.

    @property
    def grids(self) -> list[Grid]:
        return [grid for section in self.sections for grid in section.grids]

    @property
    def full_title(self) -> str:
        if self.battle:
            return f"{self.title}: {self.battle.title}"
        return self.title


def aid_battles(game: Game) -> Sequence[Battle | None]:
    """A game has an aid for each battle. One with no battles has a single aid, for None."""
    if game.battles:
        return list(game.battles.values())
    return [None]


def aid_file_name(game: Game, battle: Battle | None, paper: str) -> str:
    if battle:
        return f"{game.id}-{battle.id}-{paper}.pdf"
    return f"{game.id}-{paper}.pdf"


def game_aid(game: Game, battle: Battle | None) -> Aid:
    """The battle's charts in order of play. Where none is given, the roll tables come first."""
    sections = []
    for title, names in game.sections:
        grids = [Grid(Spec(game, name)) for name in names]
        grids = [grid for grid in grids if used_in(grid, battle)]
        if not game.declared_sections:
            grids.sort(key=lambda grid: not grid.spec.dice)
        if grids:
            sections.append(AidSection(title, grids))
    if len(sections) == 1:
        sections = [AidSection("", sections[0].grids)]
    return Aid(game.title, battle, sections)


def used_in(grid: Grid, battle: Battle | None) -> bool:
    if not battle or not grid.spec.battles:
        return True
    return battle.id in grid.spec.battles


def fingerprint(aid: Aid) -> str:
    """It follows what the charts say, and not their order, paper, type size or file format."""
    grids = {grid.spec.id: grid for grid in aid.grids}
    charts = sorted(_what_it_says(grid) for grid in grids.values())
    battle = aid.battle.id if aid.battle else None
    digest = hashlib.sha256(repr((charts, battle)).encode()).hexdigest()
    return f"{digest[:4]}-{digest[4:8]}"


def _what_it_says(grid: Grid) -> str:
    """Players compare fingerprints with sheets printed long ago, so this text must not change."""
    spec = grid.spec
    titles = (spec.title, spec.rule, grid.columns.spec.title)
    dice = spec.dice.name if spec.dice else None
    rows = [list(row.cells) for row in (grid.sheet.header, *grid.sheet.body)]
    inferred = [cell.standing == "inferred" for cell in grid]
    explained = [tuple(item) for items in explanations(grid) for item in items]
    return repr((titles, dice, rows, inferred, explained))
