"""What a chart's cells are: codes that a legend can hold, or words; and which are suspect."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain

from playaid.core.codes import UNKNOWN
from playaid.core.message import Message
from playaid.core.spans import spans
from playaid.importer.doubts import Position
from playaid.importer.draft import Draft
from playaid.importer.infer.codes import PrintedCodes
from playaid.importer.infer.legend import UNEXPLAINED, cite_meanings, legend_for
from playaid.importer.infer.marks import are_signs_part_of_codes, infer_marks
from playaid.importer.infer.sides import are_pairs, halves, infer_pairs, name_sides
from playaid.importer.infer.suspects import RARE, Suspects
from playaid.importer.looks import HALF, bare, is_numeric, is_prose, share
from playaid.importer.repairs import doubt_at

MAX_UNEXPLAINED_CODES = 60  # A chart with more has names or figures in its cells, not codes.

_MOSTLY_CODES = 0.7  # The share of a column's cells, allowing for misread ones.
_LEAST_ROWS_TO_JUDGE_A_COLUMN = 3
# Blanks in up to one cell in ten, or in two cells of a small chart, are cells that were lost.
_ONE_LOST_CELL_IN = 10
_LOST_CELLS_IN_SMALL_CHART = 2
_NEARLY_FULL_COLUMN = 0.25  # The share of blanks that it stays below.
_SOME_PROSE = 0.1  # Above this share of the cells, the rows are records.
_MAX_CODES_LISTED = 12  # In the report.

_TWO_RESULTS = re.compile(r"[^\s^(]+ [^\s^(]+")  # `DR DE`, but not `DR ^a` or `DR (2)`.

_CellResults = dict[Position, list[str]]  # The one result in each cell, or its two.


def infer_cells(draft: Draft) -> None:
    settings = draft.settings
    texts = {position: draft.text(position) for position in draft.cells()}
    texts = {position: text for position, text in texts.items() if text != UNKNOWN}
    if not are_signs_part_of_codes(draft):
        infer_marks(draft)
        texts = {position: bare(text) for position, text in texts.items()}
    if draft.side_labels:
        name_sides(draft)

    codes = PrintedCodes(draft.printed.codes)
    has_pairs = (
        settings.has_dice_axis and not draft.side_labels and are_pairs(texts.values(), codes)
    )
    cells = {position: [text] for position, text in texts.items()}
    if has_pairs:
        cells = {position: halves(text, codes) for position, text in texts.items()}

    coded = _infer_legend(draft, _coded_cells(draft, cells, codes), codes)
    if coded and has_pairs:
        infer_pairs(draft, coded.values())
    _mark_cells_of_words(draft, coded)
    _mention_unexplained_codes(draft)
    _mention_blanks(draft)
    _infer_kind(draft)


def _coded_cells(draft: Draft, cells: _CellResults, codes: PrintedCodes) -> _CellResults:
    """The cells of the columns that are codes and numbers, and so can be held to a legend."""
    if draft.settings.cells_hold_rolls:
        return {}
    columns: dict[int, list[str]] = {}
    for position, results in cells.items():
        columns.setdefault(position.column, []).extend(results)
    everything = list(chain.from_iterable(columns.values()))
    like_codes = set(filter(codes.could_be_coded, set(everything)))

    if draft.settings.has_dice_axis:
        like_codes |= _words_used_as_codes(everything, codes)
        if not _could_have_legend(everything, len(columns), like_codes):
            return {}
        coded = {index for index, own in columns.items() if _are_mostly_codes(own, like_codes)}
    elif any(map(codes.explains, everything)):
        coded = {index for index, own in columns.items() if like_codes.issuperset(own)}
    else:
        return {}  # With no dice and no printed legend, short cells may be anything.
    return {position: results for position, results in cells.items() if position.column in coded}


def _words_used_as_codes(results: Sequence[str], codes: PrintedCodes) -> set[str]:
    """`Miss`, where the legend explains `Pin` and `Hit` and takes that one as read."""
    if share(map(codes.explains, results)) < HALF:
        return set()
    counts = Counter(results)
    return {text for text, count in counts.items() if count > RARE and text.isalpha()}


def _could_have_legend(results: Sequence[str], columns: int, like_codes: set[str]) -> bool:
    """For a chart that is rolled on, taken as a whole."""
    is_short = len(results) < columns * _LEAST_ROWS_TO_JUDGE_A_COLUMN
    if is_short and _share_of_codes(results, like_codes) < _MOSTLY_CODES:
        return False
    # More blanks are this chart's way of saying that nothing happens.
    return results.count("") <= max(_LOST_CELLS_IN_SMALL_CHART, len(results) // _ONE_LOST_CELL_IN)


def _share_of_codes(results: Iterable[str], like_codes: set[str]) -> float:
    return share(result in like_codes for result in results if result)


def _are_mostly_codes(column: Sequence[str], like_codes: set[str]) -> bool:
    if any("{" in result for result in column):
        return False  # A legend would read the brace as the place of a number.
    if any(is_prose(result) for result in column if result not in like_codes):
        return False
    return _share_of_codes(column, like_codes) >= _MOSTLY_CODES


def _infer_legend(draft: Draft, cells: _CellResults, codes: PrintedCodes) -> _CellResults:
    """Set the legend, and doubt the cells that it leaves out. Gives the cells that it holds."""
    fused = []
    if draft.settings.has_dice_axis:
        fused = _doubt_slipped_rows(draft, cells)
    cells = cells | {position: cells[position][0].split() for position in fused}

    counts = Counter(filter(None, chain.from_iterable(cells.values())))
    if sum(not codes.reads(result) for result in counts) > MAX_UNEXPLAINED_CODES:
        cells, counts = {}, Counter()

    suspects = Suspects(counts, codes, list(draft.printed.notes))
    for position, results in cells.items():
        suspect = next((result for result in results if result in suspects), None)
        if suspect and position not in fused:
            draft.doubts.append(suspects.doubt(draft, position, suspect))
    sound = [result for result in counts if result not in suspects]
    draft.settings.legend = legend_for(sound, codes)
    cite_meanings(draft.settings.legend, draft.printed.code_lines)
    return cells


def _doubt_slipped_rows(draft: Draft, cells: _CellResults) -> list[Position]:
    """Find each row with a blank, and two results in one cell. Gives those fused cells.

    3    AR   DR DE        DE    <- should be AR, DR, DE, DE
    """
    counts = Counter(map(draft.text, cells))
    rows: dict[int, list[Position]] = {}
    for position in cells:
        rows.setdefault(position.row, []).append(position)

    def is_fused(position: Position) -> bool:
        text = draft.text(position)
        return counts[text] == 1 and bool(_TWO_RESULTS.fullmatch(text))

    fused_cells = []
    for positions in rows.values():
        blanks = [position for position in positions if not draft.text(position)]
        fused = list(filter(is_fused, positions))
        if len(blanks) == 1 and len(fused) == 1:
            _doubt_slipped_row(draft, positions, fused[0])
            fused_cells += fused
    return fused_cells


def _doubt_slipped_row(draft: Draft, positions: Sequence[Position], fused: Position) -> None:
    """Propose to move each result to its own column."""
    mended = []
    for position in positions:
        if position == fused:
            mended += draft.text(position).split()
        elif draft.text(position):
            mended.append(draft.text(position))
    reason = Message(
        "This row has slipped: {text:quoted} is two results in one cell, "
        "and another cell is blank.",
        text=draft.text(fused),
    )
    for position, now in zip(positions, mended, strict=True):
        if now != draft.text(position):
            draft.doubts.append(doubt_at(draft, position, "slipped-row", reason, now))


def _mark_cells_of_words(draft: Draft, coded: _CellResults) -> None:
    """Say which columns the legend does not hold."""
    settings = draft.settings
    if not coded:
        if settings.legend and not settings.cells_hold_rolls:
            settings.cells = "text"
        return
    coded_columns = {position.column for position in coded}
    for label in draft.column_labels():
        if label.column not in coded_columns:
            settings.columns.text_labels.append(draft.label_name(label))


def _mention_unexplained_codes(draft: Draft) -> None:
    codes = [code for code, entry in draft.settings.legend.items() if entry.means == UNEXPLAINED]
    if len(codes) > _MAX_CODES_LISTED:
        codes = [*codes[:_MAX_CODES_LISTED], "more"]
    if codes:
        template = "the scan does not explain {codes:and}: add the meanings under [legend]"
        draft.assume("unexplained-codes", Message(template, codes=tuple(codes)))


def _mention_blanks(draft: Draft) -> None:
    """In a column that is nearly full, a blank may be a cell that was merged with its neighbour."""
    if draft.settings.legend or draft.settings.cells_hold_rolls:
        return
    blanks = [position for position in draft.cells() if not draft.text(position)]
    blanks_in_column = Counter(position.column for position in blanks)
    few = len(draft.rows) * _NEARLY_FULL_COLUMN
    lines = [draft.place(blank).line for blank in blanks if blanks_in_column[blank.column] < few]
    if lines:
        template = "the blank cells at line {lines} are blank in print, and not merged with others"
        draft.assume("blank-cells", Message(template, lines=spans(lines)), lines[0])


def _infer_kind(draft: Draft) -> None:
    """Rows that may share a name, or hold remarks, are records; one column of them is a list."""
    settings = draft.settings
    if settings.has_dice_axis or settings.cells_hold_rolls or draft.side_labels:
        return
    labels = [draft.text(position) for position in draft.row_labels()]
    share_names = len(set(labels)) < len(labels)
    if settings.columns.type != "names" or (settings.rows.type != "names" and not share_names):
        return
    texts = map(draft.text, draft.cells())
    prose = share(is_prose(text) and not is_numeric(text) for text in texts)
    if len(draft.column_labels()) == 1:
        settings.kind = "list"
    elif share_names or prose > _SOME_PROSE:
        settings.kind = "records"
