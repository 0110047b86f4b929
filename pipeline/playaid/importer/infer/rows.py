"""Rows that are not plain rows: slipped to the right, printed for two sides, or wrapped."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from playaid.core.bands import Band, parse_band
from playaid.core.message import Message
from playaid.core.spans import spans
from playaid.importer.doubts import OWN_ROW, Doubt
from playaid.importer.draft import Draft
from playaid.importer.find.pieces import FoundRow
from playaid.importer.looks import bare, is_dice_word, is_numeric, is_wordy, share

ROWS_TO_LOOK_AHEAD = 20  # Enough to see what a table's cells are like.
MOSTLY_NUMBERS = 0.6  # Above this share, a set of labels is numbers, with a few misread.

_ROWS_TO_NEXT_LABEL = 3  # How far below a slipped row the next roll may be.
_ROWS_TO_COUNT_NUMBERS = 10
_ALL_NUMBERS = 0.9  # A line of numbers, over cells that are not, is a line of headings.
_CELLS_SEEN_BELOW = 0.5  # The least share of a slipped row's cells that other rows have too.
_QUOTED_AFTER_LABEL = 6  # Characters, so that the stretch to be mended is in its line only once.

_LEAST_LINES_FOR_SIDES = 4  # Two rows, each with two lines.


def cells_in(rows: Iterable[FoundRow]) -> list[str]:
    """The texts of these rows, but for labels and blanks."""
    texts: list[str] = []
    for row in rows:
        texts += filter(None, row.texts[1:])
    return texts


def share_of_numbers(rows: Sequence[FoundRow]) -> float:
    return share(map(is_numeric, cells_in(rows[:_ROWS_TO_COUNT_NUMBERS])))


def comes_just_before(band: Band, following: Band) -> bool:
    """As `1-2` comes before `3-4`."""
    start = following[0].low
    return start is not None and band[-1].high == start - 1


def pushed_right(row: FoundRow, below: Sequence[FoundRow]) -> int:
    """By how many cells a row has been pushed, if its label stands among the cells.

    1    AE   AR   DR
              2    AR   DR   DE    <- pushed by 2
    3    DR   DE   DE
    """
    blanks = next((index for index, text in enumerate(row.texts) if text), 0)
    if blanks == 0:
        return 0
    label = parse_band(bare(row.at(blanks)))
    labels_below = (parse_band(bare(each.label)) for each in below[:_ROWS_TO_NEXT_LABEL])
    next_label = next(filter(None, labels_below), None)
    if not label or not next_label or not comes_just_before(label, next_label):
        return 0
    if share(map(is_numeric, row.filled)) > _ALL_NUMBERS > share_of_numbers(below):
        return 0
    known = set(cells_in(below))
    if share(text in known for text in row.texts[blanks + 1 :] if text) < _CELLS_SEEN_BELOW:
        return 0
    return blanks


def put_back_slipped_rows(draft: Draft, body: Sequence[FoundRow]) -> list[FoundRow]:
    # Only these forms have a sign for each blank cell, which a correction can take out.
    if draft.table.keys.get("form", "tabs") not in ("tabs", "csv", "markdown"):
        return list(body)
    rows = []
    for index, row in enumerate(body):
        below = body[index + 1 : index + 1 + ROWS_TO_LOOK_AHEAD]
        rows.append(_put_back(draft, row, pushed_right(row, below)))
    return rows


def _put_back(draft: Draft, row: FoundRow, pushed: int) -> FoundRow:
    shares_its_line = row.columns is not None
    if not pushed or shares_its_line:
        return row
    line = draft.line_text(row.lines[0])
    label = row.cells[pushed].text.strip()
    if label not in line:
        return row
    start = line.index(label)
    end = start + len(label) + _QUOTED_AFTER_LABEL
    reason = Message(
        "This row has slipped {cells} cells to the right, and is read from its label on.",
        cells=pushed,
    )
    inference = _inference(draft, row.lines[0], "pushed-row", reason)
    now = _opening_of_row(line[:start]) + line[start:end]
    draft.doubts.append(inference._replace(amends_line=True, was=line[:end], now=now))
    return replace(row, cells=row.cells[pushed:])


def record_missing_tabs(draft: Draft, rows: Iterable[FoundRow]) -> None:
    for row in rows:
        if row.lacks_tabs:
            reason = Message("This row has spaces where the others have tabs, and is cut at those.")
            if not row.label:
                reason = Message("This line has no tabs, and is read as more of the last column.")
            inference = _inference(draft, row.lines[0], "spaced-row", reason)
            was, now = draft.line_text(row.lines[0]), "\t".join(cell.text for cell in row.cells)
            draft.doubts.append(inference._replace(amends_line=True, was=was, now=now))


def _opening_of_row(before_label: str) -> str:
    """What has to stay before the label: Markdown's first bar, or the label's own quote."""
    if before_label.lstrip().startswith("|"):
        return "| "
    if before_label.endswith('"'):
        return '"'
    return ""


def _inference(draft: Draft, line: int, code: str, reason: Message) -> Doubt:
    """A reading of the layout. It changes no text, and is marked wherever the row shows."""
    place = draft.place_of_line(line)
    return Doubt(code, place, reason, is_inference=True, row=OWN_ROW, is_on_label=True)


def find_side_labels(body: Sequence[FoundRow]) -> tuple[str, ...]:
    """The two words that take turns, where each row has a line for each side.

    1    Att   2   1   1
         Def   0   1   2
    2    Att   1   1   0
         Def   1   2   3
    """
    if len(body) < _LEAST_LINES_FOR_SIDES or len(body) % 2 or body[0].extent <= 2:
        return ()
    upper_lines, lower_lines = body[::2], body[1::2]
    uppers = {row.at(1) for row in upper_lines}
    lowers = set(map(_side_of_lower_line, upper_lines, lower_lines))
    if len(uppers) != 1 or len(lowers) != 1 or uppers == lowers:
        return ()
    labels = (*uppers, *lowers)
    if not all(label[:1].isalpha() for label in labels):
        return ()
    return labels


def _side_of_lower_line(upper: FoundRow, lower: FoundRow) -> str:
    """OCR may keep the cell under the roll, repeat the roll in it, or drop it."""
    if lower.label in ("", upper.label):
        return lower.at(1)
    return lower.label


class ContinuedRows(NamedTuple):
    joins: tuple[tuple[int, ...], ...] = ()  # Each is the lines that make one row.
    dittos: tuple[int, ...] = ()  # Lines whose blank label is the label above.


def find_continued_rows(draft: Draft, body: Sequence[FoundRow]) -> ContinuedRows:
    is_rolled = any(is_dice_word(row.label) for row in draft.table.rows[:2])
    is_aligned = draft.table.keys.get("form") == "aligned"
    usual_cells = _usual_number_of_cells(body)

    runs = [[row] for row in body[:1]]
    dittos = []
    for row in body[1:]:
        if row.lacks_tabs and not row.label:
            runs[-1].append(row)
        elif is_rolled and not any(map(is_wordy, cells_in([row]))):
            runs.append([row])  # If it has no roll, a row of codes has lost its label.
        elif _continues_row_above(row, runs[-1], usual_cells, is_aligned):
            runs[-1].append(row)
        else:
            runs.append([row])
            if not row.label:
                dittos.append(row.lines[0])

    runs = _with_labels_centred(runs)
    joins = [_first_lines(run) for run in runs if len(run) > 1]
    continued = ContinuedRows(tuple(joins), tuple(dittos))
    _record(draft, continued)
    return continued


def _with_labels_centred(runs: list[list[FoundRow]]) -> list[list[FoundRow]]:
    """Give a row that starts in mid-sentence the lines above it, from where that sentence starts.

    1-2   No effect.
          The ship runs aground and          <- this line
    3-6   loses one hull box in each
          turn until it is freed.
    """
    for above, run in pairwise(runs):
        texts = cells_in(run[:1])
        if not run[0].label or (texts and not _starts_mid_sentence(texts[-1])):
            continue
        starts = [at for at, row in enumerate(above) if _starts_a_cell(row, above[:at])]
        if starts and not above[-1].filled[-1].endswith("."):
            run[:0] = above[starts[-1] :]
            del above[starts[-1] :]
    return list(filter(None, runs))


def _starts_a_cell(row: FoundRow, above: Sequence[FoundRow]) -> bool:
    """Whether a line with no label starts a sentence, after any that the lines above have ended."""
    is_after_a_stop = not above or above[-1].filled[-1].endswith(".")
    return not row.label and row.filled[-1][0].isupper() and is_after_a_stop


def _usual_number_of_cells(body: Sequence[FoundRow]) -> int:
    counts = Counter(len(cells_in([row])) for row in body if row.label)
    return max(counts, key=counts.__getitem__, default=0)


def _continues_row_above(
    row: FoundRow, above: Sequence[FoundRow], usual_cells: int, is_aligned: bool
) -> bool:
    """Whether a line is the wrapped end of a row. `above` is that row's lines so far.

    Woods      2 MP    Defender is
                       doubled        <- this line
    Stream     +1 MP   None
    + bridge   0 MP                   <- and this
    """
    if _starts_with_joining_sign(row.label):
        return True
    cells = cells_in([row])
    if row.label:
        is_aside = row.label.startswith("(") or _starts_mid_sentence(row.label)
        are_ends = len(cells) < usual_cells and all(map(_starts_mid_sentence, cells))
        return is_aligned and is_aside and are_ends
    if not is_aligned and _has_numbers_of_its_own(row, above[0], usual_cells):
        return False
    label_has_wrapped = len(above) > 1 and bool(above[-1].label)
    if label_has_wrapped or len(cells) < usual_cells or any(map(_starts_mid_sentence, cells)):
        return True
    return is_aligned and len(cells) == 1


def _has_numbers_of_its_own(row: FoundRow, above: FoundRow, usual_cells: int) -> bool:
    """Whether a full row has plain numbers under those of the row above. No number wraps."""
    pairs = zip(row.texts[1:], above.texts[1:], strict=False)
    has_numbers = any(text.isdecimal() and upper.isdecimal() for text, upper in pairs)
    return has_numbers and len(cells_in([row])) >= usual_cells


def _starts_with_joining_sign(label: str) -> bool:
    return bool(re.match(r"[+&] \w", label))


def _starts_mid_sentence(text: str) -> bool:
    return bool(re.match("[a-z]{2}", text))


def _first_lines(rows: Sequence[FoundRow]) -> tuple[int, ...]:
    return tuple(row.lines[0] for row in rows)


def _record(draft: Draft, continued: ContinuedRows) -> None:
    for lines in continued.joins:
        template = "Lines {lines} are read as one row, whose cells run over them."
        inference = _inference(draft, lines[0], "join", Message(template, lines=spans(lines)))
        draft.doubts.append(inference._replace(joins=lines))
    for line in continued.dittos:
        reason = Message("A blank label is read as the one above.")
        draft.doubts.append(_inference(draft, line, "ditto", reason)._replace(is_ditto=True))
