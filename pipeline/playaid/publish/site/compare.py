"""A roll table's odds, column by column, as bars that show what a shift is worth."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from playaid.core.errors import PlayaidError
from playaid.core.grid import Grid
from playaid.core.hit import Hit, cell_hit
from playaid.core.inverted import inverted_hit
from playaid.core.legend import Reading
from playaid.core.plan.interpreter.odds import expected
from playaid.core.plan.interpreter.outcomes import numeric_fields
from playaid.core.words import show
from playaid.publish.site.links import shown_name

# Results lie in this order along every bar, so that a trend shows as a slope.
_TONE_ORDER = ("attacker", "good", "quiet", "", "mild", "harsh", "defender")
_BRIEF = 10  # A longer result would not fit on a bar, so its one number stands for it.
_OFF_THE_CHART = Hit("off the chart", "", "")


class ResultShare(NamedTuple):
    tone: str
    size: Fraction  # The sum of its numbers, which orders the results of one tone.
    text: str
    brief: str  # What stands on its part of a bar.


class Share(NamedTuple):
    text: str
    brief: str
    chance: Fraction
    tone: str
    depth: str  # From 0 to 1: how deep its colour is.


class Bar(NamedTuple):
    side: str
    shares: list[Share]


class ColumnOdds(NamedTuple):
    label: str
    bars: list[Bar]
    means: dict[str, Fraction]


def column_odds(grid: Grid) -> list[ColumnOdds]:
    """For an unmodified roll. A chart of paired results has a bar for each side."""
    axis, sides = grid.column_axis, grid.spec.sides or ("",)
    rolls = {position: list(_rolls(grid, position)) for position in axis.positions}
    chances: dict[tuple[int, str], dict[ResultShare, Fraction]] = defaultdict(dict)
    for position, outcomes in rolls.items():
        for chance, hit, tone in outcomes:
            for side in sides:
                own = hit.fields.get(side)
                result = _result(own, own.tone) if isinstance(own, Reading) else _result(hit, tone)
                bar = chances[position, side]
                bar[result] = bar.get(result, Fraction(0)) + chance
    order = sorted(
        {result for bar in chances.values() for result in bar},
        key=lambda result: (_TONE_ORDER.index(result.tone), result.size, result.text),
    )
    return [
        ColumnOdds(
            shown_name(axis.title(position)),
            [Bar(side, _shares(chances[position, side], order)) for side in sides],
            _means(outcomes),
        )
        for position, outcomes in rolls.items()
    ]


def _rolls(grid: Grid, position: int) -> Iterator[tuple[Fraction, Hit, str]]:
    rolled = grid.dice_axis
    for roll, chance in (grid.spec.dice.chances() if grid.spec.dice else {}).items():
        try:
            if rolled is None:
                hit = inverted_hit(grid, position, roll)
                yield chance, hit, "" if hit.row else "quiet"
            else:
                found = rolled.find(roll).position
                place = (position, found) if rolled is grid.columns else (found, position)
                yield chance, cell_hit(grid, *place), grid.cell(*place).readings[0].tone
        except PlayaidError:
            yield chance, _OFF_THE_CHART, "quiet"


def _result(result: Hit | Reading, tone: str) -> ResultShare:
    inferred = isinstance(result, Hit) and result.standing == "inferred"
    numbers = [Fraction(value) for _, value in numeric_fields(result)]
    brief = show(numbers[0]) if len(numbers) == 1 and len(result.text) > _BRIEF else result.text
    size, doubt = sum(map(abs, numbers), Fraction(0)), " (inferred)" * inferred
    return ResultShare(tone, size, result.text + doubt, brief + doubt)


def _shares(chances: dict[ResultShare, Fraction], order: list[ResultShare]) -> list[Share]:
    shares: dict[str, Share] = {}
    for result in filter(chances.__contains__, order):
        kin = [each for each in order if each.tone == result.tone]
        depth = f"{(kin.index(result) + 1) / len(kin):.2f}"
        empty = Share(result.text, result.brief, Fraction(0), result.tone, depth)
        share = shares.get(result.text, empty)
        shares[result.text] = share._replace(chance=share.chance + chances[result])
    return list(shares.values())


def _means(outcomes: list[tuple[Fraction, Hit, str]]) -> dict[str, Fraction]:
    """Under the names that a player reads."""
    means = expected((chance, hit) for chance, hit, _ in outcomes)
    return {name.replace(".", " ").replace("_", " "): mean for name, mean in means.items()}
