"""What an import is not sure of, as data: each is a code, a place in a scan, and a message."""

from typing import NamedTuple

from playaid.core.message import Message
from playaid.core.place import Place

SCANS_DIFFER = "scans-differ"  # The code of a doubt that comes from comparing two scans.

# For `Doubt.row`: the row that the doubt's line becomes, which is not known until it is read.
OWN_ROW = -1


class Position(NamedTuple):
    """A cell or a label of a chart's CSV. Row 0 is the header, and column 0 has the labels."""

    row: int
    column: int


class Assumption(NamedTuple):
    """A choice that is written in the chart's TOML, where the editor can change it."""

    code: str
    place: Place
    reason: Message


class Doubt(NamedTuple):
    """An entry for corrections.toml.

    Most are open: they propose a repair, and change nothing until the editor accepts it. An
    inference is applied at once, because the chart would not load without it.
    """

    code: str
    place: Place
    reason: Message
    is_inference: bool = False

    # What it would change.
    amends_line: bool = False  # `was` is a stretch of the scan's line, and not a cell.
    was: str | None = None
    now: str | None = None
    may_be: tuple[str, ...] = ()  # Other readings, which `review` offers.
    joins: tuple[int, ...] = ()  # Lines that are one row.
    is_ditto: bool = False  # The line's blank label is the label above.
    position: Position | None = None  # The one cell or label that is meant.

    # The row and the column of the CSV that it is filed under.
    row: int | None = None
    column: int | None = None
    is_on_label: bool = False
    renames: bool = False  # Accepting it would change the name of that row or column.

    only_if_alone: bool = False  # It falls away where the chart has another scan.
    is_layout: bool = False  # It is about how the whole table is read, and `check` fails on it.
