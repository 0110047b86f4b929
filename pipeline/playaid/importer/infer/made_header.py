"""Make up names for the columns, where the scan has none or they do not match the cells."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from playaid.core.message import Message
from playaid.importer.draft import Draft, ScanKeys
from playaid.importer.find.pieces import FoundRow
from playaid.importer.infer.columns import chosen_columns
from playaid.importer.looks import is_dice_word, is_numeric
from playaid.importer.readings import Header
from playaid.importer.repairs import doubt_whole_line

# A corner that ends in one of these, such as `Terrain Type`, is one heading.
_LAST_WORDS_OF_A_CORNER = ("type", "name", "class")
_FORMS_OF_LISTS = ("list", "run-on", "html-list")  # They never have a header.
_MAX_WORDS_FOR_DICE = 3  # Modified die roll


class MadeHeader(NamedTuple):
    names: list[str]
    width: int | None = None  # Where the rows say how many cells there are, and not the header.


def made_up_header(
    draft: Draft, header: Header, body: Sequence[FoundRow], keys: ScanKeys
) -> MadeHeader | None:
    """None where the scan's own header will do."""
    head = draft.table.rows[: header.height]
    width = (len(chosen_columns(keys)) or header.width) // keys.get("fold", 1)
    names = _numbered_columns(width) if width > 2 else ["", "Result"]
    if not head:
        if keys.get("form") not in _FORMS_OF_LISTS:
            reason = Message("the table has no header: name its columns under [[scan]] header")
            draft.assume("no-header", reason)
        return MadeHeader(names)

    last = head[-1]
    named = last.extent + 1 if header.lacks_corner else max(row.extent for row in head)
    [(usual_width, _)] = Counter(len(row.texts) for row in body).most_common(1)
    is_spaced = keys.get("form") == "spaces"
    is_cut_at_each_space = is_spaced and "gap" not in keys

    if (is_spaced and named > usual_width) or (is_cut_at_each_space and _has_long_corner(last)):
        _doubt_header(draft, last)
        return MadeHeader(_numbered_columns(usual_width), usual_width)
    if named >= min(width, header.width):
        return None
    if is_cut_at_each_space and draft.side_labels and named == width - 1:
        return None  # The column of Att and Def has no heading.
    if len(head) == 1 and len(last.texts) >= header.width:
        names[:named] = last.texts[:named]  # Only the last headings are blank.
    _doubt_header(draft, last)
    return MadeHeader(names)


def _numbered_columns(width: int) -> list[str]:
    return ["", *(f"Column {number}" for number in range(1, width))]


def _has_long_corner(headings: FoundRow) -> bool:
    """Whether the corner has only taken the words that were left over, so that none is sure.

    Terrain Move Cost Combat    <- read as `Terrain Move`, `Cost`, `Combat`
    Woods 2 -1
    """
    corner = headings.label
    if len(corner.split()) > _MAX_WORDS_FOR_DICE and not is_numeric(headings.at(1)):
        return True
    if " " not in corner or is_dice_word(corner) or is_numeric(headings.at(1)):
        return False
    return corner.split()[-1].lower() not in _LAST_WORDS_OF_A_CORNER


def _doubt_header(draft: Draft, headings: FoundRow) -> None:
    reason = Message(
        "The header ({header:quoted}) does not give one name for each column. "
        "Name them under [[scan]] header in the chart's TOML, and delete this entry.",
        header=" ".join(headings.filled),
    )
    doubt = doubt_whole_line(draft, headings.lines[0], "header", reason)
    draft.doubts.append(doubt._replace(now=None, column=draft.label_columns, is_on_label=True))
