"""Work out the keys of a table's [[scan]], and read the table by them as `clean` will."""

import re
from collections.abc import Sequence
from pathlib import Path

from playaid.clean.shape import ShapeRules, shape
from playaid.core.keys import Keys
from playaid.core.message import Message
from playaid.core.spans import spans, spans_in_order
from playaid.core.table import SourceTable
from playaid.importer.doubts import OWN_ROW
from playaid.importer.draft import Draft, ScanKeys
from playaid.importer.find.pieces import FoundRow, FoundTable
from playaid.importer.infer.columns import chosen_columns, column_keys
from playaid.importer.infer.groups import Groups, drop_strays, find_groups
from playaid.importer.infer.header import column_title, has_wrapped_headings
from playaid.importer.infer.made_header import made_up_header
from playaid.importer.infer.rows import (
    ContinuedRows,
    find_continued_rows,
    find_side_labels,
    put_back_slipped_rows,
    record_missing_tabs,
)
from playaid.importer.readings import Header
from playaid.importer.repairs import doubt_whole_line
from playaid.sources.readers.markdown import is_rule

_TYPE_STYLES = {"i", "b", "u", "em", "strong", "small", "p"}
_OPENING_TAG = re.compile(r"<([A-Za-z][^<>]*)>")
_CLOSING_TAG = re.compile(r"</([A-Za-z][^<>]*)>")

_APPLIED = ("table_rows", "sideways", "pivot")  # A found table has been through these already.
_FORMS_THAT_SKIP_RULES = ("markdown", "spaces", "aligned")


def lay_out(draft: Draft, header: Header) -> None:
    table = draft.table
    head, body = table.rows[: header.height], table.rows[header.height :]
    # A correction or a group names a row by its line, so each row needs a line of its own.
    has_line_for_each_row = len({row.lines[0] for row in body}) == len(body)

    body = _without_repeated_header(draft, head, body)
    record_missing_tabs(draft, table.rows)
    if has_line_for_each_row:
        body = put_back_slipped_rows(draft, body)
    draft.side_labels = find_side_labels(body)
    draft.column_title = column_title(head, header.width) or draft.column_title

    groups: Groups = {}
    if has_line_for_each_row:
        groups = find_groups(draft, head, body)
        body = drop_strays(body, groups)
    plain_rows = [row for row in body if row.lines[0] not in groups]

    keys = {**table.keys, **column_keys(draft, header, head, plain_rows)}
    continued = ContinuedRows()
    if has_line_for_each_row and _starts_each_row_with_its_label(draft, keys):
        continued = find_continued_rows(draft, plain_rows)

    keys = _with_header_keys(draft, header, plain_rows, keys)
    rows = body if "header" in keys else [*head, *body]
    if groups:
        keys["groups"] = {str(heading): spans(lines) for heading, lines in groups.items()}
    if "form" not in keys and _has_only_type_styles(table.rows):
        keys["markup"] = True
        reason = Message("tags such as <i> and <small> are type styles, and no part of a cell")
        draft.assume("type-styles", reason)

    draft.scan_keys = _line_keys(table, rows, header.is_at_foot) | keys
    _read(draft, rows, continued)


def _without_repeated_header(
    draft: Draft, head: Sequence[FoundRow], body: list[FoundRow]
) -> list[FoundRow]:
    """A long table may print its header again, part of the way down."""
    if not head:
        return body
    repeats = [row for row in body if row.texts == head[-1].texts]
    draft.cite_rows(repeats)
    return [row for row in body if row not in repeats] or body


def _starts_each_row_with_its_label(draft: Draft, keys: ScanKeys) -> bool:
    """Only then does a blank first cell say anything about the row above."""
    if draft.side_labels or "fold" in keys:
        return False
    chosen = chosen_columns(keys)
    own_columns = draft.table.rows[0].columns or [0]
    return not chosen or chosen[0] == own_columns[0] + 1


def _with_header_keys(
    draft: Draft, header: Header, body: Sequence[FoundRow], keys: ScanKeys
) -> ScanKeys:
    keys = dict(keys)
    made = made_up_header(draft, header, body, keys)
    if made is None:
        if header.height > 1:
            keys["header_rows"] = header.height
        if has_wrapped_headings(draft.table, header):
            keys["wrapped_header"] = True
        return keys
    draft.cite_rows(draft.table.rows[: header.height])
    if made.width is not None:
        keys["width"] = made.width
        keys.pop("columns", None)
    keys["header"] = made.names
    keys.pop("corner", None)
    return keys


def _has_only_type_styles(rows: Sequence[FoundRow]) -> bool:
    """Whether the cells have tags, and all are closed pairs such as `<i>2</i>`."""
    texts: list[str] = []
    for row in rows:
        texts += [cell.text for cell in row.cells]
    opened = _OPENING_TAG.findall(" ".join(texts))
    closed = _CLOSING_TAG.findall(" ".join(texts))
    return bool(opened) and sorted(opened) == sorted(closed) and _TYPE_STYLES.issuperset(opened)


def _line_keys(table: FoundTable, rows: Sequence[FoundRow], is_header_at_foot: bool) -> ScanKeys:
    """The keys that say where these rows are in the scan. They are read in the order given."""
    keys: ScanKeys = {"file": table.scan.file}
    if "form" in table.keys:
        keys["form"] = table.keys["form"]
    if table.span:
        keys["lines"] = spans(table.span)
        if len(rows) < len(table.all_rows) or is_header_at_foot:
            keys["table_rows"] = spans_in_order(row.number for row in rows)
    elif is_header_at_foot:
        body_lines = sorted(_lines_from_first_to_last(table, rows[1:]))
        keys["lines"] = spans_in_order([*rows[0].lines, *body_lines])
    else:
        keys["lines"] = spans(_lines_from_first_to_last(table, rows))
    dash_rows = [row.lines[0] for row in rows if is_rule(" ".join(row.texts))]
    if dash_rows and keys.get("form") in _FORMS_THAT_SKIP_RULES:
        keys["dash_rows"] = spans(dash_rows)
    return keys


def _lines_from_first_to_last(table: FoundTable, rows: Sequence[FoundRow]) -> set[int]:
    """The rows' lines, and the blank lines and rules among them, which keep the span whole."""
    lines: set[int] = set()
    for row in rows:
        lines.update(row.lines)
    skips_rules = table.keys.get("form") in _FORMS_THAT_SKIP_RULES
    for line in table.scan.lines[min(lines) : max(lines)]:
        if not line.text.strip() or (skips_rules and is_rule(line.text)):
            lines.add(line.place.line)
    return lines


def _read(draft: Draft, rows: Sequence[FoundRow], continued: ContinuedRows) -> None:
    """Give the draft the rows of its CSV, and doubt each row that has the wrong length."""
    own_keys = {key: value for key, value in draft.scan_keys.items() if key not in _APPLIED}
    keys = Keys(own_keys, Path(draft.scan.origin), "")
    rules = ShapeRules(
        draft.side_labels,
        draft.column_title,
        joins=dict.fromkeys(continued.joins, keys),
        dittos=dict.fromkeys(continued.dittos, keys),
    )
    cells = [row.cells for row in rows]
    alone = paired = shape(cells, keys, rules)
    if alone.misfits:
        paired = shape(cells, keys, rules._replace(only_scan=False))
    draft.rows, draft.rows_if_paired = alone.rows, paired.rows

    row_of_line = _row_of_each_line(draft.rows)
    for index, doubt in enumerate(draft.doubts):
        if doubt.row == OWN_ROW:
            draft.doubts[index] = doubt._replace(row=row_of_line.get(doubt.place.line))

    for misfit in alone.misfits:
        label, fault = misfit
        line = label.places[0].line if label.places else draft.table.first_line
        reason = Message(
            "This row has {fault}, so its cells are unknown. Give the line as it should be.",
            fault=fault,
        )
        doubt = doubt_whole_line(draft, line, "row-length", reason, row_of_line.get(line))
        draft.doubts.append(doubt._replace(only_if_alone=misfit not in paired.misfits))


def _row_of_each_line(rows: SourceTable) -> dict[int, int]:
    """For each line of the scan, the first row of the CSV that has a cell from it."""
    row_of_line: dict[int, int] = {}
    for index, row in enumerate(rows):
        # A label may come from another line: a group's heading, or the row above.
        for cell in row[1:] or row:
            for place in cell.places:
                row_of_line.setdefault(place.line, index)
    return row_of_line
