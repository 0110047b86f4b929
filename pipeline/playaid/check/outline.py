"""A TOML file as a flat list of declarations, which is how both guards of the rules read it.

    [procedure.inputs.unit]                  one declaration, of the kind "inputs"
    choices.horse = "Horse"                  one of the kind "choices", as { label = "Horse" }

    [[procedure.modifiers]]                  one of the kind "modifiers", with its `only`
    amount = 1
    only = { unit = "horse" }

Nothing here says which keys are legal, so a table that a later playaid adds is outlined too.
"""

import tomllib
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from playaid.core.files import read_text
from playaid.core.keys import Keys, Trail
from playaid.core.place import Place

CHART = "chart"  # The kind of a file's own top level.

# Tables whose members the editor names, and the key for which a bare member stands.
NAMED_MEMBERS = {
    "battles": "title",
    "choices": "label",
    "extras": "means",
    "house_rules": "default",
    "inputs": "label",
    "labels": "aliases",
    "legend": "means",
    "marks": "means",
    "procedures": "title",
    "totals": "label",
}
# Lists whose members are tables, or else a bare value that stands for this key.
_LISTED_MEMBERS = {
    "exclusive": "labels",
    "notes": "text",
    "reminders": "text",
    "scales": "battles",
}
# Tables of the editor's own names and their values. Each is a part of its declaration.
FREE_TABLES = (
    *("only", "except", "counts", "waived", "misses"),
    *("sets", "defaults", "carry", "replace", "becomes", "reads"),
    *("combinations", "crossings", "find", "spellings"),
)
# Where the cells come from, what checks them, and what is unconfirmed. None of it is a rule.
_NOT_RULES = ("assumed", "check", "examples", "pictures", "restated", "scan", "scans", "sections")


class Declaration(NamedTuple):
    file: Path
    trail: Trail  # From the top of the file: ("procedure", "modifiers", 0).
    kind: str  # The key of the table or list that holds it, or its own key.
    data: Mapping[str, Any]  # Its own keys, without the declarations inside it.

    @property
    def name(self) -> str:
        """Its key, such as a code or an input's name. A member of a list has none."""
        last = self.trail[-1] if self.trail else ""
        return last if isinstance(last, str) else ""

    def place(self, *keys: str) -> Place:
        return Place(str(self.file), line_of(read_text(self.file), (*self.trail, *keys)))


def outline(keys: Keys) -> list[Declaration]:
    rules = {key: value for key, value in keys.data.items() if key not in _NOT_RULES}
    return list(_declarations(Declaration(keys.path, (), CHART, rules)))


def _declarations(whole: Declaration) -> Iterator[Declaration]:
    own, inside = {}, []
    for key, value in whole.data.items():
        members = _members(key, value)
        if members is None or (whole.kind, key) == ("pairs", "labels"):
            own[key] = value
            continue
        for steps, data in members:
            inside.append(Declaration(whole.file, (*whole.trail, *steps), key, data))
    yield whole._replace(data=own)
    for member in inside:
        yield from _declarations(member)


def _members(key: str, value: object) -> list[tuple[Trail, Mapping[str, Any]]] | None:
    """The declarations that a key holds, or None if it holds a plain value."""
    if isinstance(value, dict) and key in NAMED_MEMBERS:
        short = NAMED_MEMBERS[key]
        return [((key, name), _in_full(member, short)) for name, member in value.items()]
    if isinstance(value, dict) and key not in FREE_TABLES:
        return [((key,), value)]
    if not isinstance(value, list):
        return None
    if key in _LISTED_MEMBERS or any(isinstance(member, dict) for member in value):
        short = _LISTED_MEMBERS.get(key, "value")
        return [((key, index), _in_full(member, short)) for index, member in enumerate(value)]
    return None


def _in_full(member: object, short: str) -> Mapping[str, Any]:
    return member if isinstance(member, dict) else {short: member}


def line_of(text: str, trail: Trail) -> int:
    """The line that gives a value, or else the nearest table around it that the file has.

    That is the first line at which the file, cut off there, holds the value. So it is exact for
    a member of an inline list too, where a search for the key's name finds only the first.
    """
    lines = text.split("\n")
    deepest = _depth_reached(lines, len(lines), trail)
    counts = range(1, len(lines) + 1)
    return 1 + bisect_left(counts, deepest, key=lambda count: _depth_reached(lines, count, trail))


def _depth_reached(lines: Sequence[str], count: int, trail: Trail) -> int:
    value: Any = _parsed_through(lines, count)
    for depth, step in enumerate(trail):
        members = dict(enumerate(value)) if isinstance(value, list) else value
        if not isinstance(members, dict) or step not in members:
            return depth
        value = members[step]
    return len(trail)


def _parsed_through(lines: Sequence[str], count: int) -> dict[str, Any]:
    """A list that is cut off is closed. Any other value that spans lines is read to its end."""
    for end in range(count, len(lines) + 1):
        for closing in ("\n", "\n]"):
            with suppress(tomllib.TOMLDecodeError):
                return tomllib.loads("\n".join(lines[:end]) + closing)
    return {}
