"""`playaid list`: every chart's id and title."""

from argparse import ArgumentParser, Namespace

from playaid.cli.output import print_json, with_aside
from playaid.core.game import Game, game_folders
from playaid.core.spec import Spec


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the list as JSON")


def run(args: Namespace) -> int:
    games = map(Game, game_folders(args.tables))
    specs = [Spec(game, name) for game in games for name in game.chart_names]
    if args.json:
        print_json(list(map(_as_json, specs)))
        return 0
    width = max((len(spec.id) for spec in specs), default=0)
    for spec in specs:
        print(f"{spec.id:<{width}}  {with_aside(spec.title, spec.rule)}")
    return 0


def _as_json(spec: Spec) -> dict[str, object]:
    return {"id": spec.id, "title": spec.title, "rule": spec.rule, "battles": spec.battles}
