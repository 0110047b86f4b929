"""Dice, and the exact chance of each roll.

Only this module knows how dice make a roll. A plan gets a `Distribution`, and asks no more.
"""

import math
import random
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import NamedTuple

from playaid.core.errors import PlayaidError
from playaid.core.message import Message

MAX_DICE = 10
MAX_SIDES = 100
MAX_POOL = 100

_PLAIN_DICE = re.compile(r"(?P<count>[0-9]{0,9})d(?P<sides>[0-9]{1,9}|f)")
_FUDGE_FACES = range(-1, 2)


class Face(NamedTuple):
    shown: int
    worth: int  # What it adds to the roll. The tens die of a d66 shows 3, and adds 30.


Die = tuple[Face, ...]


class Distribution(NamedTuple):
    """A roll is the sum of what each die's face is worth."""

    name: str
    dice: tuple[Die, ...]
    chances: Mapping[int, Fraction]  # Each roll that can come up, in order.
    ways: Mapping[int, int]  # The same, as counts of `throws`.
    throws: int
    reach: str
    spellings: Mapping[str, int]


class Dice(NamedTuple):
    name: str
    faces: range
    # What each die counts for: (1, 1) adds two dice, and (10, 1) reads them as tens and units.
    weights: tuple[int, ...]

    def distribution(self) -> Distribution:
        return Distribution(
            self.name,
            self._each_die(),
            self.chances(),
            self.ways(),
            self.throws,
            self.reach(),
            self.spellings,
        )

    def ways(self) -> dict[int, int]:
        """Each possible roll, in order, and the number of throws that give it."""
        return _ways(self._each_die())

    @property
    def throws(self) -> int:
        return int(len(self.faces) ** len(self.weights))

    def chances(self) -> dict[int, Fraction]:
        return {roll: Fraction(count, self.throws) for roll, count in self.ways().items()}

    @property
    def has_gaps(self) -> bool:
        return max(self.weights) > len(self.faces)

    @property
    def spellings(self) -> dict[str, int]:
        """Rolls that are not printed as their number."""
        return {"00": 100} if self.faces[-1] == 100 else {}

    def reach(self) -> str:
        """Such as `2d6 gives 2-12`."""
        least, most = self.faces[0], self.faces[-1]
        through = " to " if least < 0 else "-"
        reach = f"{self.name} gives {least * sum(self.weights)}{through}{most * sum(self.weights)}"
        if self.has_gaps:
            reach += f", with each digit {least}-{most}"
        return reach

    def _each_die(self) -> tuple[Die, ...]:
        return tuple(_die(self.faces, weight) for weight in self.weights)


def _die(faces: range, weight: int) -> Die:
    return tuple(Face(shown, shown * weight) for shown in faces)


def _ways(dice: Iterable[Die]) -> dict[int, int]:
    ways = Counter({0: 1})
    for die in dice:
        before, ways = ways, Counter()
        for total, count in before.items():
            for face in die:
                ways[total + face.worth] += count
    return dict(sorted(ways.items()))


def pool(each: Distribution, count: int, hits: Callable[[int], bool]) -> Distribution:
    """A handful of dice, each read by itself. Its roll is the number that hit."""
    (faces,) = each.dice
    die = tuple(Face(face.shown, int(hits(face.shown))) for face in faces)
    good = sum(face.worth for face in die)
    bad, throws = len(die) - good, len(die) ** count
    ways = {}
    for scored in range(count + 1):
        if own := math.comb(count, scored) * good**scored * bad ** (count - scored):
            ways[scored] = own
    chances = {scored: Fraction(own, throws) for scored, own in ways.items()}
    return each._replace(dice=(die,) * count, chances=chances, ways=ways, throws=throws)


def throw(distribution: Distribution, seed: object = None) -> tuple[Face, ...]:
    thrower = random.Random(None if seed is None else str(seed))
    # `random()` is the one method whose sequence Python promises to keep for a seed.
    return tuple(die[int(thrower.random() * len(die))] for die in distribution.dice)


_NAMED = {
    "d66": Dice("d66", range(1, 7), (10, 1)),
    "d0-9": Dice("d0-9", range(10), (1,)),
    "d00-99": Dice("d00-99", range(100), (1,)),
}


def read_dice(name: str) -> Dice:
    """`2d6`, `d10`, `d20`, `d100`, `d66`, `4dF`, or `d0-9` and `d00-99` where zero is zero."""
    name = name.strip().lower()
    if named := _NAMED.get(name.removeprefix("1")):
        return named
    plain = _PLAIN_DICE.fullmatch(name)
    if not plain:
        cause = 'write dice like "1d6", "2d6", "d10", "d0-9", "d66" or "d100", or "4dF"'
        raise PlayaidError(cause, "dice")
    count = int(plain["count"] or 1)
    if not 1 <= count <= MAX_DICE:
        template = "{name} is past the limit: a roll has 1 to {most} dice"
        raise PlayaidError(Message(template, name=name, most=MAX_DICE), "dice")
    if plain["sides"] == "f":
        return Dice(name.replace("f", "F"), _FUDGE_FACES, (1,) * count)
    sides = int(plain["sides"])
    if not 2 <= sides <= MAX_SIDES:
        template = "{name} is past the limit: a die has 2 to {most} sides"
        raise PlayaidError(Message(template, name=name, most=MAX_SIDES), "dice")
    return Dice(name, range(1, sides + 1), (1,) * count)


def parse_dice(name: str) -> Dice | None:
    """As `read_dice`, for text that may name no dice at all."""
    try:
        return read_dice(name)
    except PlayaidError:
        return None
