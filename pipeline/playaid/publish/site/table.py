"""The shared table, with hints on where its text may wrap in a narrow window."""

import re
from collections import defaultdict
from statistics import mean

from markupsafe import Markup

from playaid.core.grid import Grid
from playaid.publish.table import Line, Options, TableBox, by_case, render_view, table_view

SHORT = 9  # Up to this many characters stay on one line: "9-13" must not break at its dash.
WORDY_CELL = 30  # A column whose cells average more is prose, and gets the room for it.
WORDIEST_CELL = 3 * WORDY_CELL  # So is a column with one cell that is longer than this.
WORDY_WIDTH = 5  # Counted in narrow columns, as is the room that a form leaves on a laptop.
ROOM_BESIDE_FORM = 18

_CIRCLED_NUMBER = re.compile("[①-⑳]")


def _wordy_columns(grid: Grid) -> set[int]:
    lengths: dict[int, list[int]] = defaultdict(list)
    for cell in grid:
        if cell.text:
            lengths[cell.column].append(len(cell.text))
    return {
        column
        for column, found in lengths.items()
        if mean(found) > WORDY_CELL or max(found) > WORDIEST_CELL
    }


def fits_beside_form(grid: Grid) -> bool:
    extra = (WORDY_WIDTH - 1) * len(_wordy_columns(grid))
    return len(grid.columns.labels) + extra <= ROOM_BESIDE_FORM


def page_table(grid: Grid, options: Options) -> Markup:
    wordy = _wordy_columns(grid)

    def hinted(line: Line) -> Line:
        return line._replace(boxes=[_hinted(box, box.column in wordy) for box in line.boxes])

    view = table_view(grid, options)
    rows = [row._replace(lines=list(map(hinted, row.lines))) for row in view.rows]
    return render_view(view._replace(header=list(map(hinted, view.header)), rows=rows), options)


def _hinted(box: TableBox, wordy: bool) -> TableBox:
    text = "".join(piece.text for piece in box.pieces if not piece.is_note)
    if box.scope == "colgroup" and not any(piece.is_note for piece in box.pieces):
        # In a span of its own, a wide group's name can stay in view as the table scrolls.
        return box._replace(typeset=Markup("<span>{}</span>").format(text))
    if wordy:
        return box._replace(classes=(*box.classes, "wordy"))
    if _CIRCLED_NUMBER.fullmatch(text):  # At text size, ⑥ looks like ⑧.
        return box._replace(classes=(*box.classes, "short", "circled"))
    if len(text) <= SHORT:
        return box._replace(classes=(*box.classes, "short"))
    if box.scope:
        return box
    return box._replace(pieces=by_case(box.pieces))
