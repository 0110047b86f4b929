"""Exact chances as counts of equally likely throws, which are quicker to work than fractions."""

from collections.abc import Hashable, Iterable, Iterator
from fractions import Fraction
from math import lcm
from typing import Generic, TypeVar

Event = TypeVar("Event", bound=Hashable)


class Tally(Generic[Event]):
    """In how many of `throws` each event comes up."""

    __slots__ = ("throws", "ways")

    def __init__(self, throws: int, counted: Iterable[tuple[Event, int]] = ()) -> None:
        self.throws = throws
        self.ways: dict[Event, int] = {}
        for event, ways in counted:
            self.add(event, ways)

    def add(self, event: Event, ways: int) -> None:
        self.ways[event] = self.ways.get(event, 0) + ways

    def __iter__(self) -> Iterator[tuple[Event, int]]:
        return iter(self.ways.items())

    def chances(self) -> dict[Event, Fraction]:
        return {event: Fraction(ways, self.throws) for event, ways in self.ways.items()}


def certain(event: Event) -> Tally[Event]:
    return Tally(1, [(event, 1)])


def mixed(throws: int, branches: list[tuple[int, Tally[Event]]]) -> Tally[Event]:
    """Each branch is taken in so many of `throws`, and then has a throw of its own."""
    common = lcm(*(branch.throws for _, branch in branches))
    mixture: Tally[Event] = Tally(throws * common)
    for taken, branch in branches:
        weight = taken * (common // branch.throws)
        for event, ways in branch:
            mixture.add(event, weight * ways)
    return mixture
