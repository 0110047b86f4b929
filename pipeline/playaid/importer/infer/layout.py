"""Work out the keys of a table's [[scan]], and read the table by them."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from playaid.clean.shape import ShapeRules, shape
from playaid.core.keys import Keys
from playaid.importer.draft import OWN_ROW, Draft, spans
from playaid.importer.find.pieces import FoundRow, Passage
from playaid.importer.infer.columns import column_keys, typed_header
from playaid.importer.infer.header import (
    Header,
    column_title,
)
from playaid.importer.infer.rows import (
    continued_rows,
    find_groups,
    find_side_labels,
    put_back,
    without_strays,
)
from playaid.sources.readers.markdown import is_rule

_TYPE_STYLES = {"i", "b", "u", "em", "strong", "small", "p"}


def lay_out(draft: Draft, header: Header) -> None:
    table = draft.table
    head, body = table.rows[: header.height], table.rows[header.height :]
    # Rows can be spoken of by their lines only where each has its own.
    by_line = len({row.lines[0] for row in body}) == len(body)
    repeats = [row for row in body if head and row.texts == head[-1].texts]
    body = [row for row in body if row not in repeats] or body
    draft.cited += [Passage(table.scan, row.lines, "") for row in repeats]
    if by_line:
        body = [put_back(draft, row, body[at + 1 : at + 21]) for at, row in enumerate(body)]
    draft.side_labels = find_side_labels(body)
    draft.column_title = column_title(head, header.width) or draft.column_title
    keys: dict[str, Any] = dict(table.keys)
    groups = find_groups(draft, head, body) if by_line else {}
    body = without_strays(body, groups) if by_line else body
    cells = [row for row in body if row.lines[0] not in groups]
    keys |= column_keys(draft, header, head, cells)
    own = table.rows[0].columns or [0]
    labels_first = Keys(keys, Path(), "").lines("columns")[:1] in ((), (own[0] + 1,))
    simple = by_line and labels_first and not draft.side_labels and "fold" not in keys
    joins, dittos = continued_rows(draft, cells) if simple else ([], [])
    if names := typed_header(draft, header, head, cells, keys):
        draft.cited += [Passage(table.scan, row.lines, "") for row in head]
        keys["header"], head = names, []
        keys.pop("corner", None)
    elif header.height > 1:
        keys["header_rows"] = header.height
    if groups:
        keys["groups"] = {str(line): spans(lines) for line, lines in groups.items()}
    if "form" not in keys and _has_only_type_styles(table.rows):
        keys["markup"] = True
        draft.assumed.append("tags such as <i> and <small> are type styles, and no part of a cell")
    draft.scan_keys = _row_keys(draft, [*head, *body]) | keys
    _read(draft, [*head, *body], joins, dittos)


def _row_keys(draft: Draft, rows: Sequence[FoundRow]) -> dict[str, Any]:
    table = draft.table
    keys: dict[str, Any] = {
        "file": table.scan.file,
        **{k: v for k, v in table.keys.items() if k == "form"},
    }
    if table.span:
        keys["lines"] = spans(table.span)
        if len(rows) < len(table.all_rows):
            keys["table_rows"] = spans(row.number for row in rows)
        return keys
    own = {line for row in rows for line in row.lines}
    # Blank lines and rules among the rows are skipped by every form, and keep the span whole.
    skips_rules = keys.get("form") in ("markdown", "spaces", "aligned")
    drawn = {
        line.place.line
        for line in table.scan.lines[min(own) : max(own)]
        if not line.text.strip() or (skips_rules and is_rule(line.text))
    }
    return keys | {"lines": spans(own | drawn)}


def _read(
    draft: Draft, rows: Sequence[FoundRow], joins: list[tuple[int, ...]], dittos: list[int]
) -> None:
    keys = Keys(
        {k: v for k, v in draft.scan_keys.items() if k != "table_rows"}, Path(draft.scan.origin), ""
    )
    frame = ShapeRules(
        draft.side_labels,
        draft.column_title,
        dict.fromkeys(joins, keys),
        dict.fromkeys(dittos, keys),
    )
    shaped = shape([row.cells for row in rows], keys, frame)
    draft.rows = shaped.rows
    row_at = {
        source.line: index
        for index, row in reversed(list(enumerate(draft.rows)))
        for field in row[1:] or row
        for source in field.places
    }
    draft.queries = [
        query._replace(row=row_at.get(query.line)) if query.row == OWN_ROW else query
        for query in draft.queries
    ]
    draft.rows_if_paired = draft.rows
    if shaped.misfits:
        lenient = shape([row.cells for row in rows], keys, frame._replace(only_scan=False))
        draft.rows_if_paired = lenient.rows
        for label, fault in shaped.misfits:
            line = label.places[0].line if label.places else draft.table.first_line
            reason = (
                f"This row has {fault}, so its cells are unknown. Give the line as it should be."
            )
            query = draft.whole_line_doubt(line, reason, row_at.get(line))
            draft.queries.append(query._replace(if_alone=(label, fault) not in lenient.misfits))


def _has_only_type_styles(rows: Sequence[FoundRow]) -> bool:
    text = " ".join(cell.text for row in rows for cell in row.cells)
    opened, closed = (re.findall(rf"<{slash}([A-Za-z][^<>]*)>", text) for slash in ("", "/"))
    return bool(opened) and sorted(opened) == sorted(closed) and _TYPE_STYLES.issuperset(opened)
