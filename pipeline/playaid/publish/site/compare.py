"""A roll table's odds, column by column, as bars that show what a shift is worth."""

from collections import defaultdict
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


class Thrown(NamedTuple):
    """What one roll gives."""

    chance: Fraction
    hit: Hit
    tone: str


Chances = dict[ResultShare, Fraction]


def column_odds(grid: Grid) -> list[ColumnOdds]:
    """For an unmodified roll. A chart of paired results has a bar for each side."""
    axis, sides = grid.column_axis, grid.spec.sides or ("",)
    throws = {position: _every_roll(grid, position) for position in axis.positions}
    chances = {
        (position, side): _chances(throws[position], side) for position in throws for side in sides
    }
    order = sorted({result for bar in chances.values() for result in bar}, key=_place_along_a_bar)
    return [
        ColumnOdds(
            label=shown_name(axis.title(position)),
            bars=[Bar(side, _shares(chances[position, side], order)) for side in sides],
            means=_means(throws[position]),
        )
        for position in throws
    ]


def _place_along_a_bar(result: ResultShare) -> tuple[int, Fraction, str]:
    return _TONE_ORDER.index(result.tone), result.size, result.text


def _every_roll(grid: Grid, position: int) -> list[Thrown]:
    assert grid.spec.dice is not None
    throws = []
    for roll, chance in grid.spec.dice.chances().items():
        try:
            throws.append(_thrown(grid, position, roll, chance))
        except PlayaidError:
            throws.append(Thrown(chance, _OFF_THE_CHART, "quiet"))
    return throws


def _thrown(grid: Grid, position: int, roll: int, chance: Fraction) -> Thrown:
    if grid.dice_axis is None:
        hit = inverted_hit(grid, position, roll)
        return Thrown(chance, hit, "" if hit.row else "quiet")
    row, column = grid.dice_axis.find(roll).position, position
    if grid.dice_axis is grid.columns:
        row, column = column, row
    return Thrown(chance, cell_hit(grid, row, column), grid.readings_at(row, column)[0].tone)


def _chances(throws: list[Thrown], side: str) -> Chances:
    chances: Chances = defaultdict(Fraction)
    for chance, hit, tone in throws:
        own = hit.fields.get(side)
        if isinstance(own, Reading):
            chances[_result(own, own.tone)] += chance
        else:
            chances[_result(hit, tone)] += chance
    return chances


def _result(result: Hit | Reading, tone: str) -> ResultShare:
    numbers = [Fraction(value) for _, value in numeric_fields(result)]
    text = brief = result.text
    if len(numbers) == 1 and len(text) > _BRIEF:
        brief = show(numbers[0])
    if isinstance(result, Hit) and result.standing == "inferred":
        text, brief = f"{text} (inferred)", f"{brief} (inferred)"
    return ResultShare(tone, sum(map(abs, numbers), Fraction(0)), text, brief)


def _shares(chances: Chances, order: list[ResultShare]) -> list[Share]:
    shares: dict[str, Share] = {}
    for result in order:
        if result not in chances:
            continue
        kin = [each for each in order if each.tone == result.tone]
        depth = f"{(kin.index(result) + 1) / len(kin):.2f}"
        empty = Share(result.text, result.brief, Fraction(0), result.tone, depth)
        share = shares.get(result.text, empty)
        shares[result.text] = share._replace(chance=share.chance + chances[result])
    return list(shares.values())


def _means(throws: list[Thrown]) -> dict[str, Fraction]:
    """Under the names that a player reads."""
    means = expected((chance, hit) for chance, hit, _ in throws)
    return {name.replace(".", " ").replace("_", " "): mean for name, mean in means.items()}
