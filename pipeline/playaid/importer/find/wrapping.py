"""Join the lines of a paragraph that was wrapped to fit its page, as the text of a PDF is.

AE = Attacker eliminated. DE = Defender          -1  Target is in woods or in a
Eliminated. EX = Exchange.                           Wooden Building

The entries of a list also follow line on line, and often have no stops. So a line goes on with the
one above only where their words or their margins show it.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from playaid.importer.find.blocks import MAX_LINE_LENGTH
from playaid.importer.find.pieces import Passage, Piece
from playaid.importer.looks import LINKING_WORDS, NO_TITLE, SHORT_LINE, SIGNS, title_strength
from playaid.importer.rules.effects import effects_in
from playaid.importer.rules.headings import heading_of

# No page wraps its lines at a width outside these, in characters.
MIN_WIDTH = 36
MAX_WIDTH = 140
MAX_PARAGRAPH_LINES = 40
_FULL = 0.85  # Of the width. Letters differ in size, so full lines differ in length.
_MAX_FRAGMENT_WORDS = 3

_CODE = r"[^\s=,;:]{1,8}(?:(?:,| or| /) [^\s=,;:]{1,8})*(?: \([^()]{1,20}\))?"
_DEFINITION = rf"{_CODE}(?: ?= ?\S|: \S)"
_OPENS_DEFINITION = re.compile(
    rf"(?![a-z]{{3}})(?:{_DEFINITION}|\S{{1,4}}(?: [-–—] |\t|  )|[A-Z][A-Z\d#]{{1,3}} [A-Z][a-z])"
)
_LATER_DEFINITION = re.compile(rf"[.;] {_DEFINITION}")
_LINK_AFTER_CODE = re.compile(r"= |\([A-Z][a-z]+\)(?::| =|,|$)")
_BULLET = re.compile(rf"[-–•·▪◦] |[{SIGNS}^]|\(?(?:\d\d?|[a-z])[.)] [A-Z+\-−]|\[\w\w?\]")
_STOP = re.compile(r"(?<!\bvs)(?<!\be\.g)(?<!\bi\.e)[.!?][)\"”]?(?: |$)")
_NEEDS_MORE = LINKING_WORDS | {
    *("a", "or", "but", "if", "when", "unless", "than", "as", "are", "be", "has", "have", "may"),
    *("must", "to", "by", "for", "on", "per", "each", "every", "its", "their", "above", "below"),
}
_KEEPS_HYPHEN = re.compile(r"(?i)(?:\d|\b(?:non|self|half|one|two|three|four|six|ten))[-\u2010]$")


def unwrapped(pieces: Sequence[Piece]) -> list[Piece]:
    """With one passage for each paragraph."""
    done: list[Piece] = []
    for is_plain, run in groupby(pieces, _is_plain_line):
        if is_plain:
            done += unwrapped_lines(line for line in run if isinstance(line, Passage))
        else:
            done += run
    return done


def unwrapped_lines(lines: Iterable[Passage]) -> Iterator[Passage]:
    """A gap, or a move to another column of a table, ends a paragraph."""
    run: list[Passage] = []
    for line in lines:
        if run and not (line.column == run[-1].column and line.lines[0] == run[-1].lines[-1] + 1):
            yield from paragraphs(run)
            run = []
        run.append(line)
    yield from paragraphs(run)


def paragraphs_in_cell(cell: Passage) -> Iterator[Passage]:
    """One cell may hold a whole legend, or a list, with an entry to a line."""
    lines = [cell._replace(text=text) for text in cell.text.split("\n") if text]
    return (paragraph._replace(lines=cell.lines) for paragraph in paragraphs(lines))


def _is_plain_line(piece: Piece) -> bool:
    if not isinstance(piece, Passage) or len(piece.text) > MAX_LINE_LENGTH:
        return False
    return piece.column is None and not piece.is_heading


def paragraphs(run: Sequence[Passage]) -> Iterator[Passage]:
    """Of lines that have no gap between them."""
    if not run:
        return
    width = max(MIN_WIDTH, *(line.indent + len(line.text) for line in run))
    definitions = [index for index, line in enumerate(run) if _has_definition(line.text)]
    paragraph = _Paragraph(run[0], width, follows_unstopped=False)
    for index, line in enumerate(run[1:], 1):
        is_in_legend = bool(definitions) and definitions[0] < index <= definitions[-1]
        if paragraph.goes_on_in(line, is_in_legend):
            paragraph.add(line)
        else:
            yield paragraph.whole
            paragraph = _Paragraph(line, width, paragraph.is_unstopped_entry)
    yield paragraph.whole


class _Paragraph:
    def __init__(self, first: Passage, width: int, follows_unstopped: bool) -> None:
        self.whole = self._last = first
        self._width = width
        self._follows_unstopped = follows_unstopped  # Then the lack of a stop shows nothing.

    def add(self, line: Passage) -> None:
        self.whole = joined(self.whole, line)
        self._last = line

    @property
    def is_unstopped_entry(self) -> bool:
        text = self.whole.text
        is_entry = _opens_an_entry(text) or bool(effects_in(text))
        return is_entry and not text.endswith((".", ":"))

    def goes_on_in(self, line: Passage, is_in_legend: bool) -> bool:
        """`is_in_legend` says that codes are defined both above the line, and in it or below."""
        if len(self.whole.lines) >= MAX_PARAGRAPH_LINES or _BULLET.match(line.text):
            return False
        if self._last.text.endswith("=") or _LINK_AFTER_CODE.match(line.text):
            return True
        if self._is_full_before(line):
            return self._was_wrapped_before(line, is_in_legend)
        return self._is_broken_off_before(line)

    def _is_full_before(self, line: Passage) -> bool:
        """Whether the next word would not have fitted."""
        length = self._last.indent + len(self._last.text)
        next_word = line.text.partition(" ")[0]
        return self._width <= MAX_WIDTH and length + 1 + len(next_word) > self._width * _FULL

    def _was_wrapped_before(self, line: Passage, is_in_legend: bool) -> bool:
        text, following = self.whole.text, line.text
        if text.endswith(":"):
            is_run_on_list = _starts_small(following) and "," in following
            return (self._has_whole_sentence or is_run_on_list) and not _opens_an_entry(following)
        if _opens_an_entry(following):
            return self._is_mid_sentence_before_entry(following)
        if _starts_small(following) and not text.endswith("."):
            return True
        if self._is_a_title or (heading_of(following) and not following.endswith(".")):
            return False
        if line.indent > self.whole.indent and self._may_hang:
            return True
        if text.endswith((".", "!", "?")):
            return is_in_legend and _has_definition(text)
        return _is_unfinished(text) or self._is_stopped_in(following)

    def _is_broken_off_before(self, line: Passage) -> bool:
        """Where a line is short, only plain signs will do."""
        text, following = self.whole.text, line.text
        if text.endswith(":") or _opens_an_entry(following) or effects_in(following):
            return False
        if line.indent > self.whole.indent and _opens_an_entry(text):
            return self._may_hang
        if text.endswith(".") or _starts_small(text):
            return False
        return _starts_small(following) or (_is_unfinished(text) and _opens_an_entry(text))

    def _is_mid_sentence_before_entry(self, following: str) -> bool:
        """
        Air support gives a +1 DRM. Attacks at night suffer
        -2 DRM.                                                <- this is no entry
        """
        text = self.whole.text
        if text.endswith((".", ",", ";")) or self._follows_unstopped or heading_of(text):
            return False
        if _opens_an_entry(text):
            return self._has_whole_sentence and not _OPENS_DEFINITION.match(following)
        return _is_unfinished(text) or self._has_whole_sentence

    def _is_stopped_in(self, following: str) -> bool:
        """Whether the open sentence ends in the next line, which is no sentence of its own."""
        stop = _STOP.search(following)
        if self._follows_unstopped or not (stop or self._has_whole_sentence):
            return False
        words = following[: stop.start() if stop else None].split()
        if not words or not words[0].istitle() or not words[0][0].isalpha():
            return True  # A number, a code or a bracket.
        if effects_in(" ".join(words)):
            return False
        is_cut_name = self.whole.text.rpartition(" ")[2].istitle() and self._has_whole_sentence
        return is_cut_name or len(words) <= _MAX_FRAGMENT_WORDS

    @property
    def _has_whole_sentence(self) -> bool:
        return bool(_STOP.search(self.whole.text))

    @property
    def _is_a_title(self) -> bool:
        text = self.whole.text
        if heading_of(text):
            return True
        return title_strength(text) not in (NO_TITLE, SHORT_LINE) and not _is_unfinished(text)

    @property
    def _may_hang(self) -> bool:
        """What is set in under "+1 for each of the following" is a list."""
        return not self.whole.text.endswith(("following", "these"))


def _opens_an_entry(text: str) -> bool:
    if _BULLET.match(text) or _OPENS_DEFINITION.match(text):
        return True
    effects = effects_in(text)
    if not effects or effects[0].start > 0 or _starts_small(text):
        return False
    return not text.startswith((".", ",", ";", ")"), effects[0].end)


def _has_definition(text: str) -> bool:
    return bool(_OPENS_DEFINITION.match(text) or _LATER_DEFINITION.search(text))


def _starts_small(text: str) -> bool:
    return bool(re.match(r"\(?(?:[a-z]{2}|a )", text))


def _is_unfinished(text: str) -> bool:
    if text.endswith((",", ";", " -", " –", " —")) or text.count("(") > text.count(")"):
        return True
    return text.rpartition(" ")[2] in _NEEDS_MORE


def joined(above: Passage, line: Passage) -> Passage:
    """A word that the line's end has broken is made whole."""
    start = f"{above.text} "
    if re.search(r"\w[-\u2010\xad]$", above.text) and _starts_small(line.text):
        start = above.text if _KEEPS_HYPHEN.search(above.text) else above.text[:-1]
    return above._replace(lines=above.lines + line.lines, text=start + line.text)
