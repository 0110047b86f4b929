"""`playaid lookup`: a cell and its meaning."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from playaid.cli.asking import add_question, chart_and_inputs
from playaid.cli.output import print_json, print_under
from playaid.core.grid import Grid
from playaid.core.hit import Hit
from playaid.core.lookup import Lookup, input_names
from playaid.core.row_hit import with_label
from playaid.core.words import listing

OWN_HELP = True


def add_arguments(parser: ArgumentParser) -> None:
    add_question(parser)


def run(args: Namespace) -> int:
    grid, inputs = chart_and_inputs(args, _describe)
    hit = Lookup(grid).ask(inputs)
    if args.json:
        print_json(hit.as_json())
    else:
        _print_hit(hit)
    return 0


def _print_hit(hit: Hit) -> None:
    is_one_whole_row = hit.row and not hit.column and len(hit.matches) < 2
    print(with_label(hit) if is_one_whole_row else hit)
    print_under((hit.meaning, *hit.notes))
    if hit.standing == "restated":
        print_under(["Restated in our own words."])


def _describe(grid: Grid) -> Iterator[str]:
    yield f"inputs of {grid.spec.id}:"
    axes = {"row": grid.rows, "column": grid.columns}
    names = input_names(grid)
    for own in dict.fromkeys(names.values()):
        line = "  " + listing(name for name in names if names[name] == own)
        if own in axes:
            line += f": {listing(axes[own].names.labels)}"
        yield line
