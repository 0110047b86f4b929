"""The one table that every reader gives: rows of cells, each of which knows where it came from.

    ocr/crt.txt:12    Die   1:1   2:1
    ocr/crt.txt:13    1     AE    DR      ->  SourceCell("DR", (Place("ocr/crt.txt", 13),))

Rows may be ragged, and the header is a row like any other. A cell that was read from a picture has
a box in its place, which stays with it through every later step.
"""

from collections.abc import Iterable
from typing import NamedTuple

from playaid.core.place import Place


class SourceCell(NamedTuple):
    """A piece of a chart, and the places that it was read from."""

    text: str
    places: tuple[Place, ...] = ()
    mended: bool = False  # A correction of its line put this text there.


SourceRow = list[SourceCell]
SourceTable = list[SourceRow]


def joined(cells: Iterable[SourceCell], joiner: str = " ") -> SourceCell:
    """One cell with the text of several, and the places of those that gave it any."""
    parts = list(cells)
    filled = [part for part in parts if part.text.strip()]
    places = [place for part in filled or parts for place in part.places]
    return SourceCell(
        joiner.join(part.text.strip() for part in filled),
        tuple(dict.fromkeys(places)),
        any(part.mended for part in parts),
    )


def first_line(row: SourceRow) -> int:
    """The line that a row starts on, or 0 if none of its cells comes from a file."""
    for cell in row:
        if cell.places:
            return cell.places[0].line
    return 0
