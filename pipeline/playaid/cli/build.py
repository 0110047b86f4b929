from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path

from playaid.check.pool import collect_garbage_seldom
from playaid.cli.selecting import add_selection, selection_of
from playaid.cli.shipped import say_if_shipped
from playaid.core.club import club_of
from playaid.core.game import tables_folder
from playaid.publish.build import Order, build


def add_arguments(parser: ArgumentParser) -> None:
    add_selection(parser)
    parser.add_argument(
        "--out", metavar="DIR", type=Path, default="dist", help="where to write (default: dist)"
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
    build(order, args.out, partial(print, flush=True))
    return 0
