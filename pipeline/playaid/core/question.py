"""Read the inputs of a lookup or a procedure: their names, the battle and the house rules."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from playaid.core.errors import PlayaidError
from playaid.core.game import Battle, named_battle
from playaid.core.house_rules import Rules, default_rules, switched
from playaid.core.message import Message
from playaid.core.names import name_key, suggestion
from playaid.core.numbers import number
from playaid.core.spec import Spec

Inputs = Mapping[str, object]

_MAX_PRINTABLE_BITS = 2000  # Python will not write an int of some thousands of digits.

YES = ("yes", "true", "y", "1", "on")
NO = ("no", "false", "n", "0", "off")


class Vocabulary(NamedTuple):
    """What a chart can be asked."""

    chart: str
    names: Mapping[str, str]  # Each name that an input may be given by, and its own name.
    by_key: Mapping[str, str]  # The same, whatever the case and punctuation.
    battles: Mapping[str, Battle]  # The game's.
    used_at: tuple[str, ...]  # The battles that use this chart; all of them, if empty.
    house_rules: tuple[str, ...]
    default_rules: Rules


class Question(NamedTuple):
    given: dict[str, object]  # Each input under its own name.
    battle: str | None
    rules: Rules


def vocabulary(spec: Spec, names: Mapping[str, str]) -> Vocabulary:
    names = dict(names)
    if spec.game.battles:
        names.setdefault("battle", "battle")
    return Vocabulary(
        chart=spec.id,
        names=names,
        by_key={name_key(name): own for name, own in names.items()},
        battles=spec.game.battles,
        used_at=spec.battles,
        house_rules=tuple(name for name in spec.house_rules if name in names),
        default_rules=default_rules(spec.house_rules),
    )


def read_question(known: Vocabulary, inputs: Inputs) -> Question:
    """An input of None counts as not given."""
    given: dict[str, object] = {}
    for name, value in inputs.items():
        own = known.names.get(name) or _loosely_named(known, name)
        if value is None:
            continue
        if type(value) is int and value.bit_length() > _MAX_PRINTABLE_BITS:
            number(name, value)  # It refuses, before anything can try to print it.
        if own in given:
            template = "The {own} is given twice, the second time as {name}=."
            raise PlayaidError(Message(template, own=own, name=name), "given-twice")
        given[own] = value

    battle = None
    if "battle" in given:
        battle = _chosen_battle(known, str(given["battle"]))

    rules = known.default_rules
    for name in known.house_rules:
        if name in given:
            rules = switched(rules, name, given[name])
    return Question(given, battle, rules)


def needs(chart: str, names: Iterable[str]) -> PlayaidError:
    inputs = tuple(f"{name}=" for name in names)
    cause = Message("{chart} needs {inputs:and}.", chart=chart, inputs=inputs)
    return PlayaidError(cause, "missing-input")


def _loosely_named(known: Vocabulary, name: str) -> str:
    if name_key(name) not in known.by_key:
        template = "{chart} has no input {name:quoted}. {advice}"
        advice = suggestion(name, known.names)
        cause = Message(template, chart=known.chart, name=name, advice=advice)
        raise PlayaidError(cause, "unknown-input")
    return known.by_key[name_key(name)]


def _chosen_battle(known: Vocabulary, name: str) -> str:
    battle = named_battle(known.battles, name)
    if known.used_at and battle.id not in known.used_at:
        template = "{chart} is not used at {battle}, only at {used_at:and}."
        cause = Message(template, chart=known.chart, battle=battle.title, used_at=known.used_at)
        raise PlayaidError(cause, "wrong-battle")
    return battle.id
