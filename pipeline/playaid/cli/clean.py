"""`playaid clean`: write each chart's CSV from its scans and corrections."""

import sys
from argparse import ArgumentParser, Namespace

from playaid.clean.write import clean_games
from playaid.cli.selecting import add_selection, selection_of
from playaid.cli.shipped import say_if_shipped


def add_arguments(parser: ArgumentParser) -> None:
    add_selection(parser)
    parser.add_argument("--force", action="store_true", help="overwrite a CSV that has been edited")


def run(args: Namespace) -> int:
    say_if_shipped(args.tables)
    cleaned = clean_games(selection_of(args), force=args.force)
    for path in cleaned.written:
        print(f"wrote {path}")
    for problem in cleaned.problems:
        print(problem, file=sys.stderr)
    print(f"{len(cleaned.written)} written, {len(cleaned.unchanged)} already up to date.")
    return 1 if cleaned.problems else 0
