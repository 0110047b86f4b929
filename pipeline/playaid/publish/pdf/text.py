"""Measure text and break its lines here, so that WeasyPrint has to lay a page out only once."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from markupsafe import Markup, escape

from playaid.publish.pdf.fonts import Face, ems, in_main_font
from playaid.publish.pdf.runs import Run, RunStyle

# These agree with aid.css.
CELL_SIZE = 9
NOTE_SIZE = 8
_NOTE_MARK_PADDING = 1
_CIRCLED_SIZE = 11.5
_WRITE_IN_PADDING = 3.2  # In ems, as is the next.
_STEP_PADDING = 0.6
_TAGS: dict[RunStyle, Markup] = {
    "plain": Markup("{}"),
    "term": Markup("<b>{}</b>"),
    "note": Markup("<sup>{}</sup>"),
    "circled": Markup('<span class="circled">{}</span>'),
    "write-in": Markup('<span class="write-in">{}</span>'),
    "step": Markup('<b class="step">{}</b>'),
}

_WIDEST_WORD = 130  # Anything wider, such as an address, may break between any two letters.
_ROUNDING = 1e-6
_NO_BREAK_SPACE = "\xa0"

# What stays on one line with the word after it.
_BOUND_TO_NEXT = re.compile(
    r"""
    (   (?: ^ | (?<=\s) ) [·•−]                     # a bullet or minus:  "• Woods", "− 2"
      | ^ \+                                        # an opening plus:    "+ 1"
      | [^\W\d] : (?= [ ] \S{1,4} (?: \s | $ ) )    # a case's name:      "night: 2"
      | \( \w{1,5} (?= [ ] \w{1,2} \) )             # a short bracket:    "(guns P)"
      | \d (?= [ ] (?: [A-Z]{2,3} | mp ) \b )       # a unit's number:    "2 MP"
    ) [ ]
    """,
    re.MULTILINE | re.VERBOSE,
)
_LINE_MAY_END = re.compile(
    r"""
    (   [ \n]+
      | (?<= [^\W\d]{5} [/-] ) (?= [^\W\d]{6} )     # between long words: "Infantry/Cavalry"
      | (?<= [぀-鿿] ) (?= [぀-鿿] )                 # between Chinese or Japanese characters
    )
    """,
    re.VERBOSE,
)


class Word(NamedTuple):
    runs: tuple[Run, ...]
    width: float
    before: str  # A space, a line feed, or nothing.

    @property
    def starts_line(self) -> bool:
        return self.before == "\n"


class Text:
    """A cell, title or note. Widths are in points, at the smallest size of type.

    In `itemized` text each line is an item, so one that runs over is set in:

        Blocks the line of
           sight                <- not an item of its own
        No charges
    """

    def __init__(
        self,
        runs: Sequence[Run],
        face: Face = "regular",
        size: float = CELL_SIZE,
        spacing: float = 0,
        itemized: bool = False,
    ) -> None:
        self._face = face
        self._size = size
        self._space_width = ems(" ", face) * size + spacing
        self._line_counts: dict[tuple[float, float], int] = {}
        self.words = list(self._words(runs))
        self.fewest_lines = 1 + sum(word.starts_line for word in self.words[1:])
        self._run_over = ""
        if itemized and self.fewest_lines > 1:
            self._run_over = "   "
        self._run_over_width = len(self._run_over) * self._space_width
        # Its width with every line broken that can be, and with none.
        self.narrowest = max((word.width for word in self.words), default=0) + self._run_over_width
        self.widest = self._unwrapped_width()

    def run_width(self, run: Run) -> float:
        match run.style:
            case "term":
                return ems(run.text, "bold") * self._size
            case "note":
                return ems(run.text, "bold") * NOTE_SIZE + _NOTE_MARK_PADDING
            case "circled":
                return ems(run.text, "regular") * _CIRCLED_SIZE
            case "write-in":
                return (ems(run.text, "regular") + _WRITE_IN_PADDING) * self._size
            case "step":
                return (ems(run.text, "bold") + _STEP_PADDING) * self._size
        return ems(run.text, self._face) * self._size

    def lines(self, width: float, indent: float = 0) -> int:
        """How many lines it takes. Every line but the first is indented."""
        if width >= self.widest + indent:
            return self.fewest_lines
        if (width, indent) not in self._line_counts:
            self._line_counts[width, indent] = 1 + len(self._breaks(width, indent))
        return self._line_counts[width, indent]

    def width_for(self, lines: int) -> int:
        """The least width at which it takes no more than so many lines."""
        widths = range(ceil(self.narrowest), ceil(self.widest))
        return widths.start + bisect_left(widths, True, key=lambda each: self.lines(each) <= lines)

    def html(self, width: float, indent: float = 0, balanced: bool = False) -> Markup:
        """With a line feed at each break. Balanced lines are as short as their number allows."""
        if balanced and width < self.widest:
            width = min(width, self.width_for(self.lines(width)))
        breaks = self._breaks(width, indent)
        runs: list[Run] = []
        for index, word in enumerate(self.words):
            if index in breaks and not word.starts_line:
                runs.append(Run("\n" + self._run_over))
            elif index and word.before:
                runs.append(_gap_between(runs[-1], word))
            runs += word.runs
        return Markup("").join(_TAGS[run.style].format(_level(run.text)) for run in _joined(runs))

    def _words(self, runs: Sequence[Run]) -> Iterator[Word]:
        """A word may have several runs, such as a figure and its note's letter."""
        word_runs: list[Run] = []
        before = ""
        for run in runs:
            for index, text in enumerate(_split_at_gaps(run)):
                is_gap = index % 2
                if is_gap:
                    yield from self._word_or_letters(word_runs, before)
                    word_runs = []
                    before = "\n" if "\n" in text else text[:1]
                elif text:
                    word_runs.append(Run(text.replace(_NO_BREAK_SPACE, " "), run.style))
        yield from self._word_or_letters(word_runs, before)

    def _word_or_letters(self, runs: Sequence[Run], before: str) -> Iterator[Word]:
        if not runs:
            return
        width = sum(map(self.run_width, runs))
        if width <= _WIDEST_WORD:
            yield Word(tuple(runs), width, before)
            return
        for run in runs:
            for character in run.text:
                letter = Run(character, run.style)
                yield Word((letter,), self.run_width(letter), before)
                before = ""

    def _advance(self, word: Word) -> float:
        """What a word adds to a line that has already begun."""
        if word.before:
            return word.width + self._space_width
        return word.width

    def _unwrapped_width(self) -> float:
        widest = line = 0.0
        for index, word in enumerate(self.words):
            if index == 0 or word.starts_line:
                line = word.width
            else:
                line += self._advance(word)
            widest = max(widest, line)
        return widest

    def _breaks(self, width: float, indent: float) -> set[int]:
        """The first word of each line but the first."""
        breaks = set()
        line = 0.0
        for index, word in enumerate(self.words):
            if index == 0:
                line = word.width
            elif word.starts_line:
                breaks.add(index)
                line = indent + word.width
            elif line + self._advance(word) > width + _ROUNDING:
                breaks.add(index)
                line = indent + word.width + self._run_over_width
            else:
                line += self._advance(word)
        return breaks


def _level(text: str) -> Markup:
    """Another font has another baseline, which would make its line taller than was measured.

    So text that needs one goes in a span, which aid.css gives no height of its own.
    """
    if in_main_font(text):
        return escape(text)
    return Markup("<span>{}</span>").format(text)


def _split_at_gaps(run: Run) -> list[str]:
    """Text and gap in turn, where a gap is a place at which a line may end."""
    text = _BOUND_TO_NEXT.sub(rf"\1{_NO_BREAK_SPACE}", run.text)
    if run.is_words:
        return _LINE_MAY_END.split(text)
    return [run.text]


def _gap_between(previous: Run, word: Word) -> Run:
    """A space inside a term belongs to it, so that the term stays one element."""
    if word.before == " " and previous.style == word.runs[0].style == "term":
        return Run(" ", "term")
    return Run(word.before)


def _joined(runs: Sequence[Run]) -> list[Run]:
    """With neighbouring words of one style as one run."""
    joined: list[Run] = []
    for run in runs:
        if joined and run.is_words and run.style == joined[-1].style:
            joined[-1] = Run(joined[-1].text + run.text, run.style)
        else:
            joined.append(run)
    return joined
