"""`playaid review`: proofread a game in a browser."""

import os
import sys
import threading
import webbrowser
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from playaid.cli.stopping import treat_sigterm_as_ctrl_c
from playaid.core.errors import PlayaidError
from playaid.core.game import game_folders, open_game, uses_shipped_games
from playaid.review.server import ReviewServer
from playaid.review.session import Review


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("game", nargs="?", metavar="GAME", help="the game (default: any of yours)")
    parser.add_argument("--port", type=int, default=0, metavar="N", help="(default: any free one)")


def run(args: Namespace) -> int:
    if not 0 <= args.port < 2**16:
        args.parser.error("--port is a number from 0 to 65535")
    if uses_shipped_games(args.tables):
        raise PlayaidError("There are no games of yours here. Add one with `playaid import`.")
    folders = game_folders(args.tables)
    if args.game:
        # By its folder's name first, since a game that does not load can be mended here too.
        named = [folder for folder in folders if folder.name == args.game]
        folders = named or [open_game(args.game, args.tables).folder]
    treat_sigterm_as_ctrl_c()
    with TemporaryDirectory(prefix="playaid-", ignore_cleanup_errors=True) as scratch:
        reviews = {folder.name: Review(folder, Path(scratch, folder.name)) for folder in folders}
        with ReviewServer(reviews, args.port) as server, suppress(KeyboardInterrupt):
            print(f"Review at {server.address}")
            print("Each change is saved at once. Ctrl-C stops.", flush=True)
            if _has_a_screen():
                threading.Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
            server.serve_forever()
        for review in reviews.values():
            review.close()
    return 0


def _has_a_screen() -> bool:
    """Without one, `webbrowser` would start a text browser in this terminal."""
    has_display = sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY"} & set(os.environ)
    return sys.stdout.isatty() and bool(has_display)
