from argparse import ArgumentParser, Namespace
from functools import partial

from playaid.check.pool import collect_garbage_seldom
from playaid.cli.selecting import add_selection, selection_of
from playaid.cli.shipped import say_if_shipped
from playaid.cli.stopping import treat_sigterm_as_ctrl_c
from playaid.core.game import tables_folder
from playaid.publish.serve.server import serve


def add_arguments(parser: ArgumentParser) -> None:
    add_selection(parser)
    parser.add_argument(
        "--port", type=int, default=8000, help="0 takes any free one (default: 8000)"
    )
    parser.add_argument(
        "--drafts", action="store_true", help="as for build, though a preview always shows drafts"
    )


def run(args: Namespace) -> int:
    if not 0 <= args.port < 2**16:
        args.parser.error("--port is a number from 0 to 65535")
    say_if_shipped(args.tables)
    collect_garbage_seldom()
    only = selection_of(args) if args.only else {}
    treat_sigterm_as_ctrl_c()
    serve(tables_folder(args.tables), only, args.port, partial(print, flush=True))
    return 0
