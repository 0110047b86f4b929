"""`playaid odds`: the exact chance of each result, as bars."""

from argparse import ArgumentParser, Namespace
from collections.abc import Mapping
from fractions import Fraction

from playaid.cli.asking import add_question, chart_and_inputs
from playaid.cli.output import print_json, print_under, takes_unicode
from playaid.cli.resolve import describe
from playaid.core.answers import Fight, Odds
from playaid.core.game_charts import GameCharts

OWN_HELP = True
BAR_WIDTH = 40


def add_arguments(parser: ArgumentParser) -> None:
    add_question(parser)


def run(args: Namespace) -> int:
    grid, inputs = chart_and_inputs(args, describe)
    odds = GameCharts(grid.spec.game, grid).odds(grid.spec.name, inputs)
    if args.json:
        print_json(odds.as_json())
        return 0
    has_columns = odds.column and len(grid.column_axis.positions) > 1
    print(f"{grid.spec.title}: {odds.column}" if has_columns else grid.spec.title)
    _print_odds(odds)
    return 0


def _print_odds(odds: Odds) -> None:
    print_under(odds.steps)
    _print_bars(odds)
    for field, mean in odds.expected.items():
        print(_mean(field, mean))
    for title, chain in odds.then.items():
        print(f"then {title}: {chain.chance} ({float(chain.chance):.1%})")
        _print_bars(chain.odds)
    said = {step.text for step in odds.steps}
    print_under([remark for remark in odds.remarks if remark not in said], "note: ")
    print_under(odds.reminders, "note: ")
    if odds.then:
        _print_fight(odds.fight)


def _in_words(field: str) -> str:
    return field.replace(".", " ").replace("_", " ")


def _mean(field: str, mean: Fraction) -> str:
    return f"expected {_in_words(field)}: {mean} ({float(mean):.2f})"


def _print_fight(fight: Fight) -> None:
    print("the whole fight, as far as it can be counted:" if fight.left_out else "the whole fight:")
    print_under(_mean(field, mean) for field, mean in fight.expected.items())
    print_under(
        f"{_in_words(flag)}: {chance} ({float(chance):.1%})"
        for flag, chance in fight.chances.items()
    )
    print_under(fight.left_out, "left out: ")
    print_under(fight.notes, "note: ")


def _print_bars(chances: Mapping[str, Fraction]) -> None:
    block = "█" if takes_unicode() else "#"
    width = max(map(len, chances), default=0)
    for text, chance in sorted(chances.items(), key=lambda item: -item[1]):
        bar = block * max(1, round(chance * BAR_WIDTH))
        print(f"  {text:<{width}}  {chance!s:>7}  {float(chance):>6.1%}  {bar}")
