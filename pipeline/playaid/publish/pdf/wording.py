"""What is said under a chart: its legend, marks, modifiers, notes, house rules and doubts."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby

from playaid.core.codes import UNKNOWN
from playaid.core.explanations import Explanation, explanations
from playaid.core.grid import Grid
from playaid.core.marks import Piece
from playaid.core.words import listing
from playaid.publish.pdf.runs import INFERRED_MARK, TERM, Run, runs_of
from playaid.publish.table import percent

_MOST_CHANCES = 16  # A longer list of rolls is not worth its room.
_MOST_MODIFIERS_IN_A_BLOCK = 10

Paragraph = list[Run]
Block = list[Paragraph]  # Paragraphs that belong together, and so stay in one column.


def blocks_under(grid: Grid, battle: str | None) -> Iterator[Block]:
    explained = explanations(grid)
    spec = grid.spec
    if spec.battles and not battle:
        titles = listing((spec.game.battles[each].title for each in spec.battles), "and")
        yield [_paragraph("Only for", f"{titles}.")]

    for code in _merged(explained.legend):
        yield [_paragraph(code.term, code.text, joiner=" = ")]

    unprinted = _marks_of_scales(grid) if battle else set()
    for mark in _merged([mark for mark in explained.marks if mark.term not in unprinted]):
        joiner = ": " if mark.term[0].isalnum() else " "
        yield [_paragraph(mark.term, mark.text, joiner)]

    for start in range(0, len(explained.modifiers), _MOST_MODIFIERS_IN_A_BLOCK):
        modifiers = explained.modifiers[start : start + _MOST_MODIFIERS_IN_A_BLOCK]
        heading = [Run("Roll modifiers", "term")]
        yield [heading, *(_paragraph(each.term, each.text) for each in modifiers)]

    for note in explained.notes:
        yield [_paragraph("•", note.text)]

    chances = _chances_of_cells(grid)
    if chances:
        yield [_paragraph("Chances:", chances)]

    if explained.house_rules:
        term = "Our house rules:" if len(explained.house_rules) > 1 else "Our house rule:"
        yield [_paragraph(term, " ".join(rule.text for rule in explained.house_rules))]

    if any(entry.kind == "inference" for entry in grid.entries):
        meaning = " and italics mark what is inferred: likely, but not proved by the scan."
        yield [runs_of([INFERRED_MARK, Piece(meaning)])]

    if any(re.search(rf"\b{UNKNOWN}\b", cell.text) for cell in grid):
        yield [[Run(UNKNOWN, "write-in"), Run(" is not in the scan. Write it in from your copy.")]]

    for doubt in explained.doubts:
        yield [_paragraph(f"{doubt.term}:", doubt.text)]


def _is_note_letter(term: str) -> bool:
    return term.startswith("^")


def _paragraph(term: str, text: str, joiner: str = " ") -> Paragraph:
    marks = (term,) if _is_note_letter(term) else TERM
    return runs_of([Piece(term, marks), Piece(joiner + text)])


def _merged(items: Sequence[Explanation]) -> Iterator[Explanation]:
    """Neighbours that mean the same share an entry. Each note letter keeps its own.

    AE = not explained
    DE = not explained      ->      AE, DE = not explained
    """

    def meaning(item: Explanation) -> Explanation | str:
        return item if _is_note_letter(item.term) else item.text

    for _, group in groupby(items, meaning):
        alike = list(group)
        yield Explanation(", ".join(item.term for item in alike), alike[0].text)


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
