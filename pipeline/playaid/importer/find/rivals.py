"""Read lines that have no tabs or bars, in which any form may be mistaken for another or prose.

Every finder proposes its tables from the same lines. Of proposals that share lines, those are taken
that make the most sense in all, and one that makes none is left as prose.
"""

import re
from bisect import bisect_left
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from playaid.core.table import SourceLine
from playaid.importer.find import lined_up, roll_lists, separated, spaced
from playaid.importer.find.pieces import FoundTable, Piece, Proposal, lines_of
from playaid.importer.inputs import InputFile
from playaid.importer.looks import is_wordy
from playaid.importer.readings import readings
from playaid.sources.readers.spaces import chunks

# Each finder, and how far the signs that it goes by are trusted. A comma or a wide gap nearly
# always parts two cells, but a single space may as well be inside one.
_TRUST_IN_FINDER = (
    (roll_lists.outlines, 1),
    (roll_lists.folded_lists, 2),
    (separated.among_prose, 1.5),
    (lined_up.find, 1.25),
    (roll_lists.lists, 1.2),
    (spaced.find, 1),
)

_FOR_A_GAPPED_LINE = 2  # A line with wide gaps is hardly a title or prose.
_FOR_A_LINE_OF_OUTLINE = 6  # Its rolls are in its cells, where `sense` would not count them.
_PHRASE_CUT = -3

_ROLLS_AFTER_A_GAP = re.compile(r"[^.\s]  +\d")


class _Rival(NamedTuple):
    first_line: int
    last_line: int
    sense: float
    pieces: Proposal


class _Choice(NamedTuple):
    """Some rivals that share no line: the last of them, and the choice among those before it."""

    sense: float
    last: _Rival | None = None
    before: int = 0


def best_pieces(scan: InputFile, lines: list[SourceLine]) -> list[Piece]:
    rivals = []
    gapped = {line.place.line for line in lines if len(chunks(line.text)) > 1}
    for finder, trust in _TRUST_IN_FINDER:
        for pieces in finder(scan, lines):
            sense = sense_of(pieces)
            if sense > 0:
                numbers = [line for piece in pieces for line in lines_of(piece)]
                sense += len(gapped.intersection(numbers)) * _FOR_A_GAPPED_LINE
                rivals.append(_Rival(min(numbers), max(numbers), sense * trust, pieces))
    return [piece for rival in _best_that_share_no_line(rivals) for piece in rival.pieces]


def sense_of(pieces: Iterable[Piece]) -> float:
    """Of the tables among them, each in its best reading."""
    return sum(_sense_of_table(piece) for piece in pieces if isinstance(piece, FoundTable))


def _sense_of_table(table: FoundTable) -> float:
    if table.keys.get("form") == "outline":
        return len(table.span) * _FOR_A_LINE_OF_OUTLINE
    faults = _count_cut_phrases(table) + _count_bridged_gaps(table)
    return readings(table)[0].sense + faults * _PHRASE_CUT


def _count_bridged_gaps(table: FoundTable) -> int:
    """The headings, or entries of a list, that are taken to run across a wide gap.

    Ship          Ram Attack          <- one, if the corner is `Ship Ram`
    """
    if table.keys.get("form") == "list":
        return sum(bool(_ROLLS_AFTER_A_GAP.search(row.cells[1].text)) for row in table.rows)
    if table.keys.get("form") != "aligned":
        return 0
    header = table.rows[0]
    line = table.scan.lines[header.lines[0] - 1].text
    return sum(cell.text not in line for cell in header.cells)


def _count_cut_phrases(table: FoundTable) -> int:
    """In lines that have wide gaps, the words that a single space is taken to part.

    Design:      A. Smith        <- one
    """
    if table.keys.get("form") != "spaces" or "gap" in table.keys:
        return 0
    cut = 0
    for row in table.rows[1:]:
        line = table.scan.lines[row.lines[0] - 1].text
        if len(chunks(line)) > 1:
            phrases = (pair for pair in pairwise(row.texts) if any(map(is_wordy, pair)))
            cut += sum(" ".join(pair) in line for pair in phrases)
    return cut


def _best_that_share_no_line(rivals: list[_Rival]) -> list[_Rival]:
    """In order. Of two that are as good, the one that was proposed first is taken."""
    rivals = sorted(rivals, key=lambda rival: rival.last_line)
    last_lines = [rival.last_line for rival in rivals]
    best = [_Choice(0)]  # The best choice among none of the rivals, the first, the first two...
    for rival in rivals:
        clear = bisect_left(last_lines, rival.first_line)
        with_it = _Choice(best[clear].sense + rival.sense, rival, clear)
        best.append(with_it if with_it.sense > best[-1].sense else best[-1])
    chosen = []
    choice = best[-1]
    while choice.last:
        chosen.append(choice.last)
        choice = best[choice.before]
    return chosen[::-1]
