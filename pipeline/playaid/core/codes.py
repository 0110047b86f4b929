"""One entry of a legend: a code such as `K`, or a pattern such as `C{captured}`."""

import re
from fractions import Fraction
from typing import Any, NamedTuple

from playaid.core.frozen import Frozen
from playaid.core.keys import Keys
from playaid.core.names import suggestion
from playaid.core.numbers import PLAIN_DASHES
from playaid.core.words import quoted, show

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
_SLOT = r"\{([a-z_][a-z0-9_]*)(?::([a-z]+))?\}"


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
    pattern: str

    @property
    def explanation(self) -> str:
        """What it means, with `#` for any number."""
        blanks = {name: "#" if self.shown.count("#") else "" for name, _ in self.slots}
        return self.fill(self.means, blanks).strip()

    def match(self, text: str, start: int) -> tuple[int, dict[str, str]] | None:
        """Where this code ends if it stands at `start`, and the text in each slot."""
        if not self.slots:
            return (start + len(self.code), {}) if text.startswith(self.code, start) else None
        found = re.compile(self.pattern).match(text, start)
        return (found.end(), found.groupdict()) if found else None

    def fields(self, slots: dict[str, str]) -> dict[str, Any]:
        fields = {name: _slot_value(slots[name], kind) for name, kind in self.slots}
        for name, value in self.sets.items():
            if isinstance(value, tuple):
                value = tuple(self.fill(v, slots) if isinstance(v, str) else v for v in value)
            fields[name] = self.fill(value, slots) if isinstance(value, str) else value
        return fields

    def words(self, slots: dict[str, str]) -> str:
        plain = {
            name: show(_slot_value(slots[name], kind))
            for name, kind in self.slots
            if kind == "circled" and slots[name] != UNKNOWN
        }
        return self.fill(self.means, slots | plain)

    @staticmethod
    def fill(template: str, slots: dict[str, str]) -> str:
        for name, text in slots.items():
            template = template.replace(f"{{{name}}}", text)
        return template


def read_codes(chart: Keys) -> dict[str, Code]:
    allowed = "means shown sets after first in_cells listed tone lines"
    entries = chart.named_tables("legend", allowed, "means")
    return {code: _read_code(code, keys, list(entries)) for code, keys in entries.items()}


def _read_code(code: str, keys: Keys, known: list[str]) -> Code:
    parts = re.split(_SLOT, code) if "{" in code else [code]
    literals, names = parts[::3], parts[1::3]
    slots = tuple(zip(names, (kind or "whole" for kind in parts[2::3]), strict=True))
    if not code or len(set(names)) < len(names):
        raise keys.error(None, f"the code {quoted(code)} is empty, or names a field twice")
    pattern = _literal(literals[0])
    for (name, kind), literal in zip(slots, literals[1:], strict=True):
        if kind not in _SLOT_PATTERNS:
            raise keys.error(
                None, f"no field is {quoted(kind)}. {suggestion(kind, _SLOT_PATTERNS)}"
            )
        pattern += f"(?P<{name}>{_SLOT_PATTERNS[kind]}|{UNKNOWN}){_literal(literal)}"
    for earlier in keys.texts("after"):
        if earlier not in (*known, "any"):
            cause = f"the legend has no code {quoted(earlier)}. {suggestion(earlier, known)}"
            raise keys.error("after", cause)
    return Code(
        code,
        keys.text("means"),
        keys.text("shown", "#".join(literals)),
        keys.values("sets"),
        keys.texts("after"),
        keys.flag("first", True),
        keys.flag("in_cells", True),
        keys.flag("listed", True),
        keys.choice("tone", TONES, ""),
        keys.lines(),
        slots,
        pattern,
    )


def _literal(text: str) -> str:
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
    return int(text.translate(PLAIN_DASHES)) * (-1 if kind == "minus" else 1)
