"""The text that is printed with a table: over it, under it and beside it."""

from collections.abc import Sequence
from itertools import chain

from playaid.paper.geometry import Rect, around
from playaid.paper.layout.lattice import in_lines
from playaid.paper.layout.phrases import rules_between
from playaid.paper.page import DOUBLE_RULE, Phrase, Ruling, one_phrase

# All in sizes.
WIDEST_GAP_IN_LINE = 2.2
WIDEST_GAP_AFTER_TERM = 7  # As in `AE      Attacker eliminated`.
LONGEST_TERM = 5
PARAGRAPH_STEP = 2.3  # From the middle of a line to the middle of the next.
FURTHEST_TITLE = 4.5  # Of white, between a table and the text over it.
RAGGED = 1.1  # A line is at most this many times as wide as the one above it in its paragraph.
BESIDE_ABOVE, BESIDE_BELOW = 2, 4  # In sizes: how far notes beside a table may reach past it.
FURTHEST_NOTE = 5
FURTHEST_BESIDE = 8

MAX_LINES_ABOVE = 4


def lines_of_text(phrases: Sequence[Phrase], ruling: Ruling) -> list[Phrase]:
    """Join the phrases of each line of prose, but not across two columns of it."""
    joined: list[Phrase] = []
    for phrase in sorted(phrases, key=lambda phrase: phrase.rect.left):
        before = next((each for each in reversed(joined) if _runs_on(each, phrase, ruling)), None)
        if before:
            joined[joined.index(before)] = one_phrase([before, phrase])
        else:
            joined.append(phrase)
    return [line for line in joined if not line.is_mark]


def _runs_on(left: Phrase, right: Phrase, ruling: Ruling) -> bool:
    size = max(left.size, right.size)
    if abs(left.middle - right.middle) > size / 2:
        return False
    widest = WIDEST_GAP_IN_LINE
    if left.rect.width < LONGEST_TERM * size:
        widest = WIDEST_GAP_AFTER_TERM
    elif min(left.rect.width, right.rect.width) > 3 * LONGEST_TERM * size:
        return False
    is_near = -size < right.rect.left - left.rect.right < widest * size
    return is_near and not rules_between(left.rect, right.rect, ruling.down)


class Surroundings:
    """The lines of a page's text that no table has claimed yet."""

    def __init__(
        self,
        lines: Sequence[Phrase],
        panels: Sequence[list[Phrase]],  # The lines of each, in reading order.
        tables: Sequence[Rect],
        ruling: Ruling,
    ) -> None:
        self.free = [*lines, *chain.from_iterable(panels)]
        self._panels = list(filter(None, panels))
        self._tables = tables
        self._ruling = ruling

    def claim(self, lines: Sequence[Phrase]) -> None:
        self.free = [line for line in self.free if line not in lines]

    def panel_over(self, table: Rect, size: float) -> list[Phrase]:
        for panel in self._panels:
            rect = around(line.rect for line in panel)
            if 0 < table.top - rect.bottom < FURTHEST_TITLE * size and rect.shared_width(table) > 0:
                return panel
        return []

    def above(self, table: Rect, size: float) -> list[Phrase]:
        """The few lines over a table, from the top down. Its title is likely to be among them."""
        over = [line for line in self.free if line.middle < table.top and _is_with(line, table)]
        found: list[Phrase] = []
        reached = table.top
        for row in reversed(in_lines(over)[-MAX_LINES_ABOVE:]):
            here = around(line.rect for line in row)
            if reached - here.bottom > FURTHEST_TITLE * max(size, row[0].size):
                break
            if self._is_cut_off(here, table._replace(top=reached), size):
                break
            found = row + found
            reached = here.top
        return found

    def below(self, table: Rect, size: float) -> list[Phrase]:
        found: list[Phrase] = []
        for line in sorted(self.free, key=lambda line: line.middle):
            if line.middle < table.bottom:
                continue
            over = [each.rect for each in found if each.rect.shared_width(line.rect) > 0]
            last = max([table, *over], key=lambda each: each.bottom)
            gap = line.rect.top - last.bottom
            is_near = gap < FURTHEST_NOTE * size and _is_with(line, table)
            ends_paragraph = bool(over) and gap < size and line.rect.width < RAGGED * last.width
            if (is_near or ends_paragraph) and not self._is_cut_off(last, line.rect, size):
                found.append(line)
        return in_reading_order(found)

    def beside(self, table: Rect, size: float) -> list[Phrase]:
        """A paragraph to the right of a table, which starts and ends about as the table does."""
        for paragraph in paragraphs_of(self.free):
            block = around(line.rect for line in paragraph)
            starts_level = table.top - BESIDE_ABOVE * size < block.top < table.bottom
            is_level = starts_level and block.bottom < table.bottom + BESIDE_BELOW * size
            is_near = 0 < block.left - table.right < FURTHEST_BESIDE * size
            if is_level and is_near and len(rules_between(table, block, self._ruling.down)) < 2:
                return paragraph
        return []

    def _is_cut_off(self, upper: Rect, lower: Rect, size: float) -> bool:
        """Whether between two things is a table, or the foot of one box and the top of another."""

        def is_between(rect: Rect) -> bool:
            is_in_the_way = rect.shared_width(upper) > 0 and rect.shared_width(lower) > 0
            return is_in_the_way and upper.bottom < rect.y < lower.top

        heights = [rule.y for rule in self._ruling.across if is_between(rule)]
        if heights and max(heights) - min(heights) > DOUBLE_RULE * size:
            return True
        return any(map(is_between, self._tables))


def _is_with(line: Phrase, table: Rect) -> bool:
    """Whether a line is mostly over or under a table, or starts where the table does."""
    if abs(line.rect.left - table.left) < FURTHEST_TITLE * line.size:
        return True
    return line.rect.shared_width(table) > min(line.rect.width, table.width) / 2


def paragraphs_of(lines: Sequence[Phrase]) -> list[list[Phrase]]:
    paragraphs: list[list[Phrase]] = []
    for line in sorted(lines, key=lambda line: line.middle):
        for paragraph in reversed(paragraphs):
            last = paragraph[-1]
            is_next = 0 < line.middle - last.middle < PARAGRAPH_STEP * last.size
            if is_next and line.rect.shared_width(last.rect) > 0:
                paragraph.append(line)
                break
        else:
            paragraphs.append([line])
    return paragraphs


def in_reading_order(lines: Sequence[Phrase]) -> list[Phrase]:
    """Down each column of text, and the columns from left to right."""
    columns: list[list[Phrase]] = []
    for paragraph in paragraphs_of(lines):
        block = around(line.rect for line in paragraph)
        over = [
            each for each in columns if around(line.rect for line in each).shared_width(block) > 0
        ]
        if over:
            over[-1] += paragraph
        else:
            columns.append(paragraph)
    columns.sort(key=lambda column: column[0].rect.left)
    return [line for column in columns for line in column]
