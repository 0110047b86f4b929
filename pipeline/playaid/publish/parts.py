"""The parts of a build that depend on one game alone, and the jobs that make them."""

from enum import Enum
from pathlib import Path
from typing import NamedTuple

from playaid.core.files import write_whole
from playaid.core.game import Game
from playaid.core.game_charts import GameCharts
from playaid.publish.cache import digest, engine_digest, tree_digest
from playaid.publish.data import write_game_data
from playaid.publish.pdf.aids import PAPERS
from playaid.publish.pdf.press import battle_pdfs
from playaid.publish.site.pages import write_game_pages
from playaid.publish.writing import writing


class Product(Enum):
    WEB = "pages and data"
    PDF = "PDFs"


class BuildPart(NamedTuple):
    """A folder of files that is cached as one."""

    game_folder: Path
    product: Product
    key: str  # A hash of all that goes into it.

    def __str__(self) -> str:
        return f"{self.game_folder.name}: {self.product.value}"


class BuildJob(NamedTuple):
    """What one worker does at a time: a whole part, or one battle's share of the PDFs."""

    part: BuildPart
    battle: str | None = None


def game_parts(folder: Path) -> dict[Product, BuildPart]:
    """The folder's name is in the key, since a copied game is a new game."""
    inputs = (engine_digest(), folder.name, tree_digest(folder))
    return {each: BuildPart(folder, each, digest(*inputs, each.name)) for each in Product}


def jobs_of(part: BuildPart) -> list[BuildJob]:
    if part.product is Product.PDF:
        battles = Game(part.game_folder).battles
        if battles:
            return [BuildJob(part, battle) for battle in battles]
    return [BuildJob(part)]


def run_job(job: BuildJob, target: Path) -> None:
    """Write into the part's folder, which its other jobs may be writing into as well."""
    game = Game(job.part.game_folder)
    with writing(target):
        target.mkdir(parents=True, exist_ok=True)
        if job.part.product is Product.WEB:
            charts = GameCharts(game)
            write_game_pages(charts, target / "pages")
            write_game_data(charts, target / "data")
        else:
            battle = game.battle(job.battle) if job.battle else None
            for name, pdf in battle_pdfs(game, battle, PAPERS).items():
                write_whole(target / name, pdf)
