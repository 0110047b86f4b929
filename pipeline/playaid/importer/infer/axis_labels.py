"""On an axis of numbers or odds: the labels that are neither, and the values between."""

import re
from collections.abc import Callable, Sequence

from playaid.check.damage import Damage, guess_damage
from playaid.core.bands import holds, parse_band, parse_span
from playaid.core.dice import parse_dice
from playaid.core.message import Message
from playaid.importer.doubts import Position
from playaid.importer.draft import Draft
from playaid.importer.infer.axis_draft import AxisDraft
from playaid.importer.infer.axis_type import is_band, is_odds, mended_label, opened_end
from playaid.importer.looks import is_wordy
from playaid.importer.repairs import doubt_at, doubt_whole_line


def judge_odd_labels(draft: Draft, axis: AxisDraft) -> None:
    """A label that is no number heads a column of another sort, or else is a fault.

    Die   1:1   2:l   3:1   By shift   Notes
                ^ a fault   ^ reached only by a shift, and a field of each row
    """
    is_legal = is_odds if axis.type == "ratios" else is_band
    doubted = {doubt.position for doubt in draft.doubts}
    for index, position in enumerate(axis.positions):
        label = axis.labels[index]
        damage = _damage(label, is_legal)
        if position in doubted or (is_legal(label) and not damage):
            continue
        likely = (
            mended_label(label, is_legal)
            or _number_between_neighbours(axis.labels, index)
            or opened_end(axis.labels, index)
        )
        is_name = (is_wordy(label) or label.isalpha()) and not likely and not damage
        if "shift" in label.lower():
            axis.settings.shift_only.append(label)
        elif is_name and axis.role == "columns":
            axis.settings.fields.append(draft.label_name(position))
        elif not label:
            _doubt_blank_label(draft, position, _lost_rolls(axis, index))
        else:
            now = likely and draft.text(position).replace(label, likely, 1)
            reason = _why_unreadable(axis, label, damage)
            draft.doubts.append(doubt_at(draft, position, "label", reason, now))


def _damage(label: str, is_legal: Callable[[str], bool]) -> Damage | None:
    if label == "?":
        return None  # In a scan, that is the transcriber's own doubt.
    return guess_damage(label, is_legal)


def _number_between_neighbours(labels: Sequence[str], index: int) -> str | None:
    """`4`, for whatever stands between `3` and `5`."""
    if not 0 < index < len(labels) - 1:
        return None
    neighbours = labels[index - 1], labels[index + 1]
    if not all(re.fullmatch("[0-9]{1,3}", label) for label in neighbours):
        return None
    low, high = sorted(map(int, neighbours))
    if high - low != 2:
        return None
    return str(low + 1)


def _lost_rolls(axis: AxisDraft, index: int) -> str | None:
    """Those that lie between a label's neighbours, or between its neighbour and the dice's end."""
    dice = parse_dice(axis.settings.dice or "")
    if not dice:
        return _number_between_neighbours(axis.labels, index)
    if axis.labels.count("") > 1:
        return None
    bands = [band for label in axis.labels if (band := parse_band(label, dice))]
    lost = [roll for roll in dice.ways() if not any(holds(band, roll) for band in bands)]
    if not lost or any(lost[0] < band[0].anchor < lost[-1] for band in bands):
        return None
    return str(lost[0]) if len(lost) == 1 else f"{lost[0]}-{lost[-1]}"


def _with_label(draft: Draft, line: str, label: str) -> str:
    """A row's line with its label put back, where its form has a plain place for it."""
    form = draft.scan_keys.get("form", "tabs")
    if "columns" in draft.scan_keys or "characters" in draft.scan_keys:
        return line
    if form in ("tabs", "csv") and not line.startswith('"'):
        return label + line
    if form == "markdown":
        return re.sub(r"^(\s*\|)\s*(?=\|)", rf"\1 {label} ", line)
    if form == "aligned" and not line[: len(label) + 1].strip():
        return label + line[len(label) :]
    return line


def _doubt_blank_label(draft: Draft, position: Position, likely: str | None) -> None:
    reason = Message("The label is blank.")
    if likely:
        reason = Message("The label is blank. It should be {likely:quoted}.", likely=likely)
    doubt = doubt_whole_line(draft, draft.place(position).line, "blank-label", reason)
    if likely and doubt.was and position.row:
        doubt = doubt._replace(now=_with_label(draft, doubt.was, likely))
    draft.doubts.append(doubt)


def _why_unreadable(axis: AxisDraft, label: str, damage: Damage | None) -> Message:
    if damage:
        return Message("{cause:sentence}", cause=damage.cause)
    if axis.type == "ratios":
        return Message("The label {label:quoted} does not read as odds.", label=label)
    return Message("The label {label:quoted} does not read as a number or a range.", label=label)


def infer_between(draft: Draft, axis: AxisDraft) -> None:
    """Numbers that skip and have an open end or a range are the least value of each column.

    1   2   4   8   16+
    """
    thresholds = filter(None, map(parse_span, axis.labels))
    if any(threshold.low != threshold.high for threshold in thresholds):
        axis.settings.between = "down"
        template = "a value between two {axis} uses the lower (a guess: check it)"
    else:
        template = 'a value between two {axis} is refused: to use the lower, set between = "down"'
    draft.assume("between", Message(template, axis=axis.role))
