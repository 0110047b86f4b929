"""Stand a few cards side by side, as low as they will go.

+--------------+ +------+ +------+
|              | +------+ |      |      One shelf, of three stacks.
|              | +------+ |      |      The second stack has two cards.
+--------------+ +------+ +------+
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from math import ceil, inf
from typing import NamedTuple

from playaid.publish.pdf.card import Card
from playaid.publish.pdf.paper import Rectangle

CARD_GAP = 6
MOST_AIR = 12  # The most that a table's line grows by to fill a page.
_MOST_STACKS = 3
_WIDTH_STEPS = 40  # A stack's width is a whole number of fortieths of the page's.


class Stack(NamedTuple):
    cards: Sequence[Card]
    width: float

    @property
    def height(self) -> float:
        return sum(card.height(self.width) + CARD_GAP for card in self.cards) - CARD_GAP

    @property
    def line_count(self) -> int:
        return sum(card.line_count for card in self.cards)

    def places(self, left: float, top: float, height: float) -> Iterator[Rectangle]:
        """The spare height goes to the cards by their numbers of lines, the rest to the last."""
        bottom = top + height
        air = min((height - self.height) / max(self.line_count, 1), MOST_AIR)
        for card in self.cards[:-1]:
            card_height = card.height(self.width) + air * card.line_count
            yield Rectangle(left, top, self.width, card_height)
            top += card_height + CARD_GAP
        yield Rectangle(left, top, self.width, bottom - top)


class Shelf(NamedTuple):
    height: float
    stacks: Sequence[Stack]

    @property
    def line_count(self) -> int:
        return max(stack.line_count for stack in self.stacks)

    def places(self, top: float, height: float) -> Iterator[Rectangle]:
        """Where each card goes when the shelf is given this height."""
        left = 0.0
        for stack in self.stacks:
            yield from stack.places(left, top, height)
            left += stack.width + CARD_GAP


_TOO_WIDE = Shelf(inf, [])


def lowest_shelf(cards: tuple[Card, ...], width: float) -> Shelf:
    """Try every way to cut the cards, in their order, into two stacks or more."""
    if len(cards) == 1:
        return Shelf(cards[0].height(width), [Stack(cards, width)])
    lowest = _TOO_WIDE
    for cut_count in range(1, min(len(cards), _MOST_STACKS)):
        for cuts in combinations(range(1, len(cards)), cut_count):
            groups = [cards[start:end] for start, end in pairwise((0, *cuts, len(cards)))]
            shelf = _side_by_side(groups, width)
            if shelf.height < lowest.height:
                lowest = shelf
    return lowest


def _side_by_side(groups: Sequence[Sequence[Card]], width: float) -> Shelf:
    """Start each stack at its narrowest, and give each step of width to the tallest."""
    step = (width + CARD_GAP) / _WIDTH_STEPS

    def shelf_of(steps: Sequence[int]) -> Shelf:
        widths = [count * step - CARD_GAP for count in steps]
        stacks = list(map(Stack, groups, widths))
        return Shelf(max(stack.height for stack in stacks), stacks)

    least_widths = [max(card.least_width for card in cards) for cards in groups]
    steps = [ceil((least + CARD_GAP) / step) for least in least_widths]
    if sum(steps) > _WIDTH_STEPS:
        return _TOO_WIDE

    shelf = shelf_of(steps)
    lowest_height, useful_steps = shelf.height, list(steps)
    while sum(steps) < _WIDTH_STEPS:
        heights = [stack.height for stack in shelf.stacks]
        steps[heights.index(shelf.height)] += 1
        shelf = shelf_of(steps)
        if shelf.height < lowest_height:
            lowest_height, useful_steps = shelf.height, list(steps)
    return shelf_of(_grown_in_proportion(useful_steps))


def _grown_in_proportion(steps: Sequence[int]) -> list[int]:
    """Share out the width that makes the shelf no lower."""
    grown = list(steps)
    while sum(grown) < _WIDTH_STEPS:
        least_grown = min(range(len(steps)), key=lambda index: grown[index] / steps[index])
        grown[least_grown] += 1
    return grown
