"""Make a line of headings that are printed on their side.

          |C|           Each is made one word, whose baseline is the foot of the tallest.
      |F| |a| |G|
Die   |o| |v| |u|       `Die` is moved down to that line too, so that the rest of the layout
      |o| |a| |n|       sees an ordinary header.
      |t| |l| |s|
"""

from collections.abc import Callable, Sequence

from playaid.paper.geometry import around
from playaid.paper.layout.phrases import rules_between
from playaid.paper.page import PageContent, PageWord

# All in sizes.
WIDEST_GAP_IN_HEADING = 0.8  # Between its words, or between its lines.
WIDEST_HEADING = 5  # Three lines. More is a paragraph, on a page that lies on its side.
WIDEST_COLUMN = 8
FURTHEST_CORNER = 14
CLEAR_AT_ENDS = 4

LEAST_HEADINGS = 2
MOST_WORDS = 300  # With more, it is the page that is turned.


def with_turned_headings(content: PageContent, turned: Sequence[PageWord]) -> PageContent:
    """Turned words that make no line of headings, such as a title in a margin, are left out."""
    if len(turned) > MOST_WORDS:
        return content
    words = content.words
    for headings in _lines_of_headings(turned, content):
        their_glyphs = {glyph for heading in headings for glyph in heading.glyphs}
        words = [word for word in words if their_glyphs.isdisjoint(word.glyphs)]
        words = _on_one_line(headings, words, content.size)
    return content._replace(words=words)


def _lines_of_headings(turned: Sequence[PageWord], content: PageContent) -> list[list[PageWord]]:
    size = content.size

    def are_one_heading(one: PageWord, other: PageWord) -> bool:
        gap = -min(one.rect.shared_width(other.rect), one.rect.shared_height(other.rect))
        if gap >= WIDEST_GAP_IN_HEADING * size:
            return False
        left, right = sorted((one.rect, other.rect))
        return not rules_between(left, right, content.ruling.down)

    def are_abreast(one: PageWord, other: PageWord) -> bool:
        is_near = one.rect.shared_width(other.rect) > -WIDEST_COLUMN * size
        return is_near and one.rect.shared_height(other.rect) > 0

    headings = [_as_one(words) for words in _grouped(turned, are_one_heading)]
    headings = [heading for heading in headings if heading.rect.width < WIDEST_HEADING * size]
    lines = [line for line in _grouped(headings, are_abreast) if len(line) >= LEAST_HEADINGS]
    return [line for line in lines if _stands_alone(line, headings, size)]


def _stands_alone(line: list[PageWord], headings: list[PageWord], size: float) -> bool:
    """With more turned words over or under it, it is a column of a table that lies on its side."""
    room = around(heading.rect for heading in line).grown(0, CLEAR_AT_ENDS * size)
    others = (heading.rect for heading in headings if heading not in line)
    return not any(map(room.overlaps, others))


def _grouped(
    words: Sequence[PageWord], go_together: Callable[[PageWord, PageWord], bool]
) -> list[list[PageWord]]:
    groups: list[list[PageWord]] = []
    for word in words:
        met = [group for group in groups if any(go_together(word, other) for other in group)]
        groups = [group for group in groups if group not in met]
        groups.append([*(other for group in met for other in group), word])
    return groups


def _as_one(words: list[PageWord]) -> PageWord:
    return words[0]._replace(
        rect=around(word.rect for word in words),
        is_mark=False,
        text=" ".join(word.text for word in words).strip(),
        glyphs=tuple(glyph for word in words for glyph in word.glyphs),
    )


def _on_one_line(headings: list[PageWord], level: list[PageWord], size: float) -> list[PageWord]:
    band = around(heading.rect for heading in headings)
    reach = band._replace(left=band.left - FURTHEST_CORNER * size).grown(0, size / 4)
    beside = [word for word in level if reach.holds(word.rect.x, word.rect.y)]
    drop = band.bottom - max((word.baseline for word in beside), default=0)
    return [
        *(word for word in level if word not in beside),
        *(word._replace(baseline=word.baseline + drop, sunk=drop) for word in beside),
        *(heading._replace(baseline=band.bottom, size=size) for heading in headings),
    ]
