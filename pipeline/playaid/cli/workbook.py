"""`playaid workbook`: take a game's charts to a spreadsheet and back."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from playaid.core.errors import PlayaidError
from playaid.core.game import Game, bundled, open_game
from playaid.core.message import Message
from playaid.core.words import counted
from playaid.spreadsheet.export import export_workbook
from playaid.spreadsheet.restore import import_workbook


def add_arguments(parser: ArgumentParser) -> None:
    parser.usage = (
        "playaid workbook export GAME -o FILE.xlsx [--force] [--tables DIR]\n"
        "       playaid workbook import GAME FILE.xlsx [--force] [--tables DIR]"
    )
    parser.add_argument("way", choices=("export", "import"))
    parser.add_argument("game", metavar="GAME")
    parser.add_argument("file", metavar="FILE.xlsx", nargs="?", help="the workbook")
    parser.add_argument("-o", "--output", metavar="FILE.xlsx", help="the workbook to write")
    parser.add_argument(
        "--force",
        action="store_true",
        help="overwrite an existing workbook, or a CSV that has changed since the export",
    )


def run(args: Namespace) -> int:
    names_one_workbook = bool(args.file) != bool(args.output)
    if not names_one_workbook or (args.output and args.way == "import"):
        args.parser.error("name one workbook: -o FILE.xlsx to export, or FILE.xlsx to import")
    game = open_game(args.game, args.tables)
    path = Path(args.file or args.output)
    if args.way == "export":
        _export(game, path, args)
    else:
        _import(game, path, args)
    return 0


def _export(game: Game, path: Path, args: Namespace) -> None:
    if path.suffix.lower() != ".xlsx":
        args.parser.error("the workbook's name must end in .xlsx")
    if path.exists() and not args.force:
        template = "{path} exists, and may hold edits. Give --force to overwrite it."
        raise PlayaidError(Message(template, path=path))
    sheets = export_workbook(game, path)
    print(f"wrote {path}: {counted(sheets, 'sheet')}")


def _import(game: Game, path: Path, args: Namespace) -> None:
    if not args.tables and game.folder.parent == bundled("source_tables"):
        template = "{game} is a game shipped with playaid. Give --tables with a copy."
        raise PlayaidError(Message(template, game=game.id))
    written, unchanged = import_workbook(game, path, force=args.force)
    for csv in written:
        print(f"wrote {csv}")
    summary = f"{len(written)} written, {len(unchanged)} not edited."
    if written:
        summary += " Now run `playaid check`."
    print(summary)
