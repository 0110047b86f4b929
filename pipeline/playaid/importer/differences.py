"""Raise a doubt wherever two scans of one chart differ, and say which of them looks wrong."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from playaid.core.codes import UNKNOWN
from playaid.core.message import Message
from playaid.core.table import SourceTable
from playaid.importer.doubts import SCANS_DIFFER, Doubt, Position
from playaid.importer.draft import Draft
from playaid.importer.infer.footnotes import marks_in, note_name
from playaid.importer.repairs import doubt_in_line


class PositionPair(NamedTuple):
    """Where one cell or label is in a chart, and in another scan of it."""

    ours: Position
    theirs: Position


class _Blame(NamedTuple):
    wrong: Draft
    right: Draft
    why: Message


def cite_as_second_scan(best: Draft, other: Draft) -> None:
    """Have `best` cite another scan of the same shape, with a doubt wherever the two differ."""
    best.other_scans.append(other)
    for draft in (best, other):
        draft.rows = draft.rows_if_paired
        draft.doubts = [doubt for doubt in draft.doubts if not doubt.only_if_alone]
    our_doubts, their_doubts = _doubts_by_position(best), _doubts_by_position(other)
    best.doubts += [doubt for doubt in other.doubts if doubt.position is None]
    for position in best.cells_and_labels():
        if _scans_differ_at(best, other, position):
            ours, theirs = our_doubts.get(position), their_doubts.get(position)
            _doubt_difference(best, other, position, ours, theirs)


def _doubts_by_position(draft: Draft) -> dict[Position, Doubt]:
    return {doubt.position: doubt for doubt in draft.doubts if doubt.position is not None}


def _scans_differ_at(best: Draft, other: Draft, position: Position) -> bool:
    row, column = position
    if column >= len(other.rows[row]):
        return False
    texts = best.text(position), other.text(position)
    is_repeated_label = column == 0 and row > 0 and (row - 1) % best.lines_per_row > 0
    is_blank_corner = row == 0 and column < best.label_columns and not all(texts)
    if is_repeated_label or is_blank_corner or UNKNOWN in texts:
        return False
    return texts[0] != texts[1]


def _doubt_difference(
    best: Draft, other: Draft, position: Position, ours: Doubt | None, theirs: Doubt | None
) -> None:
    """`ours` and `theirs` are what each scan, taken alone, had in doubt at this position."""
    if ours and not theirs:
        blame = _Blame(best, other, ours.reason)
    elif theirs and not ours:
        blame = _Blame(other, best, theirs.reason)
    else:
        blame = _blame_by_looks(best, other, position)
    if ours and theirs:
        own_doubt = ours if blame.wrong is best else theirs
        blame = blame._replace(why=own_doubt.reason)

    right_text = blame.right.text(position)
    reason = Message(
        "The scans differ: this one has {text:quoted}, and {place} has {other_text:quoted}. {why}",
        text=blame.wrong.text(position),
        place=blame.right.place(position),
        other_text=right_text,
        why=blame.why,
    )
    doubt = doubt_in_line(blame.wrong, position, SCANS_DIFFER, reason, right_text)
    best.doubts = [each for each in best.doubts if each is not ours]
    if blame.wrong is other:
        # The chart's labels are named by the best scan, which this repair leaves alone.
        best.doubts.append(doubt._replace(renames=False))
        return
    best.doubts.append(doubt)
    if theirs:
        best.doubts.append(doubt_in_line(other, position, theirs.code, theirs.reason, None))


def _blame_by_looks(best: Draft, other: Draft, position: Position) -> _Blame:
    for wrong, right in ((best, other), (other, best)):
        why = _sign_of_misreading(wrong, right, position)
        if why:
            return _Blame(wrong, right, why)
    return _Blame(other, best, Message("Nothing shows which is right: look at the printed chart."))


def _sign_of_misreading(draft: Draft, other: Draft, position: Position) -> Message | None:
    """Why it is `draft` that looks wrong here: it has lost text, a mark or a line of its header."""
    if not draft.text(position):
        return Message("This cell is blank.")
    for mark in marks_in(other.text(position)):
        if mark in draft.unused_marks:
            return Message("In this scan, nothing refers to note {note}.", note=note_name(mark))
    if position.row == 0 and _header_height(draft) < _header_height(other):
        return Message("Two lines of this header look fused.")
    return None


def _header_height(draft: Draft) -> int:
    return int(draft.scan_keys.get("header_rows", 1))


def differences_from_chart(
    rows: SourceTable, other: Draft, pairs: Iterable[PositionPair]
) -> Iterator[Doubt]:
    """Doubts on a chart's cells, from a scan that is compared with it but not cited by it."""
    for (row, column), theirs in pairs:
        text, other_text = rows[row][column].text, other.text(theirs)
        if other_text in (text, UNKNOWN):
            continue
        place = other.place(theirs)
        reason = Message(
            "The scans differ: the chart has {text:quoted}, and {place} has {other_text:quoted}.",
            text=text,
            place=place,
            other_text=other_text,
        )
        doubt = Doubt(SCANS_DIFFER, place, reason)
        if other.is_cell(Position(row, column)):
            yield doubt._replace(was=text, now=other_text, row=row, column=column)
        elif row == 0 and column >= other.label_columns:
            yield doubt._replace(column=column, is_on_label=True)
        elif row > 0 and column == 0:
            yield doubt._replace(row=row, is_on_label=True)
