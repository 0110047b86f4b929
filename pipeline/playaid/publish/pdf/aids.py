"""A play aid: chosen charts on pages, under the name of their game and battle."""

import gc
import hashlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from playaid.core.errors import PlayaidError
from playaid.core.game import Battle, Game
from playaid.core.grid import Grid
from playaid.core.key import chart_key
from playaid.core.marks import Piece
from playaid.core.spec import Spec
from playaid.publish.pdf import pack
from playaid.publish.pdf.card import Card
from playaid.publish.pdf.engine import print_html
from playaid.publish.pdf.paper import MARGIN, Frame, frame_for
from playaid.publish.pdf.split import cards_of
from playaid.publish.pdf.text import Text, runs_of
from playaid.publish.table import templates

PAPERS = ("letter", "a4")

_HEAD_SIZE = 12


class Section(NamedTuple):
    title: str  # Empty where there is no heading.
    grids: Sequence[Grid]


class Aid(NamedTuple):
    title: str
    battle: Battle | None
    sections: Sequence[Section]


def render_aids(game: Game, *papers: str) -> dict[str, bytes]:
    """The PDFs of each battle, or of the game, by file name. A second paper costs little more."""
    grids = {name: Grid(Spec(game, name)) for name in game.chart_names}
    press, pdfs = Press(papers), {}
    for battle in game.battles.values() or [None]:
        if sections := sections_of(game, grids, battle):
            stem = f"{game.id}-{battle.id}" if battle else game.id
            printed = press.print(Aid(game.title, battle, sections))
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
                [tuple(item) for part in chart_key(grid) for item in part],
            )
        )
        for grid in grids
    )
    digest = hashlib.sha256(repr((charts, aid.battle and aid.battle.id)).encode()).hexdigest()
    return f"{digest[:4]}-{digest[4:8]}"


class Press:
    """Prints aids on papers that share a frame, and measures each chart only once."""

    def __init__(self, papers: Sequence[str], large: bool = False) -> None:
        (self._frame,) = {frame_for(paper, large) for paper in papers}
        self._papers = papers
        self._packer = pack.Packer(self._frame)
        self._cards: dict[tuple[str, str | None, bool], list[Card]] = {}

    def print(self, aid: Aid) -> list[bytes]:
        with _collector_paused():
            slots = []
            for number, (title, grids) in enumerate(aid.sections):
                cards = [card for grid in grids for card in self._cards_of(grid, aid, bool(title))]
                slots += [pack.Slot(c, number, "" if i else title) for i, c in enumerate(cards)]
            name = f"{aid.title}: {aid.battle.title}" if aid.battle else aid.title
            html = _html(aid, name, self._frame, self._packer.pages(slots))
            return print_html(html, name, self._papers)

    def _cards_of(self, grid: Grid, aid: Aid, headed: bool) -> list[Card]:
        scales = (battle for battles in grid.columns.spec.scales for battle in battles)
        battle = aid.battle.id if aid.battle and aid.battle.id in scales else None
        key = grid.spec.id, battle, headed
        if key not in self._cards:
            rooms = [pack.room_of(self._frame, way, self._frame.scales[0]) for way in (False, True)]
            rooms = [room._replace(height=room.height - pack.HEADING) for room in rooms]
            self._cards[key] = cards_of(grid, battle, *rooms)
        return self._cards[key]


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Layout makes millions of objects that all live to the end, so looking for garbage is waste."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
            gc.collect(0)


def _html(aid: Aid, name: str, frame: Frame, pages: Sequence[pack.Page]) -> str:
    def one_line(words: str, width: float) -> str:
        """A name too long for its line is cut short. It is the only text that may be."""
        words = " ".join(words.split())[:200]
        try:
            while (text := Text(runs_of([Piece(words)]), "bold", _HEAD_SIZE)).widest > width:
                words = words.removesuffix("…")[:-1].rstrip() + "…"
        except PlayaidError as error:
            raise PlayaidError(f"The title {words} cannot be printed: {error}.") from None
        return text.html(width)

    return (
        templates(__package__)
        .get_template("aid.html")
        .render(
            aid=aid,
            name=name,
            frame=frame,
            margin=MARGIN,
            head=pack.HEAD,
            heading=pack.HEADING,
            pages=pages,
            fingerprint=fingerprint(aid),
            one_line=one_line,
        )
    )
