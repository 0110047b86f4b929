from argparse import ArgumentParser, Namespace
from functools import partial

from playaid.core.game import tables_folder
from playaid.publish.serve.server import serve


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--port", type=int, default=8000, help="0 takes any free one (default: 8000)"
    )


def run(args: Namespace) -> int:
    if not 0 <= args.port < 2**16:
        args.parser.error("--port is a number from 0 to 65535")
    serve(tables_folder(args.tables), args.port, partial(print, flush=True))
    return 0
