"""A chart's legend and notes, set in as many columns as makes them shortest."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from math import inf
from typing import NamedTuple

from markupsafe import Markup

from playaid.core.codes import UNKNOWN
from playaid.core.explanations import Explanation, explanations
from playaid.core.grid import Grid
from playaid.core.marks import Piece
from playaid.core.words import listing
from playaid.publish.pdf.text import INFERRED_MARK, NOTE_SIZE, TERM, Run, Text, runs_of
from playaid.publish.table import percent

# These agree with aid.css.
_LEADING = 9
_SPACING = 0.8
_INDENT = 5

PADDING = 3
_GUTTER = 7
_NARROWEST = 84
_MOST_CHANCES = 16
_MOST_IN_A_BLOCK = 10


class Column(NamedTuple):
    left: float
    width: float
    height: float
    paragraphs: Sequence[Markup]


def _blocks(grid: Grid, battle: str | None) -> Iterator[list[list[Run]]]:
    """The paragraphs, gathered so that those which belong together stay in one column."""
    key = explanations(grid)
    unused = _marks_of_scales(grid) if battle else set()
    if grid.spec.battles and not battle:
        titles = listing((grid.spec.game.battles[each].title for each in grid.spec.battles), "and")
        yield [_entry(Explanation("Only for", f"{titles}."))]
    yield from ([_entry(item, " = ")] for item in _merged(key.legend))
    for item in _merged([item for item in key.marks if item.term not in unused]):
        yield [_entry(item, ": " if item.term[0].isalnum() else " ")]
    for start in range(0, len(key.modifiers), _MOST_IN_A_BLOCK):
        modifiers = key.modifiers[start : start + _MOST_IN_A_BLOCK]
        yield [[Run("Roll modifiers", "term")], *map(_entry, modifiers)]
    yield from ([_entry(Explanation("•", item.text))] for item in key.notes)
    if chances := _chances(grid):
        yield [_entry(Explanation("Chances:", chances))]
    if key.house_rules:
        term = "Our house rules:" if len(key.house_rules) > 1 else "Our house rule:"
        yield [_entry(Explanation(term, " ".join(item.text for item in key.house_rules)))]
    if any(entry.kind == "inference" for entry in grid.entries):
        meaning = " and italics mark what is inferred: likely, but not proved by the scan."
        yield [runs_of([INFERRED_MARK, Piece(meaning)])]
    if any(re.search(rf"\b{UNKNOWN}\b", cell.text) for cell in grid):
        yield [[Run(UNKNOWN, "write-in"), Run(" is not in the scan. Write it in from your copy.")]]
    yield from ([_entry(Explanation(f"{item.term}:", item.text))] for item in key.doubts)


def _merged(items: Sequence[Explanation]) -> Iterator[Explanation]:
    """Neighbours that mean the same share an entry. Each note letter keeps its own."""
    for _, run in groupby(items, lambda item: item if item.term.startswith("^") else item.text):
        alike = list(run)
        yield Explanation(", ".join(item.term for item in alike), alike[0].text)


def _entry(item: Explanation, joiner: str = " ") -> list[Run]:
    term = Piece(item.term, (item.term,) if item.term.startswith("^") else TERM)
    return runs_of([term, Piece(joiner + item.text)])


def _marks_of_scales(grid: Grid) -> set[str]:
    """Marks that only tell one battle's heading from another's, and go when one is chosen."""
    gone: set[str] = set()
    kept = {mark for cell in grid for reading in cell.readings for mark in reading.marks}
    for axis in (grid.rows, grid.columns):
        for label in axis.labels:
            (gone if axis.spec.scales and not label.is_field else kept).update(label.marks)
    return gone - kept


def _chances(grid: Grid) -> str:
    """A chart whose cells are the rolls has no margin for their chances."""
    if grid.spec.cells != "rolls":
        return ""
    rolls = {
        grid.spec.legend.finder.split(cell.raws[0])[0]: grid.chance(band)
        for cell in grid
        if cell.column in grid.columns.positions and (band := grid.rolls(cell.row, cell.column))
    }
    if len(rolls) > _MOST_CHANCES:
        return ""
    ordered = sorted(rolls, key=lambda text: (len(text), text))
    return ", ".join(f"{text}\xa0({percent(rolls[text]) or '0%'})" for text in ordered)


class Notes:
    def __init__(self, blocks: Sequence[Sequence[Text]]) -> None:
        self.blocks = blocks
        texts = [text for block in blocks for text in block]
        narrowest = max((text.narrowest + _INDENT for text in texts), default=0)
        self._narrowest = max(narrowest, min(_NARROWEST, max((t.widest for t in texts), default=0)))
        self.least_width = self._narrowest + 2 * PADDING
        self._flows: dict[float, tuple[float, int, list[int]]] = {}

    @classmethod
    def of(cls, grid: Grid, battle: str | None) -> "Notes":
        return cls(
            [[Text(runs, size=NOTE_SIZE) for runs in block] for block in _blocks(grid, battle)]
        )

    def height(self, width: float) -> float:
        return self._flow(width)[0] if self.blocks else 0

    def columns(self, width: float) -> list[Column]:
        if not self.blocks:
            return []
        _, each, starts = self._flow(width)
        heights = self._heights(each)
        return [
            Column(
                PADDING + index * (each + _GUTTER),
                each,
                sum(heights[start:end]),
                [text.html(each, _INDENT) for block in self.blocks[start:end] for text in block],
            )
            for index, (start, end) in enumerate(zip(starts, [*starts[1:], None], strict=True))
        ]

    def _heights(self, width: float) -> list[float]:
        return [
            sum(text.lines(width, _INDENT) * _LEADING + _SPACING for text in block)
            for block in self.blocks
        ]

    def _flow(self, width: float) -> tuple[float, int, list[int]]:
        """The height, the width of a column, and the first block of each."""
        if width not in self._flows:
            best: tuple[float, int, list[int]] = (inf, 0, [0])
            for count in range(1, min(len(self.blocks), 5) + 1):
                each = int((width - 2 * PADDING + _GUTTER) / count - _GUTTER)
                if each + 1 < self._narrowest:
                    break
                height, starts = even_runs(self._heights(each), count)
                if height + 2 * PADDING < best[0]:
                    best = height + 2 * PADDING, each, starts
            self._flows[width] = best
        return self._flows[width]


def even_runs(heights: Sequence[float], count: int) -> tuple[float, list[int]]:
    """Cut into at most `count` runs, the tallest as short as can be: its height, and the starts."""
    limit = max(*heights, sum(heights) / count)
    while True:
        starts, run, tallest, raised = [0], 0.0, 0.0, inf
        for index, height in enumerate(heights):
            if run + height > limit + 1e-6:
                starts.append(index)
                raised, run = min(raised, run + height), 0.0
            run += height
            tallest = max(tallest, run)
        if len(starts) <= count:
            return tallest, starts
        limit = raised
