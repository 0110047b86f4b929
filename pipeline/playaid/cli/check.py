from argparse import ArgumentParser, Namespace

from playaid.check.report import format_text
from playaid.check.run import check_games
from playaid.core.game import game_folders


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--strict", action="store_true", help="fail on warnings too")


def run(args: Namespace) -> int:
    findings = check_games(game_folders(args.tables))
    print(format_text(findings))
    return 1 if findings else 0
