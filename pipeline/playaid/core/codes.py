"""One entry of a legend: a code such as `K`, or a pattern such as `C{captured}`."""

import re
from fractions import Fraction
from typing import Any, NamedTuple

from playaid.core.frozen import Frozen
from playaid.core.keys import Keys
from playaid.core.message import Message
from playaid.core.numbers import PLAIN_DASHES
from playaid.core.words import show

UNKNOWN = "unknown"
TONES = ("quiet", "good", "mild", "harsh", "attacker", "defender")

_WHOLE = r"(?:0|[1-9][0-9]{0,5})(?![0-9])"
_SLOT_PATTERNS = {
    "whole": _WHOLE,
    "minus": _WHOLE,
    "signed": r"(?:0|[+\-−–][1-9][0-9]{0,5})(?![0-9])",
    "fraction": rf"[1-9][0-9]?/[1-9][0-9]?(?![0-9])|[0-9]{{1,6}}\.[0-9]{{1,3}}|[½¼¾⅓⅔]|{_WHOLE}",
    "circled": r"[①-⑳]",
    "name": r"\w[\w/'-]*+",
}
_GLYPHS = {"½": "1/2", "¼": "1/4", "¾": "3/4", "⅓": "1/3", "⅔": "2/3"}
_SLOT = re.compile(r"\{([a-z_][a-z0-9_]*)(?::([a-z]+))?\}")


class Code(NamedTuple):
    code: str
    means: str
    shown: str  # How the legend prints it.
    sets: Frozen[Any]
    after: tuple[str, ...]  # The codes that it may follow within a cell, or ("any",).
    first: bool  # Whether it may start a cell.
    in_cells: bool  # False for a result that only a procedure can give.
    listed: bool  # False for a code that explains itself.
    tone: str
    lines: tuple[int, ...]
    slots: tuple[tuple[str, str], ...]  # Each field that it reads, with its kind.
    pattern: re.Pattern[str]

    @property
    def explanation(self) -> str:
        """What it means, with `#` for any number."""
        blank = "#" if "#" in self.shown else ""
        return _fill(self.means, {name: blank for name, _ in self.slots}).strip()

    def may_follow(self, earlier: str) -> bool:
        """Whether it may come after a code within a cell, or with none, start the cell."""
        if not earlier:
            return self.first
        return earlier in self.after or "any" in self.after

    def match(self, text: str, start: int) -> re.Match[str] | None:
        """This code if it stands at `start`, with a group for each slot."""
        return self.pattern.match(text, start)

    def fields(self, slots: dict[str, str]) -> dict[str, Any]:
        fields = {name: _slot_value(slots[name], kind) for name, kind in self.slots}
        return fields | {name: _filled_value(value, slots) for name, value in self.sets.items()}

    def words(self, slots: dict[str, str]) -> str:
        """What it means, with a circled number as a plain one."""
        plain = dict(slots)
        for name, kind in self.slots:
            if kind == "circled" and slots[name] != UNKNOWN:
                plain[name] = show(_slot_value(slots[name], kind))
        return _fill(self.means, plain)


def _fill(template: str, slots: dict[str, str]) -> str:
    for name, text in slots.items():
        template = template.replace(f"{{{name}}}", text)
    return template


def _filled_value(value: object, slots: dict[str, str]) -> object:
    if isinstance(value, tuple):
        return tuple(_filled_value(each, slots) for each in value)
    return _fill(value, slots) if isinstance(value, str) else value


def read_codes(chart: Keys) -> dict[str, Code]:
    allowed = "means shown sets after first in_cells listed tone lines"
    entries = chart.named_tables("legend", allowed, "means")
    return {code: _read_code(code, keys, list(entries)) for code, keys in entries.items()}


def _read_code(code: str, keys: Keys, known: list[str]) -> Code:
    # "C{captured}R{hexes:signed}" is cut into text, name, kind, text, name, kind, text.
    pieces = _SLOT.split(code)
    literals, names, kinds = pieces[::3], pieces[1::3], pieces[2::3]
    if not code or len(set(names)) < len(names):
        template = "the code {code:quoted} is empty, or names a field twice"
        raise keys.error(None, Message(template, code=code))
    slots = tuple((name, kind or "whole") for name, kind in zip(names, kinds, strict=True))
    for _, kind in slots:
        if kind not in _SLOT_PATTERNS:
            raise keys.unknown(None, "no field is", kind, _SLOT_PATTERNS, "toml")
    for earlier in keys.texts("after"):
        if earlier not in (*known, "any"):
            raise keys.unknown("after", "the legend has no code", earlier, known, "toml")
    return Code(
        code=code,
        means=keys.text("means"),
        shown=keys.text("shown", "#".join(literals)),
        sets=keys.values("sets"),
        after=keys.texts("after"),
        first=keys.flag("first", True),
        in_cells=keys.flag("in_cells", True),
        listed=keys.flag("listed", True),
        tone=keys.choice("tone", TONES, ""),
        lines=keys.lines(),
        slots=slots,
        pattern=_pattern(literals, slots),
    )


def _pattern(literals: list[str], slots: tuple[tuple[str, str], ...]) -> re.Pattern[str]:
    if not slots:
        return re.compile(re.escape(literals[0]))
    pattern = _loosely_spaced(literals[0])
    for (name, kind), literal in zip(slots, literals[1:], strict=True):
        pattern += f"(?P<{name}>{_SLOT_PATTERNS[kind]}|{UNKNOWN}){_loosely_spaced(literal)}"
    return re.compile(pattern)


def _loosely_spaced(text: str) -> str:
    """Beside a number, a chart may print a space or leave it out: `2 Left`, `2Left`."""
    return r"\s*".join(map(re.escape, text.split(" ")))


def _slot_value(text: str, kind: str) -> Any:
    if kind == "name":
        return (text,)
    if text == UNKNOWN:
        return UNKNOWN
    if kind == "circled":
        return Fraction(ord(text) - ord("①") + 1)
    if kind == "fraction":
        return Fraction(_GLYPHS.get(text, text))
    value = int(text.translate(PLAIN_DASHES))
    return -value if kind == "minus" else value
