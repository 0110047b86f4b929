"""Measure text and break its lines here, so that WeasyPrint has to lay a page out only once."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from markupsafe import Markup, escape

from playaid.core.codes import UNKNOWN
from playaid.core.marks import Piece
from playaid.publish.pdf.fonts import Face, ems
from playaid.publish.table import true_minus

CELL_SIZE = 9
NOTE_SIZE = 8
LONGEST_WORD = 130  # Anything wider, such as an address, may break between any two letters.


INFERRED_MARK = Piece("", ("^?",))
TERM = ("term",)  # As a piece's marks, it sets the piece in bold.

# These agree with aid.css.
_CIRCLED_SIZE = 11.5
_WRITE_IN_PADDING = 9
_TAGS = {
    "": "{}",
    "term": "<b>{}</b>",
    "note": "<sup>{}</sup>",
    "circled": '<span class="circled">{}</span>',
    "write-in": '<span class="write-in">{}</span>',
}

_CIRCLED = "①-⑳⓪⓿❶-➓"
# A sign stays with what follows it, and so does "night:" or "x". A unit stays with its number.
_BOUND_SPACE = re.compile(
    r"((?:^|(?<=\s))[·•−]|^\+|[^\W\d]:(?= \S{1,4}(?:\s|$))|\d(?= (?:[A-Z]{2,3}|mp)\b)) ",
    re.MULTILINE,
)
# A line may end after a slash or hyphen between two long words, or after a Chinese character.
_BREAKS = re.compile(r"([ \n]+|(?<=[^\W\d]{5}[/-])(?=[^\W\d]{6})|(?<=[぀-鿿])(?=[぀-鿿]))")


class Run(NamedTuple):
    text: str
    style: str = ""


class Word(NamedTuple):
    runs: tuple[Run, ...]
    width: float
    before: str  # A space, a line feed, or nothing.


def runs_of(pieces: Sequence[Piece], write_in: bool = False) -> list[Run]:
    runs = []
    special = f"([{_CIRCLED}]|\\b{UNKNOWN}\\b)" if write_in else f"([{_CIRCLED}])"
    for piece in pieces:
        if piece.is_note:
            runs.append(Run(_printable(" ".join(mark[1:] for mark in piece.marks)), "note"))
            continue
        plain = "term" if piece.marks == TERM else ""
        for index, part in enumerate(re.split(special, true_minus(_printable(piece.text)))):
            style = "write-in" if part == UNKNOWN else "circled"
            runs.append(Run(part, style if index % 2 else plain))
    return [run for run in runs if run.text]


def _printable(text: str) -> str:
    """With plain spaces, and without the characters that have no shape."""
    if text.isascii() and text.isprintable():
        return text
    text = re.sub(r"[^\S\n\xa0]", " ", unicodedata.normalize("NFC", text))
    return "".join(c for c in text if unicodedata.category(c) != "Cf" and c not in "\ufe0e\ufe0f")


class Text:
    """A cell, title or note. Widths are in points, at the smallest size of type."""

    def __init__(
        self,
        runs: Sequence[Run],
        face: Face = "regular",
        size: float = CELL_SIZE,
        spacing: float = 0,
        itemized: bool = False,
    ) -> None:
        self._face, self._size = face, size
        self._space = ems(" ", face) * size + spacing
        self.words = list(self._words(runs))
        self._lines: dict[tuple[float, float], int] = {}
        self.fewest_lines = 1 + sum(word.before == "\n" for word in self.words[1:])
        # Where each line is an item, one that runs over is set in, so as not to seem the next.
        self._run_over = "   " if itemized and self.fewest_lines > 1 else ""
        self._set_in = len(self._run_over) * self._space
        self.narrowest = max((word.width for word in self.words), default=0.0) + self._set_in
        self.widest = line = 0.0
        for index, word in enumerate(self.words):
            line = word.width if not index or word.before == "\n" else line + self._step(word)
            self.widest = max(self.widest, line)

    def run_width(self, run: Run) -> float:
        match run.style:
            case "term":
                return ems(run.text, "bold") * self._size
            case "note":
                return ems(run.text, "bold") * NOTE_SIZE + 1
            case "circled":
                return ems(run.text, "regular") * _CIRCLED_SIZE
            case "write-in":
                return ems(run.text, "regular") * self._size + _WRITE_IN_PADDING
        return ems(run.text, self._face) * self._size

    def _words(self, runs: Sequence[Run]) -> Iterator[Word]:
        held: list[Run] = []
        before = ""
        for run in runs:
            bound = _BOUND_SPACE.sub("\\1\xa0", run.text) if " " in run.text else run.text
            parts = _BREAKS.split(bound) if run.style in ("", "term") else [run.text]
            for index, part in enumerate(parts):
                if index % 2:
                    yield from self._word(held, before)
                    held, before = [], "\n" if "\n" in part else part[:1]
                elif part:
                    held.append(Run(part.replace("\xa0", " "), run.style))
        yield from self._word(held, before)

    def _word(self, runs: Sequence[Run], before: str) -> Iterator[Word]:
        width = sum(map(self.run_width, runs))
        if width > LONGEST_WORD:
            for letter in (Run(each, run.style) for run in runs for each in run.text):
                yield Word((letter,), self.run_width(letter), before)
                before = ""
        elif runs:
            yield Word(tuple(runs), width, before)

    def _step(self, word: Word) -> float:
        return word.width + (self._space if word.before else 0)

    def _starts(self, width: float, indent: float = 0) -> list[int]:
        """The first word of each line. Every line but the first is indented."""
        starts, line = [0], 0.0
        for index, word in enumerate(self.words):
            line += self._step(word) if index else word.width
            if index and (word.before == "\n" or line > width + 1e-6):
                starts.append(index)
                line = indent + word.width + (0 if word.before == "\n" else self._set_in)
        return starts

    def lines(self, width: float, indent: float = 0) -> int:
        if width >= self.widest + indent:
            return self.fewest_lines
        if (width, indent) not in self._lines:
            self._lines[width, indent] = len(self._starts(width, indent))
        return self._lines[width, indent]

    def width_for(self, lines: int) -> int:
        """The least width at which it takes no more than so many lines."""
        low, high = ceil(self.narrowest), ceil(self.widest)
        while low < high:
            middle = (low + high) // 2
            low, high = (low, middle) if self.lines(middle) <= lines else (middle + 1, high)
        return low

    def html(self, width: float, indent: float = 0, balanced: bool = False) -> Markup:
        if balanced and width < self.widest:
            width = min(width, self.width_for(self.lines(width)))
        starts = set(self._starts(width, indent))
        runs: list[Run] = []
        for index, word in enumerate(self.words):
            between = word.before if index else ""
            if index and index in starts and between != "\n":
                between = "\n" + self._run_over
            in_term = between == " " and runs[-1].style == word.runs[0].style == "term"
            for run in (Run(between, "term" if in_term else ""), *word.runs):
                if runs and run.style == runs[-1].style and run.style in ("", "term"):
                    runs[-1] = Run(runs[-1].text + run.text, run.style)
                elif run.text:
                    runs.append(run)
        return Markup("".join(_TAGS[run.style].format(escape(run.text)) for run in runs))
