"""Lay out as a table whatever is in a box that an editor has drawn."""

from collections.abc import Sequence
from statistics import mode

from playaid.paper.geometry import Rect, around
from playaid.paper.layout.lattice import Lattice, LatticeEntry, LatticeLine, in_lines
from playaid.paper.page import Phrase, one_phrase


def boxed_lattice(phrases: Sequence[Phrase]) -> Lattice | None:
    """Its columns are those of the lines that have the usual number of phrases.

    Weather                 <- a title, or a note: a lone phrase above or below the rest
    1-4      Clear
    5-6      Rain
    """
    lines = in_lines(phrases)
    several = [number for number, line in enumerate(lines) if len(line) > 1]
    if len(several) < 2:
        return None
    lines = lines[several[0] : several[-1] + 1]
    count = mode(sorted((len(line) for line in lines if len(line) > 1), reverse=True))
    usual = [line for line in lines if len(line) == count]
    columns = [around(phrase.rect for phrase in column) for column in zip(*usual, strict=True)]
    return Lattice(columns, [_in_columns(line, columns) for line in lines])


def _in_columns(line: Sequence[Phrase], columns: Sequence[Rect]) -> LatticeLine:
    """Each phrase goes to the column that it is most in, or else nearest to."""
    gathered: dict[int, list[Phrase]] = {}
    for phrase in line:
        shared = [phrase.rect.shared_width(column) for column in columns]
        gathered.setdefault(shared.index(max(shared)), []).append(phrase)
    return LatticeLine(
        [LatticeEntry(one_phrase(own), column, column) for column, own in sorted(gathered.items())]
    )
