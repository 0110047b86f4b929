"""Exact numbers, read as charts print them and as players type them."""

import math
import re
from fractions import Fraction

from playaid.core.errors import PlayaidError
from playaid.core.message import Message

Number = int | Fraction

PLAIN_DASHES = str.maketrans("−–‑‒", "----")
MAX_DIGITS = 9
MAX_NUMBER = 10**MAX_DIGITS

_MAX_SIMPLE_DENOMINATOR = 10_000
_FLOAT_NOISE = 1e-13  # Parts a few roundings of a float from a digit that was meant.

_MIXED = r"(?:(?P<whole>[0-9]{1,9}) )?(?P<fraction>[0-9]{1,9}/[1-9][0-9]{0,8})"
_DECIMAL = r"(?P<decimal>[0-9]{0,9}\.?[0-9]{1,18})"
_NUMBER = re.compile(rf"(?P<sign>[+-]?)(?:{_MIXED}|{_DECIMAL})")


def parse_number(value: object) -> Fraction | None:
    """An int, float, Fraction or text such as `-3`, `2.5` or `2 1/2`; None for anything else."""
    if isinstance(value, bool):
        return None
    if isinstance(value, int):
        return Fraction(value) if -MAX_NUMBER < value < MAX_NUMBER else None
    if isinstance(value, Fraction):
        return value if abs(value.numerator) < MAX_NUMBER * value.denominator else None
    if isinstance(value, float):
        return _simple_fraction(value)
    text = str(value).strip().translate(PLAIN_DASHES)
    if text.isascii() and text.isdigit():
        return Fraction(int(text)) if len(text) <= MAX_DIGITS else None
    match = _NUMBER.fullmatch(text)
    if not match:
        return None
    size = int(match["whole"] or 0) + Fraction(match["fraction"] or match["decimal"])
    return -size if match["sign"] == "-" else size


def _simple_fraction(value: float) -> Fraction | None:
    """`2 / 6` is a hair under a third, and whoever wrote it meant a third."""
    if not -MAX_NUMBER < value < MAX_NUMBER:  # Nor is NaN.
        return None
    simple = Fraction(value).limit_denominator(_MAX_SIMPLE_DENOMINATOR)
    if math.isclose(simple, value, rel_tol=_FLOAT_NOISE):
        return simple
    return Fraction(str(value))


def number(name: str, value: object) -> Fraction:
    parsed = parse_number(value)
    if parsed is not None:
        return parsed
    if isinstance(value, int | Fraction):  # It may be too long to print.
        cause = Message("That is not a number that {name} can take.", name=name)
    else:
        template = "{text:quoted} is not a number that {name} can take."
        cause = Message(template, text=str(value), name=name)
    raise PlayaidError(cause, "not-a-number")


def whole_number(name: str, value: object) -> int:
    if type(value) is int and -MAX_NUMBER < value < MAX_NUMBER:
        return value
    parsed = number(name, value)
    if parsed.denominator != 1:
        cause = Message("{name} must be a whole number, not {value}.", name=name, value=parsed)
        raise PlayaidError(cause, "not-whole")
    return parsed.numerator


def int_if_whole(value: Fraction) -> Number:
    return value.numerator if value.denominator == 1 else value


def ratio(attacker: Fraction, defender: Fraction) -> Fraction:
    if attacker <= 0 or defender <= 0:
        raise PlayaidError("Odds need a strength of more than 0 on each side.", "too-small")
    return attacker / defender


def rounded(value: Fraction, way: str) -> Fraction:
    """Round `down`, `up` or to the `nearest` whole number, where a half goes up."""
    if way == "up":
        return Fraction(math.ceil(value))
    if way == "nearest":
        value += Fraction(1, 2)
    return Fraction(math.floor(value))
