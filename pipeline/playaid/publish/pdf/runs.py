"""Cut a cell's or note's text into runs, each of which is set in one style."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Literal, NamedTuple

from playaid.core.marks import Piece
from playaid.publish.table import true_minus

INFERRED_MARK = Piece("", ("^?",))
ASSUMED_SIGN = "◊"  # A fresh import assumes nearly every rule, so the word would fill the page.
TERM = ("term",)  # As a piece's marks, it sets the piece in bold.
WRITE_IN = Piece("", ("write-in",))  # An empty box, for a pencil.

RunStyle = Literal["plain", "term", "note", "circled", "write-in", "step"]

_CIRCLED_NUMBER = "[①-⑳⓪⓿❶-➓]"
_CIRCLED = re.compile(f"({_CIRCLED_NUMBER})")
_UNUSUAL_SPACE = re.compile(r"[^\S\n\xa0]")
_VARIATION_SELECTORS = "\ufe0e\ufe0f"


class Run(NamedTuple):
    text: str
    style: RunStyle = "plain"

    @property
    def is_words(self) -> bool:
        """Words may be broken between lines. A mark or a box is one thing."""
        return self.style in ("plain", "term")


Paragraph = list[Run]
Block = list[Paragraph]  # Paragraphs that belong together, and so stay in one column.


def runs_of(pieces: Sequence[Piece]) -> list[Run]:
    runs = []
    for piece in pieces:
        if piece.is_note:
            letters = " ".join(mark[1:] for mark in piece.marks)
            runs.append(Run(_printable(letters), "note"))
            continue
        if piece == WRITE_IN:
            runs.append(Run("\xa0", "write-in"))
        for text in _CIRCLED.split(true_minus(_printable(piece.text))):
            if _CIRCLED.fullmatch(text):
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
