"""Run a chart's worked examples.

[[examples]]
lookup = { roll = 8, odds = "3:1" }     # or resolve = { ... }
text = "DR"                             # and any of row, column; or refused = "part of why"
"""

from collections.abc import Iterator

from playaid.core.errors import DataError, PlayaidError
from playaid.core.game_charts import GameCharts
from playaid.core.grid import Grid
from playaid.core.keys import Keys
from playaid.core.lookup import lookup
from playaid.core.words import quoted

_ANSWERS = ("text", "row", "column")


def failed_examples(grid: Grid, shelf: GameCharts) -> Iterator[DataError]:
    for example in grid.spec.keys.tables("examples", "lookup resolve text row column refused"):
        if ("lookup" in example) == ("resolve" in example):
            yield example.error(None, 'an example gives either "lookup" or "resolve"')
        elif ("refused" in example) == any(key in example for key in _ANSWERS):
            yield example.error(None, 'an example expects "text", "row" or "column", or "refused"')
        else:
            yield from _run(grid, shelf, example)


def _run(grid: Grid, shelf: GameCharts, example: Keys) -> Iterator[DataError]:
    way = "lookup" if "lookup" in example else "resolve"
    inputs, refusal = dict(example.values(way)), example.text("refused", "")
    try:
        if way == "lookup":
            hit = lookup(grid, inputs)
        else:
            answer = shelf.resolve(shelf.required_procedure(grid.spec.name), inputs)
            if answer.dice and "seed" not in inputs:
                yield example.error(way, 'give the "roll", or this example depends on luck')
                return
            hit = answer.result
    except DataError:
        return  # That fault has its own finding.
    except PlayaidError as error:
        if "refused" not in example or refusal not in str(error):
            yield example.error(way, f"this example is refused: {error}", "example")
        return
    if "refused" in example:
        cause = f"this example should be refused, but gives {quoted(hit.text)}"
        yield example.error("refused", cause, "example")
    for key in _ANSWERS:
        if key in example and (found := getattr(hit, key)) != example.text(key):
            cause = f"this example gives the {key} {quoted(found)}, not {quoted(example.text(key))}"
            yield example.error(key, cause, "example")
            return
