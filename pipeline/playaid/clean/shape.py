"""Shape one scan's rows like the CSV: one header line, one label a row, tidy text."""

import re
from collections.abc import Sequence
from itertools import pairwise

from playaid.clean.forms import FORMS
from playaid.clean.scan import Field, Scan, joined, scan_error
from playaid.core.corrections import Entry
from playaid.core.keys import Keys
from playaid.core.labels import GROUP_JOINER
from playaid.core.sheet import tidy
from playaid.core.spec import Spec

SCAN_KEYS = "file form lines cites header_rows groups split markup adds"

Rows = list[list[Field]]


def read_table(spec: Spec, scan: Scan, keys: Keys, entries: Sequence[Entry]) -> Rows:
    """The header and then the body. A row is short where the scan loses its last cells."""
    form = FORMS[keys.choice("form", FORMS, "tabs")]
    keys.closed(f"{SCAN_KEYS} {form.keys}")
    markup = keys.flag("markup")
    rows = [
        [field._replace(text=normalise(field.text, markup)) for field in row]
        for row in form.read(scan, keys)
    ]
    rows = _split_column(rows, keys)
    if not rows and keys.text("form", "") == "prose":
        return [[Field("")]]
    count = keys.whole("header_rows", 1)
    if not 0 < count < len(rows):
        raise keys.error("lines", "these lines do not hold a header and a row", "citation")
    groups = _groups(rows, keys)
    header = _stacked(spec, rows[:count], groups)
    body = _joined_lines([row for row in rows[count:] if _line(row) not in groups], entries)
    _fill_labels(spec, body, entries)
    for row in body:
        for heading, members in groups.values():
            if _line(row) in members:
                row[0] = joined((heading, row[0]), GROUP_JOINER)
        if extra := [field for field in row[len(header) :] if field.text]:
            cause = f"this row of {spec.name} has more cells than its header: record a correction"
            raise scan_error(spec.game, extra[0], cause, "scan-shape")
    return [header, *(row[: len(header)] for row in body)]


def normalise(text: str, markup: bool = False) -> str:
    """Spacing and note marks in one style: `1/4 **` is `1/4**`, and `^{a}` is `^a`."""
    if markup:
        text = re.sub(r"<small>(.*?)</small>", r"(\1)", text)
        text = re.sub(r"</?(?:i|b|u|em|strong|p)>", "", text)
    if "^" in text or "*" in text:
        text = re.sub(r"(?<=\S) (\*+)(?= |$)", r"\1", re.sub(r"\^\{(\w+)\}", r"^\1", tidy(text)))
    return tidy(text)


def _line(row: list[Field]) -> int:
    return next((field.sources[0].line for field in row if field.sources), 0)


def _split_column(rows: Rows, keys: Keys) -> Rows:
    """Cut one column in two, as `Main Road: 0412` is a road and a hex."""
    if "split" not in keys:
        return rows
    split = keys.table("split", "column at")
    index, at = split.whole("column") - 1, split.text("at") or " "
    for row in rows:
        if 0 <= index < len(row):
            field = row[index]
            row[index : index + 1] = [
                field._replace(text=t.strip()) for t in field.text.partition(at)[::2]
            ]
    return rows


def _groups(rows: Rows, keys: Keys) -> dict[int, tuple[Field, tuple[int, ...]]]:
    """For each line that heads a group of rows: its heading, and the lines under it."""
    groups, table = {}, keys.table("groups")
    firsts = {str(_line(row)): row[0] for row in rows if row}
    for line in table:
        if line not in firsts:
            raise table.error(line, f"line {line} heads a group, but is not in lines", "citation")
        groups[int(line)] = firsts[line], table.lines(line)
    return groups


def _stacked(
    spec: Spec, rows: Rows, groups: dict[int, tuple[Field, tuple[int, ...]]]
) -> list[Field]:
    """Join the header's lines. A blank above a label continues the group on its left."""
    width = max((i + 1 for row in rows for i, field in enumerate(row) if field.text), default=1)
    rows = [row + [Field("")] * (width - len(row)) for row in rows]
    header = [
        joined(row[index] for row in rows if _line(row) not in groups)
        for index in range(min(spec.label_columns, width))
    ]
    left = [Field("")] * len(rows)
    for index in range(spec.label_columns, width):
        stack = [row[index] for row in rows]
        for level, field in enumerate(stack[:-1]):
            if field.text or not stack[-1].text:
                break
            stack[level] = left[level]
        left = stack
        named = [field for field in stack if field.text != spec.columns.title]
        header.append(joined(named if any(f.text for f in named) else stack, GROUP_JOINER))
    return header


def _joined_lines(body: Rows, entries: Sequence[Entry]) -> Rows:
    """Make one row of each set of lines that a correction joins."""
    for entry in entries:
        parts = [row for row in body if _line(row) in entry.join]
        if entry.join and len(parts) < 2:
            raise entry.keys.error(
                "join", "these lines are not rows of the chart", "stale-correction"
            )
        if parts:
            width = max(map(len, parts))
            whole = [joined(row[i] for row in parts if i < len(row)) for i in range(width)]
            body = [whole if row is parts[0] else row for row in body if row not in parts[1:]]
    return body


def _fill_labels(spec: Spec, body: Rows, entries: Sequence[Entry]) -> None:
    ditto = {line: entry for entry in entries for line in entry.ditto}
    unused = dict(ditto)
    for above, row in pairwise(body):
        later_side = len(row) > 1 and row[1].text in spec.side_labels[1:]
        if row and above and not row[0].text and (later_side or _line(row) in ditto):
            unused.pop(_line(row), None)
            row[0] = Field(above[0].text, (*row[0].sources, *above[0].sources[-1:]))
    for line, entry in unused.items():
        raise entry.keys.error("ditto", f"line {line} has no blank label", "stale-correction")
