import gc
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager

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


@contextmanager
def _quick_imports() -> Iterator[None]:
    """pandas makes many objects and little garbage, and pandera loads hypothesis if it can."""
    hide = "hypothesis" not in sys.modules
    if hide:
        sys.modules["hypothesis"] = None  # type: ignore[assignment]
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
        if hide:
            del sys.modules["hypothesis"]


def run(args: Namespace) -> int:
    folders = game_folders(args.tables)
    with _quick_imports():
        findings = check_games(folders)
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
