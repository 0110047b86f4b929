"""`playaid show`: a chart as text, with its legend and notes."""

import textwrap
from argparse import ArgumentParser, Namespace
from itertools import zip_longest

from playaid.cli.output import print_json, print_under, with_aside
from playaid.core.explanations import explanations
from playaid.core.game_charts import GameCharts
from playaid.core.grid import Grid
from playaid.core.labels import GROUP_JOINER
from playaid.core.loading import load_grid

CELL_WIDTH = 34
FEW_COLUMNS = 4  # A table with no more than this has room for cells twice as wide.
INFERRED_SIGN = "~"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("chart", metavar="GAME/CHART")
    parser.add_argument(
        "--json", action="store_true", help="print its inputs, dice and legend as JSON"
    )


def run(args: Namespace) -> int:
    grid = load_grid(args.chart, args.tables)
    spec = grid.spec
    if args.json:
        print_json(GameCharts(spec.game, grid).describe(spec.name).as_json())
        return 0
    print(with_aside(spec.title, spec.rule))
    print_under([spec.columns.title])
    print()
    _print_table(_texts(grid))
    sections = explanations(grid).sections()
    if any(cell.standing == "inferred" for cell in grid):
        print(f"\n{INFERRED_SIGN} marks an inferred cell.")
    if spec.restated:
        print("\nThe prose in these cells is restated in our own words.")
    for title, items in sections:
        print(f"\n{title}")
        print_under(f"{item.term}: {item.text}" if item.term else item.text for item in items)
    return 0


def _texts(grid: Grid) -> list[list[str]]:
    """The CSV's lines, with each group above its label and each inferred cell marked."""
    table = [[text.replace(GROUP_JOINER, "\n") for text in grid.sheet.header.cells]]
    for row, lines in enumerate(grid.lines):
        for line in lines:
            texts = list(line.cells)
            for column in range(len(grid.columns.labels)):
                if grid.cell(row, column).standing == "inferred":
                    at = column + grid.spec.label_columns
                    texts[at] = INFERRED_SIGN + texts[at]
            table.append(texts)
    return table


def _print_table(table: list[list[str]]) -> None:
    limit = 2 * CELL_WIDTH if len(table[0]) <= FEW_COLUMNS else CELL_WIDTH
    header, *body = [[_wrapped(text, limit) for text in row] for row in table]
    widths = [_widest(column) for column in zip(header, *body, strict=True)]
    _print_row(header, widths)
    print("  ".join("-" * width for width in widths))
    for row in body:
        _print_row(row, widths)


def _wrapped(text: str, limit: int) -> list[str]:
    return [part for line in text.split("\n") for part in textwrap.wrap(line, limit)]


def _widest(cells: tuple[list[str], ...]) -> int:
    return max((len(line) for cell in cells for line in cell), default=0)


def _print_row(cells: list[list[str]], widths: list[int]) -> None:
    for parts in zip_longest(*cells, fillvalue=""):
        print("  ".join(map(str.ljust, parts, widths)).rstrip())
