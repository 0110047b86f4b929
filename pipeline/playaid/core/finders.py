"""A chart's `[find]`: the inputs by which a player chooses among its records."""

from collections.abc import Iterator
from typing import NamedTuple

from playaid.core.keys import Keys


class Finder(NamedTuple):
    fields: tuple[str, ...]
    levels: str  # A sign that parts a whole from its part, as / does in IX/2.
    groups: dict[str, tuple[str, ...]]  # A name, and the values that it stands for.
    inferred: str  # Why the groups are our reading, where the chart does not print them.

    def names_for(self, text: str) -> Iterator[str]:
        """What a record answers to, for holding this text."""
        if self.groups:
            yield from (name for name, members in self.groups.items() if text in members)
            return
        yield text
        while self.levels and self.levels in text:
            text = text.rpartition(self.levels)[0]
            yield text


def read_finders(find: Keys) -> dict[str, Finder]:
    finders = {}
    for name in find:
        if not isinstance(find.data[name], dict):
            finders[name] = Finder(find.texts(name), "", {}, "")
            continue
        keys = find.table(name, "fields levels groups inferred")
        groups = {group: keys.table("groups").texts(group) for group in keys.table("groups")}
        levels, inferred = keys.text("levels", ""), keys.text("inferred", "")
        finders[name] = Finder(keys.texts("fields") or (name,), levels, groups, inferred)
    return finders
