"""What is true of a situation, and the `only` and `except` lists that are matched against it."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import NamedTuple

from playaid.core.keys import Keys
from playaid.core.words import show

# The name of an input or a field, and the values that it has: several, for several firers.
Facts = Mapping[str, frozenset[str]]
# It fits when each of its names has one of the listed values.
Pattern = Mapping[str, tuple[str, ...]]

TRUE = "true"


class Scope(NamedTuple):
    """Where a rule applies."""

    only: Pattern
    unless: Pattern

    def applies(self, facts: Facts) -> bool:
        if self.unless and _fits(self.unless, facts):
            return False
        return _fits(self.only, facts)


EVERYWHERE = Scope({}, {})


def _fits(pattern: Pattern, facts: Facts) -> bool:
    return all(facts.get(name, frozenset()) & set(values) for name, values in pattern.items())


def fact(values: Iterable[object]) -> frozenset[str]:
    """A number other than 0 also counts as true. False, 0 and None are no fact at all."""
    texts = set()
    for value in filter(None, values):
        if value is True:
            texts.add(TRUE)
        elif isinstance(value, int | Fraction):
            texts |= {TRUE, show(value)}
        elif isinstance(value, str):
            texts.add(value)
    return frozenset(texts)


def field_facts(fields: Mapping[str, object]) -> Facts:
    facts = {name: fact([value]) for name, value in fields.items()}
    return {name: texts for name, texts in facts.items() if texts}


def read_scope(keys: Keys) -> Scope:
    return Scope(_read_pattern(keys.table("only")), _read_pattern(keys.table("except")))


def _read_pattern(table: Keys) -> Pattern:
    return {name: (TRUE,) if table.data[name] is True else table.texts(name) for name in table}
