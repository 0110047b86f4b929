"""What is printed on a page, in the same terms for a picture and for a PDF's text.

Lengths are in pixels of the straightened page. A *size* is the height of a capital letter, and
nearly every threshold in this package is a number of sizes, so that none depends on resolution.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from statistics import median
from typing import TYPE_CHECKING, NamedTuple, Protocol

from playaid.paper.geometry import Rect, around

if TYPE_CHECKING:
    from PIL import Image

SMALLEST_WORD = 0.8  # In the page's usual sizes. A word such as "or" has no tall letter to measure.
DOUBLE_RULE = 0.7  # In sizes. Two rules that are further apart belong to two boxes.


class PageWord(NamedTuple):
    """Glyphs with no space between them."""

    rect: Rect
    baseline: float
    size: float
    is_mark: bool = False  # A dash or a dot, whose baseline and size are only estimates.
    text: str = ""  # From a PDF. A picture's words are read once the layout is known.
    glyphs: tuple[int, ...] = ()  # From a picture: the numbers of its blots of ink.
    is_turned: bool = False  # A whole heading, which runs up or down the page.
    sunk: float = 0  # How far its baseline was moved down, to be in line with such headings.


class Ruling(NamedTuple):
    """The straight lines of a page."""

    across: list[Rect]
    down: list[Rect]
    band_edges: list[Rect]  # Where one shade of the ground meets another, above and below.

    def dividers(self) -> list[Rect]:
        """All that may part one row from the next."""
        return [*self.across, *self.band_edges]


class PageContent(NamedTuple):
    words: list[PageWord]
    ruling: Ruling
    size: float  # Of most of its text.


class Unsure(Enum):
    """Why a reading is in doubt. Each value is the doubt's code."""

    READERS_DIFFER = "readers-differ"
    FAINT = "faint"
    UNREADABLE = "unreadable"
    LOOKS_LIKE_ANOTHER = "looks-like-another"
    STRAY_MARK = "stray-mark"
    BREAKS_PATTERN = "breaks-pattern"
    SPANS_COLUMNS = "spans-columns"
    SPANS_ROWS = "spans-rows"
    BLANK = "blank"


class TextReading(NamedTuple):
    """What some print says, and what else it might say."""

    text: str
    confidence: float = 1  # From 0 to 1.
    others: tuple[str, ...] = ()
    unsure: Unsure | None = None


@dataclass(eq=False)
class Phrase:
    """Words that run on along a line: one line of a cell, of a title or of prose."""

    words: list[PageWord]
    reading: TextReading = field(default=TextReading(""))

    @cached_property
    def rect(self) -> Rect:
        return around(word.rect for word in self.words)

    @cached_property
    def is_mark(self) -> bool:
        return all(word.is_mark for word in self.words)

    @property
    def is_turned(self) -> bool:
        return self.words[0].is_turned

    @cached_property
    def _lettered(self) -> list[PageWord]:
        return [word for word in self.words if not word.is_mark] or self.words

    @cached_property
    def baseline(self) -> float:
        return median(word.baseline for word in self._lettered)

    @cached_property
    def size(self) -> float:
        sizes = sorted(word.size for word in self._lettered)
        return sizes[len(sizes) * 2 // 3]

    @property
    def middle(self) -> float:
        """Half way up its capitals."""
        return self.baseline - self.size / 2

    @property
    def text(self) -> str:
        return self.reading.text


class PrintedPage(Protocol):
    """A page of a picture or of a PDF's text, whose words are found but not yet read."""

    @property
    def content(self) -> PageContent: ...

    def read_cells(self, tables: Sequence[Sequence[Phrase]]) -> None:
        """Give each phrase of each table its reading, with all the care there is."""

    def read_text(self, lines: Sequence[Phrase]) -> None:
        """Give each line of prose its reading."""

    def has_trace(self, rect: Rect) -> bool:
        """Whether there is faint ink where no word was found."""

    def picture(self) -> "Image.Image":
        """The page as people see it, with the same pixels as its words."""


def one_phrase(phrases: Iterable[Phrase]) -> Phrase:
    words = [word for phrase in phrases for word in phrase.words]
    return Phrase(sorted(words, key=lambda word: word.rect.left))
