"""Recognise repeated scans of one chart, and say where they differ."""

import re
from collections.abc import Hashable, Iterator, Sequence
from difflib import SequenceMatcher

from playaid.core.codes import UNKNOWN
from playaid.core.names import name_key
from playaid.core.table import SourceTable
from playaid.core.words import quoted
from playaid.importer.draft import Draft, Query, Slot
from playaid.importer.infer.key import marks_in

SCANS_DIFFER = "The scans differ"

Pairs = list[tuple[Slot, Slot]]


def aligned(rows: SourceTable, title: str, rule: str, other: Draft) -> Pairs | None:
    """Each place of a chart beside its place in `other`, if that is another scan of the chart.

    `title` is blank where the chart has none of its own.
    """
    titled = bool(title and other.titled)
    if (titled and not _same_title(title, other.title)) or (
        rule and other.rule and rule != other.rule
    ):
        return None
    ours, theirs = (
        [[field.text for field in row] for row in table] for table in (rows, other.rows)
    )
    if abs(len(ours) - len(theirs)) > 2 or abs(len(ours[0]) - len(theirs[0])) > 2:
        return None
    columns = _matched(ours[0], theirs[0])
    lines = _matched(
        *([tuple(row[: other.label_columns]) for row in table] for table in (ours, theirs))
    )
    pairs = [
        ((row, column), (their_row, their_column))
        for row, their_row in lines
        for column, their_column in columns
        if column < len(ours[row]) and their_column < len(theirs[their_row])
    ]
    cells = [
        (ours[a][b], theirs[c][d]) for (a, b), (c, d) in pairs if a and b >= other.label_columns
    ]
    cells = [pair for pair in cells if UNKNOWN not in pair]
    differ = sum(one != two for one, two in cells)
    labels = [ours[a][b] == theirs[c][d] for (a, b), (c, d) in pairs if not a and b]
    if len(cells) * 2 < (len(ours) - 1) * (len(ours[0]) - other.label_columns) or sum(
        labels
    ) * 2 < len(labels):
        return None
    allowed = len(cells) // 4 if titled else max(len(cells) // 10, len(cells) > 7)
    return pairs if differ <= allowed else None


def _same_title(one: str, other: str) -> bool:
    """Allowing for OCR, but not for Table 1 and Table 2, or for a word that only one has."""
    first, second = (re.findall(r"\w+", title.casefold()) for title in (one, other))
    if name_key(one) == name_key(other):
        return True
    return len(first) == len(second) and all(
        a == b or (len(a) > 3 and not a.isdigit() and SequenceMatcher(None, a, b).ratio() >= 0.75)
        for a, b in zip(first, second, strict=True)
    )


def _matched(ours: Sequence[Hashable], theirs: Sequence[Hashable]) -> list[tuple[int, int]]:
    """By position where there are as many; otherwise by label."""
    if len(ours) == len(theirs):
        return [(index, index) for index in range(len(ours))]
    blocks = SequenceMatcher(None, ours, theirs, autojunk=False).get_matching_blocks()
    return [(a + step, b + step) for a, b, size in blocks for step in range(size)]


def paired(drafts: Sequence[Draft]) -> tuple[list[Draft], list[tuple[Draft, Draft]]]:
    """One draft for each chart, from its soundest scan; and the scans that are of another shape."""
    groups: list[list[Draft]] = []
    for draft in drafts:
        for group in groups:
            first = group[0]
            if _same_captions(first, draft) and aligned(
                first.rows, first.title * first.titled, first.rule, draft
            ):
                group.append(draft)
                break
        else:
            groups.append([draft])
    charts, misshapen = [], []
    for group in groups:
        best, *others = sorted(group, key=_faults)
        for other in others:
            if not best.titled and other.titled:
                best.title, best.rule, best.titled = other.title, other.rule, True
            if _shape(other) == _shape(best):
                _lay_over(best, other)
            else:
                misshapen.append((best, other))
        charts.append(best)
    return charts, misshapen


def _same_captions(one: Draft, other: Draft) -> bool:
    """Two charts under one title may be told apart by a line such as (For the 1862 scenario)."""
    first, second = (
        {name_key(t.text) for t in d.table.above if t.text[:1] == "("} for d in (one, other)
    )
    return not first or not second or first == second


def _shape(draft: Draft) -> tuple[object, ...]:
    return len(draft.rows), len(draft.rows[0]), draft.side_labels


def _faults(draft: Draft) -> tuple[int, int, int]:
    size = len(draft.rows) * len(draft.rows[0])
    return -size, len(draft.queries) + len(draft.unused_notes), -len(draft.key.codes)


def _lay_over(best: Draft, other: Draft) -> None:
    """Cite `other` as a second scan, with a doubt wherever the two differ."""
    best.others.append(other)
    for draft in (best, other):
        draft.rows = draft.rows_if_paired
        draft.queries = [query for query in draft.queries if not query.if_alone]
    doubts = [{q.place: q for q in draft.queries if q.place} for draft in (best, other)]
    best.queries += [query for query in other.queries if not query.place]
    step = len(best.side_labels) or 1
    for row, fields in enumerate(best.rows):
        for column in range(min(len(fields), len(other.rows[row]))):
            place = row, column
            texts = best.text(place), other.text(place)
            repeated_label = not column and row and (row - 1) % step
            blank_corner = not row and column < best.label_columns and not all(texts)
            if texts[0] == texts[1] or UNKNOWN in texts or repeated_label or blank_corner:
                continue
            best_is_wrong, why = _verdict(best, other, place, [place in own for own in doubts])
            wrong, right = (best, other) if best_is_wrong else (other, best)
            reason = (
                f"{SCANS_DIFFER}: this one has {quoted(wrong.text(place))}, and "
                f"{right.scan.file}:{right.line(place)} has {quoted(right.text(place))}."
            )
            own = doubts[wrong is other].get(place)
            best.queries = [query for query in best.queries if query is not doubts[0].get(place)]
            reason = f"{reason} {own.reason if own else why}".strip()
            query = wrong.line_doubt(place, reason, right.text(place))
            best.queries.append(query._replace(renames=query.renames and wrong is best))
            if wrong is best and place in doubts[1]:
                best.queries.append(other.line_doubt(place, doubts[1][place].reason, None))


def _verdict(best: Draft, other: Draft, place: Slot, doubted: list[bool]) -> tuple[bool, str]:
    """Whether it is the first scan that looks wrong here, and why."""
    if doubted[0] != doubted[1]:
        return doubted[0], ""
    for wrong, right in ((best, other), (other, best)):
        if not wrong.text(place):
            return wrong is best, "This cell is blank."
        for mark in set(marks_in(right.text(place))) & set(wrong.unused_notes):
            return wrong is best, f"In this scan, nothing refers to note {mark[1:]}."
        heights = [draft.scan_keys.get("header_rows", 1) for draft in (wrong, right)]
        if not place[0] and heights[0] < heights[1]:
            return wrong is best, "Two lines of this header look fused."
    return False, "Nothing shows which is right: look at the printed chart."


def differences(rows: SourceTable, other: Draft, pairs: Pairs) -> Iterator[Query]:
    """Doubts on a chart's cells, from a scan that is compared with it but not cited by it."""
    for (row, column), theirs in pairs:
        ours, text, line = rows[row][column].text, other.text(theirs), other.line(theirs)
        if ours == text or text == UNKNOWN or not (row or column):
            continue
        reason = (
            f"{SCANS_DIFFER}: the chart has {quoted(ours)}, and {other.scan.file}:{line} has "
            f"{quoted(text)}."
        )
        if row and column >= other.label_columns:
            yield Query(reason, other.scan, line, {"was": ours}, text, row, column)
        elif not row and column >= other.label_columns:
            yield Query(reason, other.scan, line, column=column, heading=True)
        elif row and not column:
            yield Query(reason, other.scan, line, row=row, heading=True)
