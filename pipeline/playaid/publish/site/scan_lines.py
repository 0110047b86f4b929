"""A scan's line as a page shows it, and where on it each cell was read."""

import html
import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from playaid.sources.readers.inline import with_level_fractions

TAB = " ¦ "
BREAK = " ↵ "

# From where to where in a shown line, in characters.
Span = tuple[int, int]

_TAGS = {
    r"^\s*(?:<t(?:able|head|body|r)\b[^<>]*>\s*)*<t[dh]\b[^<>]*>": "",
    r"(?:</t[dh]>\s*)?<tr\b[^<>]*>\s*<t[dh]\b[^<>]*>": BREAK,
    r"(?:</t[dh]>\s*)?<t[dh]\b[^<>]*>": "\t",
    r"</p>\s*<p>|<br ?/?>": BREAK,
    r"<sup>": "^",
    r"</?(?:p|b|i|u|em|strong|small|span|su[bp]|t[dhr]|table|thead|tbody)(?: +\w+=[^<>]*)?>": "",
}
_WORD = re.compile(r'[^\s¦↵|;:,"]+')
_PARAGRAPH = re.compile(r"[^\s¦↵][^¦↵]*?(?=\s*(?:[¦↵]|$))")


def shown_line(line: str) -> str:
    """With its tabs made visible, and without the tags that OCR tools write.

    <p>Clear: 1</p> <p>Town: 2</p>⇥<i>Road</i>    ->    Clear: 1 ↵ Town: 2 ¦ Road
    """
    shown = with_level_fractions(line)
    for tag, replacement in _TAGS.items():
        shown = re.sub(tag, replacement, shown, flags=re.I)
    if shown != line:
        shown = re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), shown)
    return shown.rstrip().replace("\t", TAB)


def spans_of(cells: Sequence[str], line: str) -> list[Span | None]:
    """Where each of the cells that were read from a line stands on it, if that can be told.

    Cells repeat, so they are not looked for one by one: their words are lined up with the line's.

        cells      5    —    2*    2*    3
        line       5 ¦  —  ¦ 2*  ¦ 2*  ¦ 3 ¦ 11%

    The first cell may be a label that the scan has elsewhere, as when the die is in the middle.
    """
    as_they_come = _aligned(cells, line)
    if all(as_they_come[1:]):
        return as_they_come
    without_label = [None, *_aligned(cells[1:], line)]
    return min(as_they_come, without_label, key=lambda spans: spans[1:].count(None))


def _aligned(cells: Sequence[str], line: str) -> list[Span | None]:
    on_line = list(_WORD.finditer(line))
    words = [(cell, word) for cell, text in enumerate(cells) for word in _WORD.findall(text)]
    spans: list[Span | None] = [None] * len(cells)
    for ours, theirs in _pairs([word for _, word in words], [word[0] for word in on_line]).items():
        cell, found = words[ours][0], on_line[theirs]
        start, end = spans[cell] or found.span()
        spans[cell] = (min(start, found.start()), max(end, found.end()))
    return spans


def _pairs(ours: list[str], theirs: list[str]) -> dict[int, int]:
    """For each of our words that can be placed, its position among theirs."""
    matcher = SequenceMatcher(None, ours, theirs, autojunk=False)
    if not any(block.size for block in matcher.get_matching_blocks()):
        return {}
    # Words that are the same, or that stand in each other's place between such words.
    pairs: dict[int, int] = {}
    for _, our_start, our_end, their_start, their_end in matcher.get_opcodes():
        if our_end - our_start == their_end - their_start:
            pairs.update(zip(range(our_start, our_end), range(their_start, their_end), strict=True))
    return pairs


def paragraph_of(label: str, line: str) -> Span | None:
    """For a line that holds many rows, each as `Label: text`."""
    for paragraph in _PARAGRAPH.finditer(line):
        if paragraph[0].startswith(f"{label}:"):
            return paragraph.span()
    return None
