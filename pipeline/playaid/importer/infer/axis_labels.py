"""On an axis of numbers or odds: the labels that are neither, the ends, and the values between."""

import re
from collections.abc import Callable, Sequence

from playaid.check.damage import Damage, guess_damage
from playaid.core.bands import parse_span
from playaid.core.message import Message
from playaid.importer.draft import Draft
from playaid.importer.infer.axis_draft import AxisDraft
from playaid.importer.infer.axis_type import is_band, is_odds, mended_label, opened_end
from playaid.importer.looks import bare, is_wordy
from playaid.importer.repairs import doubt_at, doubt_whole_line

# "Odds worse than 1-2 are treated as 1-2": a direction, a value, a verb, and the value again.
_CLAMP = (
    r"(?i)\b(?:{direction})(?: than)? (?P<value>[+-]?\d[\d:-]*)[^.;]{{0,20}}?"
    r"\b(?:treated|resolved|counts?|use|uses|read|rolled)\b[^.;]{{0,20}}?(?P=value)"
)
_CLAMPS = {
    "below": re.compile(_CLAMP.format(direction="less|lower|worse|below|under")),
    "above": re.compile(_CLAMP.format(direction="greater|more|higher|better|above|over")),
}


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
            _doubt_blank_label(draft, draft.place(position).line, likely)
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


def _doubt_blank_label(draft: Draft, line: int, likely: str | None) -> None:
    reason = Message("The label is blank.")
    if likely:
        reason = Message("The label is blank. It should be {likely:quoted}.", likely=likely)
    draft.doubts.append(doubt_whole_line(draft, line, "blank-label", reason))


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


def infer_clamps(draft: Draft, axis: AxisDraft) -> None:
    """A value past an end counts as that end only where a note says so."""
    ends = _end_values(axis)
    for end, clamp in _CLAMPS.items():
        values = [found["value"] for found in clamp.finditer(draft.title_and_notes())]
        value = next((value for value in values if _comparable(value) in ends), None)
        if value:
            axis.settings.clamped_ends.append(end)
            template = "anything {end} {value} counts as that, as a note says"
            draft.assume("clamp", Message(template, end=end, value=value))


def _end_values(axis: AxisDraft) -> set[str]:
    """What a note might call the first and last labels: `9-13`, or its 13."""
    values = []
    for label in (axis.labels[0], axis.labels[-1]):
        values.append(bare(label))
        if axis.type != "ratios":
            values += re.findall(r"[+-]?\d+", label)
    return set(map(_comparable, values))


def _comparable(value: str) -> str:
    """A note may write `1:2` as `1-2`, and `+16` as `16`."""
    return value.replace(":", "-").lstrip("+")
