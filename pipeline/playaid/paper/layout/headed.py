"""Carry a table's rules up between its headings, where they are too faint to see or not printed.

 1-4   5-10  11-16 17-24       <- close enough to be one phrase, but none stands across a rule
| +2  |  +1  |  0  | -1  |
"""

from itertools import pairwise

from playaid.paper.geometry import Rect
from playaid.paper.page import PageContent

# All in sizes.
LEVEL = 0.5  # The most by which the tops of one table's rules differ.
LINE_ABOVE = 2.2  # From the top of the rules to the middle of the headings.
CLEARANCE = 0.25  # Between a heading and a rule. The space between two words has less to spare.

LEAST_RULES = 4  # With fewer, the spaces of a sentence might fall on them all by chance.


def rules_through_headings(content: PageContent) -> list[Rect]:
    """The page's rules down, and the pieces that are missing from them."""
    found = list(content.ruling.down)
    for rules in _starting_level(content):
        if len(rules) >= LEAST_RULES and _are_headed(rules, content):
            height = LINE_ABOVE * content.size
            found += [rule._replace(top=rule.top - height, bottom=rule.top) for rule in rules]
    return found


def _starting_level(content: PageContent) -> list[list[Rect]]:
    groups: list[list[Rect]] = []
    for rule in sorted(content.ruling.down, key=lambda rule: rule.top):
        if groups and rule.top - groups[-1][0].top < LEVEL * content.size:
            groups[-1].append(rule)
        else:
            groups.append([rule])
    return [sorted(group) for group in groups]


def _are_headed(rules: list[Rect], content: PageContent) -> bool:
    """Whether every column has a word over it, and every word is well clear of the rules."""
    top, size = rules[0].top, content.size
    words = [word.rect for word in content.words if 0 < top - word.rect.y < LINE_ABOVE * size]
    for word in words:
        if any(word.grown(CLEARANCE * size, 0).holds(rule.x, word.y) for rule in rules):
            return False
    return all(any(left.x < word.x < right.x for word in words) for left, right in pairwise(rules))
