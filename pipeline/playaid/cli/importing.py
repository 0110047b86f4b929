"""`playaid import`: make a game of pictures, PDFs or text, or add charts to one."""

import os
import shlex
from argparse import ArgumentParser, Namespace
from pathlib import Path

from playaid.cli.wildcards import expanded
from playaid.core.game import own_tables_folder
from playaid.importer.given import ReadingOptions
from playaid.importer.report import offer_of_review, report
from playaid.importer.run import import_files


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument(
        "--game", required=True, metavar="NAME", help="the game to make, or to add charts to"
    )
    parser.add_argument(
        "--encoding", metavar="NAME", help="how the files were saved, such as windows-1250"
    )
    parser.add_argument(
        "--pages", metavar="3,7-9", help="the pages of a PDF to read; without it, all are searched"
    )
    parser.add_argument(
        "--models",
        metavar="DIR",
        help="a folder with the PP-OCR models (or set PLAYAID_MODELS), in place of a download",
    )


def run(args: Namespace) -> int:
    # Never the shipped games: they are inside the installed package.
    tables = own_tables_folder(args.tables or None)
    models = args.models or os.environ.get("PLAYAID_MODELS")
    options = ReadingOptions(args.encoding, args.pages, Path(models) if models else None)
    outcome = import_files(expanded(args.files), args.game, tables, options)
    # Imported late, so that a refusal does not wait for pandas.
    from playaid.check.run import check_game
    from playaid.review.view.game import GameView

    flag = f" --tables {shlex.quote(args.tables)}" if args.tables else ""
    findings = check_game(outcome.folder)
    doubts = len(GameView(outcome.folder, findings).questions)
    offer = offer_of_review(outcome.folder.name, doubts, flag)
    for line in (*report(outcome, findings, flag), offer):
        # A scan's control characters must not reach the terminal.
        print("".join(letter if letter.isprintable() else " " for letter in line))
    return 0
