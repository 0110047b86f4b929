"""Cut a cell's or note's text into runs, each of which is set in one style."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Literal, NamedTuple

from playaid.core.codes import UNKNOWN
from playaid.core.marks import Piece
from playaid.publish.table import true_minus

INFERRED_MARK = Piece("", ("^?",))
TERM = ("term",)  # As a piece's marks, it sets the piece in bold.

RunStyle = Literal["plain", "term", "note", "circled", "write-in"]

_CIRCLED_NUMBER = "[①-⑳⓪⓿❶-➓]"
_CIRCLED = re.compile(f"({_CIRCLED_NUMBER})")
_CIRCLED_OR_UNKNOWN = re.compile(rf"({_CIRCLED_NUMBER}|\b{UNKNOWN}\b)")
_UNUSUAL_SPACE = re.compile(r"[^\S\n\xa0]")
_VARIATION_SELECTORS = "\ufe0e\ufe0f"


class Run(NamedTuple):
    text: str
    style: RunStyle = "plain"

    @property
    def is_words(self) -> bool:
        """Words may be broken between lines. A mark or a box is one thing."""
        return self.style in ("plain", "term")


def runs_of(pieces: Sequence[Piece], write_in: bool = False) -> list[Run]:
    """With `write_in`, the word "unknown" becomes a box for a pencil."""
    set_apart = _CIRCLED_OR_UNKNOWN if write_in else _CIRCLED
    runs = []
    for piece in pieces:
        if piece.is_note:
            letters = " ".join(mark[1:] for mark in piece.marks)
            runs.append(Run(_printable(letters), "note"))
            continue
        for text in set_apart.split(true_minus(_printable(piece.text))):
            if write_in and text == UNKNOWN:
                runs.append(Run(text, "write-in"))
            elif _CIRCLED.fullmatch(text):
                runs.append(Run(text, "circled"))
            elif piece.marks == TERM:
                runs.append(Run(text, "term"))
            else:
                runs.append(Run(text))
    return [run for run in runs if run.text]


def _printable(text: str) -> str:
    """With plain spaces, and without the characters that have no shape."""
    if text.isascii() and text.isprintable():
        return text
    text = _UNUSUAL_SPACE.sub(" ", unicodedata.normalize("NFC", text))
    return "".join(filter(_has_shape, text))


def _has_shape(character: str) -> bool:
    return unicodedata.category(character) != "Cf" and character not in _VARIATION_SELECTORS
