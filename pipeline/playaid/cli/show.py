import textwrap
from argparse import ArgumentParser, Namespace
from itertools import zip_longest

from playaid.cli.output import print_under
from playaid.core.explanations import explanations
from playaid.core.grid import Grid
from playaid.core.loading import load_grid

CELL_WIDTH = 34
INFERRED_SIGN = "~"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("chart", metavar="GAME/CHART")


def run(args: Namespace) -> int:
    grid = load_grid(args.chart, args.tables)
    spec = grid.spec
    print(spec.title + (f" ({spec.rule})" if spec.rule else ""))
    print_under([spec.columns.title])
    print()
    _print_table(_table(grid))
    key = explanations(grid)
    if any(cell.standing == "inferred" for cell in grid):
        print(f"\n{INFERRED_SIGN} marks an inferred cell.")
    if spec.restated:
        print("\nThe prose in these cells is restated in our own words.")
    for title, items in key.sections():
        print(f"\n{title}")
        print_under(f"{item.term}: {item.text}" if item.term else item.text for item in items)
    return 0


def _table(grid: Grid) -> list[list[str]]:
    start = grid.spec.label_columns
    table = [[text.replace(" | ", "\n") for text in grid.sheet.header.cells]]
    for row, lines in enumerate(grid.lines):
        inferred = [
            grid.cell(row, i).standing == "inferred" for i in range(len(grid.columns.labels))
        ]
        for line in lines:
            cells = zip(line.cells[start:], inferred, strict=True)
            table.append(
                [*line.cells[:start], *(INFERRED_SIGN * flag + text for text, flag in cells)]
            )
    return table


def _print_table(table: list[list[str]]) -> None:
    limit = CELL_WIDTH * (2 if len(table[0]) < 5 else 1)
    wrapped = [
        [[part for line in text.split("\n") for part in textwrap.wrap(line, limit)] for text in row]
        for row in table
    ]
    widths = [
        max((len(part) for cell in column for part in cell), default=0)
        for column in zip(*wrapped, strict=True)
    ]
    for row in wrapped:
        for parts in zip_longest(*row, fillvalue=""):
            print("  ".join(map(str.ljust, parts, widths)).rstrip())
        if row is wrapped[0]:
            print("  ".join("-" * width for width in widths))
