import sys
from argparse import Namespace
from collections.abc import Mapping
from fractions import Fraction

from playaid.cli.asking import add_question as add_arguments
from playaid.cli.asking import read_question
from playaid.cli.output import print_json, print_under
from playaid.cli.resolve import describe
from playaid.library import Chart

__all__ = ["add_arguments", "run"]
OWN_HELP = True
BAR_WIDTH = 40


def run(args: Namespace) -> int:
    grid, inputs = read_question(args, describe)
    odds = Chart(grid).odds(**inputs)
    if args.json:
        print_json(odds.as_json())
        return 0
    print(grid.spec.title + f": {odds.column}" * (len(grid.column_axis.positions) > 1))
    print_under(odds.steps)
    _print_bars(odds)
    for name, mean in odds.expected.items():
        print(f"expected {name.replace('.', ' ').replace('_', ' ')}: {mean} ({float(mean):.2f})")
    for title, chain in odds.then.items():
        print(f"then {title}: {chain.chance} ({float(chain.chance):.1%})")
        _print_bars(chain.odds)
    print_under((r for r in odds.remarks if r not in (step.text for step in odds.steps)), "note: ")
    return 0


def _print_bars(chances: Mapping[str, Fraction]) -> None:
    block = "█" if (sys.stdout.encoding or "utf-8").lower() == "utf-8" else "#"
    width = max(map(len, chances), default=0)
    for text, chance in sorted(chances.items(), key=lambda item: -item[1]):
        bar = block * max(1, round(chance * BAR_WIDTH))
        print(f"  {text:<{width}}  {chance!s:>7}  {float(chance):>6.1%}  {bar}")
