"""Dice, and the exact chance of each roll."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

MAX_DICE = 10
MAX_SIDES = 100


class Dice(NamedTuple):
    name: str
    faces: range
    # What each die counts for: (1, 1) adds two dice, and (10, 1) reads them as tens and units.
    weights: tuple[int, ...]

    def total(self, thrown: Sequence[int]) -> int:
        return sum(face * weight for face, weight in zip(thrown, self.weights, strict=True))

    def ways(self) -> dict[int, int]:
        """Each possible roll, in order, and the number of throws that give it."""
        ways = {0: 1}
        for weight in self.weights:
            before, ways = ways, {}
            for total, count in before.items():
                for face in self.faces:
                    roll = total + face * weight
                    ways[roll] = ways.get(roll, 0) + count
        return dict(sorted(ways.items()))

    @property
    def throws(self) -> int:
        return int(len(self.faces) ** len(self.weights))

    def chances(self) -> dict[int, Fraction]:
        return {roll: Fraction(count, self.throws) for roll, count in self.ways().items()}

    @property
    def has_gaps(self) -> bool:
        return max(self.weights) > len(self.faces)

    def reach(self) -> str:
        """Such as `2d6 gives 2-12`."""
        low, high = (face * sum(self.weights) for face in (self.faces[0], self.faces[-1]))
        digits = f", with each digit {self.faces[0]}-{self.faces[-1]}" if self.has_gaps else ""
        return f"{self.name} gives {low}-{high}{digits}"


_NAMED = {
    "d66": Dice("d66", range(1, 7), (10, 1)),
    "d0-9": Dice("d0-9", range(10), (1,)),
    "d00-99": Dice("d00-99", range(100), (1,)),
}


def parse_dice(name: str) -> Dice | None:
    """`2d6`, `d10`, `d20`, `d100`, `d66`, or `d0-9` and `d00-99` where zero counts as zero."""
    name = name.strip().lower()
    if named := _NAMED.get(name.removeprefix("1")):
        return named
    count, letter, sides = name.partition("d")
    count = count or "1"
    if not (letter and name.isascii() and len(name) < 8 and count.isdigit() and sides.isdigit()):
        return None
    if not (1 <= int(count) <= MAX_DICE and 2 <= int(sides) <= MAX_SIDES):
        return None
    return Dice(name, range(1, int(sides) + 1), (1,) * int(count))
