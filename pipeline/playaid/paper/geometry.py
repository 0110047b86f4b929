"""Rectangles on a page. The origin is its top left corner, and `y` grows downwards."""

from collections.abc import Iterable
from typing import NamedTuple


class Rect(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def x(self) -> float:
        """Of its centre."""
        return (self.left + self.right) / 2

    @property
    def y(self) -> float:
        return (self.top + self.bottom) / 2

    def shared_width(self, other: "Rect") -> float:
        """How much of it is straight above or below the other. A gap counts as less than 0."""
        return min(self.right, other.right) - max(self.left, other.left)

    def shared_height(self, other: "Rect") -> float:
        return min(self.bottom, other.bottom) - max(self.top, other.top)

    def overlaps(self, other: "Rect") -> bool:
        return self.shared_width(other) > 0 and self.shared_height(other) > 0

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom

    def grown(self, across: float, down: float) -> "Rect":
        return Rect(self.left - across, self.top - down, self.right + across, self.bottom + down)

    def misalignment(self, other: "Rect") -> float:
        """How far it is from being flush left, centred or flush right with the other."""
        return min(
            abs(self.left - other.left), abs(self.x - other.x), abs(self.right - other.right)
        )


def around(rects: Iterable[Rect]) -> Rect:
    lefts, tops, rights, bottoms = zip(*rects, strict=True)
    return Rect(min(lefts), min(tops), max(rights), max(bottoms))
