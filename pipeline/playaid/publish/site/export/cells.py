"""What a tap on a cell tells: its meaning, its notes, its chance and where it comes from."""

from collections import defaultdict
from fractions import Fraction
from typing import NamedTuple

from playaid.core.axis import Axis
from playaid.core.dice import Dice
from playaid.core.grid import Cell, Grid
from playaid.core.hit import Hit, cell_hit
from playaid.core.words import quoted
from playaid.publish.site.links import shown_name
from playaid.publish.site.provenance import Provenance, ScanLine
from playaid.publish.site.scan_lines import Span
from playaid.publish.table import percent

_STANDINGS = {
    "transcribed": "Matches the scan.",
    "typed": "Typed in, and not compared with a source.",
    "corrected": "Corrected from the scan.",
    "restated": "Restated in our own words.",
    "inferred": "Inferred: likely, but the scan does not prove it.",
    "unknown": "Unknown: the scan does not give it.",
}

# Words on a cell's chance, by its row and column.
Chances = dict[tuple[int, int], str]


class Origin(NamedTuple):
    words: str
    lines: list[ScanLine]
    spans: list[Span | None]  # Where the cell stands on the first of those lines.


class CellChance(NamedTuple):
    words: str


class CellDetails(NamedTuple):
    hit: Hit
    origin: Origin
    chance: CellChance


class ChartDetails(NamedTuple):
    rows: list[str]
    columns: list[str]
    cells: list[list[CellDetails]]


def chart_details(grid: Grid, provenance: Provenance) -> ChartDetails:
    chances = _chances(grid)
    cells: list[list[CellDetails]] = [[] for _ in grid.rows.labels]
    for cell in grid:
        hit = cell_hit(grid, cell.row, cell.column)
        lines = [
            *provenance.cell_lines(grid, cell.row, cell.column),
            *_label_repairs(grid, cell.row),
        ]
        chance = CellChance(chances.get((cell.row, cell.column), ""))
        spans = provenance.cell_spans(grid, cell.row, cell.column)
        origin = Origin(_STANDINGS[hit.standing], lines, spans)
        cells[cell.row].append(CellDetails(hit, origin, chance))
    return ChartDetails(_headings(grid.rows), _headings(grid.columns), cells)


def _headings(axis: Axis) -> list[str]:
    """A number needs its axis's name to mean anything: `roll 5`, but just `Woods`."""
    headings = []
    for label in axis.labels:
        heading = shown_name(label.name)
        if axis.spec.type != "names" and not label.is_field:
            heading = f"{axis.name} {heading}"
        headings.append(heading)
    return headings


def _label_repairs(grid: Grid, row: int) -> list[ScanLine]:
    """Without these, the scan's line would seem to be that of another row."""
    repairs = []
    for entry in grid.heading_entries(grid.rows, grid.rows.labels[row]):
        if entry.kind == "correction" and entry.was and entry.now:
            change = f"{quoted(entry.was)} to {quoted(entry.now)}. {entry.reason}"
            repairs.append(ScanLine("Label corrected:", change))
    return repairs


def _chances(grid: Grid) -> Chances:
    dice = grid.spec.dice
    if dice is None:
        return {}
    cells = [cell for cell in grid if cell.column in grid.columns.positions]
    if grid.dice_axis:
        return _chances_of_results(grid, grid.dice_axis, dice, cells)
    chances = {}
    for cell in cells:  # The cells hold the rolls.
        if chance := grid.chance(grid.rolls(cell.row, cell.column)):
            chances[cell.row, cell.column] = f"Chance: {_in_words(chance, dice)}."
    return chances


def _chances_of_results(grid: Grid, rolled: Axis, dice: Dice, cells: list[Cell]) -> Chances:
    dice_run_across = rolled is grid.columns

    def roll_of(cell: Cell) -> int:
        return cell.column if dice_run_across else cell.row

    def result_of(cell: Cell) -> tuple[int, str]:
        return cell.row if dice_run_across else cell.column, cell.text

    of_roll = [grid.chance(band) for band in rolled.bands()]
    of_result: dict[tuple[int, str], Fraction] = defaultdict(Fraction)
    for cell in cells:
        of_result[result_of(cell)] += of_roll[roll_of(cell)]

    this_roll = "This roll, unmodified" if rolled.spec.modified else "This roll"
    noun = "row" if dice_run_across else "column"
    return {
        (cell.row, cell.column): (
            f"{this_roll}: {_in_words(of_roll[roll_of(cell)], dice)}. "
            f"This result in this {noun}: {_in_words(of_result[result_of(cell)], dice)}."
        )
        for cell in cells
    }


def _in_words(chance: Fraction, dice: Dice) -> str:
    """Such as `4 in 36 (11%)`."""
    if not chance:
        return "never"
    return f"{chance * dice.throws} in {dice.throws} ({percent(chance)})"
