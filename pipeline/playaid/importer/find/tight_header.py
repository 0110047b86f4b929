"""Cut a header whose headings are only one space apart, by where the cells stand under it.

Unit     Shot Phase Sword Phase Guard
Pikes        x0         x2       x2
Bows         x1         x1       x1
                    ^           ^       each heading starts at a word in the gutter on its left
"""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from playaid.sources.readers.spaces import word_spans

MIN_WORDS_OVER_TWO_COLUMNS = 3
MAX_MISFIT = 2.5  # Characters, for the average heading.


class _Stretch(NamedTuple):
    start: int
    end: int


# How far a heading is from standing flush left, centred or flush right over its cells.
_ALIGNMENTS: tuple[Callable[[_Stretch, _Stretch], float], ...] = (
    lambda heading, cells: abs(heading.start - cells.start),
    lambda heading, cells: abs(heading.start + heading.end - cells.start - cells.end) / 2,
    lambda heading, cells: abs(heading.end - cells.end),
)


class _Cutting(NamedTuple):
    """The header so far, cut into one heading for each column so far."""

    misfit: float
    starts: tuple[int, ...]


def starts_under_tight_header(header: str, body: Sequence[str], starts: Sequence[int]) -> list[int]:
    """`starts` are those of the body's columns. Gives none if the line does not head each."""
    words = [_Stretch(*span) for span in word_spans(header)]
    # Over two columns, a short line or one that is over rolls is likelier to be the title.
    is_like_a_title = len(words) < MIN_WORDS_OVER_TWO_COLUMNS or body[0].strip()[0].isdigit()
    if len(starts) < 2 or (len(starts) == 2 and is_like_a_title):
        return []
    edges = [start - 1 for start in starts] + [max(map(len, body))]
    columns = [_inked(body, start, end) for start, end in pairwise(edges)]
    cuttings = [_best_cutting(words, columns, alignment) for alignment in _ALIGNMENTS]
    best = min(filter(None, cuttings), default=None)
    if best is None or best.misfit > len(best.starts) * MAX_MISFIT:
        return []
    return [1, *(start + 1 for start in best.starts)]


def _inked(body: Sequence[str], start: int, end: int) -> _Stretch:
    inked = [at for text in body for at in range(start, min(end, len(text))) if text[at] != " "]
    return _Stretch(min(inked), max(inked) + 1)


def _best_cutting(
    words: Sequence[_Stretch],
    columns: Sequence[_Stretch],
    misfit: Callable[[_Stretch, _Stretch], float],
) -> _Cutting | None:
    """Column by column, keeping the best cutting for each number of words that are used up."""
    # The corner takes the words that start over the labels, or in the gutter after them.
    corners = _may_start_heading(words, columns[0], columns[1])
    best = {used: _Cutting(0, ()) for used in corners if _is_one_heading(words[:used])}
    for index, cells in enumerate(columns[1:], 1):
        ends = [len(words)]
        if index + 1 < len(columns):
            ends = _may_start_heading(words, cells, columns[index + 1])
        so_far, best = best, {}
        for used, cutting in so_far.items():
            for end in ends:
                if end <= used or not _is_one_heading(words[used:end]):
                    continue
                heading = _Stretch(words[used].start, words[end - 1].end)
                start = min(heading.start, cells.start)
                longer = _Cutting(cutting.misfit + misfit(heading, cells), (*cutting.starts, start))
                best[end] = min(longer, best.get(end, longer))
    return best.get(len(words))


def _is_one_heading(words: Sequence[_Stretch]) -> bool:
    return all(right.start - left.end == 1 for left, right in pairwise(words))


def _may_start_heading(words: Sequence[_Stretch], left: _Stretch, cells: _Stretch) -> list[int]:
    return [index for index, word in enumerate(words) if left.end <= word.start < cells.end]
