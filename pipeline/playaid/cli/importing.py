"""`playaid import`: make a game of scans, or add charts to one."""

import shlex
from argparse import ArgumentParser, Namespace
from pathlib import Path

from playaid.importer.report import report
from playaid.importer.run import import_files


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument(
        "--game", required=True, metavar="NAME", help="the game to make, or to add charts to"
    )
    parser.add_argument(
        "--encoding", metavar="NAME", help="how the files were saved, such as windows-1250"
    )


def run(args: Namespace) -> int:
    # Never the shipped games: they are inside the installed package.
    tables = Path(args.tables or "source_tables")
    outcome = import_files(args.files, args.game, tables, args.encoding)
    # Imported late, so that a refusal does not wait for pandas.
    from playaid.check.run import check_game

    flag = f" --tables {shlex.quote(args.tables)}" if args.tables else ""
    for line in report(outcome, check_game(outcome.folder), flag):
        # A scan's control characters must not reach the terminal.
        print("".join(letter if letter.isprintable() else " " for letter in line))
    return 0
