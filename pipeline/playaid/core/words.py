"""Write numbers, names and lists as playaid prints them."""

from collections.abc import Iterable
from fractions import Fraction

MAX_QUOTED_LENGTH = 120


def show(value: Fraction | int) -> str:
    """`3`, `1/2` or `2 1/2`."""
    top, bottom = value.numerator, value.denominator
    if bottom == 1:
        return str(top)
    whole, rest = divmod(abs(top), bottom)
    size = f"{whole} {rest}/{bottom}" if whole else f"{rest}/{bottom}"
    return f"-{size}" if top < 0 else size


def signed(value: Fraction | int) -> str:
    """`+3`, `0` or `-1/2`."""
    return f"+{show(value)}" if value > 0 else show(value)


def listing(names: Iterable[str], last: str = "or") -> str:
    """`a, b or c`. Semicolons part the names where one holds a comma."""
    *others, final = list(names) or ["nothing"]
    if not others:
        return final
    has_comma = any("," in name for name in (*others, final))
    separator = "; " if has_comma else ", "
    return f"{separator.join(others)} {last} {final}"


def counted(count: int, noun: str) -> str:
    """`1 game` or `2 games`."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def quoted(text: str) -> str:
    """A user's text in quotes: cut short, and with nothing that a terminal would act on."""
    if len(text) > MAX_QUOTED_LENGTH:
        text = text[: MAX_QUOTED_LENGTH - 1] + "…"
    shown = "".join(letter if letter.isprintable() else repr(letter)[1:-1] for letter in text)
    return f'"{shown}"'
