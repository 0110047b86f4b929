"""The one table that every reader gives: rows of cells, each of which knows where it came from.

    ocr/crt.txt:12    Die   1:1   2:1
    ocr/crt.txt:13    1     AE    DR      ->  SourceCell("DR", (Place("ocr/crt.txt", 13),))

Rows may be ragged, and the header is a row like any other. A cell that was read from a picture has
a box in its place, which stays with it through every later step.
"""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from playaid.core.place import Box, Place

_NO_ROLLS_AT_START = re.compile(r"\| *\||[\t,;]|  +(?=\S)|[|\s]*[^\W\d][\s,;|]")


class SourceCell(NamedTuple):
    """A piece of a chart, and the places that it was read from."""

    text: str
    places: tuple[Place, ...] = ()
    mended: bool = False  # A correction of its line put this text there.


SourceRow = list[SourceCell]
SourceTable = list[SourceRow]


class SourceLine(NamedTuple):
    """A line of a file, from which a reader cuts cells."""

    place: Place
    text: str
    scanned: str  # As it is in the file, before any correction.
    boxes: tuple[Box | None, ...] = ()  # Of its cells, if it was read from a picture.

    def cell(self, text: str) -> SourceCell:
        """A cell with some of this line's text."""
        if self.text == self.scanned:
            return SourceCell(text, (self.place,))
        word = text.strip()
        before, now = _count_whole(word, self.scanned), _count_whole(word, self.text)
        # A label that is mended may have the same text as a cell, which stays as it was.
        if before and self._gains_label(word):
            now -= 1
        return SourceCell(text, (self.place,), mended=now > before)

    def _gains_label(self, word: str) -> bool:
        """Whether the line now starts with these rolls, where the scan has a blank or a letter."""
        had_none = _NO_ROLLS_AT_START.match(self.scanned)
        if not had_none or not word[0].isdigit():
            return False
        label = re.match(rf"[| ]*{re.escape(word)}[\s,;|]", self.text)
        return label is not None and not self.scanned.startswith(label[0])

    def tabbed_cells(self) -> SourceRow:
        cells = [self.cell(text) for text in self.text.split("\t")]
        if self.text != self.scanned and self.scanned.count("\t") == len(cells) - 1:
            # A label that becomes `1` has not changed a cell that was `1` already.
            for index, scanned in enumerate(self.scanned.split("\t")):
                if cells[index].text == scanned:
                    cells[index] = cells[index]._replace(mended=False)
        if len(cells) != len(self.boxes):  # It is only text, or a correction has moved its cells.
            return cells
        places = (self.place._replace(box=box) for box in self.boxes)
        return [cell._replace(places=(place,)) for cell, place in zip(cells, places, strict=True)]


def _count_whole(word: str, line: str) -> int:
    """How often a word stands in a line between spaces, separators or tags."""
    if not word:
        return 0
    return len(re.findall(rf"(?<![^\s|;,>]){re.escape(word)}(?![^\s|;,<])", line))


def source_lines(text: str, file: str) -> list[SourceLine]:
    """Every line of a file's text, with no corrections."""
    numbered = enumerate(text.split("\n"), 1)
    return [SourceLine(Place(file, number), line, line) for number, line in numbered]


def cell_over(lines: Sequence[SourceLine], text: str) -> SourceCell:
    """A cell whose text may run over several lines."""
    cell = lines[0].cell(text)
    if len(lines) == 1:
        return cell
    return cell._replace(places=tuple(line.place for line in lines))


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
