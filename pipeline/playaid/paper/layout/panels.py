"""Find the sentences that are set in columns right over a ruled table, and are no part of it.

Roll one die and add:     +1 if the target is
-1 at night               in the open            <- they pay no heed to the table's rules
-----+-------+-------+-------+-------+-------
Die  |  1-2  |  1-1  |  2-1  |  3-1  |  4-1
"""

from collections.abc import Iterator, Sequence
from itertools import dropwhile

from playaid.paper.geometry import Rect, around
from playaid.paper.layout.lattice import in_lines
from playaid.paper.page import PageContent, Phrase

# All in sizes.
TALLEST_HEADER = 6  # Its own rules may be too faint to see.
WIDEST_LEADING = 2  # Of white, between two lines of a panel, or under its last.
NARROWEST_COLUMN = 9
TOO_WIDE_FOR_A_HEADING = 20  # Over the labels.

TOO_TALL_FOR_A_HEADING = 3  # In lines.
LEAST_SHARE_OVER_RULES = 1 / 3

PanelColumns = list[list[Phrase]]  # From left to right, and each from the top down.


def find_panels(phrases: Sequence[Phrase], content: PageContent) -> Iterator[PanelColumns]:
    free = list(phrases)
    for edge in content.ruling.dividers():
        rules = _rules_of_table_under(edge, content)
        if not rules:
            continue
        over = _text_over(edge, free, content)
        columns = _in_columns(over)
        if _are_sentences(columns, rules, content.size) and _ignore_the_rules(over, rules, content):
            free = [phrase for phrase in free if phrase not in over]
            yield columns


def _rules_of_table_under(edge: Rect, content: PageContent) -> list[Rect]:
    """Those between its columns. There are none unless a table starts at this very edge."""
    size, down = content.size, content.ruling.down
    just_under = Rect(edge.left - size, edge.y + size / 2, edge.right + size, edge.y + size)
    if not any(rule.overlaps(just_under) for rule in down):
        return []
    starts = Rect(
        edge.left + size, edge.y - size, edge.right - size, edge.y + TALLEST_HEADER * size
    )
    return [rule for rule in down if starts.holds(rule.x, rule.top)]


def _text_over(edge: Rect, phrases: Sequence[Phrase], content: PageContent) -> list[Phrase]:
    """Up to the next divider or wide gap. A lone phrase at the top is a title, and is left out."""
    dividers = [
        line.y
        for line in content.ruling.dividers()
        if line.y < edge.y - content.size and line.shared_width(edge) > edge.width / 2
    ]
    room = edge._replace(top=max(dividers, default=0), bottom=edge.y)
    over = [phrase for phrase in phrases if room.holds(phrase.rect.x, phrase.middle)]
    lines: list[list[Phrase]] = []
    reached = edge.y
    for line in reversed(in_lines(over)):
        rect = around(phrase.rect for phrase in line)
        if reached - rect.bottom > WIDEST_LEADING * content.size:
            break
        lines.insert(0, line)
        reached = rect.top
    return [phrase for line in dropwhile(lambda line: len(line) == 1, lines) for phrase in line]


def _in_columns(phrases: Sequence[Phrase]) -> PanelColumns:
    columns: PanelColumns = []
    for phrase in sorted(phrases, key=lambda phrase: phrase.rect.left):
        if columns and any(phrase.rect.shared_width(each.rect) > 0 for each in columns[-1]):
            columns[-1].append(phrase)
        else:
            columns.append([phrase])
    return [sorted(column, key=lambda phrase: phrase.middle) for column in columns]


def _are_sentences(columns: PanelColumns, rules: Sequence[Rect], size: float) -> bool:
    """As against a row, which starts with a label, or headings, which stand over the cells."""
    if len(columns) < 2 or columns[0][0].rect.left > min(rules).left:
        return False
    first, second = (max(phrase.rect.width for phrase in column) / size for column in columns[:2])
    if max(map(len, columns)) < TOO_TALL_FOR_A_HEADING and first < TOO_WIDE_FOR_A_HEADING:
        return False
    return min(first, second) >= NARROWEST_COLUMN


def _ignore_the_rules(over: Sequence[Phrase], rules: Sequence[Rect], content: PageContent) -> bool:
    """Whether the text runs across where the rules would be, and no ruled row is above it."""
    rect = around(phrase.rect for phrase in over)
    with_row_above = rect._replace(top=rect.top - WIDEST_LEADING * content.size)
    for rule in content.ruling.down:
        goes_on_below = any(abs(rule.x - each.x) < content.size for each in rules)
        if (
            goes_on_below
            and rule.overlaps(with_row_above)
            and rule.top < rect.bottom - content.size
        ):
            return False
    across = [any(each.rect.left < rule.x < each.rect.right for rule in rules) for each in over]
    return sum(across) >= LEAST_SHARE_OVER_RULES * len(over)
