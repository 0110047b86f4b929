"""Sheets of paper, and the room that a page leaves for charts. Lengths are in points."""

from collections.abc import Sequence
from typing import NamedTuple


class Size(NamedTuple):
    width: float
    height: float

    def turned(self) -> "Size":
        return Size(self.height, self.width)


class Rectangle(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height


PAPER_SIZES = {"letter": Size(612.0, 792.0), "a4": Size(595.28, 841.89), "a5": Size(419.53, 595.28)}
PIXELS_PER_POINT = 96 / 72  # WeasyPrint measures in CSS pixels.
MARGIN = 28.5  # Just over 10 mm, which any printer reaches.

# These agree with aid.css. The running head and foot keep their size on every page.
HEAD_HEIGHT = 21
FOOT_HEIGHT = 12
HEADING_HEIGHT = 14  # Of a section's heading.

# Charts are measured with 9 pt cells and 8 pt notes. A page with room to spare takes the largest
# of these scales that fits, and none is below 1.
_SCALES = tuple(size / 9 for size in (9, 9.5, 10, 10.5, 11, 12))
_LARGE_SCALES = tuple(size / 9 for size in (12, 13, 14, 15, 16))


class Frame(NamedTuple):
    """The part of a page that is inside the margins, and the sizes of type that it takes."""

    upright: Size
    scales: Sequence[float]  # The smallest is first.
    code_room: float = 0  # The height that a QR code needs, if the pages have one.

    @property
    def head_height(self) -> float:
        """Beside a QR code, the head also holds the foot's words and the page's first heading.

        So a code of the usual size takes no room from the charts.
        """
        if not self.code_room:
            return HEAD_HEIGHT
        return max(self.code_room, HEAD_HEIGHT + HEADING_HEIGHT + FOOT_HEIGHT)

    def size(self, sideways: bool) -> Size:
        if sideways:
            return self.upright.turned()
        return self.upright

    def room(self, sideways: bool, scale: float) -> Size:
        """What lies between the head and the foot. Larger type leaves less room to measure in."""
        width, height = self.size(sideways)
        height -= self.head_height
        if not self.code_room:
            height -= FOOT_HEIGHT
        return Size(width / scale, height / scale)

    def most_room(self, sideways: bool) -> Size:
        return self.room(sideways, self.scales[0])

    def room_for_a_card(self, sideways: bool) -> Size:
        """Any card may have its section's heading above it."""
        width, height = self.most_room(sideways)
        return Size(width, height - HEADING_HEIGHT)


def frame_for(paper: str, large: bool = False) -> Frame:
    """Letter and A4 have one frame that fits both, so their pages are the same."""
    page = PAPER_SIZES[paper]
    if paper in ("letter", "a4"):
        page = Size(PAPER_SIZES["a4"].width, PAPER_SIZES["letter"].height)
    inside = Size(page.width - 2 * MARGIN, page.height - 2 * MARGIN)
    return Frame(inside, _LARGE_SCALES if large else _SCALES)
