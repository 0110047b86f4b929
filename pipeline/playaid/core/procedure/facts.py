"""What is true of a situation, and the `only` and `except` lists that are matched against it."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import NamedTuple

from playaid.core.keys import Keys
from playaid.core.words import show

# The name of an input or a field, and the values that it has: several, for several firers.
Facts = Mapping[str, frozenset[str]]
Pattern = dict[str, tuple[str, ...]]

TRUE = "true"


def fact(values: Iterable[object]) -> frozenset[str]:
    """A number other than 0 also counts as true. False, 0 and None are no fact at all."""
    texts = set()
    for value in values:
        if value is True:
            texts.add(TRUE)
        elif value and isinstance(value, int | Fraction):
            texts |= {TRUE, show(value)}
        elif value and isinstance(value, str):
            texts.add(value)
    return frozenset(texts)


def field_facts(fields: Mapping[str, object]) -> dict[str, frozenset[str]]:
    return {name: found for name, value in fields.items() if (found := fact([value]))}


class Scope(NamedTuple):
    """Where a rule applies. A pattern fits when each of its names has one of the listed values."""

    only: Pattern
    unless: Pattern

    def applies(self, facts: Facts) -> bool:
        return _fits(self.only, facts) and not (self.unless and _fits(self.unless, facts))


def read_scope(keys: Keys) -> Scope:
    only, unless = (
        {name: (TRUE,) if table.data[name] is True else table.texts(name) for name in table}
        for table in (keys.table("only"), keys.table("except"))
    )
    return Scope(only, unless)


def _fits(pattern: Pattern, facts: Facts) -> bool:
    return all(
        not facts.get(name, frozenset()).isdisjoint(values) for name, values in pattern.items()
    )
