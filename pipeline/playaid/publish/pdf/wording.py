"""What is said under a chart: its legend, marks, notes and house rules.

Why a cell is in doubt, or why a house rule was needed, is for editors, and only the site has it.
"""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction

from playaid.core.assumed import ASSUMED
from playaid.core.codes import UNKNOWN
from playaid.core.explanations import Explanation, explanations
from playaid.core.grid import Cell, Grid
from playaid.core.house_rules import OFF, HouseRule
from playaid.core.marks import Piece
from playaid.core.words import listing
from playaid.publish.pdf.adapt import has_gap, is_unsure, rows_with_effect
from playaid.publish.pdf.runs import (
    ASSUMED_SIGN,
    INFERRED_MARK,
    TERM,
    WRITE_IN,
    Block,
    Paragraph,
    runs_of,
)
from playaid.publish.pdf.strip.context import flagged
from playaid.publish.table import percent

_MOST_CHANCES = 16  # A longer list of rolls is not worth its room.
_LEAST_MIRRORED = 8  # In words. Shorter meanings are easier to read one by one.
_MOST_DIFFERING = 1 / 4  # The share of their words in which mirrored meanings may differ.
_ROUNDED = {"rounding": "between columns", "halving": "any fraction"}


def blocks_under(grid: Grid, battle: str | None, extract: Sequence[int] = ()) -> Iterator[Block]:
    """An extract explains only what its own columns have."""
    explained = explanations(grid, with_caps=False)
    spec = grid.spec
    cells = list(grid)
    unprinted = _marks_of_scales(grid) if battle else set()
    if extract:
        rows = rows_with_effect(grid, extract)
        cells = [cell for cell in cells if cell.column in extract and cell.row in rows]
        unprinted |= spec.legend.marks.keys() - _marks_on(grid, cells)
    if spec.battles and not battle:
        titles = listing((spec.game.battles[each].title for each in spec.battles), "and")
        yield [_paragraph("Only for", f"{titles}.")]

    if spec.separator:
        order = f"\xa0{spec.separator}\xa0".join(spec.sides)
        yield [_paragraph("Each cell:", order)]

    unused = _unused_codes(grid, cells)
    for code in _merged([code for code in explained.legend if code.term not in unused]):
        yield [_paragraph(code.term, code.text, joiner=" = ")]

    for mark in _merged([mark for mark in explained.marks if mark.term not in unprinted]):
        joiner = ": " if mark.term[0].isalnum() else " "
        yield [_paragraph(mark.term, mark.text, joiner)]

    for note in explained.notes:
        yield [_paragraph("•", note.text)]

    if extract and len({cell.row for cell in cells}) < len(grid.rows.labels):
        yield [_paragraph("•", "Rows with no effect are left out.")]

    chances = _chances_of_cells(grid)
    if chances:
        yield [_paragraph("Chances:", chances)]

    if spec.house_rules and not extract:
        term = "Our house rules:" if len(spec.house_rules) > 1 else "Our house rule:"
        rulings = [
            flagged(_ruling(rule), f"house_rules.{name}" in spec.assumed)
            for name, rule in spec.house_rules.items()
        ]
        yield [_paragraph(term, "; ".join(rulings) + ".")]

    yield from _what_is_unsure(grid, cells)


def _what_is_unsure(grid: Grid, cells: Sequence[Cell]) -> Iterator[Block]:
    labels = [entry for entry in grid.entries if entry.heading]
    if any(map(is_unsure, cells)) or any(each.kind in ("inference", "doubt") for each in labels):
        meaning = " and italics mark what is inferred: likely, but not proved by the scan."
        yield [runs_of([INFERRED_MARK, Piece(meaning)])]
    if any(map(has_gap, cells)):
        yield [runs_of([WRITE_IN, Piece(" The scan lacks this. Write it in from your copy.")])]


def key_to_assumptions(grid: Grid, blocks: Sequence[Block]) -> list[Block]:
    """What the sign means, if these steps and notes have it."""
    texts = (run.text for block in blocks for paragraph in block for run in paragraph)
    if not grid.spec.assumed or not any(ASSUMED_SIGN in text for text in texts):
        return []
    meaning = f"marks an {ASSUMED} rule: read from the chart, but not yet confirmed."
    return [[_paragraph(ASSUMED_SIGN, meaning)]]


def _ruling(rule: HouseRule) -> str:
    if rule.name in _ROUNDED and rule.setting != OFF:
        return f"{rule.ruling} {_ROUNDED[rule.name]}"
    if rule.setting == "stop":
        return "a shift stops at the end of the table"
    return rule.ruling


def _marks_on(grid: Grid, cells: Sequence[Cell]) -> set[str]:
    """Of the cells and of their labels."""
    marks: set[str] = set()
    for cell in cells:
        marks.update(grid.rows.labels[cell.row].marks, grid.columns.labels[cell.column].marks)
        marks.update(*(reading.marks for reading in cell.readings))
    return marks


def _unused_codes(grid: Grid, cells: Sequence[Cell]) -> set[str]:
    """Those that no cell has and no other words mention. A cell that is unsure might have any."""
    if any(cell.standing == UNKNOWN or is_unsure(cell) for cell in cells):
        return set()
    explained = explanations(grid)
    words = [each.text for each in (*explained.legend, *explained.marks, *explained.notes)]
    words += [cell.text for cell in cells]
    words += [label.raw for label in (*grid.rows.labels, *grid.columns.labels)]
    printed = "\n".join(words)
    used = {code for cell in cells for reading in cell.readings for code in reading.codes}
    return {
        code.shown
        for code in grid.spec.legend.codes.values()
        if code.code not in used
        and not re.search(rf"(?<!\w){re.escape(code.shown)}(?!\w)", printed)
    }


def _is_note_letter(term: str) -> bool:
    return term.startswith("^")


def _paragraph(term: str, text: str, joiner: str = " ") -> Paragraph:
    marks = (term,) if _is_note_letter(term) else TERM
    text = text.replace(f" ({ASSUMED})", flagged("", is_assumed=True))
    return runs_of([Piece(term, marks), Piece(joiner + text)])


def _merged(items: Sequence[Explanation]) -> list[Explanation]:
    """Neighbours that mean the same, or nearly, share an entry. Each note letter keeps its own.

    AE = not explained
    DE = not explained      ->      AE, DE = not explained
    """
    merged: list[Explanation] = []
    for item in items:
        last = merged[-1] if merged else None
        if last is None or _is_note_letter(item.term) or _is_note_letter(last.term):
            merged.append(item)
        elif last.text == item.text:
            merged[-1] = Explanation(f"{last.term}, {item.term}", item.text)
        elif both := _mirrored(last, item):
            merged[-1] = both
        else:
            merged.append(item)
    return merged


def _mirrored(first: Explanation, second: Explanation) -> Explanation | None:
    """Two long meanings that differ in a few words, as one.

    Ar = the attacker loses a step, or else retreats one hex
    Dr = the defender loses a step, or else retreats one hex
    Ar / Dr = the attacker / defender loses a step, or else retreats one hex
    """
    words, others = first.text.split(), second.text.split()
    if len(words) != len(others) or len(words) < _LEAST_MIRRORED:
        return None
    pairs = list(zip(words, others, strict=True))
    differing = [word + other for word, other in pairs if word != other]
    if len(differing) > _MOST_DIFFERING * len(words):
        return None
    # A figure or a second slash would make the pairs ambiguous.
    if re.search(r"[\d/,]", "".join([*differing, first.term, second.term])):
        return None
    text = " ".join(word if word == other else f"{word}\xa0/\xa0{other}" for word, other in pairs)
    return Explanation(f"{first.term}\xa0/\xa0{second.term}", text)


def _marks_of_scales(grid: Grid) -> set[str]:
    """Marks that only tell one battle's heading from another's, and go when one is chosen.

    Range   6-8     9-11
            9-12*   13-16*      <- this asterisk
    """
    on_scales: set[str] = set()
    elsewhere: set[str] = set()
    for cell in grid:
        for reading in cell.readings:
            elsewhere.update(reading.marks)
    for axis in (grid.rows, grid.columns):
        for label in axis.labels:
            if axis.spec.scales and not label.is_field:
                on_scales.update(label.marks)
            else:
                elsewhere.update(label.marks)
    return on_scales - elsewhere


def _chances_of_cells(grid: Grid) -> str:
    """A chart whose cells are the rolls has no margin for their chances, so they are listed."""
    if grid.spec.cells != "rolls":
        return ""
    chances: dict[str, Fraction] = {}
    for cell in grid:
        if cell.column not in grid.columns.positions:
            continue
        rolls = grid.rolls(cell.row, cell.column)
        if rolls:
            without_marks = grid.spec.legend.finder.split(cell.raws[0])[0]
            chances[without_marks] = grid.chance(rolls)
    if len(chances) > _MOST_CHANCES:
        return ""
    ordered = sorted(chances, key=lambda text: (len(text), text))
    return ", ".join(f"{text}\xa0({percent(chances[text]) or '0%'})" for text in ordered)
