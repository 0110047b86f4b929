"""Work out the keys of a table's [[scan]], and read the table by them."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from playaid.clean.forms.markdown import is_rule
from playaid.clean.shape import Frame, shape
from playaid.core.keys import Keys
from playaid.core.names import name_key, quoted
from playaid.importer.draft import Draft, Query, spans
from playaid.importer.find.carve import is_lone
from playaid.importer.find.pieces import Row, Text
from playaid.importer.infer.header import (
    Header,
    chart_columns,
    column_title,
    folds,
    margin_notes,
    pushed_right,
)
from playaid.importer.looks import is_dice_word, is_numeric, is_prose, is_wordy, share

OWN_ROW = -1  # For a query: the row that its line becomes, which is not known until it is read.
_TYPE_STYLES = {"i", "b", "u", "em", "strong", "small", "p"}


def lay_out(draft: Draft, header: Header) -> None:
    table = draft.table
    head, body = table.rows[: header.count], table.rows[header.count :]
    # Rows can be spoken of by their lines only where each has its own.
    by_line = len({row.lines[0] for row in body}) == len(body)
    repeats = [row for row in body if head and row.texts == head[-1].texts]
    body = [row for row in body if row not in repeats] or body
    draft.cited += [Text(table.scan, row.lines, "") for row in repeats]
    if by_line:
        body = [_put_back(draft, row, body[at + 1 : at + 21]) for at, row in enumerate(body)]
    draft.side_labels = _side_labels(body)
    draft.column_title = column_title(head, header.width) or draft.column_title
    keys: dict[str, Any] = dict(table.keys)
    groups = _groups(draft, head, body) if by_line else {}
    body = _without_strays(body, groups) if by_line else body
    cells = [row for row in body if row.lines[0] not in groups]
    keys |= _column_keys(draft, header, head, cells)
    own = table.rows[0].columns or [0]
    labels_first = Keys(keys, Path(), "").lines("columns")[:1] in ((), (own[0] + 1,))
    simple = by_line and labels_first and not draft.side_labels and "fold" not in keys
    joins, dittos = _continued(draft, cells) if simple else ([], [])
    if names := _typed_header(draft, header, head, cells, keys):
        draft.cited += [Text(table.scan, row.lines, "") for row in head]
        keys["header"], head = names, []
        keys.pop("corner", None)
    elif header.count > 1:
        keys["header_rows"] = header.count
    if groups:
        keys["groups"] = {str(line): spans(lines) for line, lines in groups.items()}
    if "form" not in keys and _has_only_type_styles(table.rows):
        keys["markup"] = True
        draft.assumed.append("tags such as <i> and <small> are type styles, and no part of a cell")
    draft.scan_keys = _row_keys(draft, [*head, *body]) | keys
    _read(draft, [*head, *body], joins, dittos)


def _row_keys(draft: Draft, rows: Sequence[Row]) -> dict[str, Any]:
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
        line.source.line
        for line in table.scan.lines[min(own) : max(own)]
        if not line.text.strip() or (skips_rules and is_rule(line.text))
    }
    return keys | {"lines": spans(own | drawn)}


def _read(
    draft: Draft, rows: Sequence[Row], joins: list[tuple[int, ...]], dittos: list[int]
) -> None:
    keys = Keys(
        {k: v for k, v in draft.scan_keys.items() if k != "table_rows"}, Path(draft.scan.origin), ""
    )
    frame = Frame(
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
        for source in field.sources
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
            line = label.sources[0].line if label.sources else draft.table.first_line
            reason = (
                f"This row has {fault}, so its cells are unknown. Give the line as it should be."
            )
            query = draft.whole_line_doubt(line, reason, row_at.get(line))
            draft.queries.append(query._replace(if_alone=(label, fault) not in lenient.misfits))


def _infer(draft: Draft, line: int, reason: str, keys: dict[str, Any], heading: bool) -> None:
    """Record a reading of the layout. It changes no text, and is marked wherever the row shows."""
    draft.queries.append(
        Query(reason, draft.scan, line, keys, None, OWN_ROW, None, heading, "inference")
    )


def _put_back(draft: Draft, row: Row, below: Sequence[Row]) -> Row:
    form = draft.table.keys.get("form", "tabs")
    pushed = pushed_right(row, below) if form in ("tabs", "csv", "markdown") else 0
    if not pushed or row.columns is not None:
        return row
    line, label = row.lines[0], row.cells[pushed].text.strip()
    text = draft.scan.lines[line - 1].text
    if label not in text:
        return row
    start = text.index(label)
    end = start + len(label)
    lead = "| " if text.lstrip().startswith("|") else '"' * text[:start].endswith('"')
    reason = f"This row has slipped {pushed} cells to the right, label and all. It is read from its label."
    keys = {"line": line, "was": text[: end + 6], "now": lead + text[start : end + 6]}
    _infer(draft, line, reason, keys, heading=True)
    return replace(row, cells=row.cells[pushed:])


def _side_labels(body: Sequence[Row]) -> tuple[str, ...]:
    """Such as Att and Def, where each row has a line for each side."""
    if len(body) < 4 or len(body) % 2:
        return ()
    firsts, seconds = body[::2], body[1::2]
    first = {row.at(1) for row in firsts}
    second = {
        row.at(1) if row.label in ("", above.label) else row.label
        for above, row in zip(firsts, seconds, strict=True)
    }
    labels = (*first, *second)
    named = len(set(labels)) == len(labels) == 2 and all(text[:1].isalpha() for text in labels)
    return labels if named and firsts[0].extent > 2 else ()


def _groups(draft: Draft, head: Sequence[Row], body: Sequence[Row]) -> dict[int, list[int]]:
    """Each line that heads a group of rows, and the lines in its group."""
    if len(body) < 3 or max(row.extent for row in body) < 2:
        return {}
    in_words = share(is_wordy(text) for row in body for text in row.texts[1:] if text)
    ends_in_prose = share(is_wordy(row.at(body[0].extent - 1)) for row in body) > 0.4
    numbered = share(is_numeric(row.label) for row in body) > 0.6

    def heads(row: Row) -> bool:
        if numbered or not is_wordy(row.label):
            return False
        if is_lone(row):  # With no cells at all, it may only be the wrapped end of the row above.
            return len(row.cells) > 1 or not ends_in_prose or is_lone(body[0])
        words = all(is_wordy(text) and len(text.split()) < 3 for text in row.filled)
        sparse = 2 < len(row.filled) <= body[0].extent / 2
        return words and sparse and in_words < 0.3

    headings = [row for row in body[:-1] if heads(row)]
    members: dict[Row, list[Row]] = {}
    for row in body:
        if row in headings:
            members[row] = []
        elif members:
            members[next(reversed(members))].append(row)
    if len(members) > 1:
        # Where the last group starts with the same labels as the one before, it has just those.
        *_, before, last = members.values()
        if before and [row.label for row in last[: len(before)]] == [row.label for row in before]:
            del last[len(before) :]
    for row in headings:
        if not is_lone(row):
            draft.key.notes.append(f"{row.label}: {', '.join(row.filled[1:])}")
            draft.assumed.append(
                f"line {row.lines[0]} heads the rows below it; "
                f"its {quoted(', '.join(row.filled[1:]))} is kept as a note"
            )
    groups = {row.lines[0]: [each.lines[0] for each in own] for row, own in members.items()}
    if headings and not is_lone(headings[0]) and head and head[0].label and body[0] not in members:
        first = [row.lines[0] for row in body[: body.index(headings[0])]]
        groups = {head[0].lines[0]: first} | groups
    return groups


def _without_strays(body: list[Row], groups: dict[int, list[int]]) -> list[Row]:
    """Less each line of words that has no cells and heads nothing. It is listed as not used."""
    strays = [
        row
        for row in body
        if is_lone(row) and is_wordy(row.filled[0]) and row.lines[0] not in groups
        if len(row.cells) == 1 or (is_prose(row.filled[0]) and row.label)
    ]
    for lines in groups.values():
        lines[:] = [line for line in lines if line not in {row.lines[0] for row in strays}]
    return [row for row in body if row not in strays] or body


def _continued(draft: Draft, body: Sequence[Row]) -> tuple[list[tuple[int, ...]], list[int]]:
    """The lines that are one row, and those whose blank label is the label above."""
    runs: list[list[Row]] = []
    dittos = []
    usual = Counter(sum(map(bool, row.texts[1:])) for row in body if row.label).most_common(1)
    rolled = any(is_dice_word(row.label) for row in draft.table.rows[:2])
    for row in body:
        cells = [text for text in row.texts[1:] if text]
        if rolled and not any(map(is_wordy, cells)):
            runs.append([row])  # A row of codes with no roll has lost its label.
            continue
        wrapped = runs and len(runs[-1]) > 1 and runs[-1][-1].label
        fewer = usual and len(cells) < usual[0][0]
        runs_on = any(re.match("[a-z]{2}", text) for text in cells)
        if runs and (
            re.match(r"[+&] \w", row.label) or (not row.label and (wrapped or fewer or runs_on))
        ):
            runs[-1].append(row)
            continue
        if runs and not row.label:
            if draft.table.keys.get("form") == "aligned" and len(cells) == 1:
                runs[-1].append(row)
                continue
            dittos.append(row.lines[0])
        runs.append([row])
    joins = [tuple(row.lines[0] for row in run) for run in runs if len(run) > 1]
    for lines in joins:
        reason = f"Lines {spans(lines)} are read as one row, whose cells run over them."
        _infer(draft, lines[0], reason, {"join": spans(lines)}, heading=True)
    for line in dittos:
        _infer(draft, line, "A blank label is read as the one above.", {"ditto": str(line)}, True)
    return joins, dittos


def _column_keys(
    draft: Draft, header: Header, head: Sequence[Row], body: Sequence[Row]
) -> dict[str, Any]:
    keys: dict[str, Any] = {}
    if header.lacks_corner:
        keys["corner"] = False
        draft.assumed.append("the header has no corner cell, so it starts over the first results")
        head = [
            *head[:-1],
            replace(head[-1], cells=[body[0].cells[0]._replace(text=""), *head[-1].cells]),
        ]
    own = draft.table.rows[0].columns
    fitted = [row for row in body if row.label not in draft.side_labels[1:]]
    if margin_notes(body, header):
        for row in body:
            if text := " ".join(row.texts[header.width :]).strip():
                draft.table.below.insert(0, Text(draft.scan, row.lines, text, column=header.width))
        draft.table.below.sort(key=lambda text: (text.scan is not draft.scan, text.lines))
        own = own or range(max(len(row.cells) for row in body))
    elif own is None and _has_misfits(fitted, header.width):
        keys["width"] = header.width
    kept, remark = chart_columns(head, body, header.width)
    if draft.side_labels and 1 not in kept:
        kept.insert(1, 1)
    parts = folds(head, kept)
    draft.assumed += [remark] if remark else []
    if remark and header.width - 1 not in kept:
        _compare_repeated_labels(draft, body, header.width - 1)
    if own is not None or kept != list(range(header.width)) or parts > 1:
        keys["columns"] = spans(((own[i] if own else i) + 1 for i in kept), ordered=False)
    if parts > 1:
        keys["fold"] = parts
        draft.assumed.append(f"the table is printed in {parts} parts, side by side")
    return keys


def _has_misfits(body: Sequence[Row], width: int) -> bool:
    """A short row is a fault among codes. Where the last column is remarks, it only has none."""
    if any(row.extent > width for row in body):
        return True
    last = [row.at(width - 1) for row in body if row.at(width - 1)]
    remarks = share(map(is_wordy, last)) > 0.5 or len(last) < len(body) / 2
    headings = [row for row in body if is_lone(row) and is_wordy(row.label)]
    return not remarks and any(len(row.texts) < width for row in body if row not in headings)


def _compare_repeated_labels(draft: Draft, body: Sequence[Row], last: int) -> None:
    for row in body:
        if row.label and row.at(last) and name_key(row.label) != name_key(row.at(last)):
            reason = f"The label is {quoted(row.label)} on the left and {quoted(row.at(last))} on the right."
            draft.queries.append(draft.whole_line_doubt(row.lines[0], reason, OWN_ROW))


def _typed_header(
    draft: Draft, header: Header, head: Sequence[Row], body: Sequence[Row], keys: dict[str, Any]
) -> list[str]:
    """Names for the columns, where the scan has none or they cannot be matched to the cells."""
    kept = Keys(keys, Path(), "").lines("columns")
    width = (len(kept) or header.width) // keys.get("fold", 1)
    names = (
        ["", *(f"Column {number}" for number in range(1, width))] if width > 2 else ["", "Result"]
    )
    if not head:
        draft.assumed.append("the table has no header: name its columns under [[scan]] header")
        return names
    last = head[-1]
    named = max(row.extent for row in head) if not header.lacks_corner else last.extent + 1
    usual = Counter(len(row.texts) for row in body).most_common(1)[0][0]
    by_words = keys.get("form") == "spaces" and "gap" not in keys
    merged = (
        by_words
        and " " in last.label
        and not is_dice_word(last.label)
        and not is_numeric(last.at(1))
    )
    ambiguous = merged and last.label.split()[-1].lower() not in ("type", "name", "class")
    if keys.get("form") == "spaces" and (named > usual or ambiguous):
        keys["width"] = usual
        keys.pop("columns", None)
        names = ["", *(f"Column {number}" for number in range(1, usual))]
    elif named >= min(width, header.width) or (
        draft.side_labels and named == width - 1 and by_words
    ):
        return []
    elif len(last.texts) >= header.width and len(head) == 1:
        names[:named] = last.texts[:named]
    reason = (
        f"The header ({quoted(' '.join(last.filled))}) does not give one name for each column. "
        "Name them under [[scan]] header in the chart's TOML, and delete this entry."
    )
    query = draft.whole_line_doubt(last.lines[0], reason)
    draft.queries.append(query._replace(now=None, column=draft.label_columns, heading=True))
    return names


def _has_only_type_styles(rows: Sequence[Row]) -> bool:
    text = " ".join(cell.text for row in rows for cell in row.cells)
    opened, closed = (re.findall(rf"<{slash}([A-Za-z][^<>]*)>", text) for slash in ("", "/"))
    return bool(opened) and sorted(opened) == sorted(closed) and _TYPE_STYLES.issuperset(opened)
