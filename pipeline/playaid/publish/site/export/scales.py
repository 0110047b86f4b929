"""Tabulate the library's answer for every number: at each edge of a band, and between the edges."""

import math
import re
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction

from playaid.core.axis import Axis
from playaid.core.errors import DataError, PlayaidError
from playaid.core.house_rules import HouseRule
from playaid.core.words import show
from playaid.publish.site.export.pool import Json, Pool, filled

# Asks about one number, under a setting of the rounding house rule.
Question = Callable[[Fraction, str], Json]

# Nearer to an edge than any two labels are to each other.
_HAIR = Fraction(1, 10_000_019)
_BLANK = "{}"


def edges(axis: Axis, battle: str | None = None) -> set[Fraction]:
    """The numbers at which an axis may change its answer."""
    if axis.spec.type == "names":
        return set()
    found = {end for band in axis.bands(battle) for span in band for end in (span.low, span.high)}
    found |= {*axis.ends(battle), axis.spec.minimum, Fraction(0)}
    return {edge for edge in found if edge is not None}


def answer_to(question: Callable[[], Json]) -> Json:
    """A refusal is an answer too. A fault in the files is not."""
    try:
        return question()
    except DataError:
        raise
    except PlayaidError as refusal:
        return {"refused": str(refusal)}


def scale(
    pool: Pool,
    points: Iterable[Fraction],
    question: Question,
    *,
    whole: bool,
    rounding: HouseRule | None = None,
) -> Json:
    """Stretches in rising order, each as its upper edge, whether it holds that, and its answer."""
    stretches: list[tuple[str | None, bool, int]] = []
    for edge, closed, samples in _samples(sorted({*points, Fraction(0)}), whole):
        answer = _ask(question, samples[0], "off")
        if "refused" in answer:
            answer["refused"] = _without_value(answer["refused"], samples[0])
            ways = ("down", "up") if rounding and not whole else ()
            if any("refused" not in _ask(question, s, way) for s in samples for way in ways):
                answer["rounds"] = True
        place = pool.add(answer)
        if stretches and stretches[-1][2] == place:
            stretches.pop()
        stretches.append((None if edge is None else str(edge), closed, place))
    return filled(stretches=stretches, rounding=rounding and rounding.setting)


def _ask(question: Question, value: Fraction, rounding: str) -> Json:
    return answer_to(lambda: question(value, rounding))


def _samples(
    points: list[Fraction], whole: bool
) -> Iterator[tuple[Fraction | None, bool, list[Fraction]]]:
    for low, high in zip([None, *points], [*points, None], strict=True):
        inside = []
        if low is not None:
            inside.append(Fraction(math.floor(low) + 1) if whole else low + _HAIR)
        if high is not None:
            inside.append(Fraction(math.ceil(high) - 1) if whole else high - _HAIR)
        if high is None or inside[0] < high:
            yield high, False, inside
        if high is not None and (not whole or high.denominator == 1):
            yield high, True, [high]


def _without_value(message: str, value: Fraction) -> str:
    """The sample in a refusal becomes a blank, which the page fills with the player's number."""
    written = "|".join(map(re.escape, (f"{value.numerator}:{value.denominator}", show(value))))
    return re.sub(rf"(?<![\w/:+-])(?:{written})(?![\w/:-])", _BLANK, message, count=1)
