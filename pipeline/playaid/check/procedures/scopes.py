"""What each name in an `only` or an `except` can ever be, and the patterns that cannot match."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from playaid.core.errors import DataError
from playaid.core.grid import Grid
from playaid.core.hit import field_name
from playaid.core.keys import Keys
from playaid.core.message import Message
from playaid.core.numbers import parse_number
from playaid.core.plan.inputs import Input
from playaid.core.plan.scope import TRUE, read_scope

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


def _as_facts(value: object) -> set[str]:
    if isinstance(value, str):
        is_template = "{" in value
        return {ANYTHING} if is_template else {value}
    if isinstance(value, bool):
        return {TRUE}
    if isinstance(value, int | Fraction):
        return {TRUE, NUMBER}
    return set()


def unmatchable(entry: Keys, possible: Possible) -> Iterator[DataError]:
    scope = read_scope(entry)
    for key, pattern in (("only", scope.only), ("except", scope.unless)):
        for name, values in pattern.items():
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
