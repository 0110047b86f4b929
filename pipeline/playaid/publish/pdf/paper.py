"""Sheets of paper, and the frame that charts are laid out in. Lengths are in points."""

from collections.abc import Sequence
from typing import NamedTuple

SIZES = {"letter": (612.0, 792.0), "a4": (595.28, 841.89), "a5": (419.53, 595.28)}
MARGIN = 28.5  # Just over 10 mm, which any printer reaches.

# Charts are measured with 9 pt cells and 8 pt notes. A page with room to spare takes the largest
# of these scales that fits, and none is below 1.
_SCALES = tuple(size / 9 for size in (9, 9.5, 10, 10.5, 11, 12))
_LARGE_SCALES = tuple(size / 9 for size in (12, 13, 14, 15, 16))


class Frame(NamedTuple):
    """The part of an upright page that is inside the margins, and the sizes of type it takes."""

    width: float
    height: float
    scales: Sequence[float]

    def size(self, sideways: bool) -> tuple[float, float]:
        return (self.height, self.width) if sideways else (self.width, self.height)


def frame_for(paper: str, large: bool = False) -> Frame:
    """Letter and A4 have one frame that fits both, so their pages are the same."""
    width, height = SIZES["a5"] if paper == "a5" else (SIZES["a4"][0], SIZES["letter"][1])
    return Frame(width - 2 * MARGIN, height - 2 * MARGIN, _LARGE_SCALES if large else _SCALES)
