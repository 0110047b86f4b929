"""What `lookup`, `resolve` and `odds` share: NAME=VALUE inputs, `--json`, and help by chart."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable

from playaid.core.grid import Grid
from playaid.core.loading import load_grid


def add_question(parser: ArgumentParser) -> None:
    parser.add_argument("chart", nargs="?", metavar="GAME/CHART")
    parser.add_argument("inputs", nargs="*", metavar="NAME=VALUE")
    parser.add_argument("--json", action="store_true", help="print the answer as JSON")
    parser.add_argument(
        "-h", "--help", action="store_true", help="show this, and the chart's inputs"
    )


def chart_and_inputs(
    args: Namespace, describe: Callable[[Grid], Iterable[str]]
) -> tuple[Grid, dict[str, str]]:
    """With `--help`, this prints the chart's inputs as `describe` gives them, and exits."""
    parser: ArgumentParser = args.parser
    if args.help:
        lines = list(describe(load_grid(args.chart, args.tables))) if args.chart else []
        print(parser.format_help(), *lines, sep="\n")
        parser.exit()
    if not args.chart:
        parser.error("name a chart, as GAME/CHART; `playaid list` shows them")
    inputs = _named_inputs(parser, args.inputs)
    return load_grid(args.chart, args.tables), inputs


def _named_inputs(parser: ArgumentParser, words: Iterable[str]) -> dict[str, str]:
    inputs: dict[str, str] = {}
    for word in words:
        name, equals, value = word.partition("=")
        if not (name and equals):
            parser.error(f"write each input as NAME=VALUE, not {word!r}")
        if name in inputs:
            parser.error(f"{name} is given twice")
        inputs[name] = value
    return inputs
