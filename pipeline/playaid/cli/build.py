from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path

from playaid.core.game import game_folders
from playaid.publish.build import build


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--out", metavar="DIR", type=Path, default="dist", help="where to write (default: dist)"
    )


def run(args: Namespace) -> int:
    build(game_folders(args.tables), args.out, partial(print, flush=True))
    return 0
