"""Marks on a cell or label: note letters such as `^a`, and signs such as `*`."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from playaid.core.frozen import Frozen
from playaid.core.keys import Keys


class Mark(NamedTuple):
    mark: str
    means: str
    flag: str  # A few words that a lookup prints beside the result.
    sets: Frozen[Any]
    on: tuple[str, ...]  # The codes that it may stand on; any, if empty.
    lines: tuple[int, ...]


class Piece(NamedTuple):
    """A stretch of a cell: plain text, or the marks written at one spot."""

    text: str
    marks: tuple[str, ...] = ()

    @property
    def is_note(self) -> bool:
        return bool(self.marks) and self.marks[0].startswith("^")


def read_marks(chart: Keys) -> dict[str, Mark]:
    return {
        mark: Mark(
            mark,
            keys.text("means"),
            keys.text("flag", ""),
            keys.values("sets"),
            keys.texts("on"),
            keys.lines(),
        )
        for mark, keys in chart.named_tables("marks", "means flag sets on lines", "means").items()
        if mark
    }


class MarkFinder:
    """Finds every note letter, defined or not, and the signs that the chart defines."""

    def __init__(self, marks: Iterable[str]) -> None:
        self._signs = sorted((m for m in marks if not m.startswith("^")), key=len, reverse=True)
        # A sign counts only whole and after something: `**` is not two of `*`.
        signs = "".join(
            rf"|(?<=\w|\)) ?\b{re.escape(sign)}\b"
            if sign[0].isalnum()
            else rf"|(?<=[^\s{re.escape(sign[0])}]) ?{re.escape(sign)}(?!{re.escape(sign[-1])})"
            for sign in self._signs
        )
        self._pattern = rf" ?\^(?:\{{([^{{}}]*)\}}|(\w+)){signs}"

    def pieces(self, text: str) -> list[Piece]:
        if "^" not in text and not any(sign in text for sign in self._signs):
            return [Piece(text)]
        pieces, start = [], 0
        for match in re.finditer(self._pattern, text):
            letters = (match[1] or match[2] or "").replace(",", " ").split()
            marks = tuple(f"^{letter}" for letter in letters) or (match[0].strip(),)
            pieces += [Piece(text[start : match.start()]), Piece(match[0], marks)]
            start = match.end()
        return [piece for piece in (*pieces, Piece(text[start:])) if piece.text]

    def split(self, text: str) -> tuple[str, tuple[str, ...]]:
        """The text without its marks, and the marks."""
        pieces = self.pieces(text)
        bare = "".join(piece.text for piece in pieces if not piece.marks)
        return bare.strip(), tuple(mark for piece in pieces for mark in piece.marks)

    def printed(self, text: str) -> str:
        """The text with its signs, but without the markup of note letters."""
        return "".join(piece.text for piece in self.pieces(text) if not piece.is_note).strip()
