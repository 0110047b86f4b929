"""Rows that are not plain rows: slipped, paired, heading a group, or run over several lines."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from playaid.core.words import quoted
from playaid.importer.draft import OWN_ROW, Draft, Query, spans
from playaid.importer.find.carve import is_lone
from playaid.importer.find.pieces import FoundRow
from playaid.importer.infer.header import (
    pushed_right,
)
from playaid.importer.looks import is_dice_word, is_numeric, is_prose, is_wordy, share


def _infer(draft: Draft, line: int, reason: str, keys: dict[str, Any], heading: bool) -> None:
    """Record a reading of the layout. It changes no text, and is marked wherever the row shows."""
    draft.queries.append(
        Query(reason, draft.scan, line, keys, None, OWN_ROW, None, heading, "inference")
    )


def put_back(draft: Draft, row: FoundRow, below: Sequence[FoundRow]) -> FoundRow:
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
    reason = f"This row has slipped {pushed} cells to the right, and is read from its label on."
    keys = {"line": line, "was": text[: end + 6], "now": lead + text[start : end + 6]}
    _infer(draft, line, reason, keys, heading=True)
    return replace(row, cells=row.cells[pushed:])


def find_side_labels(body: Sequence[FoundRow]) -> tuple[str, ...]:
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


def find_groups(
    draft: Draft, head: Sequence[FoundRow], body: Sequence[FoundRow]
) -> dict[int, list[int]]:
    """Each line that heads a group of rows, and the lines in its group."""
    if len(body) < 3 or max(row.extent for row in body) < 2:
        return {}
    in_words = share(is_wordy(text) for row in body for text in row.texts[1:] if text)
    ends_in_prose = share(is_wordy(row.at(body[0].extent - 1)) for row in body) > 0.4
    numbered = share(is_numeric(row.label) for row in body) > 0.6

    def heads(row: FoundRow) -> bool:
        if numbered or not is_wordy(row.label):
            return False
        if is_lone(row):  # With no cells at all, it may only be the wrapped end of the row above.
            return len(row.cells) > 1 or not ends_in_prose or is_lone(body[0])
        words = all(is_wordy(text) and len(text.split()) < 3 for text in row.filled)
        sparse = 2 < len(row.filled) <= body[0].extent / 2
        return words and sparse and in_words < 0.3

    headings = [row for row in body[:-1] if heads(row)]
    members: dict[FoundRow, list[FoundRow]] = {}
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
            draft.key.notes[f"{row.label}: {', '.join(row.filled[1:])}"] = row.lines
            draft.assumed.append(
                f"line {row.lines[0]} heads the rows below it; "
                f"its {quoted(', '.join(row.filled[1:]))} is kept as a note"
            )
    groups = {row.lines[0]: [each.lines[0] for each in own] for row, own in members.items()}
    if headings and not is_lone(headings[0]) and head and head[0].label and body[0] not in members:
        first = [row.lines[0] for row in body[: body.index(headings[0])]]
        groups = {head[0].lines[0]: first} | groups
    return groups


def without_strays(body: list[FoundRow], groups: dict[int, list[int]]) -> list[FoundRow]:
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


def continued_rows(
    draft: Draft, body: Sequence[FoundRow]
) -> tuple[list[tuple[int, ...]], list[int]]:
    """The lines that are one row, and those whose blank label is the label above."""
    runs: list[list[FoundRow]] = []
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
