"""Shape one scan's rows like the CSV: one header line, one label a row, tidy text."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby, pairwise, zip_longest
from typing import NamedTuple, TypeVar

from playaid.core.codes import UNKNOWN
from playaid.core.corrections import Entry
from playaid.core.errors import DataError
from playaid.core.keys import Keys
from playaid.core.labels import GROUP_JOINER
from playaid.core.sheet import MAX_COLUMNS, tidy
from playaid.core.spec import Spec
from playaid.core.table import SourceCell, SourceTable, joined
from playaid.sources.readers import FORMS
from playaid.sources.scan import Scan, scan_error

SCAN_KEYS = (
    "file form lines cites table_rows width corner columns fold split header_rows header groups "
    "transpose markup adds"
)

Item = TypeVar("Item")


class ShapeRules(NamedTuple):
    """What shaping needs from outside the [[scan]]. A join or ditto comes with its entry."""

    side_labels: tuple[str, ...]
    title: str  # Of the columns: left out of each heading that it stands over.
    joins: Mapping[tuple[int, ...], Keys]
    dittos: Mapping[int, Keys]
    only_scan: bool = True

    @property
    def label_columns(self) -> int:
        return 2 if self.side_labels else 1


class Shaped(NamedTuple):
    rows: SourceTable  # The header, then the body. A row is short where the scan loses cells.
    misfits: list[tuple[SourceCell, str]]  # Each row with too few cells or too many, by its label.


def read_table(
    spec: Spec, scan: Scan, keys: Keys, entries: Sequence[Entry], problems: list[DataError]
) -> SourceTable:
    form = FORMS[keys.choice("form", FORMS, "tabs")]
    keys.closed(f"{SCAN_KEYS} {form.keys}")
    rows = form.read(scan, keys)
    if not rows and keys.text("form", "") == "prose":
        return [[SourceCell("")]]
    frame = ShapeRules(
        spec.side_labels,
        spec.columns.title,
        {entry.join: entry.keys for entry in entries if entry.join},
        {line: entry.keys for entry in entries for line in entry.ditto},
        len(spec.keys.tables("scan", None)) == 1,
    )
    shaped = shape(rows, keys, frame)
    for label, fault in shaped.misfits:
        cause = f"this row of {spec.name} has {fault}: record a correction of the line"
        problems.append(scan_error(spec.game, label, cause, "scan-shape"))
    return shaped.rows


def shape(rows: SourceTable, keys: Keys, frame: ShapeRules) -> Shaped:
    markup = keys.flag("markup")
    if "table_rows" in keys:
        rows = _picked(rows, keys, "table_rows")
    rows = [[field._replace(text=normalise(field.text, markup)) for field in row] for row in rows]
    count = keys.whole("header_rows", int("header" not in keys))
    if not ("header" not in keys) <= count < len(rows):
        raise keys.error("lines", "these lines do not hold a header and a row", "citation")
    if count and not keys.flag("corner", True):
        rows[count - 1].insert(0, SourceCell(""))
    for row in rows[count:]:
        # A label that spans the lines of both sides is missing from the later ones.
        if row and row[0].text in frame.side_labels[1:]:
            row.insert(0, SourceCell("", row[0].places))
    misfits = _blank_misfits(rows[count:], keys, frame)
    rows = _split_column(_chosen_columns(rows, count, keys), keys)
    groups = _groups(rows, keys)
    if "header" in keys:
        header = [SourceCell(text) for text in keys.texts("header")]
    else:
        header = _stacked(frame, rows[:count], groups)
    body = _joined_lines([row for row in rows[count:] if _line(row) not in groups], frame)
    _fill_labels(body, frame)
    for row in body:
        for heading, members in groups.values():
            if _line(row) in members:
                row[0] = joined((heading, row[0]), GROUP_JOINER)
        if any(field.text for field in row[len(header) :]):
            misfits.append((row[0], "more cells than its header"))
            _forget_cells(row, len(header), frame)
    table = [header, *(row[: len(header)] for row in body)]
    return Shaped(transposed(table) if keys.flag("transpose") else table, misfits)


def transposed(table: SourceTable) -> SourceTable:
    """Rows for columns. The corner named the old rows, so it goes."""
    turned = [list(column) for column in zip_longest(*table, fillvalue=SourceCell(""))]
    turned[0][0] = SourceCell("")
    return turned


def _picked(items: list[Item], keys: Keys, key: str) -> list[Item]:
    return [items[number - 1] for number in keys.lines(key) if number <= len(items)]


def _blank_misfits(
    body: SourceTable, keys: Keys, frame: ShapeRules
) -> list[tuple[SourceCell, str]]:
    """Where a row is not `width` cells long, there is no telling which cell is in which column."""
    misfits, width = [], keys.whole("width", 0)
    if not 0 <= width <= MAX_COLUMNS * 2:
        raise keys.error("width", f"{width} is not a number of cells in a row")
    excused = {*map(str, (line for lines in frame.joins for line in lines)), *keys.table("groups")}
    for row in body if width else ():
        # Another scan vouches for each cell of a short row, so that one may stand.
        short = len(row) < width and frame.only_scan and str(_line(row)) not in excused
        if short or any(field.text for field in row[width:]):
            misfits.append(
                (row[0], f"{len(row)} cell{'s' * (len(row) != 1)}, where the others have {width}")
            )
            _forget_cells(row, width, frame)
    return misfits


def _forget_cells(row: list[SourceCell], width: int, frame: ShapeRules) -> None:
    lost = width - frame.label_columns if frame.only_scan else 0
    row[frame.label_columns :] = [SourceCell(UNKNOWN, row[0].places)] * lost


def _chosen_columns(rows: SourceTable, header_rows: int, keys: Keys) -> SourceTable:
    """Keep the `columns` named, and stack the parts of a table that is printed in `fold` parts."""
    if "columns" in keys:
        rows = [_picked(row, keys, "columns") for row in rows]
    parts = keys.whole("fold", 1)
    if parts != 1:
        width, spare = divmod(max(map(len, rows)), max(parts, 1))
        if spare or parts < 1 or width < 2:
            raise keys.error("fold", f"these columns do not make {parts} parts", "citation")
        rows = [row[:width] for row in rows[:header_rows]] + [
            row[part * width : (part + 1) * width]
            for part in range(parts)
            for row in rows[header_rows:]
        ]
    if "columns" in keys or parts != 1:
        return rows[:header_rows] + [r for r in rows[header_rows:] if any(f.text for f in r)]
    return rows


def normalise(text: str, markup: bool = False) -> str:
    """Spacing and note marks in one style: `1/4 **` is `1/4**`, and `^{a}` is `^a`."""
    if markup:
        text = re.sub(r"<small>(.*?)</small>", r"(\1)", text)
        text = re.sub(r"</?(?:i|b|u|em|strong|p)>", "", text)
    if "^" in text or "*" in text:
        text = re.sub(r"(?<=\S) (\*+)(?= |$)", r"\1", re.sub(r"\^\{(\w+)\}", r"^\1", tidy(text)))
    return tidy(text)


def _line(row: list[SourceCell]) -> int:
    """The line that a row starts on."""
    return next((field.places[0].line for field in row if field.places), 0)


def _split_column(rows: SourceTable, keys: Keys) -> SourceTable:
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


def _groups(rows: SourceTable, keys: Keys) -> dict[int, tuple[SourceCell, tuple[int, ...]]]:
    """For each line that heads a group of rows: its heading, and the lines under it."""
    groups, table = {}, keys.table("groups")
    firsts = {str(_line(row)): row[0] for row in rows if row}
    for line in table:
        if line not in firsts:
            raise table.error(line, f"line {line} heads a group, but is not in lines", "citation")
        groups[int(line)] = firsts[line], table.lines(line)
    return groups


def _stacked(
    frame: ShapeRules, rows: SourceTable, groups: dict[int, tuple[SourceCell, tuple[int, ...]]]
) -> list[SourceCell]:
    """Join the header's lines. A blank above a label continues the group on its left."""
    width = max((i + 1 for row in rows for i, field in enumerate(row) if field.text), default=1)
    rows = [row + [SourceCell("")] * (width - len(row)) for row in rows]
    header = [
        joined(_once(row[index] for row in rows if _line(row) not in groups))
        for index in range(min(frame.label_columns, width))
    ]
    left = [SourceCell("")] * len(rows)
    for index in range(frame.label_columns, width):
        stack = [row[index] for row in rows]
        for level, field in enumerate(stack[:-1]):
            if field.text or not stack[-1].text:
                break
            stack[level] = left[level]
        left = stack
        named = [field for field in stack if field.text != frame.title]
        parts = _once(named if any(f.text for f in named) else stack)
        # "+6 or" over "more" is one heading that has wrapped, and no group.
        wraps = any(re.search(r"\b(?:or|to|and|than)$", part.text) for part in parts[:-1])
        wraps |= any(re.match(r"(?:or|to|and|than) ", part.text) for part in parts[1:])
        header.append(joined(parts, " " if wraps else GROUP_JOINER))
    return header


def _once(fields: Iterable[SourceCell]) -> list[SourceCell]:
    """A heading that spans several lines of the header counts once."""
    return [next(same) for _, same in groupby(fields, lambda field: field.text)]


def _joined_lines(body: SourceTable, frame: ShapeRules) -> SourceTable:
    """Make one row of each set of lines that a correction joins."""
    for lines, keys in frame.joins.items():
        parts = [row for row in body if _line(row) in lines]
        if len(parts) < 2:
            raise keys.error("join", "these lines are not rows of the chart", "stale-correction")
        width = max(map(len, parts))
        whole = [joined(row[i] for row in parts if i < len(row)) for i in range(width)]
        body = [whole if row is parts[0] else row for row in body if row not in parts[1:]]
    return body


def _fill_labels(body: SourceTable, frame: ShapeRules) -> None:
    unused = dict(frame.dittos)
    for above, row in pairwise(body):
        later_side = len(row) > 1 and row[1].text in frame.side_labels[1:]
        if row and above and not row[0].text and (later_side or _line(row) in frame.dittos):
            unused.pop(_line(row), None)
            row[0] = SourceCell(above[0].text, (*row[0].places, *above[0].places[-1:]))
    for line, keys in unused.items():
        raise keys.error("ditto", f"line {line} has no blank label", "stale-correction")
