"""What a chart says of a value past the end of an axis, where that is more than a clamp.

above = { result = "DE", from = "5:1" }              5:1 or better is always DE
below = { refuse = "No attack at worse than 1:3." }
"""

import math
from fractions import Fraction
from typing import NamedTuple

from playaid.core.assumed import Assumed
from playaid.core.bands import parse_ratio
from playaid.core.keys import Keys
from playaid.core.message import Message
from playaid.core.numbers import parse_number
from playaid.core.refusal import Refusal
from playaid.core.words import show


class Beyond(NamedTuple):
    is_above: bool
    result: str
    refusal: Refusal | None
    start: Fraction | None  # The nearest value that it holds for, if the chart names one.
    keys: Keys

    @property
    def end(self) -> str:
        return "above" if self.is_above else "below"


def read_beyond(axis: Keys, end: str, axis_type: str, assumed: Assumed | None) -> Beyond | None:
    if not isinstance(axis.data.get(end), dict):
        return None
    keys = axis.table(end, "result refuse from rule lines")
    if axis_type == "names":
        raise axis.error(end, "an axis of names has no value past its end")
    if ("result" in keys) == ("refuse" in keys):
        raise axis.error(end, 'give either the "result" there, or the words to "refuse" it with')
    refusal = None
    if "refuse" in keys:
        template = "{text} ({rule})" if "rule" in keys else "{text}"
        text = keys.text("refuse")
        if assumed:
            text += f" ({assumed.mark})"
        cause = Message(template, text=text, rule=keys.text("rule", ""))
        refusal = Refusal(cause, "forbidden")
    return Beyond(end == "above", keys.text("result", ""), refusal, _start(keys, axis_type), keys)


def _start(keys: Keys, axis_type: str) -> Fraction | None:
    if "from" not in keys:
        return None
    if axis_type != "ratios":
        return keys.number("from")
    odds = parse_ratio(keys.text("from"))
    start = odds.anchor if odds else parse_number(keys.text("from"))
    if not start:
        raise keys.error("from", '"from" must be odds, such as "5:1"')
    return start


def next_whole_odds(odds: Fraction) -> Fraction:
    """Where a column of odds ends: 3:1 holds 7 against 2, and 4:1 is past it."""
    if odds >= 1:
        return Fraction(math.floor(odds) + 1)
    return Fraction(1, math.ceil(1 / odds) - 1)


def beyond_title(beyond: Beyond, last: Fraction, axis_type: str) -> str:
    """Such as `5:1 or better`. `last` is the number printed at that end."""
    if axis_type == "ratios":
        if not beyond.is_above and beyond.start:
            return f"{as_odds(beyond.start)} or worse"
        if not beyond.is_above:
            return f"worse than {as_odds(last)}"
        return f"{as_odds(beyond.start or next_whole_odds(last))} or better"
    if beyond.start is not None:
        return f"{show(beyond.start)} or {'more' if beyond.is_above else 'less'}"
    return f"{'more' if beyond.is_above else 'less'} than {show(last)}"


def as_odds(odds: Fraction) -> str:
    return f"{odds.numerator}:{odds.denominator}"
