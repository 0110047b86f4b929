"""Tell where one table ends and the next begins, beside it or under it."""

from itertools import groupby

from playaid.importer.find.beside import parted
from playaid.importer.find.pieces import FoundRow, is_definition, is_lone, usual
from playaid.importer.looks import (
    HALF,
    NUMBERED_TITLE,
    is_dice_word,
    is_numeric,
    is_wordy,
    share,
    title_strength,
)

LOOK_BACK = 30  # How many rows above a row are asked whether it belongs with them.
NAMED_SHARE = 0.8  # With more names than this in its first column, a table has its own labels.
NUMBERED_SHARE = 0.6  # With more numbers than this for labels, a table's rows are numbered.
HEADER_WORDINESS = 0.4  # A row with this much more of words than the rows above is a header.
WORDY_SHARE = 0.7  # With more words than this in its cells, a table's header looks like a row.


def side_by_side(rows: list[FoundRow], is_lined_up: bool) -> list[list[int]]:
    """The columns of each table, or text. Blank columns part two, but a mere spacer does not.

    Die  1:1  2:1  ·  Terrain  MP
    1    AE   DR   ·  Woods    2
    """
    used = {column for row in rows for column in row.filled_columns}
    runs = groupby(range(max(used) + 1), used.__contains__)
    first, *later = (list(columns) for is_used, columns in runs if is_used)
    sides = [first]
    for columns in later:
        if len(sides[-1]) > 1 and _stands_apart(rows, sides[-1], columns):
            sides.append(columns)
        else:
            sides[-1] = sides[-1] + columns
    return [columns for side in sides for columns in parted(rows, side, is_lined_up)]


def _stands_apart(rows: list[FoundRow], left_columns: list[int], columns: list[int]) -> bool:
    """Whether some columns have other rows than those on their left, own labels, or a legend."""
    left = [row.within(left_columns) for row in rows]
    right = [row.within(columns) for row in rows]
    pairs = zip(left, right, strict=True)
    rows_on_one_side = sum(bool(one.filled) != bool(other.filled) for one, other in pairs)
    filled = [row for row in right if row.filled]
    is_legend = share(" = " in " ".join(row.filled) for row in filled) > HALF
    return rows_on_one_side > 1 or is_legend or _has_own_labels(filled)


def _has_own_labels(rows: list[FoundRow]) -> bool:
    header = next((row for row in rows if len(row.filled) > 1), None)
    if header is None:
        return False
    return is_dice_word(header.label) or share(is_wordy(row.label) for row in rows) > NAMED_SHARE


def one_under_another(rows: list[FoundRow]) -> list[list[FoundRow]]:
    """The rows of each table. Lone rows go with the row below: they head a group or a table."""
    blocks: list[list[FoundRow]] = [[]]
    above: list[FoundRow] = []  # The rows of the last block that are not lone.
    lone: list[FoundRow] = []
    for row, following in zip(rows, [*rows[1:], None], strict=True):
        if is_lone(row):
            lone.append(row)
            continue
        if above and _Seam(above, lone, row, following).starts_table():
            blocks.append([])
            above = []
        blocks[-1] += [*lone, row]
        above.append(row)
        lone = []
    blocks[-1] += lone
    return blocks


class _Seam:
    """The place just above a row, where another table may start.

    Die   1:1   2:1       header
    1     AE    DR        body
    Weather               lone rows, if any
    Die   Result          row
    1-3   Clear           following
    """

    def __init__(
        self, above: list[FoundRow], lone: list[FoundRow], row: FoundRow, following: FoundRow | None
    ) -> None:
        self.above = above
        self.header = above[0]
        self.body = above[max(len(above) - LOOK_BACK, 1) :]
        self.lone = [] if _are_wrapped_text(lone, row) else lone
        self.row = row
        self.following = following
        self.is_apart = row.after_gap or bool(self.lone)
        self.width_change = abs(row.extent - usual(each.extent for each in (above[0], *self.body)))

    def starts_table(self) -> bool:
        if not self.body:
            return self.is_apart and self._header_was_none()
        if self.row.texts == self.header.texts:
            return self._labels_start_again()
        if self.row.label and self.row.label == self.above[-1].label:
            return False  # One label spans both rows.
        if self._names_dice():
            return True
        if not self.is_apart:
            return False
        if self._is_legend_or_titled():
            return True
        if self._is_double_spaced():
            return self.width_change > 2
        return self._is_unlike_body()

    def _header_was_none(self) -> bool:
        """Whether the one row above is a caption or a legend's line, and no header of this row."""
        return self.width_change > 1 or is_definition(self.header) or len(self.lone) > 1

    def _labels_start_again(self) -> bool:
        """Under a repeated header the labels go on after a page break, and anew in a new table."""
        if self.following is None:
            return False
        return self.following.label in {row.label for row in self.above[1:]}

    def _body_is_numbered(self) -> bool:
        return share(is_numeric(row.label) for row in self.body if row.label) > NUMBERED_SHARE

    def _names_dice(self) -> bool:
        """Whether the row is a header with a word for dice in its corner.

        6     DE    DE                 6     DE    DE
        DR    1:1   2:1    <- yes      DR    Defender retreats     <- no
        1     AE    DR                 DE    Defender eliminated
        """
        if self.following is None or not is_dice_word(self.row.label):
            return False
        if self.is_apart:
            return True
        is_legend = len(self.row.filled) == 2 and not is_numeric(self.following.label)
        return self._body_is_numbered() and not is_legend

    def _is_legend_or_titled(self) -> bool:
        """Whether the row defines a code, or has more above it than a group's heading."""
        if is_definition(self.row) or len(self.lone) > 1:
            return True
        return any(title_strength(row.filled[0]) == NUMBERED_TITLE for row in self.lone)

    def _is_double_spaced(self) -> bool:
        """Whether every row has a blank line above it, so that one more means nothing."""
        return not self.lone and all(row.after_gap for row in self.body[1:] or self.body)

    def _is_unlike_body(self) -> bool:
        """Whether a row, after a gap or a heading, differs from those above as a header would."""
        label = self.row.label
        if self.width_change or not label:
            return True
        if self._body_is_numbered():
            return not is_numeric(label) or label in {row.label for row in self.body}
        wordiness = _wordiness(self.body)
        if _wordiness([self.row]) > wordiness + HEADER_WORDINESS:
            return True
        has_blank_line = any(row.after_gap for row in (*self.lone, self.row))
        return wordiness > WORDY_SHARE and has_blank_line


def _are_wrapped_text(lone: list[FoundRow], below: FoundRow) -> bool:
    """Whether some lone rows are only the further lines of tall cells, with no blank among them."""
    if any(row.after_gap for row in (*lone, below)) or is_dice_word(below.label):
        return False
    is_in_a_cell = all(not row.label or is_numeric(row.label) for row in lone)
    return is_in_a_cell and any(row.filled[0][0].islower() for row in lone)


def _wordiness(rows: list[FoundRow]) -> float:
    """The share of their cells that are words, and no numbers or codes."""
    cells = [text for row in rows for text in row.texts[1:]]
    return share(is_wordy(text) for text in cells if text)
