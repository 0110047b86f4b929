"""What an import proposes for a chart's TOML. The fields are keys of site/manual/format.md."""

from dataclasses import dataclass, field
from typing import Any, Literal

AxisType = Literal["names", "numbers", "bands", "ratios"]


@dataclass
class AxisSettings:
    """[rows] or [columns]."""

    dice: str = ""
    modified: bool = False
    name: str = ""
    also: list[str] = field(default_factory=list)
    type: AxisType = "names"  # Left as it is where there are dice, which imply bands.
    title: str = ""
    shift_only: list[str] = field(default_factory=list)
    fields: list[str] = field(default_factory=list)
    ends: dict[str, str | dict[str, Any]] = field(default_factory=dict)  # `below` and `above`.
    max_shift: int | None = None
    between: str = ""
    text_labels: list[str] = field(default_factory=list)  # Their cells are words, not codes.


@dataclass
class CodeSettings:
    """An entry of [legend]."""

    means: str
    listed: bool = True
    after: list[str] = field(default_factory=list)
    both_sides: bool = False
    lines: tuple[int, ...] = ()  # Where the scan gives its meaning.


@dataclass
class ChartSettings:
    kind: Literal["grid", "records", "list"] = "grid"
    cells: Literal["", "text", "rolls", "successes"] = ""
    dice: str = ""  # Of a chart whose cells hold the rolls.
    modified: bool = False  # The same.
    otherwise: str = ""
    succeeds: str = ""
    sides: list[str] = field(default_factory=list)
    separator: str = ""
    rows: AxisSettings = field(default_factory=AxisSettings)
    columns: AxisSettings = field(default_factory=AxisSettings)
    legend: dict[str, CodeSettings] = field(default_factory=dict)
    marks: dict[str, str] = field(default_factory=dict)

    @property
    def cells_hold_rolls(self) -> bool:
        return self.cells in ("rolls", "successes")

    @property
    def has_dice_axis(self) -> bool:
        return bool(self.rows.dice or self.columns.dice)

    def allow_modifiers(self) -> None:
        """A chart that declares a procedure takes `modifier=` only if its roll is `modified`."""
        self.modified = self.cells_hold_rolls
        for axis in (self.rows, self.columns):
            axis.modified = bool(axis.dice)
