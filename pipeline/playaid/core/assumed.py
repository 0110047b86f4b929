"""Rules that `import` read from the text around a table, and that nobody has confirmed yet.

    [[assumed]]
    key = "procedure.modifiers.air-support"
    lines = "21"
    why = 'read from "+1 Air support"'

The `key` is the rule's path in the same file, and a member of a list goes by its `name`. To
confirm the rule is to delete the entry. Until then, whatever shows or uses the rule says so.
"""

from collections.abc import Mapping
from typing import NamedTuple

from playaid.core.keys import Keys
from playaid.core.spans import spans

ASSUMED = "assumed"


class Assumed(NamedTuple):
    key: str
    lines: tuple[int, ...]
    why: str

    @property
    def cited(self) -> str:
        """Such as `line 21` or `lines 16-18`. Empty, if it cites none."""
        if not self.lines:
            return ""
        noun = "line" if len(self.lines) == 1 else "lines"
        return f"{noun} {spans(self.lines)}"

    def citing(self, lines: tuple[int, ...]) -> "Assumed":
        """For one of several rules that it covers, which has lines of its own."""
        return self._replace(lines=lines or self.lines)

    @property
    def mark(self) -> str:
        """Such as `assumed from line 21`."""
        return f"{ASSUMED} from {self.cited}" if self.cited else ASSUMED

    def naming(self, rule: str) -> str:
        """Such as `Air support (line 21)`."""
        return f"{rule} ({self.cited})" if self.cited else rule


Assumptions = Mapping[str, Assumed]  # By key.


def assumed_entries(chart: Keys) -> list[Keys]:
    return chart.tables(ASSUMED, "key lines why")


def read_assumed(chart: Keys) -> dict[str, Assumed]:
    return {entry.text("key"): _assumed(entry) for entry in assumed_entries(chart)}


def _assumed(entry: Keys) -> Assumed:
    return Assumed(entry.text("key"), entry.lines(), entry.text("why", ""))


def covering(assumptions: Assumptions, *path: str) -> Assumed | None:
    """The assumption about a rule, or about a table that holds it: `legend` covers `legend.Ae`."""
    for length in range(len(path), 0, -1):
        if found := assumptions.get(".".join(path[:length])):
            return found
    return None


def marked(text: str, assumed: Assumed | None) -> str:
    """Such as `treated as 4-1, assumed from line 14`."""
    return f"{text}, {assumed.mark}" if assumed else text


def rule_at(table: object, key: str) -> object:
    """What a key names in a chart's TOML, or None. A code or a label may have a dot of its own."""
    if isinstance(table, list):
        table = {member.get("name"): member for member in table if isinstance(member, dict)}
    if not isinstance(table, dict):
        return None
    if key in table:
        return table[key]
    for name, value in table.items():
        if key.startswith(f"{name}."):
            found = rule_at(value, key.removeprefix(f"{name}."))
            if found is not None:
                return found
    return None
