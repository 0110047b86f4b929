from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from playaid.cli.asking import add_question, read_question
from playaid.cli.output import print_json, print_under
from playaid.core.game_charts import GameCharts
from playaid.core.grid import Grid
from playaid.core.words import signed
from playaid.library import Chart

OWN_HELP = True


def add_arguments(parser: ArgumentParser) -> None:
    add_question(parser)
    parser.add_argument("--seed", help="throw the same dice as any other time with this seed")


def run(args: Namespace) -> int:
    grid, inputs = read_question(args, describe)
    answer = Chart(grid).resolve(**{"seed": args.seed, **inputs})
    if args.json:
        print_json(answer.as_json())
        return 0
    print(answer)
    if not answer.result.matches:
        print_under([answer.result.meaning])
        print("working:")
        print_under(f"{number}. {step}" for number, step in enumerate(answer.steps, 1))
    if answer.reminders or answer.result.notes:
        print("notes:")
        print_under((*answer.reminders, *answer.result.notes))
    return 0


def describe(grid: Grid) -> Iterator[str]:
    yield f"inputs of {grid.spec.id}:"
    for name, each in (
        GameCharts(grid.spec.game, grid).required_procedure(grid.spec.name).inputs.items()
    ):
        traits = ["required"] * each.required + ["a comma list"] * each.many
        traits += [f"default {each.default}"] * bool(each.default)
        yield f"  {name:<16}{each.label}" + (f" ({', '.join(traits)})" if traits else "")
        for choice in each.choices:
            words = [choice.label] * (
                choice.label.casefold() != choice.id.replace(" | ", ": ").casefold()
            )
            words += [signed(choice.amount)] if choice.amount else []
            words += [f"at {', '.join(choice.battles)}"] if choice.battles else []
            yield f"{'':<20}{choice.id}" + (f": {', '.join(words)}" if words else "")
    if grid.spec.dice:
        yield f"  {'roll':<16}{grid.spec.dice.reach()}; left out, the dice are thrown"
