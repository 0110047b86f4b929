"""Cut a result into the codes of a printed legend: `D2 R` into `D{d}` and `R`.

Codes are written as [legend] has them, with a name in braces where any number may stand.
"""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from playaid.check.damage import guess_damage
from playaid.core.names import slug
from playaid.importer.looks import DASHES

CIRCLED_NUMBER = "{value:circled}"
# The codes that stand for a number alone, and what each matches.
NUMBER_CODES = {
    "{value}": r"0|[1-9][0-9]{0,5}",
    "{value:signed}": r"[+\-−–][1-9][0-9]{0,5}",
    "{value:fraction}": r"[1-9][0-9]?/[1-9][0-9]?|[0-9]{1,6}\.[0-9]{1,3}|[½¼¾⅓⅔]",
    CIRCLED_NUMBER: r"[①-⑳]",
}
# Results that no legend bothers to explain.
PLAIN_RESULTS = (*DASHES, "NE", "NA", "N/A", "n/a", "Yes", "No", "None")

# How a legend writes a code with a number after it, or a number alone: D#, D(n), Dn, #, Number.
_WITH_ANY_NUMBER = re.compile(
    r"(?P<stem>[A-Z][A-Za-z]{0,3}?)?(?:#|\(n\)|\(#\))|(?P<capitals>[A-Z]+)n|(?i:numbers?|n)"
)
_WITH_NUMBER_INSIDE = re.compile(r"[^#{}]*#[^#{}]*")  # #MC, or A#R
_JOINER = re.compile(r"[/+&,] ?(?=\D)")  # Between two codes: D1/A1.
_SMALL_NUMBER = r"[1-9]\d?"
_IN_BRACKETS = re.compile(r"\(([^(){}]{1,8})\)")
_CAPITALISED_WORD = re.compile(r"[A-Z][A-Za-z]{1,9}\b")
_WORD_OR_MARKUP = re.compile(r"[a-z]{3}|[{<]")

_MAX_LITERAL_CODE = 4  # Characters. `Dn` may be a code just as it stands, and `Number` may not.
_MAX_CODES_IN_RESULT = 6
_MAX_RESULT_LENGTH = 39
# A cell that the legend does not explain is a code, and not prose, if it is no larger than this.
_MAX_UNKNOWN_CODE_LENGTH = 9
_MAX_UNKNOWN_CODE_WORDS = 2


class _CodeMatch(NamedTuple):
    code: str
    length: int  # Of the text that it takes up.


class PrintedCodes:
    """The codes that a scan defines, each with its meaning."""

    def __init__(self, printed: Mapping[str, str]) -> None:
        self.literal: dict[str, str] = {}  # AE
        self.before_number: dict[str, str] = {}  # The D of D#
        self.around_number: dict[str, str] = {}  # {value}MC, for #MC
        self._cuts: dict[str, list[str] | None] = {}
        for code, meaning in printed.items():
            self._define(code, meaning)

    def _define(self, code: str, meaning: str) -> None:
        with_number = _WITH_ANY_NUMBER.fullmatch(code)
        if with_number:
            self.before_number[with_number["stem"] or with_number["capitals"] or ""] = meaning
            if "#" not in code and len(code) <= _MAX_LITERAL_CODE:
                self.literal[code] = meaning
        elif _WITH_NUMBER_INSIDE.fullmatch(code):
            self.around_number[code.replace("#", "{value}")] = meaning
        elif "{" not in code:
            self.literal[code] = meaning

    def defines(self, code: str) -> bool:
        """Whether the scan gives this very code, with its number if it has one."""
        if code in self.literal or code in self.around_number:
            return True
        return takes_number(code) and stem(code) in self.before_number

    def meaning(self, code: str) -> str:
        """Blank if the scan gives none. `D{d}` means what `D` does, and `(R)` what `R` does."""
        if code in self.around_number:
            return self.around_number[code]
        if code not in self.literal and (joiner := _JOINER.match(code)):
            return self.meaning(code[joiner.end() :])
        if code == CIRCLED_NUMBER:
            example = next(filter(is_circled, self.literal), "")
            return self.literal.get(example, "")
        if takes_number(code):
            return self.before_number.get(stem(code)) or self.literal.get(stem(code), "")
        if self.literal.get(code):
            return self.literal[code]
        without_brackets = self.literal.get(code.strip("()"))
        if without_brackets:
            return f"in brackets: {without_brackets}"
        return ""

    def reads(self, result: str) -> bool:
        return self.cut(result) is not None

    def explains(self, result: str) -> bool:
        """Whether the scan gives a meaning for any part of a result."""
        return any(map(self.meaning, self.cut(result) or ()))

    def could_be_coded(self, text: str) -> bool:
        """Whether a cell is a result that a legend could have, and is not prose."""
        if not text:
            return False
        return (
            _is_like_a_code(text) or text in PLAIN_RESULTS or self.reads(text) or is_damaged(text)
        )

    def in_use(self) -> set[str]:
        """The codes of every result that has been cut."""
        codes: set[str] = set()
        for cut in self._cuts.values():
            codes.update(cut or ())
        return codes

    def cut(self, result: str) -> list[str] | None:
        """The codes that make up a result. The first must be defined, or be a number."""
        if len(result) > _MAX_RESULT_LENGTH or not result.strip():
            return None
        if result not in self._cuts:
            self._cuts[result] = self._cut_rest(result, [])
        return self._cuts[result]

    def _cut_rest(self, text: str, so_far: list[str]) -> list[str] | None:
        """Try the longest code first, and go back if what is left cannot be cut."""
        rest = text.lstrip()
        if not rest:
            return so_far
        if len(so_far) == _MAX_CODES_IN_RESULT:
            return None
        matches = list(self._defined_codes_at(rest))
        if so_far:
            matches += _additions_at(rest, is_after_space=text.startswith(" "))
            matches += self._joined_codes_at(rest)
        else:
            matches += _numbers_at(rest)
        for code, length in sorted(matches, key=lambda match: -match.length):
            if not _splits_a_number(rest, length):
                codes = self._cut_rest(rest[length:], [*so_far, code])
                if codes is not None:
                    return codes
        return None

    def _joined_codes_at(self, text: str) -> Iterator[_CodeMatch]:
        """The `/A1` of `D1/A1`, which is a code of its own that means what `A1` does."""
        joiner = _JOINER.match(text)
        if joiner:
            for code, length in self._defined_codes_at(text[joiner.end() :]):
                yield _CodeMatch(joiner[0] + code, joiner.end() + length)

    def _defined_codes_at(self, text: str) -> Iterator[_CodeMatch]:
        for code in self.literal:
            if text.startswith(code):
                yield _CodeMatch(code, len(code))
        for code in filter(str.isalpha, (*self.literal, *self.before_number)):
            found = re.match(rf"{code}{_SMALL_NUMBER}(?!\d)", text)
            if found:
                yield _CodeMatch(_with_number(code), found.end())
        for code in self.around_number:
            found = re.match(_SMALL_NUMBER.join(map(re.escape, code.split("{value}"))), text)
            if found:
                yield _CodeMatch(code, found.end())


def _with_number(code: str) -> str:
    """`D{d}`, whose number a lookup gives as the field `d`."""
    field = slug(code, "_") if code.isascii() else "value"
    return code + "{" + field + "}"


def _numbers_at(text: str) -> Iterator[_CodeMatch]:
    for code, pattern in NUMBER_CODES.items():
        found = re.match(rf"(?:{pattern})(?![\d./])", text)
        if found:
            yield _CodeMatch(code, found.end())


def _additions_at(text: str, is_after_space: bool) -> Iterator[_CodeMatch]:
    """What may follow a code without being defined: the ends of `DR(2)` and `2 Rout`."""
    found = _IN_BRACKETS.match(text)
    if not found and is_after_space:
        found = _CAPITALISED_WORD.match(text)
    if found:
        yield _CodeMatch(found[0], found.end())


def _splits_a_number(text: str, length: int) -> bool:
    """As the code `D1` would in `D12`."""
    return length < len(text) and text[length - 1 : length + 1].isdigit()


def _is_like_a_code(text: str) -> bool:
    if len(text) > _MAX_UNKNOWN_CODE_LENGTH or len(text.split()) > _MAX_UNKNOWN_CODE_WORDS:
        return False
    return not _WORD_OR_MARKUP.search(text)


def is_joined(codes: list[str]) -> bool:
    """Whether they are those of a result such as `D1/A1`."""
    return len(codes) > 1 and all(map(_JOINER.match, codes[1:]))


def takes_number(code: str) -> bool:
    return "{" in code


def stem(code: str) -> str:
    """`D`, of `D{d}`."""
    return code.partition("{")[0]


def is_number(text: str) -> bool:
    return any(re.fullmatch(pattern, text) for pattern in NUMBER_CODES.values())


def is_circled(text: str) -> bool:
    return bool(re.fullmatch(NUMBER_CODES[CIRCLED_NUMBER], text))


def is_damaged(text: str) -> bool:
    """Whether only a spreadsheet would have written it, as with `2-Jan` for `1/2`."""
    if text.isdigit() or text == "?":
        return False
    return guess_damage(text, lambda _: True) is not None
