from argparse import Namespace
from collections.abc import Iterator

from playaid.cli.asking import add_question as add_arguments
from playaid.cli.asking import read_question
from playaid.cli.output import print_hit
from playaid.core.grid import Grid
from playaid.core.lookup import input_names, lookup
from playaid.core.words import listing

__all__ = ["add_arguments", "run"]
OWN_HELP = True


def run(args: Namespace) -> int:
    print_hit(lookup(*read_question(args, _describe)), args.json)
    return 0


def _describe(grid: Grid) -> Iterator[str]:
    yield f"inputs of {grid.spec.id}:"
    axes = {"row": grid.rows, "column": grid.columns}
    names = input_names(grid)
    for target in dict.fromkeys(names.values()):
        labels = listing(label.name for label in axes[target].labels) if target in axes else ""
        spellings = listing(name for name in names if names[name] == target)
        yield f"  {spellings}: {labels}" if labels else f"  {spellings}"
