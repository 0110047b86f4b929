from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path

from playaid.check.pool import collect_garbage_seldom
from playaid.cli.selecting import add_selection, selection_of
from playaid.cli.shipped import say_if_shipped
from playaid.core.club import club_of
from playaid.core.game import tables_folder, uses_shipped_games
from playaid.publish.build import Order, build


def add_arguments(parser: ArgumentParser) -> None:
    add_selection(parser)
    parser.add_argument(
        "--out",
        metavar="DIR",
        type=Path,
        help="where to write (default: dist, at the top of your repository)",
    )
    parser.add_argument(
        "--drafts",
        action="store_true",
        help="publish what passes, and show the rest on the site as drafts with their faults",
    )


def run(args: Namespace) -> int:
    say_if_shipped(args.tables)
    collect_garbage_seldom()
    club = club_of(tables_folder(args.tables))
    order = Order(selection_of(args), club, args.drafts, is_partial=bool(args.only))
    # From any folder of a club's repository there is one `dist`, which git is told to ignore.
    top = club.root if args.tables is None and not uses_shipped_games() else Path()
    build(order, args.out or top / "dist", partial(print, flush=True))
    return 0
