"""Which axis is rolled on, if either is, and with which dice."""

import re
from collections.abc import Sequence

from playaid.core.message import Message
from playaid.importer.draft import Draft
from playaid.importer.infer.axis_draft import AxisDraft
from playaid.importer.infer.axis_type import is_band, mended_label, opened_end
from playaid.importer.infer.dice import A_GUESS, AS_STATED, BY_THE_LABELS, DiceFit, fit_dice
from playaid.importer.infer.titles import counts_something
from playaid.importer.infer.unsure import assume_dice, doubt_layout
from playaid.importer.looks import HALF, is_dice_word, is_numeric, is_value_of_dice, share
from playaid.importer.repairs import doubt_in_line
from playaid.importer.runs import COMMON_DICE, band_of

_READABLE_UNDER_DICE_WORD = 0.5  # With a word for dice over them, half the labels may be misread.
# Labels that run to 4, 8 or 12 with no word for dice are likelier turns or strengths.
_UNLIKELY_UNLESS_NAMED = ("d4", "d8", "d12")

# What each sign that an axis has the dice is worth, and how much they must come to.
_HEADED_WITH_DICE = 12
_DICE_NAMED_OVER_OTHER_AXIS = 4  # The corner may be meant for either.
_COVERS_DICE = 3
_RUNS_JUST_PAST_DICE = 2
_STARTS_AS_ONLY_DICE_DO = 2  # At 2 or 11.
_A_ROW_FOR_EACH_ROLL = 2  # Against ranges across the top, which are then likelier strengths.
_DICE_NAMED_IN_NOTES = 2
_OPPOSITE_ODDS = 2
_HEADED_WITH_UNKNOWN_WORD = -2  # It may be the word for dice, in another language.
_LIKE_A_ROLL_TABLE = 1  # Which helps such a word: ranges, results in code, or just 1 to 6.
_HEADED_WITH_A_MEASURE = -10
_ENOUGH = 2
_CLEAR_LEAD = 2
_MAX_STEPS_PAST_DICE = 2

# Weather by turn, Weapon ranges.
_TITLE_WITH_A_MEASURE = re.compile(r"(?i)\b(?:by |per |(?=ranges?$))(\w+?)s?$")
_SUM_OF_A_ROLL = re.compile(r"(?i)(?:(?:modified|final|net) )?(?:total|sum|score|result)")
_NAMED_DICE = re.compile(r"(?i)\b\d?d\d+\b")

_DIRECTIONS = {"rows": "down the side", "columns": "across the top"}


def find_rolled_axis(draft: Draft, rows: AxisDraft, columns: AxisDraft) -> AxisDraft | None:
    """The axis with the strongest signs of dice. If the other's are as strong, that is a doubt."""
    down, across = _signs_of_dice(draft, rows, columns), _signs_of_dice(draft, columns, rows)
    if max(down, across) < _ENOUGH:
        return None
    if min(down, across) < _ENOUGH or abs(down - across) >= _CLEAR_LEAD:
        return rows if down > across else columns
    if down < _HEADED_WITH_DICE:
        reason = Message(
            "The dice are taken to run down the side, but the labels across the top suit dice too."
        )
        doubt_layout(draft, "two-readings", reason)
    return rows


def _signs_of_dice(draft: Draft, axis: AxisDraft, other: AxisDraft) -> int:
    if not _could_be_rolls(axis):
        return 0
    fit = fit_dice(_readable(axis.labels), axis.title, draft.title_and_notes())
    if not fit:
        return 0
    if is_dice_word(axis.title) or (axis.role == "rows" and is_dice_word(axis.labels[0])):
        return _HEADED_WITH_DICE

    points = 0
    if is_dice_word(other.title):
        points += _DICE_NAMED_OVER_OTHER_AXIS
    are_likely = fit.is_stated or fit.dice.name not in _UNLIKELY_UNLESS_NAMED
    if fit.is_exact and axis.type == "bands" and are_likely:
        points += _COVERS_DICE
        if min(fit.dice.ways()) > 1:
            points += _STARTS_AS_ONLY_DICE_DO
        if axis.role == "rows" and _has_ranges(other) and not _has_ranges(axis):
            points += _A_ROW_FOR_EACH_ROLL
    elif axis.role == "rows" and _run_just_past(axis, fit):
        points += _RUNS_JUST_PAST_DICE
    if fit.is_stated:
        points += _DICE_NAMED_IN_NOTES
    if other.type == "ratios":
        points += _OPPOSITE_ODDS
    return points + _signs_in_title(draft, axis, fit)


def _signs_in_title(draft: Draft, axis: AxisDraft, fit: DiceFit) -> int:
    """For a title that is no word for dice that we know."""
    if not axis.title:
        by_what = _TITLE_WITH_A_MEASURE.search(draft.title)
        return _HEADED_WITH_A_MEASURE if by_what and counts_something(by_what[1]) else 0
    if counts_something(axis.title):
        return _HEADED_WITH_A_MEASURE
    if fit.is_stated and _SUM_OF_A_ROLL.fullmatch(axis.title):
        return 0
    has_codes = share(not is_numeric(draft.text(cell)) for cell in draft.cells()) > HALF
    is_one_to_six = fit.dice.name == "1d6"
    if fit.is_exact and not fit.is_modified and (_has_ranges(axis) or has_codes or is_one_to_six):
        return _HEADED_WITH_UNKNOWN_WORD + _LIKE_A_ROLL_TABLE
    headings = "".join(filter(str.isalpha, "".join(cell.text for cell in draft.rows[0])))
    if _run_just_past(axis, fit) and not headings.isascii():
        return 0  # In another language, any word is unknown.
    return _HEADED_WITH_UNKNOWN_WORD


def _run_just_past(axis: AxisDraft, fit: DiceFit) -> bool:
    """Whether the labels hold each roll of common dice, and little more, as with modifiers.

    0  1  2  3  4  5  6  7          2-4  5-7  8-10  11+
    """
    bands = [band_of(label) for label in _readable(axis.labels)]
    if not fit.is_modified or fit.dice.name not in COMMON_DICE or not all(bands):
        return False
    spans = [span for band in bands if band for span in band]
    rolls = list(fit.dice.ways())
    ends = [end for span in spans for end in (span.low, span.high) if end is not None]
    off_by = max(abs(min(ends) - rolls[0]), abs(max(ends) - rolls[-1]))
    is_all_held = all(any(span.holds(roll) for span in spans) for roll in rolls)
    return is_all_held and off_by <= _MAX_STEPS_PAST_DICE


def _has_ranges(axis: AxisDraft) -> bool:
    return axis.type == "bands" and not all(map(str.isdecimal, axis.labels))


def _could_be_rolls(axis: AxisDraft) -> bool:
    if len(axis.labels) < 2 or axis.type == "ratios":
        return False
    if axis.type != "names":
        return True
    readable = share(map(is_band, axis.labels))
    return is_dice_word(axis.title) and readable >= _READABLE_UNDER_DICE_WORD


def infer_dice(draft: Draft, axis: AxisDraft) -> None:
    labels = axis.labels
    if _has_dropped_labels(axis):
        labels = _doubt_dropped_labels(draft, axis)
    fit = fit_dice(_readable(labels), axis.title, draft.title_and_notes())
    assert fit  # The same labels gave a fit when this axis was chosen.
    axis.settings.dice = fit.dice.name
    axis.settings.modified = fit.is_modified

    template = "roll: {dice}, {direction} ({basis})"
    if fit.is_modified:
        template = "roll: {dice} with modifiers, {direction} ({basis})"
    direction = _DIRECTIONS[axis.role]
    reason = Message(template, dice=fit.dice.name, direction=direction, basis=_basis(fit, axis))
    draft.assume("dice", reason)
    if not fit.is_stated:
        _doubt_unnamed_dice(draft, axis, fit)
    if _basis(fit, axis) == A_GUESS:
        assume_dice(draft, f"{axis.role}.dice")


def _doubt_unnamed_dice(draft: Draft, axis: AxisDraft, fit: DiceFit) -> None:
    title = draft.title if draft.has_printed_title else ""
    named = _NAMED_DICE.search(f"{axis.title} {title}")
    if named and not is_value_of_dice(named[0]):
        template = "The chart names {named}, but its labels are read as the rolls of {dice}."
        doubt_layout(draft, "no-sense", Message(template, named=named[0], dice=fit.dice.name))
    elif fit.dice.name == "d4":
        reason = Message("The rolls stop at 4, and no four-sided die is named: rows may be lost.")
        doubt_layout(draft, "no-sense", reason)


def _readable(labels: Sequence[str]) -> list[str]:
    """Each as it will be once its doubt is settled, or blank."""
    readable = []
    for index, label in enumerate(labels):
        if is_band(label):
            readable.append(label)
        else:
            readable.append(mended_label(label, is_band) or opened_end(labels, index) or "")
    return readable


def _basis(fit: DiceFit, axis: AxisDraft) -> str:
    if fit.is_stated:
        return AS_STATED
    if fit.is_exact and is_dice_word(axis.title) and fit.dice.name in COMMON_DICE:
        return BY_THE_LABELS
    return A_GUESS


def _has_dropped_labels(axis: AxisDraft) -> bool:
    """Whether the word for dice has dropped into the first row, and every label with it.

          1:1   2:1
    Die   AE    AR     <- this is roll 1
    1     AR    DR     <- and this is roll 2
    """
    first, *others = axis.labels
    return axis.role == "rows" and is_dice_word(first) and all(map(str.isdigit, others))


def _doubt_dropped_labels(draft: Draft, axis: AxisDraft) -> list[str]:
    """Propose to move each label up a row. Gives the labels as they should be."""
    labels, positions = axis.labels, axis.positions
    mended = [*labels[1:], str(int(labels[-1]) + 1)]
    for index, position in enumerate(positions):
        reason = Message(
            "The dice labels are shifted one row down, from {first:quoted} on the first row: "
            "{was:quoted} should be {now:quoted}.",
            first=labels[0],
            was=labels[index],
            now=mended[index],
        )
        now = draft.text(position).replace(labels[index], mended[index], 1)
        doubt = doubt_in_line(draft, position, "shifted-labels", reason, now)
        if position != positions[-1]:
            # It is filed under the new label, which the row below has for the time being.
            doubt = doubt._replace(row=positions[index + 1].row, renames=False)
        draft.doubts.append(doubt)
    return mended
