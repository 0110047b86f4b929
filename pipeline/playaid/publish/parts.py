"""The parts of a build that depend on one game alone, and the jobs that make them."""

from enum import Enum
from pathlib import Path
from typing import NamedTuple

from playaid.core.club import club_of
from playaid.core.files import read_bytes, write_whole
from playaid.core.game import Game
from playaid.core.game_charts import GameCharts
from playaid.publish.cache import digest, engine_digest, tree_digest
from playaid.publish.data import write_game_data
from playaid.publish.edition.choose import Edition
from playaid.publish.edition.missing import missing_titles
from playaid.publish.edition.pages import write_edition_pages
from playaid.publish.edition.sound_copy import sound_copy
from playaid.publish.pdf.aids import PAPERS
from playaid.publish.pdf.press import battle_pdfs
from playaid.publish.writing import writing

# The folders of a web part.
PAGES = "pages"
DATA = "data"
_GAME = "game"  # It holds ID/game.toml, so that a part can be placed without its game's folder.


class Product(Enum):
    WEB = "pages and data"
    PDF = "PDFs"


class BuildPart(NamedTuple):
    """A folder of files that is cached as one."""

    edition: Edition
    product: Product
    key: str  # A hash of all that goes into it.

    def __str__(self) -> str:
        return f"{self.edition.folder.name}: {self.product.value}"


class BuildJob(NamedTuple):
    """What one worker does at a time: a whole part, or one battle's share of the PDFs."""

    part: BuildPart
    battle: str | None = None


def game_digest(folder: Path) -> str:
    """The folder's name is in it, since a copied game is a new game."""
    return digest(engine_digest(), folder.name, printed_settings(folder), tree_digest(folder))


def printed_settings(folder: Path) -> str:
    """A digest of the settings that show on a game's play aids."""
    club = club_of(folder)
    return digest(club.address, club.credit)


def game_parts(edition: Edition, files: str) -> list[BuildPart]:
    """`files` is the digest of the edition's game."""
    inputs = (files, repr(edition._replace(folder=Path())))
    return [BuildPart(edition, each, digest(*inputs, each.name)) for each in Product]


def jobs_of(part: BuildPart) -> list[BuildJob]:
    if part.product is Product.PDF and not part.edition.game_faults:
        battles = Game(part.edition.folder).battles
        if battles:
            return [BuildJob(part, battle) for battle in battles]
    return [BuildJob(part)]


def run_job(job: BuildJob, target: Path) -> None:
    """Write into the part's folder, which its other jobs may be writing into as well."""
    with writing(target), sound_copy(job.part.edition) as copy:
        target.mkdir(parents=True, exist_ok=True)
        game = copy.game
        if job.part.product is Product.WEB:
            charts = GameCharts(game)
            write_edition_pages(job.part.edition, copy, charts, target / PAGES)
            write_game_data(charts, target / DATA, without_plans=copy.no_procedure)
            keep_game(game, target)
        elif game.chart_names:
            battle = game.battle(job.battle) if job.battle else None
            club = club_of(job.part.edition.folder)
            missing = missing_titles(job.part.edition, game, battle)
            pdfs = battle_pdfs(game, battle, PAPERS, club.address, club.credit, missing)
            for name, pdf in pdfs.items():
                write_whole(target / name, pdf)


def keep_game(game: Game, web_part: Path) -> None:
    write_whole(web_part / _GAME / game.id / "game.toml", read_bytes(game.folder / "game.toml"))


def game_of(web_part: Path) -> Game:
    """It has its title, battles and pins, but no charts."""
    (folder,) = (web_part / _GAME).iterdir()
    return Game(folder)
