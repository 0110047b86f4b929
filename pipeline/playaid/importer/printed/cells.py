"""A chart as it is printed: rows of cells that have been read, and the text that goes with them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import prod
from typing import NamedTuple

from playaid.core.message import Message
from playaid.paper.geometry import Rect, around
from playaid.paper.page import Phrase, Unsure

_WORD_CUT_IN_TWO = re.compile(r"(?<=[A-Za-z][a-z])-\n(?=[a-z]{2})")
_SPACE_BESIDE_SIGN = re.compile(r" (?=[/)%,:*†^])|(?<=[/(]) |^[-+−–] (?=\d)|(?<=\d) (?=\+$)")
_SPACED_OUT = re.compile(r"(?:[A-Zl\d/+\-–−]{1,4} )+[A-Zl\d/+\-–−]{1,4}")


@dataclass(eq=False)
class PrintedCell:
    """A cell, a heading or a line of text."""

    text: str  # As it was read. This is what the scan will have.
    rect: Rect | None = None
    confidence: float = 1
    others: tuple[str, ...] = ()  # What else it may be, the likeliest first.
    unsure: Unsure | None = None
    is_one_line: bool = True
    # What the chart's pattern shows it to be, which is recorded as an inference.
    repaired: str | None = None
    why_repaired: Message | None = None

    @property
    def best(self) -> str:
        return self.text if self.repaired is None else self.repaired

    @property
    def is_exact(self) -> bool:
        """Whether it is a PDF's own text. No reader is ever wholly confident."""
        return self.confidence == 1

    def repair(self, text: str, template: str) -> None:
        """The template gives the reason, and may quote `was` and `now`."""
        self.repaired = text
        self.why_repaired = Message(template, was=self.text, now=text)
        self.others = tuple(other for other in self.others if other != text)

    def prefer(self, other: str) -> None:
        """Take another of a doubted cell's readings for its text. It stays in doubt."""
        if other:
            others = (self.text, *(each for each in self.others if each != other))
            self.text, self.others = other, tuple(filter(None, others))

    def doubt(self, why: Unsure, *others: str) -> None:
        if why is Unsure.BREAKS_PATTERN or not self.unsure:
            self.unsure = why
        self.others = tuple(dict.fromkeys((*others, *self.others)))


PrintedRow = list[PrintedCell]


@dataclass(eq=False)
class PrintedChart:
    header: list[PrintedRow]  # Any rows of groups, and then the headings. Empty if it has none.
    body: list[PrintedRow]
    label_column: int
    rect: Rect
    size: float
    title: PrintedCell | None = None
    captions: list[PrintedCell] = field(default_factory=list)  # Between the title and the table.
    axis_title: PrintedCell | None = None  # What the columns measure.
    notes: list[PrintedCell] = field(default_factory=list)  # A paragraph each.


class PageCharts(NamedTuple):
    charts: list[PrintedChart]
    other_text: list[PrintedCell]  # The paragraphs that go with no chart. A legend may be here.
    has_illegible_table: bool = False


def cell_of(phrases: Sequence[Phrase]) -> PrintedCell:
    """One cell of some lines of print, from the top down."""
    if not phrases:
        return PrintedCell("")
    texts = [phrase.text for phrase in phrases]
    others = [
        _run_together([*texts[:index], other, *texts[index + 1 :]])
        for index, phrase in enumerate(phrases)
        if phrase.reading.unsure or len(phrases) == 1
        for other in phrase.reading.others
    ]
    return PrintedCell(
        _run_together(texts),
        around(phrase.rect for phrase in phrases),
        prod(phrase.reading.confidence for phrase in phrases),
        tuple(others),
        next((phrase.reading.unsure for phrase in phrases if phrase.reading.unsure), None),
        is_one_line=len(phrases) == 1,
    )


def _run_together(lines: Sequence[str]) -> str:
    text = _WORD_CUT_IN_TWO.sub("", "\n".join(lines))
    return " ".join(re.sub(r"(?<=[a-z]-)\n", "", text).split())


def closed_up(text: str, is_one_line: bool) -> str:
    """Without the spaces that are only loose setting: `D 1 / 2` is `D1/2`, and `- 5` is `-5`."""
    text = re.sub(r"(?<=\d)(?=or\b|to\b)", " ", text)
    text = re.sub(r"^(\d+[-–]) (?=\d+$)", r"\1", text)
    has_lone_characters = any(len(word) == 1 for word in text.split())
    is_two_numbers = re.search(r"\d \d", text) and not re.fullmatch(
        r"[-+−–]? ?\d \d(?: ?\+)?", text
    )
    has_word = re.search(r"(?:^| )[A-Z]{2,}(?: |$)", text)  # `2 MP` keeps its space.
    if (
        is_one_line
        and has_lone_characters
        and _SPACED_OUT.fullmatch(text)
        and not is_two_numbers
        and not has_word
    ):
        return text.replace(" ", "")
    return _SPACE_BESIDE_SIGN.sub(lambda found: found[0].strip(), text)
