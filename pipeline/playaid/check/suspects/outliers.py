"""A cell far off its neighbours. Only where both axes are in order do they say anything of it."""

import re
from collections.abc import Iterator, Mapping
from statistics import median
from typing import NamedTuple

from playaid.check.suspects.suspicion import Suspicion
from playaid.core.message import Message
from playaid.frames.transcript import Address, Transcript, lines_per_row

Square = tuple[int, int]  # A row and a column, or a step from one cell to another.

_DOWN, _RIGHT = (1, 0), (0, 1)
_AROUND = ((-1, 0), (1, 0), (0, -1), (0, 1))
_CORNERS = ((-1, -1), (-1, 1), (1, -1), (1, 1))
_WHOLE_NUMBER = re.compile(r"[+-]?[0-9]{1,6}")
_NOTHING = ("", "-", "–", "—", "−", "•", "·", ".", "0", "NE")

# A number is far off when it misses its neighbours by more than both of these.
USUAL_STEPS = 3
LEAST_MISS = 2
SPARSE = 0.7  # The share of its cells in which nothing happens, past which a chart is sparse.
MIN_NEIGHBOURS = 3  # A cell in a corner has too few to be alone among them.


class Outlier(NamedTuple):
    square: Square
    neighbours: Message
    reading: str


class Miss(NamedTuple):
    """How far a number is outside the two on either side of it, where 1 is the most allowed."""

    size: float
    before: int
    after: int


def outliers(chart: Transcript) -> Iterator[Suspicion]:
    spec = chart.spec
    if spec.holds_rolls or "names" in (spec.rows.type, spec.columns.type):
        return
    for side in range(lines_per_row(spec)):
        texts = _legal_texts(chart, side)
        if _is_sparse(texts):
            continue
        for outlier in (*_far_numbers(texts), *_lone_codes(texts)):
            cause = Message(
                "{text:quoted} is far off its neighbours ({neighbours}). "
                "Should it be {reading:quoted}?",
                text=texts[outlier.square],
                neighbours=outlier.neighbours,
                reading=outlier.reading,
            )
            yield Suspicion(Address(*outlier.square, side), cause)


def _legal_texts(chart: Transcript, side: int) -> dict[Square, str]:
    texts = {}
    for result in chart.results:
        is_field = chart.columns.labels[result.column].is_field
        if result.side == side and not result.fault and not is_field:
            texts[result.row, result.column] = result.raw
    return texts


def _is_sparse(texts: dict[Square, str]) -> bool:
    """Whether nothing happens in nearly every cell, so that each real entry stands alone.

    -   -   -   -
    -   L   -   -
    -   -   -   F
    """
    return sum(text in _NOTHING for text in texts.values()) > len(texts) * SPARSE


def _moved(square: Square, step: Square, times: int = 1) -> Square:
    return square[0] + step[0] * times, square[1] + step[1] * times


def _neighbouring(cells: Mapping[Square, object], step: Square) -> Iterator[tuple[Square, Square]]:
    for square in cells:
        if _moved(square, step) in cells:
            yield square, _moved(square, step)


def _far_numbers(texts: dict[Square, str]) -> Iterator[Outlier]:
    """It lies between its neighbours neither way, and misses by several of the usual steps.

    1   2   3
    2   9   4      <- 9
    3   4   5
    """
    values = {square: int(text) for square, text in texts.items() if _WHOLE_NUMBER.fullmatch(text)}
    if len(values) * 2 < len(texts):
        return
    margins = {step: _margin(values, step) for step in (_DOWN, _RIGHT)}
    for square in values:
        misses = list(_misses(values, square, margins))
        if misses and min(misses).size > 0 and max(misses).size > 1:
            beside = [_moved(square, step) for step in _AROUND]
            numbers = tuple(values[other] for other in beside if other in values)
            worst = max(misses)
            halfway = (worst.before + worst.after) // 2
            yield Outlier(square, Message("{numbers:commas}", numbers=numbers), str(halfway))


def _margin(values: dict[Square, int], step: Square) -> float:
    changes = [abs(values[one] - values[other]) for one, other in _neighbouring(values, step)]
    return max(LEAST_MISS, USUAL_STEPS * median(changes or [0]))


def _misses(
    values: dict[Square, int], square: Square, margins: dict[Square, float]
) -> Iterator[Miss]:
    for step, margin in margins.items():
        before = values.get(_moved(square, step, -1))
        after = values.get(_moved(square, step))
        if before is not None and after is not None:
            below = min(before, after) - values[square]
            above = values[square] - max(before, after)
            yield Miss(max(below, above) / margin, before, after)


def _lone_codes(texts: dict[Square, str]) -> Iterator[Outlier]:
    """In a chart whose results lie in broad fields, one result alone inside another's field.

    AE   AE   AE   DR
    AE   DR   AE   DR      <- the first DR
    AE   AE   AE   DR
    """
    pairs = [*_neighbouring(texts, _DOWN), *_neighbouring(texts, _RIGHT)]
    alike = sum(texts[one] == texts[other] for one, other in pairs)
    if alike * 2 < len(pairs):
        return
    for square, text in texts.items():
        beside = _texts_at(texts, square, _AROUND)
        is_surrounded = len(beside) >= MIN_NEIGHBOURS and len(set(beside)) == 1
        if is_surrounded and text not in beside + _texts_at(texts, square, _CORNERS):
            yield Outlier(square, Message("all {text:quoted}", text=beside[0]), beside[0])


def _texts_at(texts: dict[Square, str], square: Square, steps: tuple[Square, ...]) -> list[str]:
    squares = [_moved(square, step) for step in steps]
    return [texts[other] for other in squares if other in texts]
