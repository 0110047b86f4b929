"""A game's `corrections.toml`: every way in which its charts depart from the scans.

    [[correction]]          # a repair that the scans prove; without `now`, an open doubt
    chart = "charge"
    row = "5"
    column = "3:1"
    was = "DF"
    now = "DE"
    reason = "The second scan reads DE, and the legend has no DF."

`[[inference]]` is a likely reading, `[[as_printed]]` an oddity to keep, and `[[set_aside]]` names
lines of a scan that no chart uses. With `line`, `was` is replaced in that line before parsing.
"""

from pathlib import Path
from typing import NamedTuple

from playaid.core.keys import Keys, read_toml

_ENTRY_KEYS = "chart file line row column side heading was now may_be join ditto layout reason"


class Entry(NamedTuple):
    kind: str  # correction, inference, doubt or as_printed
    chart: str
    file: str  # The scan that `line` counts in, where a chart cites more than one.
    line: int  # 0 when the place is a row and column alone.
    rows: tuple[str, ...]
    columns: tuple[str, ...]
    side: str
    heading: bool  # It is about the label of its row or column, and not the cells.
    was: str | None
    now: str | None
    join: tuple[int, ...]  # Lines that are one row.
    ditto: tuple[int, ...]  # Lines whose blank label is the label above.
    reason: str
    keys: Keys
    layout: bool = False  # It doubts how the whole table was read.
    may_be: tuple[str, ...] = ()  # Other readings of a doubted cell or label.

    def covers(self, row: str, column: str) -> bool:
        if self.heading or not (self.rows or self.columns):
            return False
        return (not self.rows or row in self.rows) and (not self.columns or column in self.columns)


class SetAside(NamedTuple):
    file: str
    lines: tuple[int, ...]
    reason: str
    keys: Keys


class Corrections(NamedTuple):
    entries: tuple[Entry, ...] = ()
    set_aside: tuple[SetAside, ...] = ()

    def of(self, chart: str) -> tuple[Entry, ...]:
        return tuple(entry for entry in self.entries if entry.chart == chart)


def read_corrections(path: Path) -> Corrections:
    if not path.exists():
        return Corrections()
    file = read_toml(path, "correction inference as_printed set_aside")
    entries = []
    for kind in ("correction", "inference", "as_printed"):
        entries += [read_entry(kind, keys) for keys in file.tables(kind, _ENTRY_KEYS)]
    set_aside = [
        SetAside(keys.text("file", ""), keys.lines(), _reason(keys), keys)
        for keys in file.tables("set_aside", "file lines reason")
    ]
    return Corrections(tuple(entries), tuple(set_aside))


def read_entry(kind: str, keys: Keys) -> Entry:
    if "now" in keys and "was" not in keys:
        raise keys.error("now", '"now" needs "was": the text that it replaces')
    if "now" in keys and kind == "as_printed":
        raise keys.error("now", 'what is kept as printed has no "now": make it a [[correction]]')
    if not any(key in keys for key in ("line", "row", "column", "join", "ditto")):
        raise keys.error(None, 'say where: give "row" and "column", or the "line" of the scan')
    if kind == "correction" and not any(key in keys for key in ("now", "join", "ditto")):
        kind = "doubt"
    return Entry(
        kind=kind,
        chart=keys.text("chart"),
        file=keys.text("file", ""),
        line=keys.whole("line", 0),
        rows=keys.texts("row"),
        columns=keys.texts("column"),
        side=keys.text("side", ""),
        heading=keys.flag("heading"),
        was=_optional_text(keys, "was"),
        now=_optional_text(keys, "now"),
        join=keys.lines("join"),
        ditto=keys.lines("ditto"),
        reason=_reason(keys),
        keys=keys,
        layout=keys.flag("layout"),
        may_be=keys.texts("may_be"),
    )


def _optional_text(keys: Keys, key: str) -> str | None:
    """Empty text is a value: `now = ""` takes something out."""
    return keys.text(key) if key in keys else None


def _reason(keys: Keys) -> str:
    reason = keys.text("reason", "").strip()
    if not reason:
        raise keys.error("reason", "the reason is empty: say why", "empty-reason")
    return reason
