"""The two axes of a draft as they are printed: the labels, title and type of each."""

import re
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from playaid.core.bands import spelt_out
from playaid.core.labels import GROUP_JOINER
from playaid.importer.doubts import Position
from playaid.importer.draft import Draft
from playaid.importer.infer.axis_type import axis_type, is_odds
from playaid.importer.looks import bare, is_dice_word, is_numeric, share
from playaid.importer.runs import USUAL_DICE, Step, covered_dice, steps
from playaid.importer.settings import AxisSettings, AxisType

_PANDAS_BLANK_CORNER = "Unnamed: 0"
# What parts the two titles in a corner: a backslash, a slash between words, or an arrow down.
_CORNER_DIVIDER = re.compile(r"\\|(?<=\w\w) ?/ ?(?=\w\w)|(?<=↓)")
_ARROWS_ACROSS = ("→", "►", "->")

_SAYS_ODDS = re.compile(r"(?i)\b(?:odds|ratios?)\b")
_SIGNED_NUMBER = re.compile(r"\D*[+\-−–]\d")
_MANY_SIGNED = 0.4  # Above this share, labels are differences: `-2 -1 0 1 2` has no more signs.


@dataclass(eq=False)
class AxisDraft:
    role: Literal["rows", "columns"]
    positions: list[Position]
    labels: list[str]  # Without their marks, or the headings of their groups.
    type: AxisType
    settings: AxisSettings
    title: str = ""

    @property
    def is_signed(self) -> bool:
        return share(map(_SIGNED_NUMBER.match, self.labels)) > _MANY_SIGNED


def read_axes(draft: Draft) -> tuple[AxisDraft, AxisDraft]:
    """The rows, and the columns."""
    rows = _axis(draft, "rows", draft.row_labels(), draft.settings.rows)
    columns = _axis(draft, "columns", draft.column_labels(), draft.settings.columns)
    rows.title, columns.title = _titles(draft)
    for axis in (rows, columns):
        if _are_percentage_odds(axis, f"{rows.title} {columns.title}"):
            axis.type = "ratios"
    if _corner_names_columns(rows, columns):
        columns.title = columns.title or rows.title
        rows.title = ""
    return rows, columns


def _axis(
    draft: Draft,
    role: Literal["rows", "columns"],
    positions: list[Position],
    settings: AxisSettings,
) -> AxisDraft:
    labels = [bare(draft.text(position).rpartition(GROUP_JOINER)[2]) for position in positions]
    labels = spelt_out(labels, is_ten_sided=covered_dice(labels) == USUAL_DICE["d10"])
    own_type = axis_type(labels)
    if _start_again([draft.text(position) for position in positions], labels):
        own_type = "names"
    return AxisDraft(role, positions, labels, own_type, settings)


def _are_percentage_odds(axis: AxisDraft, titles: str) -> bool:
    """Percentages may as well be losses, so they are odds only where a heading says so."""
    are_percentages = all("%" in label and is_odds(label) for label in axis.labels)
    return axis.type != "names" and are_percentages and bool(_SAYS_ODDS.search(titles))


def _start_again(texts: list[str], labels: list[str]) -> bool:
    """Whether each group has its own run of numbers, so that a number alone picks no label.

    Infantry | 1-3    Infantry | 4+    Cavalry | 1-2    Cavalry | 3+
    """
    groups = [text.rpartition(GROUP_JOINER)[0] for text in texts]
    if len(set(groups)) < 2 or not all(groups) or not all(map(is_numeric, labels)):
        return False
    seams = [
        step
        for step, pair in zip(steps(labels), pairwise(groups), strict=True)
        if pair[0] != pair[1]
    ]
    return len(labels) > len(set(groups)) and max(seams) < Step.SKIPS


def _titles(draft: Draft) -> tuple[str, str]:
    r"""Of the rows and of the columns. The corner names the rows, unless it is like these:

    Die \ Odds     both
    Odds →         the columns
    """
    corner = bare(draft.corner)
    if corner == _PANDAS_BLANK_CORNER:
        corner = ""
    parts = [part.strip(" ↓→▼►") for part in _CORNER_DIVIDER.split(corner)]
    if len(parts) == 2 and ("\\" in corner or any(map(is_dice_word, parts))):
        return parts[0], draft.column_title or parts[1]
    if corner.endswith(_ARROWS_ACROSS):
        return draft.row_title, draft.column_title or corner.strip(" →►->")
    return f"{draft.row_title} {corner}".strip(), draft.column_title


def _corner_names_columns(rows: AxisDraft, columns: AxisDraft) -> bool:
    """Whether the corner says `Odds` or `Differential`, and it is the columns that are such.

    Odds   1:1   2:1
    1      AE    AR
    """
    if _SAYS_ODDS.search(rows.title):
        return columns.type == "ratios" and rows.type != "ratios"
    if re.search(r"(?i)\bdiff", rows.title):
        return columns.is_signed and not rows.is_signed
    return False
