"""Pack cards onto pages, in order. A page is a pile of shelves: see `shelves.py`.

Lengths are in points at the smallest size of type, so a page set in larger type has less room.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby, pairwise
from math import inf
from typing import NamedTuple

from playaid.core.errors import PlayaidError
from playaid.publish.pdf.card import Card
from playaid.publish.pdf.paper import HEADING_HEIGHT, Frame, Rectangle, Size
from playaid.publish.pdf.shelves import CARD_GAP, MOST_AIR, Shelf, lowest_shelf

_MOST_ON_A_SHELF = 6
_WELL_FILLED = 0.55  # A page with less of its height used looks half empty.
_LEAST_AIR = 0.5  # Type grows only while each of the tables' lines has this much to spare.
_SIDEWAYS_LOOKAHEAD = 12  # A page is turned only for one of its first so many cards.

# The cost of a page. An empty one costs 1 more than a full one, so fewer pages always win.
_PAGE_COST = 10
_CUT_SECTION_COST = 0.1
_LAST_PAGE_WEIGHT = 0.5  # Blank space matters less at the end.


class Slot(NamedTuple):
    """A card in the order of play."""

    card: Card
    section: int
    heading: str  # The section's title, on its first card.
    side: int  # Cards with the same number are kept on one page.


class Page(NamedTuple):
    sideways: bool
    scale: float
    places: dict[Slot, Rectangle]
    fill: float  # The share of its height that is used.


EMPTY_PAGE = Page(sideways=False, scale=1, places={}, fill=0)


class _Pile(NamedTuple):
    height: float
    shelves: Sequence[Shelf]

    @property
    def line_count(self) -> int:
        return sum(shelf.line_count for shelf in self.shelves)


class _LastPage(NamedTuple):
    """The end of the cheapest way yet found to print the cards up to some slot."""

    cost: float  # Of this page and all before it.
    start: int
    sideways: bool


class Packer:
    """It remembers each shelf that it has tried, since most are tried for several pages."""

    def __init__(self, frame: Frame) -> None:
        self._frame = frame
        self._lowest_shelf = cache(lowest_shelf)

    def pages(self, slots: Sequence[Slot]) -> list[Page]:
        """In the order given, unless that leaves a page half empty and another order does not."""
        pages = self._paginate(slots)
        if _least_fill(pages) >= _WELL_FILLED:
            return pages
        reordered = self._paginate(self._tallest_first(slots))
        return min(pages, reordered, key=lambda each: (len(each), -_least_fill(each)))

    def holds(self, slots: Sequence[Slot]) -> bool:
        """Whether one page has room for them all, in this order."""
        return any(len(slots) in self._fills(slots, sideways) for sideways in (False, True))

    def _tallest_first(self, slots: Sequence[Slot]) -> list[Slot]:
        """Sections keep their order. The cards of a side, or of a split chart, stay together."""
        width = self._frame.most_room(sideways=True).width
        ordered = []
        for _, group in groupby(slots, lambda slot: slot.section):
            section = list(group)
            charts = [[section[0]]]
            for before, slot in pairwise(section):
                if slot.side != before.side and slot.card.chart != before.card.chart:
                    charts.append([])
                charts[-1].append(slot)
            charts.sort(key=lambda chart: -chart[0].card.height(width))
            heading = section[0].heading
            for chart in charts:
                for slot in chart:
                    ordered.append(slot._replace(heading=heading))
                    heading = ""
        return ordered

    def _paginate(self, slots: Sequence[Slot]) -> list[Page]:
        """The fewest pages, then the most evenly filled, with sections whole where they can be."""
        # cheapest[n] is for the first n slots.
        cheapest = [_LastPage(0, 0, False)] + [_LastPage(inf, 0, False) for _ in slots]
        for start in range(len(slots)):
            if start > 0 and slots[start].side == slots[start - 1].side:
                continue
            cost_when_full = cheapest[start].cost + _PAGE_COST
            if start > 0 and slots[start].section == slots[start - 1].section:
                cost_when_full += _CUT_SECTION_COST
            for sideways in (False, True):
                for count, fill in self._fills(slots[start:], sideways).items():
                    end = start + count
                    cost = cost_when_full + _cost_of_blank(fill, is_last=end == len(slots))
                    cheapest[end] = min(cheapest[end], _LastPage(cost, start, sideways))

        if cheapest[-1].cost == inf:
            stuck = max(index for index, page in enumerate(cheapest) if page.cost < inf)
            raise PlayaidError(f"{slots[stuck].card.chart} cannot be printed: no page holds it.")

        pages: list[Page] = []
        end = len(slots)
        while end:
            page = cheapest[end]
            pages.insert(0, self._page(slots[page.start : end], page.sideways))
            end = page.start
        return pages

    def _fills(self, slots: Sequence[Slot], sideways: bool) -> dict[int, float]:
        """How full one page is with the first so many cards, for each number that it can take."""
        least_count = 1
        if sideways:
            first_wide = self._first_needing_sideways(slots[:_SIDEWAYS_LOOKAHEAD])
            if first_wide is None:
                return {}
            least_count = first_wide + 1
        room = self._frame.most_room(sideways)
        fills = {}
        for count, pile in enumerate(self._piles(slots, room), 1):
            if count >= least_count and pile.height <= room.height:
                fills[count] = pile.height / room.height
        return fills

    def _first_needing_sideways(self, slots: Sequence[Slot]) -> int | None:
        upright = self._frame.room_for_a_card(sideways=False)
        for index, slot in enumerate(slots):
            if not slot.card.fits(upright):
                return index
        return None

    def _piles(self, slots: Sequence[Slot], room: Size) -> Iterator[_Pile]:
        """The lowest pile for the first card, the first two, and so on while there is hope."""
        piles = [_Pile(-CARD_GAP, [])]  # There is no gap above the first shelf.
        for end in range(1, len(slots) + 1):
            piles.append(self._lowest_pile(slots[:end], piles, room))
            yield piles[-1]
            # One more card can make a pile lower, by letting a shelf be cut another way.
            if all(pile.height > room.height for pile in piles[-2:]):
                return

    def _lowest_pile(self, slots: Sequence[Slot], earlier: Sequence[_Pile], room: Size) -> _Pile:
        """Try each run of one section's cards as the last shelf, below the pile of the others."""
        lowest = _Pile(inf, [])
        for start in reversed(range(max(len(slots) - _MOST_ON_A_SHELF, 0), len(slots))):
            if slots[start].section != slots[-1].section:
                break
            above = earlier[start]
            top = above.height + CARD_GAP + self._heading_height(slots, start)
            if top >= room.height:
                continue
            shelf = self._lowest_shelf(tuple(slot.card for slot in slots[start:]), room.width)
            if top + shelf.height < lowest.height:
                lowest = _Pile(top + shelf.height, [*above.shelves, shelf])
        return lowest

    def _heading_height(self, slots: Sequence[Slot], index: int) -> float:
        if not slots[index].heading or (index == 0 and self._frame.code_room):
            return 0
        return HEADING_HEIGHT

    def _page(self, slots: Sequence[Slot], sideways: bool) -> Page:
        """The largest type that leaves the lines a little air, or else the smallest."""
        for scale in reversed(self._frame.scales):
            room = self._frame.room(sideways, scale)
            piles = list(self._piles(slots, room))
            pile = piles[-1]
            has_every_card = len(piles) == len(slots)
            if has_every_card and pile.height + _LEAST_AIR * pile.line_count <= room.height:
                break

        air = min((room.height - pile.height) / max(pile.line_count, 1), MOST_AIR)
        places: list[Rectangle] = []
        top = 0.0
        for shelf in pile.shelves:
            top += self._heading_height(slots, len(places))
            height = shelf.height + air * shelf.line_count
            places += shelf.places(top, height)
            top += height + CARD_GAP
        fill = (top - CARD_GAP) / room.height
        return Page(sideways, scale, dict(zip(slots, places, strict=True)), fill)


def _cost_of_blank(fill: float, is_last: bool) -> float:
    """Squared, so that two pages a little short cost less than one that is half empty."""
    cost = (1 - fill) ** 2
    if is_last:
        return cost * _LAST_PAGE_WEIGHT
    return cost


def _least_fill(pages: Sequence[Page]) -> float:
    """The last page may be as empty as it likes."""
    return min((page.fill for page in pages[:-1]), default=1)
