"""A table as its geometry shows it: lines of print, each cut into the table's columns."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from statistics import median
from typing import NamedTuple

from playaid.paper.geometry import Rect, around
from playaid.paper.page import Phrase

ON_ONE_LINE = 0.6  # In sizes: the most by which the middles of two phrases differ.


class LatticeEntry(NamedTuple):
    """A phrase, and the first and the last of the columns that it stands in."""

    phrase: Phrase
    first: int
    last: int
    is_merged_down: bool = False  # It stands in other rows too.

    @property
    def spans(self) -> bool:
        return self.last > self.first


@dataclass(eq=False)
class LatticeLine:
    """One line of print. A row whose cells wrap takes several."""

    entries: list[LatticeEntry]
    is_divided_off: bool = False  # A rule or the edge of a band is between it and the line above.
    is_ruled_off: bool = False  # And that is a rule.

    @cached_property
    def middle(self) -> float:
        return median(entry.phrase.middle for entry in self.entries)

    @cached_property
    def size(self) -> float:
        return median(entry.phrase.size for entry in self.entries)

    @cached_property
    def rect(self) -> Rect:
        return around(entry.phrase.rect for entry in self.entries)

    def at(self, column: int) -> LatticeEntry | None:
        return next((entry for entry in self.entries if entry.first <= column <= entry.last), None)


@dataclass(eq=False)
class Lattice:
    columns: list[Rect]  # Where the print of each usually starts and ends.
    lines: list[LatticeLine]
    rules_down: list[Rect] = field(default_factory=list)

    @property
    def rect(self) -> Rect:
        return around(line.rect for line in self.lines)

    @property
    def size(self) -> float:
        return median(line.size for line in self.lines)

    def entries(self) -> Iterator[LatticeEntry]:
        for line in self.lines:
            yield from line.entries


def in_lines(phrases: Sequence[Phrase]) -> list[list[Phrase]]:
    """From the top down, and each from left to right."""
    lines: list[list[Phrase]] = []
    for phrase in sorted(phrases, key=lambda phrase: phrase.middle):
        if lines and _is_on_line(phrase, lines[-1]):
            lines[-1].append(phrase)
        else:
            lines.append([phrase])
    return [sorted(line, key=lambda phrase: phrase.rect.left) for line in lines]


def _is_on_line(phrase: Phrase, line: list[Phrase]) -> bool:
    if phrase.middle - line[len(line) // 2].middle > ON_ONE_LINE * max(phrase.size, line[0].size):
        return False
    return not any(
        phrase.rect.shared_width(other.rect) > phrase.size / 2
        and phrase.rect.shared_height(other.rect) < 0
        for other in line
    )
