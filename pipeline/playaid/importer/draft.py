"""A chart in the making, and the questions that it raises."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from playaid.clean.shape import normalise
from playaid.core.table import SourceCell, SourceTable
from playaid.importer.find.pieces import FoundTable, Passage
from playaid.importer.inputs import InputFile
from playaid.importer.looks import bare

OWN_ROW = -1  # For a query: the row that its line becomes, which is not known until it is read.

Slot = tuple[int, int]  # A line of the CSV and a column of it, from 0.


class Query(NamedTuple):
    """An entry for corrections.toml: an open doubt, or an inference about the layout."""

    reason: str
    scan: InputFile
    line: int
    keys: Mapping[str, Any] = {}
    now: str | None = None  # The proposed repair, which is written as a comment.
    row: int | None = None
    column: int | None = None
    heading: bool = False
    kind: str = "correction"
    place: Slot | None = None  # The one cell or label that it would change.
    renames: bool = False  # Accepting it would change the name of its row or column.
    if_alone: bool = False  # It falls away where the chart has another scan.


@dataclass
class Key:
    """What the text around a table says."""

    codes: dict[str, str] = field(default_factory=dict)
    marks: dict[str, str] = field(default_factory=dict)
    notes: dict[str, tuple[int, ...]] = field(default_factory=dict)  # Each with its lines.


@dataclass(eq=False)
class Draft:
    table: FoundTable
    title: str = ""
    titled: bool = False  # The scan gives the title; otherwise it is only the file's name.
    rule: str = ""
    row_title: str = ""
    column_title: str = ""
    key: Key = field(default_factory=Key)
    cited: list[Passage] = field(default_factory=list)
    scan_keys: dict[str, Any] = field(default_factory=dict)
    side_labels: tuple[str, ...] = ()
    rows: SourceTable = field(default_factory=list)  # The CSV's lines, by this scan alone.
    rows_if_paired: SourceTable = field(default_factory=list)  # With each short row left as it is.
    toml: dict[str, Any] = field(default_factory=dict)
    assumed: list[str] = field(default_factory=list)
    queries: list[Query] = field(default_factory=list)
    unused_notes: list[str] = field(default_factory=list)  # Footnotes that no cell refers to.
    others: list["Draft"] = field(default_factory=list)  # Further scans of the same chart.

    @property
    def scan(self) -> InputFile:
        return self.table.scan

    @property
    def label_columns(self) -> int:
        return 2 if self.side_labels else 1

    @property
    def corner(self) -> str:
        return self.rows[0][0].text

    def row_labels(self) -> list[Slot]:
        return [(row, 0) for row in range(1, len(self.rows), len(self.side_labels) or 1)]

    def column_labels(self) -> list[Slot]:
        return [(0, column) for column in range(self.label_columns, len(self.rows[0]))]

    def cells(self) -> Iterator[Slot]:
        for row in range(1, len(self.rows)):
            for column in range(self.label_columns, len(self.rows[row])):
                yield row, column

    def field(self, place: Slot) -> SourceCell:
        row, column = place
        return self.rows[row][column] if column < len(self.rows[row]) else SourceCell("")

    def text(self, place: Slot) -> str:
        return self.field(place).text

    def line(self, place: Slot) -> int:
        fields = (self.field(place), *self.rows[place[0]])
        return next((f.places[-1].line for f in fields if f.places), self.table.first_line)

    def doubt(self, place: Slot, reason: str, now: str | None = None) -> None:
        """Doubt a cell, or a label. A label can only be corrected in the scan's own line."""
        row, column = place
        if row and column >= self.label_columns:
            keys = {"was": self.text(place)}
            query = Query(reason, self.scan, self.line(place), keys, now, row, column, place=place)
        else:
            query = self.line_doubt(place, reason, now)
        self.queries.append(query)

    def whole_line_doubt(self, line: int, reason: str, row: int | None = None) -> Query:
        """Doubt a whole line of the scan, with the line itself for the editor to amend."""
        text = self.scan.lines[line - 1].text
        keys = {"line": line, "was": text} if len(text) < 500 else {"line": line}
        return Query(reason, self.scan, line, keys, text if "was" in keys else None, row)

    def line_doubt(self, place: Slot, reason: str, now: str | None) -> Query:
        line, (row, column) = self.line(place), place
        keys: dict[str, Any] = {"line": line}
        edit = self._edit(place, now) if now is not None else None
        if edit:
            keys["was"] = edit[0]
        heading = not row or column < self.label_columns
        named = row or None, column if column >= self.label_columns else None
        query = Query(reason, self.scan, line, keys, edit and edit[1], *named, heading, place=place)
        return query._replace(renames=heading and bare(now or "") != bare(self.text(place)))

    def _edit(self, place: Slot, now: str) -> tuple[str, str] | None:
        """A stretch that is in the scan's line only once, and that stretch with the new text."""
        own, number = self.field(place), self.line(place)
        group, joiner, text = own.text.rpartition(" | ")
        if not text or not now.startswith(group + joiner):
            return None
        now = now.removeprefix(group + joiner)
        line = self.scan.lines[number - 1].text
        twins_before = sum(
            other.text == own.text and other.places == own.places
            for row, fields in enumerate(self.rows[: place[0] + 1])
            for other in (fields[: place[1]] if row == place[0] else fields)
        )
        end = 0
        for raw in (cell for row in self.table.all_rows or self.table.rows for cell in row.cells):
            if not raw.text.strip() or raw.places[-1].line != number:
                continue
            whole = rf"(?<![\w=<&/]){re.escape(raw.text.strip())}(?![\w=])"
            found = re.compile(whole).search(line, end)
            end = found.end() if found else end
            if normalise(raw.text, True) == normalise(text, True):
                twins_before -= 1
                if twins_before < 0:
                    return found and _widened(line, *found.span(), self._escaped(now))
        return None

    def _escaped(self, text: str) -> str:
        form = self.scan_keys.get("form")
        if form == "csv" and self.scan_keys.get("separator", ",") in text:
            return '"' + text.replace('"', '""') + '"'
        return text.replace("|", "\\|") if form == "markdown" else text


def _widened(line: str, start: int, end: int, now: str) -> tuple[str, str]:
    left, right = start, end
    while line.count(line[left:right]) > 1 and (left or right < len(line)):
        step = max((right - left) // 2, 3)
        left, right = max(left - step, 0), right + step
    return line[left:right], line[left:start] + now + line[end:right]


def spans(numbers: Iterable[int], ordered: bool = True) -> str:
    """Such as `3, 7-28`."""
    runs: list[list[int]] = []
    for number in sorted(set(numbers)) if ordered else numbers:
        if runs and runs[-1][1] == number - 1:
            runs[-1][1] = number
        else:
            runs.append([number, number])
    return ", ".join(str(low) if low == high else f"{low}-{high}" for low, high in runs)
