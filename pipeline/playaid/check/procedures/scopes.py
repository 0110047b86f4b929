"""What each name in an `only` or an `except` can ever be, and the patterns that cannot match."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction

from playaid.core.errors import DataError
from playaid.core.grid import Grid
from playaid.core.hit import field_name
from playaid.core.keys import Keys
from playaid.core.message import Message
from playaid.core.numbers import parse_number
from playaid.core.plan.inputs import Input
from playaid.core.plan.scope import EVERYWHERE, TRUE, read_pattern

NUMBER = "a number"
ANYTHING = "anything"

# For each name that a scope may use, the values that it can have.
Possible = dict[str, set[str]]


def merged(*possibles: Possible) -> Possible:
    together: Possible = {}
    for possible in possibles:
        for name, values in possible.items():
            together.setdefault(name, set()).update(values)
    return together


def input_values(inputs: Mapping[str, Input]) -> Possible:
    possible = {}
    for name, asked in inputs.items():
        possible[name] = {choice.id for choice in asked.choices} or {NUMBER, TRUE}
    return possible


def set_fields(grid: Grid) -> Iterator[tuple[str, object]]:
    """Each field that anything in the chart sets, with a value that it is set to."""
    spec = grid.spec
    yield from spec.legend.defaults.items()
    for setters in (spec.legend.codes, spec.legend.marks, spec.rows.labels, spec.columns.labels):
        for setter in setters.values():
            yield from setter.sets.items()
    for label in spec.columns.labels.values():
        for sets in label.reads.values():
            yield from sets.items()
    for code in spec.legend.codes.values():
        for name, kind in code.slots:
            yield name, () if kind == "name" else 1


def field_values(grid: Grid) -> Possible:
    possible: Possible = {}
    for name, value in set_fields(grid):
        possible.setdefault(name, set()).update(_as_facts(value))
    for column in grid.columns.field_positions:
        possible[field_name(grid, column)] = {ANYTHING}
    return possible


def result_values(grid: Grid, procedure: Keys) -> Possible:
    """The fields that a procedure's result can have."""
    if "pool" in procedure:
        return {name: {NUMBER, TRUE} for name in ("hits", "dice_count", "modifier")}
    if grid.spec.cells == "successes":
        return field_values(grid) | {"success": {TRUE}}
    outcomes = [each.values("sets") for each in procedure.tables("outcomes", None)]
    own = [{name: _as_facts(value) for name, value in sets.items()} for sets in outcomes]
    return merged(*own) if outcomes else field_values(grid)


def _as_facts(value: object) -> set[str]:
    if isinstance(value, str):
        is_template = "{" in value
        return {ANYTHING} if is_template else {value}
    if isinstance(value, bool):
        return {TRUE}
    if isinstance(value, int | Fraction):
        return {TRUE, NUMBER}
    return set()


def unmatchable(
    entry: Keys, possible: Possible, keys: Iterable[str] = ("only", "except")
) -> Iterator[DataError]:
    for key in keys:
        pattern = read_pattern(entry, key) or EVERYWHERE
        for name, values in pattern.only.items():
            if name not in possible:
                what = "this can never match: here there is no input or field"
                yield entry.unknown(key, what, name, possible)
                continue
            never = Message("this can never match: {name} is never", name=name)
            for value in values:
                if not _can_be(value, possible[name]):
                    yield entry.unknown(key, never, value, sorted(possible[name]))


def _can_be(value: str, known: set[str]) -> bool:
    if value in known or ANYTHING in known:
        return True
    return NUMBER in known and bool(parse_number(value))  # 0 is no fact at all.
