"""`playaid accept`: record what a game's rules now answer, for `check` to hold them to."""

from argparse import ArgumentParser, Namespace

from playaid.check.record.accept import accept
from playaid.check.record.file import RECORD_FILE
from playaid.core.errors import PlayaidError
from playaid.core.game import Game, bundled, game_folders, open_game, tables_folder
from playaid.core.words import counted


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "names", nargs="*", metavar="GAME[/CHART]", help="what to accept (default: every game)"
    )


def run(args: Namespace) -> int:
    if not args.tables and tables_folder() == bundled("source_tables"):
        raise PlayaidError("There is no source_tables here. Give --tables with your games' folder.")
    for name in args.names or [folder.name for folder in game_folders(args.tables)]:
        game_name, _, chart = name.partition("/")
        game = open_game(game_name, args.tables)
        _accept(game, [game.chart_name(chart)] if chart else [])
    return 0


def _accept(game: Game, charts: list[str]) -> None:
    accepted = accept(game, charts)
    path = game.folder / RECORD_FILE
    for change in accepted.changes:
        print(change)
    if accepted.is_afresh:
        print(f"wrote {path}: the rules of {counted(len(game.chart_names), 'chart')}")
    elif accepted.changes:
        print(f"wrote {path}: {counted(len(accepted.changes), 'change')} accepted")
    else:
        print(f"{game.id}: nothing to accept")
