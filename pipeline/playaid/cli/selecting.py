"""The games and charts that `check`, `clean`, `build` and `serve` take."""

from argparse import ArgumentParser, Namespace

from playaid.core.game import game_folders
from playaid.core.selection import Selection, select


def add_selection(parser: ArgumentParser) -> None:
    parser.add_argument(
        "only",
        nargs="*",
        metavar="GAME[/CHART]",
        help="work on these alone; their files' paths will do too (default: every game)",
    )


def selection_of(args: Namespace) -> Selection:
    return select(args.only, game_folders(args.tables, new_club_ok=True), args.tables)
