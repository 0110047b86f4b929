"""The rule of an inverted chart, whose cells hold rolls: each column holds each roll once.

Loss    Low     High
Half    11-16   11-33
None    21-66   34-66
"""

from collections.abc import Iterator

from playaid.core.bands import parse_band
from playaid.core.codes import UNKNOWN
from playaid.core.dice import Dice
from playaid.core.grid import NO_ROLL
from playaid.frames.axes import Numbering, unreadable
from playaid.frames.ruler import Cover, Ruler, gaps, overlaps
from playaid.frames.transcript import Address, Breach, Transcript


def rolls_in(chart: Transcript, column: int) -> Numbering:
    rolls = Numbering([], [])
    for row in chart.rows.positions:
        text = _bare_text(chart, row, column)
        if text in NO_ROLL:
            continue
        band = parse_band(text, chart.spec.dice)
        if band is None:
            rolls.unreadable.append(Cover((), text, Address(row, column)))
        else:
            rolls.covers.append(Cover(band, text, Address(row, column)))
    return rolls


def _bare_text(chart: Transcript, row: int, column: int) -> str:
    bare, _ = chart.spec.legend.finder.split(chart.cell(row, column)[0].raw)
    return bare


def unreadable_rolls(chart: Transcript) -> Iterator[Breach]:
    """Where each cell holds the rolls that succeed, the cells owe nothing to each other."""
    for column in chart.columns.positions:
        yield from _illegal(chart, rolls_in(chart, column))


def _illegal(chart: Transcript, rolls: Numbering) -> Iterator[Breach]:
    for cell in rolls.unreadable:
        yield chart.breach("illegal-code", cell.address, unreadable(cell.text, "bands"))


def misplaced_rolls(chart: Transcript, dice: Dice) -> Iterator[Breach]:
    ruler = Ruler("roll", dice, min(dice.ways()), max(dice.ways()))
    for column in chart.columns.positions:
        rolls = rolls_in(chart, column)
        yield from _illegal(chart, rolls)
        if not rolls.unreadable and _must_hold_every_roll(chart, column):
            if not rolls.covers:
                cause = "no cell of this column holds a roll"
                yield chart.breach("gap", Address(column=column), cause)
            yield from gaps(chart, rolls.covers, ruler)
        yield from overlaps(chart, rolls.covers, ruler)


def _must_hold_every_roll(chart: Transcript, column: int) -> bool:
    """The chart's `otherwise`, or a cell that is unknown, may hold the rest."""
    if chart.spec.otherwise:
        return False
    return all(_bare_text(chart, row, column) != UNKNOWN for row in chart.rows.positions)
