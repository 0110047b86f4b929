"""Lay an aid out: its charts on sides, the sides on pages, and a QR code for each page."""

from collections.abc import Iterator, Sequence
from itertools import count, groupby, islice, permutations

from playaid.core.grid import Grid
from playaid.publish.pdf.aids import Aid, AidSection
from playaid.publish.pdf.card import Card
from playaid.publish.pdf.copies import CardMaker
from playaid.publish.pdf.links import Link, link_to
from playaid.publish.pdf.pack import Packer, Page, Slot
from playaid.publish.pdf.paper import Frame
from playaid.publish.pdf.sides import Copy, Side, SideMaker

_MOST_ORDERS = 120  # Of a side's charts, to find one that fits: every order of five.
_WIDTHS_FOR_AREA = 8  # A card's least area is sought among so many widths.
_FULLEST = 0.97  # Cards that need more of a page's area than this fit in no order.


class Layout:
    def __init__(self, aid: Aid, frame: Frame) -> None:
        self._aid = aid
        self._maker = CardMaker(aid.grids, aid.battle)
        self._links = {grid.spec.id: self._link(grid) for grid in aid.grids if aid.site}
        rooms = [link.room for link in self._links.values()]
        self.frame = frame._replace(code_room=max(rooms, default=0))
        self._packer = Packer(self.frame)
        self._leads: set[str] = set()  # The charts that lead a side.

    def pages(self) -> list[Page]:
        slots = []
        numbers = count()
        for section, (title, sides) in enumerate(self._arranged()):
            heading = title
            for side in sides:
                number = next(numbers)
                if len(side) > 1:
                    self._leads.add(side[0].grid.spec.id)
                for card in self._cards(side):
                    if len(side) == 1:  # The parts of a split chart may go on several pages.
                        number = next(numbers)
                    slots.append(Slot(card, section, heading, number))
                    heading = ""
        return self._packer.pages(slots)

    def link_of(self, page: Page) -> Link | None:
        """To the procedure that leads the page; or else to its first, or to its first chart."""
        charts = [slot.card.chart for slot in page.places if slot.card.chart in self._links]
        playable = [chart for chart in charts if "#" in self._links[chart].address]
        leading = [chart for chart in charts if chart in self._leads]
        return next((self._links[chart] for chart in (*leading, *playable, *charts)), None)

    def _link(self, grid: Grid) -> Link:
        procedures = self._maker.procedures(grid)
        title = procedures[0].plan.title if procedures else ""
        return link_to(self._aid.site, grid.spec, self._maker.battle_of(grid), title)

    def _arranged(self) -> Iterator[tuple[str, Sequence[Side]]]:
        """Each section's title and sides. A procedure may borrow from any section of its game."""

        def game_of(section: AidSection) -> tuple[str, bool]:
            return section.grids[0].spec.game.id, section.by_procedure

        for (_, by_procedure), group in groupby(self._aid.sections, game_of):
            sections = list(group)
            grids = [section.grids for section in sections]
            sides: Sequence[Sequence[Side]] = [[[Copy(grid)] for grid in own] for own in grids]
            if by_procedure:
                sides = SideMaker(grids, self._maker.procedures, self._fitted).sides()
            yield from zip((section.title for section in sections), sides, strict=True)

    def _cards(self, side: Side) -> list[Card]:
        return [card for copy in side for card in self._maker.cards(copy, self.frame)]

    def _fitted(self, side: Side) -> Side | None:
        """The lead stays first, as its steps are where a player starts."""
        if not self._has_area_for(side):
            return None
        lead, *others = side
        for order in islice(permutations(others), _MOST_ORDERS):
            first, *rest = self._cards([lead, *order])
            slots = [Slot(first, 0, "any heading", 0), *(Slot(card, 0, "", 0) for card in rest)]
            if self._packer.holds(slots):
                return [lead, *order]
        return None

    def _has_area_for(self, side: Side) -> bool:
        """A quick test, which spares trying every order of a side that is far too big."""
        room = self.frame.most_room(sideways=False)
        steps = range(1, _WIDTHS_FOR_AREA + 1)
        widths = [room.width * step / _WIDTHS_FOR_AREA for step in steps] + [room.height]
        area = 0.0
        for card in self._cards(side):
            area += min(card.height(width) * width for width in [card.least_width, *widths])
        return area <= _FULLEST * room.width * room.height
