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
        for name, values in self.only.items():
            if name not in facts or facts[name].isdisjoint(values):
                return False
        return not (self.unless and Scope(self.unless, {}).applies(facts))

    def undecided_by(self, facts: Facts) -> list[str] | None:
        """The names that are still to be given for it to apply. None, if it cannot."""
        unknown = [name for name in self.only if name not in facts]
        known = {name: values for name, values in self.only.items() if name not in unknown}
        return unknown if Scope(known, self.unless).applies(facts) else None


EVERYWHERE = Scope({}, {})


def fact(values: Iterable[object]) -> frozenset[str]:
    """A number other than 0 also counts as true. False, 0 and None are no fact at all."""
    texts = set()
    for value in filter(None, values):
        if isinstance(value, str):
            texts.add(value)
        elif value is True:
            texts.add(TRUE)
        elif isinstance(value, int | Fraction):
            texts |= {TRUE, show(value)}
    return frozenset(texts)


def facts_of(values: Mapping[str, Iterable[object]]) -> dict[str, frozenset[str]]:
    return {name: fact(own) for name, own in values.items()}


def field_facts(fields: Mapping[str, object]) -> Facts:
    facts = {name: fact([value]) for name, value in fields.items()}
    return {name: texts for name, texts in facts.items() if texts}


def read_scope(keys: Keys) -> Scope:
    return Scope(_read_pattern(keys.table("only")), _read_pattern(keys.table("except")))


def read_pattern(keys: Keys, key: str) -> Scope | None:
    """A key that is written as `only` is, and means something else."""
    return Scope(_read_pattern(keys.table(key)), {}) if key in keys else None


def _read_pattern(table: Keys) -> Pattern:
    return {name: (TRUE,) if table.data[name] is True else table.texts(name) for name in table}
