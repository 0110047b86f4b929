"""Run a chart's worked examples.

[[examples]]
lookup = { roll = 8, odds = "3:1" }     # or resolve = { ... }
text = "DR"                             # and any of row, column; or refused = "part of why"
"""

from collections.abc import Iterator

from playaid.core.errors import DataError, PlayaidError
from playaid.core.game_charts import GameCharts
from playaid.core.grid import Grid
from playaid.core.hit import Hit
from playaid.core.keys import Keys
from playaid.core.lookup import Lookup
from playaid.core.message import Message

_ANSWERS = ("text", "row", "column")


def failed_examples(grid: Grid, charts: GameCharts) -> Iterator[DataError]:
    for example in grid.spec.keys.tables("examples", "lookup resolve text row column refused"):
        if ("lookup" in example) == ("resolve" in example):
            yield example.error(None, 'an example gives either "lookup" or "resolve"')
        elif ("refused" in example) == any(key in example for key in _ANSWERS):
            yield example.error(None, 'an example expects "text", "row" or "column", or "refused"')
        else:
            yield from _run(grid, charts, example)


def _run(grid: Grid, charts: GameCharts, example: Keys) -> Iterator[DataError]:
    way = "lookup" if "lookup" in example else "resolve"
    inputs, expected_words = example.values(way), example.text("refused", "")
    try:
        if way == "lookup":
            hit = Lookup(grid).ask(inputs)
        else:
            answer = charts.resolve(grid.spec.name, inputs)
            if answer.dice and "seed" not in inputs:
                yield example.error(way, 'give the "roll", or this example depends on luck')
                return
            hit = answer.result
    except DataError:
        return  # That fault has its own finding.
    except PlayaidError as error:
        # An example quotes a refusal as its author saw it printed.
        if "refused" not in example or expected_words not in str(error):
            cause = Message("this example is refused: {cause}", cause=error.cause)
            yield example.error(way, cause, "example")
        return
    yield from _wrong_answer(example, hit)


def _wrong_answer(example: Keys, hit: Hit) -> Iterator[DataError]:
    if "refused" in example:
        cause = Message("this example should be refused, but gives {text:quoted}", text=hit.text)
        yield example.error("refused", cause, "example")
    for key in _ANSWERS:
        found = getattr(hit, key)
        if key in example and found != example.text(key):
            template = "this example gives the {key} {found:quoted}, not {expected:quoted}"
            cause = Message(template, key=key, found=found, expected=example.text(key))
            yield example.error(key, cause, "example")
            return
