from argparse import ArgumentParser, Namespace
from pathlib import Path

from playaid.check.workbook import export_workbook, import_workbook
from playaid.core.errors import PlayaidError
from playaid.core.game import bundled, open_game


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
    if bool(args.file) == bool(args.output) or (args.output and args.way == "import"):
        args.parser.error("name one workbook: -o FILE.xlsx to export, or FILE.xlsx to import")
    game, path = open_game(args.game, args.tables), Path(args.file or args.output)
    if args.way == "export":
        if path.suffix.lower() != ".xlsx":
            args.parser.error("the workbook's name must end in .xlsx")
        if path.exists() and not args.force:
            raise PlayaidError(f"{path} exists, and may hold edits. Give --force to overwrite it.")
        count = export_workbook(game, path)
        print(f"wrote {path}: {count} sheet{'s' * (count != 1)}")
        return 0
    if not args.tables and game.folder.parent == bundled("source_tables"):
        raise PlayaidError(f"{game.id} is a game shipped with playaid. Give --tables with a copy.")
    imported = import_workbook(game, path, force=args.force)
    for written in imported.written:
        print(f"wrote {written}")
    advice = " Now run `playaid check`." * bool(imported.written)
    print(f"{len(imported.written)} written, {len(imported.unchanged)} not edited.{advice}")
    return 0
