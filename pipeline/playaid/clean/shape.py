"""Shape one scan's rows like the CSV: one header line, one label a row, tidy text."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise, zip_longest
from typing import NamedTuple

from playaid.clean.columns import chosen_columns, picked
from playaid.clean.header import stacked_header
from playaid.core.codes import UNKNOWN
from playaid.core.corrections import Entry
from playaid.core.errors import DataError
from playaid.core.keys import Keys
from playaid.core.labels import GROUP_JOINER
from playaid.core.message import Message, Words
from playaid.core.sheet import MAX_COLUMNS, tidy
from playaid.core.spec import Spec
from playaid.core.table import SourceCell, SourceRow, SourceTable, first_line, joined
from playaid.core.words import counted
from playaid.sources.readers import FORMS
from playaid.sources.readers.lists import pivoted
from playaid.sources.scan import Scan, scan_error

SCAN_KEYS = (
    "file form lines cites table_rows width corner columns fold split header_rows header groups "
    "transpose sideways pivot wrapped_header markup adds characters in_pre"
)
MAX_SCAN_WIDTH = MAX_COLUMNS * 2  # A scan's row may hold a second table, beside the chart.

_TYPE_STYLE_TAG = r"</?(?:i|b|u|em|strong|p)>"
_SPACED_ASTERISKS = r"(?<=\S) (\*+)(?= |$)"
_BRACED_NOTE = r"\^\{(\w+)\}"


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


class MisfitRow(NamedTuple):
    """A row with too few cells or too many. There is no telling which is in which column."""

    label: SourceCell
    fault: Words  # It follows "This row has".


class Shaped(NamedTuple):
    rows: SourceTable  # The header, then the body. A row is short where the scan loses cells.
    misfits: list[MisfitRow]


class RowGroup(NamedTuple):
    """A heading among the rows, such as Hexsides, and the lines under it."""

    heading: SourceCell
    lines: tuple[int, ...]


def read_table(
    spec: Spec, scan: Scan, keys: Keys, entries: Sequence[Entry], problems: list[DataError]
) -> SourceTable:
    """One [[scan]] of a chart, read and shaped. Its misfits are added to `problems`."""
    form_name = keys.choice("form", FORMS, "tabs")
    form = FORMS[form_name]
    keys.closed(f"{SCAN_KEYS} {form.keys}")
    if form_name == "prose":
        return [[SourceCell("")]]
    rules = ShapeRules(
        spec.side_labels,
        spec.columns.title,
        joins={entry.join: entry.keys for entry in entries if entry.join},
        dittos={line: entry.keys for entry in entries for line in entry.ditto},
        only_scan=len(spec.keys.tables("scan", None)) == 1,
    )
    shaped = shape(form.read(scan, keys), keys, rules)
    for misfit in shaped.misfits:
        template = "this row of {chart} has {fault}: record a correction of the line"
        cause = Message(template, chart=spec.name, fault=misfit.fault)
        problems.append(scan_error(spec.game, misfit.label, cause, "scan-shape"))
    return shaped.rows


def shape(rows: SourceTable, keys: Keys, rules: ShapeRules) -> Shaped:
    rows = _normalised(rows, keys)
    header_rows = _count_header_rows(rows, keys)
    if header_rows and not keys.flag("corner", True):
        rows[header_rows - 1].insert(0, SourceCell(""))
    _restore_spanned_labels(rows[header_rows:], rules)
    misfits = _forget_rows_of_wrong_width(rows[header_rows:], keys, rules)
    rows = chosen_columns(rows, header_rows, keys)

    groups = _groups(rows, keys)
    if "header" in keys:
        header = [SourceCell(text) for text in keys.texts("header")]
    else:
        head = rows[:header_rows]
        if keys.flag("wrapped_header"):
            head = [[joined(stack) for stack in sideways(head)]]
        header = stacked_header(head, rules.label_columns, rules.title, groups)

    body = [row for row in rows[header_rows:] if first_line(row) not in groups]
    body = _with_lines_joined(body, rules)
    _fill_blank_labels(body, rules)
    _put_groups_in_labels(body, groups)
    misfits += _forget_rows_past_header(body, len(header), rules)

    table = [header, *(row[: len(header)] for row in body)]
    if keys.flag("transpose"):
        table = transposed(table)
    return Shaped(table, misfits)


def transposed(table: SourceTable) -> SourceTable:
    """Rows for columns. The corner named the old rows, so it goes."""
    turned = sideways(table)
    turned[0][0] = SourceCell("")
    return turned


def sideways(table: SourceTable) -> SourceTable:
    return [list(column) for column in zip_longest(*table, fillvalue=SourceCell(""))]


def normalise(text: str, markup: bool = False) -> str:
    """Spacing and note marks in one style: `1/4 **` is `1/4**`, and `^{a}` is `^a`."""
    if markup:
        text = re.sub(r"<small>(.*?)</small>", r"(\1)", text)
        text = re.sub(_TYPE_STYLE_TAG, "", text)
    if "^" in text or "*" in text:
        text = re.sub(_BRACED_NOTE, r"^\1", tidy(text))
        text = re.sub(_SPACED_ASTERISKS, r"\1", text)
    return tidy(text)


def _normalised(rows: SourceTable, keys: Keys) -> SourceTable:
    """A copy of the rows that are cited, which the later steps may change."""
    markup = keys.flag("markup")
    if "table_rows" in keys:
        rows = picked(rows, keys, "table_rows")
    if keys.flag("sideways"):
        rows = sideways(rows)
    if keys.flag("pivot"):
        rows = pivoted(rows).rows
    return [[cell._replace(text=normalise(cell.text, markup)) for cell in row] for row in rows]


def _count_header_rows(rows: SourceTable, keys: Keys) -> int:
    fewest = 0 if "header" in keys else 1
    count = keys.whole("header_rows", fewest)
    if not fewest <= count < len(rows):
        raise keys.error("lines", "these lines do not hold a header and a row", "citation")
    return count


def _restore_spanned_labels(body: SourceTable, rules: ShapeRules) -> None:
    """A label that spans the lines of both sides is missing from the later ones.

    1    Att  1  2
    Def  0    1          <- this row gets a blank label
    """
    for row in body:
        if row and row[0].text in rules.side_labels[1:]:
            row.insert(0, SourceCell("", row[0].places))


def _forget_rows_of_wrong_width(
    body: SourceTable, keys: Keys, rules: ShapeRules
) -> list[MisfitRow]:
    width = keys.whole("width", 0)
    if not 0 <= width <= MAX_SCAN_WIDTH:
        cause = Message("{width} is not a number of cells in a row", width=width)
        raise keys.error("width", cause)
    may_be_short = set(keys.table("groups"))
    for lines in rules.joins:
        may_be_short.update(map(str, lines))
    if not width:
        return []
    misfits = []
    for row in body:
        # Another scan vouches for each cell of a short row, so that one may stand.
        is_short = len(row) < width and rules.only_scan and str(first_line(row)) not in may_be_short
        if is_short or _is_filled_past(row, width):
            template = "{cells}, where the others have {width}"
            fault = Message(template, cells=counted(len(row), "cell"), width=width)
            misfits.append(MisfitRow(row[0], fault))
            _forget_cells(row, width, rules)
    return misfits


def _forget_rows_past_header(body: SourceTable, width: int, rules: ShapeRules) -> list[MisfitRow]:
    misfits = []
    for row in body:
        if _is_filled_past(row, width):
            misfits.append(MisfitRow(row[0], "more cells than its header"))
            _forget_cells(row, width, rules)
    return misfits


def _is_filled_past(row: SourceRow, width: int) -> bool:
    return any(cell.text for cell in row[width:])


def _forget_cells(row: SourceRow, width: int, rules: ShapeRules) -> None:
    """Leave a row's cells to the chart's other scans or, if it has none, make them unknown."""
    del row[rules.label_columns :]
    if rules.only_scan:
        row += [SourceCell(UNKNOWN, row[0].places)] * (width - rules.label_columns)


def _groups(rows: SourceTable, keys: Keys) -> dict[int, RowGroup]:
    """By the line that heads each."""
    declared = keys.table("groups")
    labels = {str(first_line(row)): row[0] for row in rows if row}
    groups = {}
    for line in declared:
        if line not in labels:
            cause = Message("line {line} heads a group, but is not in lines", line=line)
            raise declared.error(line, cause, "citation")
        groups[int(line)] = RowGroup(labels[line], declared.lines(line))
    return groups


def _put_groups_in_labels(body: SourceTable, groups: dict[int, RowGroup]) -> None:
    """`Creek`, under the heading `Hexsides`, becomes `Hexsides | Creek`."""
    for row in body:
        for group in groups.values():
            if first_line(row) in group.lines:
                row[0] = joined((group.heading, row[0]), GROUP_JOINER)


def _with_lines_joined(body: SourceTable, rules: ShapeRules) -> SourceTable:
    """Make one row of each set of lines that a correction joins."""
    for lines, keys in rules.joins.items():
        parts = [row for row in body if first_line(row) in lines]
        if len(parts) < 2:
            raise keys.error("join", "these lines are not rows of the chart", "stale-correction")
        whole = [joined(column) for column in zip_longest(*parts, fillvalue=SourceCell(""))]
        body = [row for row in body if row not in parts[1:]]
        body = [whole if row is parts[0] else row for row in body]
    return body


def _fill_blank_labels(body: SourceTable, rules: ShapeRules) -> None:
    """Give the label above to a later side's line, and to each line that a ditto names."""
    unused = dict(rules.dittos)
    for above, row in pairwise(body):
        if not above or not row or row[0].text:
            continue
        is_later_side = len(row) > 1 and row[1].text in rules.side_labels[1:]
        if is_later_side or first_line(row) in rules.dittos:
            unused.pop(first_line(row), None)
            row[0] = SourceCell(above[0].text, (*row[0].places, *above[0].places[-1:]))
    for line, keys in unused.items():
        cause = Message("line {line} has no blank label", line=line)
        raise keys.error("ditto", cause, "stale-correction")
