"""Marks on a cell or label: note letters such as `^a`, and signs such as `*`."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Any, NamedTuple

from playaid.core.frozen import Frozen
from playaid.core.keys import Keys

# `^a`, or several at once: `^{a,b}`.
_NOTES = r" ?\^(?:\{(?P<letters>[^{}]*)\}|(?P<letter>\w+))"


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
    entries = chart.named_tables("marks", "means flag sets on lines", "means")
    return {mark: _read_mark(mark, keys) for mark, keys in entries.items() if mark}


def _read_mark(mark: str, keys: Keys) -> Mark:
    return Mark(
        mark=mark,
        means=keys.text("means"),
        flag=keys.text("flag", ""),
        sets=keys.values("sets"),
        on=keys.texts("on"),
        lines=keys.lines(),
    )


def _sign_pattern(sign: str) -> str:
    """A sign counts only whole, and after something: `**` is not two of `*`."""
    escaped = re.escape(sign)
    is_raised = unicodedata.decomposition(sign[0]).startswith("<super>")  # As ¹ and ᵃ are.
    if sign[0].isalnum() and not is_raised:
        return rf"(?<=\w|\)) ?\b{escaped}\b"
    first, last = re.escape(sign[0]), re.escape(sign[-1])
    return rf"(?<=[^\s{first}]) ?{escaped}(?!{last})"


def _marks_in(match: re.Match[str]) -> tuple[str, ...]:
    letters = (match["letters"] or match["letter"] or "").replace(",", " ").split()
    return tuple(f"^{letter}" for letter in letters) or (match[0].strip(),)


class MarkFinder:
    """Finds every note letter, defined or not, and the signs that the chart defines."""

    def __init__(self, marks: Iterable[str]) -> None:
        signs = [mark for mark in marks if not mark.startswith("^")]
        longest_first = sorted(signs, key=len, reverse=True)
        self._pattern = re.compile("|".join([_NOTES, *map(_sign_pattern, longest_first)]))

    def pieces(self, text: str) -> list[Piece]:
        pieces, start = [], 0
        for match in self._pattern.finditer(text):
            pieces += [Piece(text[start : match.start()]), Piece(match[0], _marks_in(match))]
            start = match.end()
        if not pieces:
            return [Piece(text)]
        return [piece for piece in (*pieces, Piece(text[start:])) if piece.text]

    def split(self, text: str) -> tuple[str, tuple[str, ...]]:
        """The text without its marks, and the marks."""
        pieces = self.pieces(text)
        bare = "".join(piece.text for piece in pieces if not piece.marks)
        return bare.strip(), tuple(mark for piece in pieces for mark in piece.marks)

    def printed(self, text: str) -> str:
        """The text with its signs, but without the markup of note letters."""
        return "".join(piece.text for piece in self.pieces(text) if not piece.is_note).strip()
