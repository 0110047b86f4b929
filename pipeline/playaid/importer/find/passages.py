"""Make passages of the lines that are in no table."""

import re
from collections.abc import Sequence

from playaid.core.sheet import MAX_CELL_LENGTH
from playaid.core.table import SourceLine
from playaid.importer.find.pieces import Passage, Piece, lines_of
from playaid.importer.inputs import InputFile
from playaid.sources.readers.inline import plain
from playaid.sources.readers.markdown import is_rule

# A longer line is no title or legend, so its markup is not worth the time to read.
MAX_MARKED_UP_LENGTH = MAX_CELL_LENGTH * 5

# "## Combat", or a line that is all bold.
_HEADING = r"#{1,6} +(.*)|\*\*([^*=:]{1,100}:?)\*\*"
# A code fence, a spreadsheet's "sep=;" or its blank row, or a picture.
_ONLY_MARKUP = r"```\w*|\"?sep=.\W*|[,;|\"\s]+|!\[.*\]\(.*\)"
# "- **AE** Attacker eliminated": most often a code that the line explains.
_OPENING_BOLD_WORD = r"^(?:[-*•] +)?\*\*(\S{1,8}?):?\*\* +(?=[^\s=:–—-])"


def lines_left(lines: Sequence[SourceLine], pieces: Sequence[Piece]) -> list[SourceLine]:
    used = {line for piece in pieces for line in lines_of(piece)}
    return [line for line in lines if line.place.line not in used]


def with_passages(
    scan: InputFile, lines: Sequence[SourceLine], *pieces_by_finder: Sequence[Piece]
) -> list[Piece]:
    """What was found in some lines, and a passage for each of the others, in reading order.

    That is by line, but keeping the order that a finder gave: a table beside another is after it.
    """
    left = lines_left(lines, [piece for pieces in pieces_by_finder for piece in pieces])
    passages = [passage for line in left if (passage := passage_of(scan, line)).text]
    placed = []
    for pieces in (*pieces_by_finder, passages):
        reached = 0
        for piece in pieces:
            start = piece.lines[0] if isinstance(piece, Passage) else piece.first_line
            reached = max(reached, start)
            placed.append((reached, piece))
    placed.sort(key=lambda pair: pair[0])
    return [piece for _, piece in placed]


def passage_of(scan: InputFile, line: SourceLine) -> Passage:
    """What a line that is in no table says, without its Markdown."""
    text = line.text.replace("\N{NO-BREAK SPACE}", " ").strip()
    heading = re.fullmatch(_HEADING, text)
    if heading:
        text = (heading[1] or heading[2]).rstrip("# ")
    if is_rule(text) or re.fullmatch(_ONLY_MARKUP, text):
        text = ""
    elif len(text) < MAX_MARKED_UP_LENGTH:
        text = plain(re.sub(_OPENING_BOLD_WORD, r"\1: ", text))
    spaced = line.text.expandtabs()
    indent = len(spaced) - len(spaced.lstrip())
    return Passage(scan, (line.place.line,), text.strip(), bool(heading), indent=indent)
