"""A play aid: chosen charts on pages, under the name of their game and battle."""

import gc
import hashlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import product
from typing import NamedTuple

from markupsafe import Markup

from playaid.core.errors import PlayaidError
from playaid.core.explanations import explanations
from playaid.core.game import Battle, Game
from playaid.core.grid import Grid
from playaid.core.marks import Piece
from playaid.core.spec import Spec
from playaid.core.words import quoted
from playaid.publish.pdf import pack
from playaid.publish.pdf.card import Card
from playaid.publish.pdf.engine import lay_out, load_weasyprint, write_pdfs
from playaid.publish.pdf.paper import MARGIN, frame_for
from playaid.publish.pdf.split import cards_of
from playaid.publish.pdf.text import Text, runs_of
from playaid.publish.table import templates

PAPERS = ("letter", "a4")


class Section(NamedTuple):
    title: str  # Empty where there is no heading.
    grids: Sequence[Grid]


class Aid(NamedTuple):
    title: str
    battle: Battle | None
    sections: Sequence[Section]


def aid_file_name(game: Game, battle: Battle | None, paper: str) -> str:
    if battle:
        return f"{game.id}-{battle.id}-{paper}.pdf"
    return f"{game.id}-{paper}.pdf"


def aid_file_names(game: Game) -> list[str]:
    battles: Iterable[Battle | None] = game.battles.values() or [None]
    return [aid_file_name(game, battle, paper) for battle, paper in product(battles, PAPERS)]


def render_aids(game: Game, *papers: str) -> dict[str, bytes]:
    """The PDFs of each battle, or of the game, by file name. A second paper costs little more."""
    grids = {name: Grid(Spec(game, name)) for name in game.chart_names}
    press = Press(papers)
    pdfs: dict[str, bytes] = {}
    for battle in game.battles.values() or [None]:
        stem = f"{game.id}-{battle.id}" if battle else game.id
        printed = press.print(Aid(game.title, battle, sections_of(game, grids, battle)))
        pdfs |= {f"{stem}-{paper}.pdf": pdf for paper, pdf in zip(papers, printed, strict=True)}
    return pdfs


def sections_of(game: Game, grids: dict[str, Grid], battle: Battle | None) -> list[Section]:
    """The battle's charts in order of play. Where none is given, the roll tables come first."""
    sections = []
    for title, names in game.sections:
        charts = [grids[name] for name in names if used_in(grids[name], battle)]
        if not game.declared_sections:
            charts.sort(key=lambda grid: not grid.spec.dice)
        if charts:
            sections.append(Section(title, charts))
    return sections if len(sections) > 1 else [each._replace(title="") for each in sections]


def used_in(grid: Grid, battle: Battle | None) -> bool:
    return not battle or not grid.spec.battles or battle.id in grid.spec.battles


def fingerprint(aid: Aid) -> str:
    """It follows what the charts say, and not their order, paper, type size or file format."""
    grids = {grid.spec.id: grid for section in aid.sections for grid in section.grids}.values()
    charts = sorted(
        repr(
            (
                (grid.spec.title, grid.spec.rule, grid.columns.spec.title),
                grid.spec.dice and grid.spec.dice.name,
                [list(row.cells) for row in (grid.sheet.header, *grid.sheet.body)],
                [cell.standing == "inferred" for cell in grid],
                [tuple(item) for part in explanations(grid) for item in part],
            )
        )
        for grid in grids
    )
    digest = hashlib.sha256(repr((charts, aid.battle and aid.battle.id)).encode()).hexdigest()
    return f"{digest[:4]}-{digest[4:8]}"


class Press:
    """Prints aids on papers that share a frame.

    Battles have most pages in common, so each is laid out once, apart from its head and foot.
    """

    def __init__(self, papers: Sequence[str], large: bool = False) -> None:
        (self._frame,) = {frame_for(paper, large) for paper in papers}
        self._papers = papers
        self._packer = pack.Packer(self._frame)
        self._cards: dict[tuple[str, str | None], list[Card]] = {}
        self._laid_out: dict[tuple[pack.Page, bool], object] = {}

    def print(self, aid: Aid) -> list[bytes]:
        """A PDF for each paper."""
        load_weasyprint()
        name = f"{aid.title}: {aid.battle.title}" if aid.battle else aid.title
        with _collector_paused():
            pages, headed = self._pages(aid), any(section.title for section in aid.sections)
            for page in pages:
                if (page, headed) not in self._laid_out:
                    html = self._html("cards.html", page=page, headed=headed)
                    self._laid_out[page, headed] = lay_out(html, name)
            html = self._html("heads.html", aid=aid, name=name, pages=pages, data=fingerprint(aid))
            overlays = [self._laid_out[page, headed] for page in pages]
            return write_pdfs(lay_out(html, name), overlays, self._papers)

    def _pages(self, aid: Aid) -> list[pack.Page]:
        slots = []
        for number, (title, grids) in enumerate(aid.sections):
            first, *others = (card for grid in grids for card in self._cards_of(grid, aid.battle))
            slots += [pack.Slot(first, number, title), *(pack.Slot(c, number, "") for c in others)]
        return self._packer.pages(slots) or [pack.Page(False, 1, (), 0)]

    def _cards_of(self, grid: Grid, battle: Battle | None) -> list[Card]:
        key = grid.spec.id, _first_alike(grid, battle)
        if key not in self._cards:
            rooms = [pack.room_of(self._frame, way, self._frame.scales[0]) for way in (False, True)]
            rooms = [room._replace(height=room.height - pack.HEADING) for room in rooms]
            self._cards[key] = cards_of(grid, key[1], *rooms)
        return self._cards[key]

    def _html(self, template: str, **values: object) -> str:
        lengths = {"margin": MARGIN, "head": pack.HEAD, "heading": pack.HEADING}
        shared = {"frame": self._frame, "one_line": _one_line, **lengths}
        return templates(__package__).get_template(template).render(shared | values)


def _first_alike(grid: Grid, battle: Battle | None) -> str | None:
    """The first battle that reads the chart as this one does, so that they share a card."""
    alike = [*grid.columns.spec.scales, *grid.rows.spec.scales] or [grid.spec.battles]
    return next((battles[0] for battles in alike if battle and battle.id in battles), None)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Layout makes millions of objects that live to the end, so seeking garbage is a waste."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
            gc.collect(0)


def _one_line(name: str, width: float, size: float) -> Markup:
    """The name of a game, battle or section. No other text is ever cut short to fit."""
    words = " ".join(name.split())[:200]
    try:
        while (text := Text(runs_of([Piece(words)]), "bold", size)).widest > width:
            words = words.removesuffix("…")[:-1].rstrip() + "…"
    except PlayaidError as error:
        raise PlayaidError(f"The title {quoted(name)} cannot be printed: {error}.") from None
    return text.html(width)
