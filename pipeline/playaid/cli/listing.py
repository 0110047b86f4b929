from argparse import ArgumentParser, Namespace

from playaid.cli.output import print_json
from playaid.core.game import Game, game_folders
from playaid.core.spec import Spec


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the list as JSON")


def run(args: Namespace) -> int:
    games = map(Game, game_folders(args.tables))
    specs = [Spec(game, name) for game in games for name in game.chart_names]
    if args.json:
        print_json(
            [{"id": s.id, "title": s.title, "rule": s.rule, "battles": s.battles} for s in specs]
        )
        return 0
    width = max((len(spec.id) for spec in specs), default=0)
    for spec in specs:
        print(f"{spec.id:<{width}}  {spec.title}" + (f" ({spec.rule})" if spec.rule else ""))
    return 0
