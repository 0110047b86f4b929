"""Exact numbers, read as charts print them and as players type them."""

import math
import re
from fractions import Fraction

from playaid.core.errors import PlayaidError
from playaid.core.message import Message

PLAIN_DASHES = str.maketrans("−–‑‒", "----")
MAX_DIGITS = 9
MAX_NUMBER = 10**MAX_DIGITS

_MIXED = r"(?:(?P<whole>[0-9]{1,9}) )?(?P<fraction>[0-9]{1,9}/[1-9][0-9]{0,8})"
_DECIMAL = r"(?P<decimal>[0-9]{0,9}\.?[0-9]{1,18})"
_NUMBER = re.compile(rf"(?P<sign>[+-]?)(?:{_MIXED}|{_DECIMAL})")


def parse_number(value: object) -> Fraction | None:
    """An int, float, Fraction or text such as `-3`, `2.5` or `2 1/2`; None for anything else."""
    if isinstance(value, bool):
        return None
    if isinstance(value, int | Fraction):
        return Fraction(value) if -MAX_NUMBER < value < MAX_NUMBER else None
    text = str(value).strip().translate(PLAIN_DASHES)
    if text.isascii() and text.isdigit():
        return Fraction(int(text)) if len(text) <= MAX_DIGITS else None
    match = _NUMBER.fullmatch(text)
    if not match:
        return None
    size = int(match["whole"] or 0) + Fraction(match["fraction"] or match["decimal"])
    return -size if match["sign"] == "-" else size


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
