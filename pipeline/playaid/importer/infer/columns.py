"""The keys of a [[scan]] that choose its columns and name them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from playaid.core.keys import Keys
from playaid.core.names import name_key
from playaid.core.words import quoted
from playaid.importer.draft import OWN_ROW, Draft, spans
from playaid.importer.find.carve import is_lone
from playaid.importer.find.pieces import FoundRow, Passage
from playaid.importer.infer.header import (
    Header,
    chart_columns,
    folds,
    margin_notes,
)
from playaid.importer.looks import is_dice_word, is_numeric, is_wordy, share


def column_keys(
    draft: Draft, header: Header, head: Sequence[FoundRow], body: Sequence[FoundRow]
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
                draft.table.below.insert(
                    0, Passage(draft.scan, row.lines, text, column=header.width)
                )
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


def _has_misfits(body: Sequence[FoundRow], width: int) -> bool:
    """A short row is a fault among codes. Where the last column is remarks, it only has none."""
    if any(row.extent > width for row in body):
        return True
    last = [row.at(width - 1) for row in body if row.at(width - 1)]
    remarks = share(map(is_wordy, last)) > 0.5 or len(last) < len(body) / 2
    headings = [row for row in body if is_lone(row) and is_wordy(row.label)]
    return not remarks and any(len(row.texts) < width for row in body if row not in headings)


def _compare_repeated_labels(draft: Draft, body: Sequence[FoundRow], last: int) -> None:
    for row in body:
        if row.label and row.at(last) and name_key(row.label) != name_key(row.at(last)):
            reason = f"The label {quoted(row.label)} is {quoted(row.at(last))} on the right."
            draft.queries.append(draft.whole_line_doubt(row.lines[0], reason, OWN_ROW))


def typed_header(
    draft: Draft,
    header: Header,
    head: Sequence[FoundRow],
    body: Sequence[FoundRow],
    keys: dict[str, Any],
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
