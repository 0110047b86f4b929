"""Dice, and the exact chance of each roll.

Only this module knows how dice make a roll. A plan gets a `Distribution`, and asks no more.
"""

import math
import random
import re
from collections import Counter
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from playaid.core.errors import PlayaidError
from playaid.core.message import Message

MAX_DICE = 10
MAX_SIDES = 100
MAX_POOL = 100
_DICE_REMEMBERED = 64

_PLAIN_DICE = re.compile(r"(?P<count>[0-9]{0,9})d(?P<sides>[0-9]{1,9}|f)")
_TERM = re.compile(r"(?P<sign>^|[+-])(?P<term>[^+-]+)")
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
    others: tuple["Dice", ...] = ()  # The d8 of d6+d8. Dice that are taken away weigh -1.
    plus: int = 0  # The 1 of 2d6+1.

    @property
    def is_one_die(self) -> bool:
        return len(self.weights) == 1 and not self.is_a_sum

    @property
    def is_a_sum(self) -> bool:
        return bool(self.others or self.plus)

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
        return dict(_ways(self))

    @property
    def throws(self) -> int:
        return math.prod(map(len, self._each_die()))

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
        least, *_, most = self.ways()
        through = " to " if least < 0 else "-"
        reach = f"{self.name} gives {least}{through}{most}"
        if self.has_gaps:
            reach += f", with each digit {self.faces[0]}-{self.faces[-1]}"
        return reach

    def _each_die(self) -> tuple[Die, ...]:
        return _each_die(self)


@lru_cache(_DICE_REMEMBERED)
def _each_die(dice: Dice) -> tuple[Die, ...]:
    """The first die also carries whatever is added to the roll."""
    first, *rest = [
        (term.faces, weight) for term in (dice, *dice.others) for weight in term.weights
    ]
    return (_die(*first, dice.plus), *(_die(faces, weight, 0) for faces, weight in rest))


def _die(faces: range, weight: int, plus: int) -> Die:
    return tuple(Face(shown, shown * weight + plus) for shown in faces)


@lru_cache(_DICE_REMEMBERED)
def _ways(dice: Dice) -> dict[int, int]:
    ways = Counter({0: 1})
    for die in _each_die(dice):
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
    """`2d6`, `d10`, `d100`, `d66` or `4dF`; `d0-9` or `d00-99` where zero is zero; or a sum."""
    name = name.strip().lower()
    if named := _NAMED.get(name.removeprefix("1")):
        return named
    if re.fullmatch(r"[^+-]+(?:[+-][^+-]+)+", name):
        return _sum_of_dice(name.replace(" ", ""))
    return _plain_dice(name)


def _sum_of_dice(name: str) -> Dice:
    """`2d6+1`, `d6+d8` or `1d6-1d6`."""
    terms: list[Dice] = []
    plus = 0
    for sign, term in _TERM.findall(name):
        if terms and re.fullmatch("[0-9]{1,3}", term):
            plus += int(sign + term)
        else:
            dice = _plain_dice(term)
            terms.append(dice._replace(weights=(int(f"{sign}1"),) * len(dice.weights)))
    _refuse_too_many(name, sum(len(term.weights) for term in terms))
    first, *others = terms
    return first._replace(name=name.replace("f", "F"), others=tuple(others), plus=plus)


def _refuse_too_many(name: str, count: int) -> None:
    if not 1 <= count <= MAX_DICE:
        template = "{name} is past the limit: a roll has 1 to {most} dice"
        raise PlayaidError(Message(template, name=name, most=MAX_DICE), "dice")


def _plain_dice(name: str) -> Dice:
    plain = _PLAIN_DICE.fullmatch(name)
    if not plain:
        cause = 'write dice like "1d6", "2d6", "d10", "d0-9", "d66" or "d100", or "4dF"'
        raise PlayaidError(cause, "dice")
    count = int(plain["count"] or 1)
    _refuse_too_many(name, count)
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
