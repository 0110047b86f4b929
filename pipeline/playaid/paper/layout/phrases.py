"""Join the words of a page into phrases, and tell the gap between two words from a gutter."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

import numpy as np

from playaid.paper.geometry import Rect
from playaid.paper.layout.headed import rules_through_headings
from playaid.paper.page import PageContent, PageWord, Phrase

# All in sizes.
SURELY_A_SPACE = 0.62
SURELY_A_GUTTER = 1.7
WIDE_SPACE = 1.05
SAME_LINE = 0.45  # The most by which the baselines of two neighbours differ.
NARROWEST_RIVER = 0.45
RIVER_REACH = 9  # How far up and down a river is followed.
LONGEST_SPACED_CODE = 9  # Such as `- / D R`.

SAME_WIDTH = 1.45  # Two gaps are of one width if neither is this many times the other.
LARGEST_NEIGHBOUR = 2.5  # What is so many times the size of a word is a drawing beside it.
MOSTLY_RIVERS = 0.6
LEAST_NARROW_GUTTERS = 3
LEAST_SPACES = 6  # To tell the usual one by.
WIDER_THAN_USUAL = 1.25
FAR_WIDER = 2.5  # Than a space, for a gap to be of another kind.


class _Chain(NamedTuple):
    """Words that are close along a line. Gap 0 is between the first two."""

    words: list[PageWord]
    widths: list[float]  # Of the gaps, in sizes.
    are_rivers: list[bool]


def find_phrases(content: PageContent) -> list[Phrase]:
    if not content.words:
        return []
    chains = list(_chains(content))
    wide_space = max(WIDE_SPACE, WIDER_THAN_USUAL * _usual_space(chains))
    phrases = []
    for chain in chains:
        cuts = [0, *(gap + 1 for gap in _gutters(chain, wide_space)), len(chain.words)]
        phrases += [Phrase(chain.words[start:end]) for start, end in pairwise(cuts)]
    return phrases


def _chains(content: PageContent) -> Iterator[_Chain]:
    words = content.words
    next_to = _right_neighbours(words, rules_through_headings(content))
    gaps = {left: _gap(words[left], words[right]) for left, right in next_to.items()}
    # A word with no tall letter looks smaller than it is.
    sizes = {
        left: max(words[left].size, words[right].size, content.size)
        for left, right in next_to.items()
    }
    close = {
        left: right
        for left, right in next_to.items()
        if gaps[left].width < SURELY_A_GUTTER * sizes[left]
    }
    rivers = _Rivers(words, gaps.values())
    for index in sorted(set(range(len(words))) - set(close.values())):
        chain = _Chain([words[index]], [], [])
        while index in close:
            width = gaps[index].width / sizes[index]
            chain.widths.append(max(width, 0.01))
            chain.are_rivers.append(
                width > SURELY_A_SPACE and rivers.runs_through(gaps[index], sizes[index])
            )
            index = close[index]
            chain.words.append(words[index])
        yield chain


def _usual_space(chains: Sequence[_Chain]) -> float:
    """In the page's prose. A typewriter's is as wide as many a gutter."""
    prose = [chain for chain in chains if sum(chain.are_rivers) < len(chain.widths) * MOSTLY_RIVERS]
    spaces = [width for chain in prose for width in chain.widths if width > NARROWEST_RIVER]
    if len(spaces) < LEAST_SPACES:
        return 0
    return median(spaces)


def _gutters(chain: _Chain, wide_space: float) -> Iterator[int]:
    """The gaps that are between cells.

    Prose has a river here and there by chance. In a table, all the gaps of one width are rivers.
    """
    length = (chain.words[-1].rect.right - chain.words[0].rect.left) / chain.words[0].size
    for gap, width in enumerate(chain.widths):
        if not chain.are_rivers[gap]:
            continue
        alike = [
            is_river
            for other, is_river in zip(chain.widths, chain.are_rivers, strict=True)
            if 1 / SAME_WIDTH < other / width < SAME_WIDTH
        ]
        is_tight_table = (
            all(alike) and len(alike) >= LEAST_NARROW_GUTTERS and length > LONGEST_SPACED_CODE
        )
        if is_tight_table or (width > wide_space and sum(alike) > MOSTLY_RIVERS * len(alike)):
            yield gap


def _gap(left: PageWord, right: PageWord) -> Rect:
    return Rect(left.rect.right, left.baseline - left.size, right.rect.left, left.baseline)


def _right_neighbours(words: Sequence[PageWord], rules_down: Sequence[Rect]) -> dict[int, int]:
    """For each word the next on its line, unless a rule is between them. No two share one."""
    middles = np.array([word.rect.x for word in words])
    centres = np.array([word.rect.y for word in words])
    lefts = np.array([word.rect.left for word in words])
    baselines = np.array([word.baseline for word in words])
    sizes = np.array([word.size for word in words])
    claims = defaultdict(list)
    for index, word in enumerate(words):
        is_level = np.abs(baselines - word.baseline) < SAME_LINE * np.maximum(sizes, word.size)
        # A broken or bracketed word misleads about its baseline, but not about what it is next to.
        is_level |= (np.abs(centres - word.rect.y) < word.size / 3) & (
            lefts - word.rect.right < word.size
        )
        is_level &= (sizes < LARGEST_NEIGHBOUR * word.size) & (
            word.size < LARGEST_NEIGHBOUR * sizes
        )
        beyond = np.flatnonzero(is_level & (middles > word.rect.x))
        if len(beyond):
            claims[int(beyond[lefts[beyond].argmin()])].append(index)
    neighbours = {}
    for right, claimants in claims.items():
        index = max(claimants, key=lambda index: words[index].rect.right)
        is_heading = words[index].is_turned or words[right].is_turned
        if not is_heading and not rules_between(words[index].rect, words[right].rect, rules_down):
            neighbours[index] = right
    return neighbours


def rules_between(left: Rect, right: Rect, rules_down: Iterable[Rect]) -> list[Rect]:
    start, end, y = left.right - 1, right.left + 1, left.y
    return [rule for rule in rules_down if rule.top < y < rule.bottom and start < rule.x < end]


class _Rivers:
    """A river is white that runs down through several lines, with words on both its banks.

    6-8 9-11 12-14         All units must
     3   3     4           stop when they
     3   4     4           enter a forest.
        ^ a river             no river
    """

    def __init__(self, words: Sequence[PageWord], gaps: Iterable[Rect]) -> None:
        self._words = np.array([word.rect for word in words])
        self._gaps = np.array(list(gaps)).reshape(-1, 4)

    def runs_through(self, gap: Rect, size: float) -> bool:
        words = self._near(self._words, gap, size)
        gaps = self._near(self._gaps, gap, size)
        least_lines = 3
        if gap.width < WIDE_SPACE * size:
            # A title's spaces may stand over a chart's gutters, which are far wider.
            gaps = gaps[gaps[:, 2] - gaps[:, 0] < FAR_WIDER * gap.width]
            least_lines = 4
        width = NARROWEST_RIVER * size
        for left in np.linspace(gap.left, gap.right - width, 4):
            in_the_way = words[(words[:, 0] < left + width - 1) & (words[:, 2] > left + 1)]
            middles = (in_the_way[:, 1] + in_the_way[:, 3]) / 2
            top = middles[middles < gap.y].max(initial=-np.inf)
            bottom = middles[middles > gap.y].min(initial=np.inf)
            is_open = (gaps[:, 0] <= left + 1) & (gaps[:, 2] >= left + width - 1)
            if (is_open & (gaps[:, 1] > top) & (gaps[:, 3] < bottom)).sum() >= least_lines:
                return True
        return False

    @staticmethod
    def _near(rects: np.ndarray, gap: Rect, size: float) -> np.ndarray:
        is_over = (rects[:, 0] < gap.right) & (rects[:, 2] > gap.left)
        near: np.ndarray = rects[is_over & (np.abs(rects[:, 1] - gap.top) < RIVER_REACH * size)]
        return near
