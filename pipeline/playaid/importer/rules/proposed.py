"""The rules that an import proposes for one chart, as they will stand in its TOML."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from playaid.core.assumed import Assumed
from playaid.importer.rules.target import Change


class Adjustment(NamedTuple):
    """A modifier, a shift or a change of strength."""

    change: Change
    label: str
    printed: str
    lines: tuple[int, ...]
    side: str = ""  # That of its list.
    group: str = ""  # Of those that rule each other out.
    is_counted: bool = False  # The player says how many, and does not tick it.
    most: int | None = None
    name: str = ""


@dataclass
class ProposedRules:
    adjustments: list[Adjustment] = field(default_factory=list)
    max_modifier: int | None = None
    house_rules: dict[str, dict[str, Any]] = field(default_factory=dict)
    assumed: list[Assumed] = field(default_factory=list)
