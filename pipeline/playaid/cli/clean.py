"""`playaid clean`: write each chart's CSV from its scans and corrections."""

import sys
from argparse import ArgumentParser, Namespace

from playaid.clean.write import clean_games
from playaid.core.game import game_folders


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--force", action="store_true", help="overwrite a CSV that has been edited")


def run(args: Namespace) -> int:
    cleaned = clean_games(game_folders(args.tables), force=args.force)
    for path in cleaned.written:
        print(f"wrote {path}")
    for problem in cleaned.problems:
        print(problem, file=sys.stderr)
    print(f"{len(cleaned.written)} written, {len(cleaned.unchanged)} already up to date.")
    return 1 if cleaned.problems else 0
