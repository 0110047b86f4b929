"""`playaid check`: print every finding in the games, and fail on an error."""

from argparse import ArgumentParser, Namespace

from playaid.check import report
from playaid.check.run import check_games
from playaid.core.game import game_folders
from playaid.core.words import counted

_LINE_FORMATS = {"text": report.format_text, "github": report.format_github}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--format",
        choices=("text", "json", "github", "junit"),
        default="text",
        help="how to print the findings (default: text)",
    )
    parser.add_argument("--strict", action="store_true", help="fail on warnings too")


def run(args: Namespace) -> int:
    folders = game_folders(args.tables)
    findings = check_games(folders)
    if args.format == "json":
        print(report.format_json(findings))
    elif args.format == "junit":
        print(report.format_junit(findings, folders, args.strict))
    else:
        if findings:
            print(_LINE_FORMATS[args.format](findings))
        print(f"Checked {counted(len(folders), 'game')}: {report.summary(findings)}.")
    if any(report.fails(finding, args.strict) for finding in findings):
        return 1
    return 0
