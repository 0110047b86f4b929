"""Compare the charts that were imported from a picture with the right answers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import NamedTuple

from playaid.clean.derive import derive
from playaid.core.game import Game
from playaid.core.spec import Spec

TextRows = Sequence[Sequence[str]]  # The headings first, and each row's label first.


class ReadChart(NamedTuple):
    rows: TextRows
    doubted: frozenset[tuple[int, int]] = frozenset()  # By row and column, from the corner.


@dataclass
class PictureScore:
    """A row's label counts for `doubted` and `silent`, but not for `cells` and `right`."""

    tables: int = 0
    found: int = 0  # With as many rows and columns as the answer, and half its cells right.
    others: int = 0  # Charts that were made, and match no answer.
    cells: int = 0
    right: int = 0
    labels: int = 0
    right_labels: int = 0
    doubted: int = 0
    silent: list[str] = field(default_factory=list)  # Wrong, and in no doubt.

    def add(self, other: "PictureScore") -> None:
        for each in fields(self):
            setattr(self, each.name, getattr(self, each.name) + getattr(other, each.name))


def plain(text: str) -> str:
    """With one kind of dash, and no spaces or names of footnotes. An aid prints ` | ` as `: `."""
    text = re.sub("[–—−]", "-", text).replace(" | ", ":")
    return re.sub(r"\^(?:\w+|\{.*?\})|\s", "", text).rstrip(":")


def imported_charts(folder: Path) -> list[ReadChart]:
    if not folder.exists():
        return []
    game = Game(folder)
    return [_with_doubts(Spec(game, name)) for name in game.chart_names]


def _with_doubts(spec: Spec) -> ReadChart:
    derived = derive(spec)
    doubts = [entry for entry in spec.game.corrections.of(spec.name) if entry.kind == "doubt"]
    doubted = set()
    for row, name in enumerate(derived.row_names, 1):
        lines = {place.line for place in derived.rows[row][0].places}
        if any(entry.line in lines and (entry.heading or not entry.columns) for entry in doubts):
            doubted.add((row, 0))
        for column, heading in enumerate(derived.column_names, spec.label_columns):
            if any(entry.covers(name, heading) for entry in doubts):
                doubted.add((row, column))
    return ReadChart([[cell.text for cell in row] for row in derived.rows], frozenset(doubted))


def score(answers: Sequence[TextRows], charts: Sequence[ReadChart]) -> PictureScore:
    """A table that is not found has all its cells wrong."""
    total = PictureScore(tables=len(answers))
    left = list(charts)
    for answer in answers:
        total.labels += len(answer) - 1
        total.cells += (len(answer) - 1) * (len(answer[0]) - 1)
        alike = [chart for chart in left if _shape(chart.rows) == _shape(answer)]
        scores = [(_cell_by_cell(answer, chart), chart) for chart in alike]
        best, chart = max(scores, key=lambda pair: pair[0].right, default=(PictureScore(), None))
        if chart and 2 * best.right >= (len(answer) - 1) * (len(answer[0]) - 1):
            left.remove(chart)
            total.add(best)
    total.others = len(left)
    return total


def _shape(rows: TextRows) -> list[int]:
    return [len(row) for row in rows]


def _cell_by_cell(answer: TextRows, chart: ReadChart) -> PictureScore:
    total = PictureScore(found=1, doubted=len(chart.doubted))
    for row in range(1, len(answer)):
        for column, (right, read) in enumerate(zip(answer[row], chart.rows[row], strict=True)):
            if plain(right) != plain(read):
                if (row, column) not in chart.doubted:
                    place = f"row {answer[row][0]}, column {answer[0][column]}"
                    total.silent.append(f"{place}: {read!r} for {right!r}")
            elif column:
                total.right += 1
            else:
                total.right_labels += 1
    return total


def most_cells_right(answer: TextRows, tables: Sequence[TextRows]) -> int:
    """For a tool that finds no headers: its best table, slid to where it fits best."""
    wanted = {
        (row, column): plain(text)
        for row, texts in enumerate(answer[1:])
        for column, text in enumerate(texts[1:])
    }
    best = 0
    for table in tables:
        read = {
            (row, column): plain(text)
            for row, texts in enumerate(table)
            for column, text in enumerate(texts)
        }
        for down in range(-2, len(table)):
            for across in range(-2, len(table[0])):
                hits = sum(
                    read.get((row + down, column + across)) == text
                    for (row, column), text in wanted.items()
                )
                best = max(best, hits)
    return best
