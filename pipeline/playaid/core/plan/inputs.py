"""What a plan asks the player."""

from fractions import Fraction
from typing import NamedTuple

from playaid.core.plan.scope import EVERYWHERE, Scope
from playaid.core.scale import Scale

MAX_VALUES = 100

Value = str | Fraction


class Choice(NamedTuple):
    id: str
    label: str
    aliases: tuple[str, ...] = ()
    amount: Fraction | None = None
    scope: Scope = EVERYWHERE  # Elsewhere its amount is 0.
    battles: tuple[str, ...] = ()  # Empty if every battle has it.
    effect: str = ""  # What it does to a strength, such as "defender x 2".
    assumed: bool = False  # It was read from the scan, and is not yet confirmed.


class RowSource(NamedTuple):
    """A chart whose rows are an input's choices."""

    chart: str
    battles: tuple[str, ...]  # Empty if every battle uses it.
    rows: Scale


class Combination(NamedTuple):
    """Choices that together are another, as Woods and Rough are Wooded Rough."""

    whole: str
    parts: tuple[str, ...]


class Input(NamedTuple):
    name: str
    label: str
    type: str = "whole"  # whole, number, choice or text
    also: tuple[str, ...] = ()
    many: bool = False
    required: bool = False
    default: str = ""
    minimum: Fraction | None = None
    maximum: Fraction | None = None
    choices: tuple[Choice, ...] = ()
    rows_of: tuple[RowSource, ...] = ()  # A battle uses the first that it has.
    combinations: tuple[Combination, ...] = ()
    exclusive: tuple[tuple[str, ...], ...] = ()  # Sets of choices, of which one at most may hold.
    # Given for each part of an attack, as a list. With `joined`, a part may have several: `a+b`.
    in_parts: bool = False
    joined: bool = False
    adds_to: str = ""  # The input that each part's values count as too.
    assumed: bool = False  # What it does was read from the scan, and is not yet confirmed.
