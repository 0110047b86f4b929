"""Small changes to a chart's text that make it easier to read."""

import re
from collections.abc import Sequence
from fractions import Fraction

from playaid.core.marks import Piece

LONGEST_PHRASE = 54  # The most characters in a cell that may be centred among figures.

_SIGNING_HYPHEN = re.compile(
    r"""
      (?<! [\w%'")*] ) - (?= \d )     # "-2", but not "1-2", "S-1" or "1*-2"
    | ^ - (?= [ ] \d )                # "- 50%"
    | (?<= \+/ ) -                    # "+/-"
    """,
    re.MULTILINE | re.VERBOSE,
)
# The first case of a cell that goes on to another, and the space after it.
_FIRST_CASE = re.compile(
    r"""
    ^(  .*? (?= [ ] [^\W\d] \S* : [ ] )                            # "1 night: 2"
      | .*? , (?= [ ] .{12} )                                      # "1, or 1/2 by road"
      | \d+ [ ] [^\W\d]{3,} (?= [ ] \d+ [ ] [^\W\d]{3,} $ )        # "0 day 2 night"
    ) [ ]
    """,
    re.VERBOSE,
)


def true_minus(text: str) -> str:
    """A hyphen that signs a number becomes a minus. One in a range or a code stays."""
    return _SIGNING_HYPHEN.sub("−", text)


def by_case(pieces: Sequence[Piece]) -> tuple[Piece, ...]:
    """Start a line at a short cell's second case, so that no cost is read with the wrong one.

    1 night: 2     ->        1
                          night: 2
    """
    if sum(len(piece.text) for piece in pieces) > LONGEST_PHRASE:
        return tuple(pieces)
    return tuple(piece._replace(text=_FIRST_CASE.sub("\\1\n", piece.text, 1)) for piece in pieces)


def percent(chance: Fraction) -> str:
    """To the nearest whole number, but never calling a roll impossible or certain when it isn't."""
    if not chance:
        return ""
    whole = int(chance * 100 + Fraction(1, 2))
    if whole == 0:
        return "<1%"
    if whole == 100 and chance < 1:
        return ">99%"
    return f"{whole}%"
