import gc
from argparse import ArgumentParser, Namespace

from playaid.check import report
from playaid.check.run import check_games
from playaid.core.game import game_folders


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
    gc.disable()  # Importing pandas makes many objects and little garbage.
    try:
        findings = check_games(folders)
    finally:
        gc.enable()
    if args.format == "json":
        print(report.format_json(findings))
    elif args.format == "junit":
        print(report.format_junit(findings, folders, args.strict))
    else:
        if findings:
            print(
                (report.format_github if args.format == "github" else report.format_text)(findings)
            )
        games = f"{len(folders)} game{'s' * (len(folders) != 1)}"
        print(f"Checked {games}: {report.summary(findings)}.")
    return 1 if report.failing(findings, args.strict) else 0
