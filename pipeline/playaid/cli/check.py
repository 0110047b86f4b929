"""`playaid check`: print every finding in the games, and fail on an error."""

from argparse import ArgumentParser, Namespace

from playaid.check import report
from playaid.check.pool import collect_garbage_seldom
from playaid.check.run import check_selection
from playaid.cli.selecting import add_selection, selection_of
from playaid.cli.shipped import say_if_shipped
from playaid.core.selection import Selection
from playaid.core.words import counted

_LINE_FORMATS = {"text": report.format_text, "github": report.format_github}


def add_arguments(parser: ArgumentParser) -> None:
    add_selection(parser)
    parser.add_argument(
        "--format",
        choices=("text", "json", "github", "junit"),
        default="text",
        help="how to print the findings (default: text)",
    )
    parser.add_argument("--strict", action="store_true", help="fail on warnings too")


def run(args: Namespace) -> int:
    say_if_shipped(args.tables)
    collect_garbage_seldom()
    selection = selection_of(args)
    findings = check_selection(selection)
    if args.format == "json":
        print(report.format_json(findings))
    elif args.format == "junit":
        print(report.format_junit(findings, selection, args.strict))
    else:
        if findings:
            print(_LINE_FORMATS[args.format](findings))
        print(f"Checked {_counted(selection)}: {report.summary(findings)}.")
    if any(report.fails(finding, args.strict) for finding in findings):
        return 1
    return 0


def _counted(selection: Selection) -> str:
    """Such as `2 games and 1 chart`, so that a pass is not taken for more than it is."""
    charts = sum(map(len, selection.values()))
    games = sum(1 for chosen in selection.values() if not chosen)
    if not charts:
        return counted(games, "game")
    if not games:
        return counted(charts, "chart")
    return f"{counted(games, 'game')} and {counted(charts, 'chart')}"
