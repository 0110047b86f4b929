"""Exact numbers, read and written as charts print them."""

import re
from fractions import Fraction

from playaid.core.errors import PlayaidError
from playaid.core.words import quoted, show

PLAIN_DASHES = str.maketrans("−–‑‒", "----")
MAX_NUMBER = 10**9

_NUMBER = r"([+-]?)(?:([0-9]{1,9}) )?([0-9]{1,9}/[1-9][0-9]{0,8}|[0-9]{0,9}\.?[0-9]{1,18})"


def parse_number(value: object) -> Fraction | None:
    """An int, float, Fraction or text such as `-3`, `2.5` or `2 1/2`; None for anything else."""
    if isinstance(value, bool):
        return None
    if isinstance(value, int | Fraction):
        return Fraction(value) if -MAX_NUMBER < value < MAX_NUMBER else None
    text = str(value).strip().translate(PLAIN_DASHES)
    if text.isascii() and text.isdigit():
        return Fraction(int(text)) if len(text) < 10 else None
    match = re.fullmatch(_NUMBER, text)
    if not match or (match[2] and "/" not in match[3]):
        return None
    size = int(match[2] or 0) + Fraction(match[3])
    return -size if match[1] == "-" else size


def number(name: str, value: object) -> Fraction:
    parsed = parse_number(value)
    if parsed is None:
        shown = "That" if isinstance(value, int | Fraction) else quoted(str(value))
        raise PlayaidError(f"{shown} is not a number that {name} can take.")
    return parsed


def whole_number(name: str, value: object) -> int:
    parsed = number(name, value)
    if parsed.denominator != 1:
        raise PlayaidError(f"{name} must be a whole number, not {show(parsed)}.")
    return parsed.numerator


def rounded(value: Fraction, way: str) -> Fraction:
    """Round `down`, `up` or to the `nearest` whole number, where a half goes up."""
    if way == "up":
        return Fraction(-(-value // 1))
    return Fraction((value + Fraction(way == "nearest", 2)) // 1)
