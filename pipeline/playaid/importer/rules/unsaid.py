"""What to do where a chart's own modifiers or shifts lead off it, and no note says what happens.

Die   1:1   2:1          A 6 with air support is a 7, and there is no such row.
...
6     DR    DE           Nearly every game then takes the last row, or the last column. So that
+1 Air support           the table can be played, we do too, and each such answer says so.
"""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction

from playaid.core.assumed import Assumed
from playaid.core.dice import Dice
from playaid.importer.rules.thresholds import Edge

ENDS = ("below", "above")
STOP_AT_THE_END = {"default": "stop", "gap": "The chart does not say what a shift off it does."}

# "On a modified roll over 6, see 9.2" is a rule for that end, though not one that we could read.
_OF_A_MODIFIED_ROLL = re.compile(
    r"(?i)\b(?:modified|adjusted|final|net) (?:die |dice )?(?:roll|dr)"
)


def ends_to_assume(
    edge: Edge, dice: Dice, amounts: Sequence[Fraction | int], notes: Iterable[str]
) -> list[str]:
    """The closed ends of the rolls that these modifiers can pass."""
    if any(map(_OF_A_MODIFIED_ROLL.search, notes)):
        return []
    rolls = dice.ways()
    passed = []
    if min(rolls) + sum(amount for amount in amounts if amount < 0) < edge.low:
        passed.append("below")
    if max(rolls) + sum(amount for amount in amounts if amount > 0) > edge.high:
        passed.append("above")
    return [end for end in passed if end not in edge.open_ends]


def assumed_clamp(role: str, end: str) -> Assumed:
    why = f"no note says what a roll {end} the table does, and in most games it counts as that end"
    return Assumed(f"{role}.{end}", (), why)
