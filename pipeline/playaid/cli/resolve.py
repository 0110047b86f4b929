"""`playaid resolve`: a whole situation, with its working."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from playaid.cli.asking import add_question, chart_and_inputs
from playaid.cli.output import print_json, print_under, with_aside
from playaid.core.answers import Resolution
from playaid.core.assumed import ASSUMED
from playaid.core.explanations import in_columns
from playaid.core.game_charts import GameCharts
from playaid.core.grid import Grid
from playaid.core.labels import GROUP_JOINER
from playaid.core.plan.inputs import Choice, Input
from playaid.core.plan.steps import Plan
from playaid.core.words import signed

OWN_HELP = True
NAME_WIDTH = 16


def add_arguments(parser: ArgumentParser) -> None:
    add_question(parser)
    parser.add_argument("--seed", help="throw the same dice as any other time with this seed")


def run(args: Namespace) -> int:
    grid, inputs = chart_and_inputs(args, describe)
    charts = GameCharts(grid.spec.game, grid)
    answer = charts.resolve(grid.spec.name, {"seed": args.seed, **inputs})
    if args.json:
        print_json(answer.as_json())
    else:
        _print_resolution(answer)
    return 0


def _print_resolution(answer: Resolution) -> None:
    print(answer)
    if not answer.result.matches:  # Records are their own working.
        print_under([answer.result.meaning])
        print("working:")
        print_under(f"{number}. {step}" for number, step in enumerate(answer.steps, 1))
    if answer.reminders or answer.result.notes:
        print("notes:")
        print_under((*answer.reminders, *answer.result.notes))


def describe(grid: Grid) -> Iterator[str]:
    charts = GameCharts(grid.spec.game, grid)
    charts.required_plan(grid.spec.name)
    for plan in charts.plans(grid.spec.name):
        yield f"\nor, for {plan.title}:" if plan.name else f"inputs of {plan.chart}:"
        yield from _describe_plan(plan)


def _describe_plan(plan: Plan) -> Iterator[str]:
    for name, asked in plan.inputs.items():
        yield f"  {name:<{NAME_WIDTH - 1}} {_describe_input(asked)}"
        for choice in asked.choices:
            yield f"    {'':<{NAME_WIDTH}}{_describe_choice(name, choice)}"
    if plan.dice:
        reach = "what each die shows, as a comma list" if plan.is_pool else plan.dice.reach
        yield f"  {'roll':<{NAME_WIDTH}}{reach}; left out, the dice are thrown"


def _describe_input(asked: Input) -> str:
    traits = []
    if asked.required:
        traits.append("required")
    if asked.in_parts:
        traits.append("one for each part, with commas between")
    elif asked.many:
        traits.append("a comma list")
    if asked.joined:
        traits.append("+ joins several and none skips a part")
    if asked.assumed:
        traits.append(ASSUMED)
    if asked.default:
        traits.append(f"default {asked.default}")
    return with_aside(asked.label, ", ".join(traits))


def _describe_choice(input_name: str, choice: Choice) -> str:
    words = []
    if choice.label.casefold() != choice.id.replace(GROUP_JOINER, ": ").casefold():
        words.append(choice.label)
    if choice.amount:
        words.append(signed(choice.amount))
    if choice.amount and input_name == "shifts":
        words[-1] += f" ({in_columns(choice.amount)})"
    if choice.effect:
        words.append(choice.effect)
    if choice.assumed:
        words.append(ASSUMED)
    if choice.battles:
        words.append(f"at {', '.join(choice.battles)}")
    return f"{choice.id}: {', '.join(words)}" if words else choice.id
