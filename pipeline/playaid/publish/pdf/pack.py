"""Pack cards onto pages, in order.

A page is a pile of shelves, a shelf is a few columns, and a column is a stack of cards. Lengths are
in points at the smallest size of type, so a page set in larger type has less room.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, groupby, pairwise
from math import ceil, inf
from typing import NamedTuple

from playaid.core.errors import PlayaidError
from playaid.publish.pdf.card import Card, Place
from playaid.publish.pdf.paper import Frame

# These agree with aid.css. The running head and foot keep their size on every page.
HEAD = 21
FOOT = 12
HEADING = 14

GAP = 6
_STEPS = 40  # A column's width is so many parts of the page's.
_MOST_COLUMNS = 3
_MOST_ON_A_SHELF = 5
_WELL_FILLED = 0.55
# What each row grows by to fill a page.
_LEAST_AIR = 0.5
_MOST_AIR = 12

Stack = tuple[Card, ...]


class Room(NamedTuple):
    width: float
    height: float


class Slot(NamedTuple):
    card: Card
    section: int
    heading: str  # The section's title, on its first card.


class Shelf(NamedTuple):
    height: float
    columns: Sequence[tuple[float, Stack]]


class Page(NamedTuple):
    sideways: bool
    scale: float
    cards: tuple[tuple[Slot, Place], ...]
    fill: float


def room_of(frame: Frame, sideways: bool, scale: float) -> Room:
    width, height = frame.size(sideways)
    return Room(width / scale, (height - HEAD - FOOT) / scale)


class Packer:
    """It remembers each shelf that it has tried, since a game's battles have most in common."""

    def __init__(self, frame: Frame) -> None:
        self._frame = frame
        self._shelf = cache(_shelf)

    def pages(self, slots: Sequence[Slot]) -> list[Page]:
        """In the order given, unless that leaves a page half empty and another order does not."""
        pages = self._paginate(slots)
        if _emptiest(pages) < _WELL_FILLED:
            other = self._paginate(self._tallest_first(slots))
            if (-len(other), _emptiest(other)) > (-len(pages), _emptiest(pages)):
                return other
        return pages

    def _tallest_first(self, slots: Sequence[Slot]) -> list[Slot]:
        width = room_of(self._frame, True, self._frame.scales[0]).width
        ordered = []
        for _, group in groupby(slots, lambda slot: slot.section):
            section = list(group)
            charts = [list(parts) for _, parts in groupby(section, lambda slot: slot.card.chart)]
            charts.sort(key=lambda parts: -parts[0].card.height(width))
            first, *rest = (slot._replace(heading="") for parts in charts for slot in parts)
            ordered += [first._replace(heading=section[0].heading), *rest]
        return ordered

    def _paginate(self, slots: Sequence[Slot]) -> list[Page]:
        """The fewest pages, then the most evenly filled, with sections whole where they can be."""
        best: list[tuple[float, int, bool]] = [(0, 0, False)] + [(inf, 0, False)] * len(slots)
        scale = self._frame.scales[0]
        upright = room_of(self._frame, False, scale)
        for start in range(len(slots)):
            cut = 0.1 * (start > 0 and slots[start].section == slots[start - 1].section)
            for sideways in (False, True):
                room, needed = room_of(self._frame, sideways, scale), not sideways
                if sideways and all(_fits(slot.card, upright) for slot in slots[start:][:12]):
                    continue
                for end, (height, _) in enumerate(self._piles(slots[start:], room), start + 1):
                    needed = needed or not _fits(slots[end - 1].card, upright)
                    if needed and height <= room.height:
                        empty = (1 - height / room.height) ** 2
                        cost = best[start][0] + 10 + cut + empty * (0.5 if end == len(slots) else 1)
                        best[end] = min(best[end], (cost, start, sideways))
        for slot, (cost, _, _) in zip(slots, best[1:], strict=True):
            if cost == inf:
                raise PlayaidError(f"{slot.card.chart} cannot be printed: no page holds it.")
        pages, end = [], len(slots)
        while end:
            _, start, sideways = best[end]
            pages.append(self._page(slots[start:end], sideways))
            end = start
        return pages[::-1]

    def _piles(self, slots: Sequence[Slot], room: Room) -> Iterator[tuple[float, list[Shelf]]]:
        """The lowest pile of shelves for the first card, the first two, and so on while it fits."""
        piles: list[tuple[float, list[Shelf]]] = [(-GAP, [])]
        for end in range(1, len(slots) + 1):
            best: tuple[float, list[Shelf]] = (inf, [])
            for start in reversed(range(max(end - _MOST_ON_A_SHELF, 0), end)):
                if slots[start].section != slots[end - 1].section:
                    break
                below = piles[start][0] + GAP + HEADING * bool(slots[start].heading)
                if below < room.height:
                    shelf = self._shelf(tuple(slot.card for slot in slots[start:end]), room.width)
                    if below + shelf.height < best[0]:
                        best = below + shelf.height, [*piles[start][1], shelf]
            piles.append(best)
            yield best
            if all(height > room.height for height, _ in piles[-2:]):
                return

    def _page(self, slots: Sequence[Slot], sideways: bool) -> Page:
        """The largest type that leaves the rows a little air, or else the smallest."""
        for scale in reversed(self._frame.scales):
            room = room_of(self._frame, sideways, scale)
            piles = list(self._piles(slots, room))
            height, shelves = piles[-1]
            lines = [max(_line_count(stack) for _, stack in shelf.columns) for shelf in shelves]
            if len(piles) == len(slots) and height + _LEAST_AIR * sum(lines) <= room.height:
                break
        air = min((room.height - height) / (sum(lines) or 1), _MOST_AIR)
        places: list[Place] = []
        top = 0.0
        for shelf, count in zip(shelves, lines, strict=True):
            top += HEADING * bool(slots[len(places)].heading)
            places += _places(shelf, top, shelf.height + air * count)
            top += shelf.height + air * count + GAP
        cards = tuple(zip(slots, places, strict=True))
        return Page(sideways, scale, cards, (top - GAP) / room.height)


def _fits(card: Card, room: Room) -> bool:
    return card.height(room.width) <= room.height - HEADING


def _emptiest(pages: Sequence[Page]) -> float:
    return min((page.fill for page in pages[:-1]), default=1)


def _line_count(stack: Stack) -> int:
    return sum(card.line_count for card in stack)


def _stack_height(stack: Stack, width: float) -> float:
    return sum(card.height(width) + GAP for card in stack) - GAP


def _shelf(cards: Stack, width: float) -> Shelf:
    """The lowest way to stand these cards in columns."""
    if len(cards) == 1:
        return Shelf(cards[0].height(width), [(width, cards)])
    best = Shelf(inf, [])
    for count in range(1, min(len(cards), _MOST_COLUMNS)):
        for cuts in combinations(range(1, len(cards)), count):
            stacks = [cards[start:end] for start, end in pairwise((0, *cuts, len(cards)))]
            best = min(best, _side_by_side(stacks, width), key=lambda shelf: shelf.height)
    return best


def _side_by_side(stacks: Sequence[Stack], width: float) -> Shelf:
    """Start each column at its narrowest, and give each step of width to the tallest."""
    step = (width + GAP) / _STEPS
    steps = [ceil((max(card.least_width for card in stack) + GAP) / step) for stack in stacks]
    if sum(steps) > _STEPS:
        return Shelf(inf, [])

    def height(column: int) -> float:
        return _stack_height(stacks[column], steps[column] * step - GAP)

    columns = range(len(stacks))
    lowest, kept = max(map(height, columns)), list(steps)
    while sum(steps) < _STEPS:
        steps[max(columns, key=height)] += 1
        if (tallest := max(map(height, columns))) < lowest:
            lowest, kept = tallest, list(steps)
    # Width that makes the shelf no lower is shared out in proportion.
    steps[:] = kept
    while sum(steps) < _STEPS:
        steps[min(columns, key=lambda column: steps[column] / kept[column])] += 1
    widths = [count * step - GAP for count in steps]
    return Shelf(max(map(height, columns)), list(zip(widths, stacks, strict=True)))


def _places(shelf: Shelf, top: float, height: float) -> Iterator[Place]:
    """Each column's spare height goes to its cards by their numbers of rows."""
    left = 0.0
    for width, stack in shelf.columns:
        air = min((height - _stack_height(stack, width)) / (_line_count(stack) or 1), _MOST_AIR)
        down = top
        for card in stack:
            own = card.height(width) + air * card.line_count
            yield Place(left, down, width, top + height - down if card is stack[-1] else own)
            down += own + GAP
        left += width + GAP
