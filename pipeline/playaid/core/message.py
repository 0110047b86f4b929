"""What playaid has to say, kept as data until it is printed.

A message is a template and its details. Code that needs a detail reads it from `details`, and
never from the words:

    >>> message = Message("{text:quoted} is not {wanted:or}", text="KR", wanted=("K", "R"))
    >>> message.details["text"]
    'KR'
    >>> str(message)
    '"KR" is not K or R'

A user's text goes in the details and never in the template, where its braces would be read.
"""

import re
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from playaid.core.frozen import Frozen
from playaid.core.words import listing, quoted, show, signed

_SLOT = re.compile(r"\{(\w+)(?::([\w-]+))?\}")


def _plain(detail: object) -> str:
    return show(detail) if isinstance(detail, Fraction) else str(detail)


def _sentence(detail: object) -> str:
    """With a capital letter and one full stop."""
    words = _plain(detail).removesuffix(".")
    return f"{words[:1].upper()}{words[1:]}."


# How a slot writes its detail: `{name:quoted}`, or `{name}` for the plain style.
_STYLES: dict[str, Callable[[Any], str]] = {
    "": _plain,
    "quoted": lambda text: quoted(_plain(text)),
    "sentence": _sentence,
    "signed": signed,
    "odds": lambda odds: f"{odds.numerator}:{odds.denominator}",
    "thousands": lambda count: f"{count:,}",
    "or": lambda names: listing(map(_plain, names)),
    "and": lambda names: listing(map(_plain, names), "and"),
    "quoted-or": lambda names: listing(map(quoted, names)),
    "quoted-and": lambda names: listing(map(quoted, names), "and"),
    "indented": lambda lines: "".join(f"\n  {line}" for line in lines),
    "lines": lambda lines: "\n".join(map(_plain, lines)),
    "commas": lambda parts: ", ".join(map(_plain, parts)),
    "sum": lambda parts: " + ".join(map(_plain, parts)),
}


class Message:
    """A detail is text, a number, a place, another message, or a tuple of those."""

    __slots__ = ("details", "template")

    def __init__(self, template: str, /, **details: object) -> None:
        self.template = template
        self.details: Frozen[Any] = Frozen(details)

    def __str__(self) -> str:
        return _SLOT.sub(self._fill, self.template)

    def pieces(self) -> list[str]:
        """Words, the style of a slot whose detail is still to come, more words, and so on."""
        pieces, start = [], 0
        for slot in _SLOT.finditer(self.template):
            if slot[1] not in self.details:
                words = self.template[start : slot.start()]
                pieces += [_SLOT.sub(self._fill, words), slot[2] or ""]
                start = slot.end()
        return [*pieces, _SLOT.sub(self._fill, self.template[start:])]

    def _fill(self, slot: re.Match[str]) -> str:
        name, style = slot[1], slot[2] or ""
        return _STYLES[style](self.details[name])

    def __repr__(self) -> str:
        return f"Message({self.template!r}, **{self.details!r})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Message):
            return NotImplemented
        return (self.template, self.details) == (other.template, other.details)

    def __hash__(self) -> int:
        return hash((self.template, self.details))


# Words with no details need no template.
Words = Message | str
