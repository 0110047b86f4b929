"""Which axis is rolled on, if either is, and with which dice."""

from playaid.core.message import Message
from playaid.importer.draft import Draft
from playaid.importer.infer.axis_draft import AxisDraft
from playaid.importer.infer.axis_type import is_band, mended_label
from playaid.importer.infer.dice import DiceFit, fit_dice
from playaid.importer.looks import is_dice_word, share
from playaid.importer.repairs import doubt_in_line

_READABLE_UNDER_DICE_WORD = 0.5  # With a word for dice over them, half the labels may be misread.
# Labels that run to 4, 8 or 12 with no heading are likelier turns or strengths.
_UNLIKELY_WITHOUT_A_HEADING = ("d4", "d8", "d12")

_DIRECTIONS = {"rows": "down the side", "columns": "across the top"}


def find_rolled_axis(draft: Draft, rows: AxisDraft, columns: AxisDraft) -> AxisDraft | None:
    """The axis with the strongest sign of dice. Of two with the same sign, it is the rows."""
    fits: dict[AxisDraft, DiceFit] = {}
    for axis in filter(_could_be_rolls, (rows, columns)):
        fit = fit_dice(axis.labels, axis.title, draft.title_and_notes())
        if fit:
            fits[axis] = fit
    opposite = {rows: columns, columns: rows}

    if rows in fits and is_dice_word(rows.labels[0]):
        return rows
    for axis in fits:
        if is_dice_word(axis.title):
            return axis
    for axis in fits:
        if is_dice_word(opposite[axis].title):
            return axis
    for axis, fit in fits.items():
        is_plain_fit = fit.is_exact and fit.dice.name not in _UNLIKELY_WITHOUT_A_HEADING
        if not axis.title and (is_plain_fit or fit.is_stated or opposite[axis].type == "ratios"):
            return axis
    return None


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
    fit = fit_dice(list(map(_readable, labels)), axis.title, draft.title_and_notes())
    assert fit  # The same labels gave a fit when this axis was chosen.
    axis.settings.dice = fit.dice.name
    axis.settings.modified = fit.is_modified

    template = "roll: {dice}, {direction} ({basis})"
    if fit.is_modified:
        template = "roll: {dice} with modifiers, {direction} ({basis})"
    direction = _DIRECTIONS[axis.role]
    reason = Message(template, dice=fit.dice.name, direction=direction, basis=_basis(fit))
    draft.assume("dice", reason)


def _readable(label: str) -> str:
    if is_band(label):
        return label
    return mended_label(label, is_band) or ""


def _basis(fit: DiceFit) -> str:
    if fit.is_stated:
        return "as the chart says"
    if fit.is_exact:
        return "by the labels"
    return "a guess: check it"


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
