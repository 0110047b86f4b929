"""A chart's `[check]` table: what is true of the whole chart, and so of any faithful copy.

    [check]
    symmetric = true
    pairs = ["Engaged"]
    one_side = "retreat"
    beyond_limit = "—"
    marks = [{ mark = "*", field = "loss", at_least = 2 }]
    trends = [{ add = "loss", mean = "rises" }]

A cell that corrections.toml keeps `[[as_printed]]` is excused from all of them.
"""

from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from playaid.core.keys import Keys
from playaid.core.message import Message
from playaid.core.names import suggestion
from playaid.core.spec import Spec
from playaid.frames.transcript import Breach, Transcript

_CHECK_KEYS = "symmetric pairs one_side beyond_limit marks trends unused"


class ChartRule(NamedTuple):
    """Something that a chart's TOML says must hold. Each becomes one pandera check."""

    name: str
    breaches: Callable[[Transcript], Iterator[Breach]]


def check_keys(spec: Spec) -> Keys:
    return spec.keys.table("check", _CHECK_KEYS)


def known_names(keys: Keys, key: str, known: Collection[str], noun: str) -> tuple[str, ...]:
    """The names under a key. Raises DataError for one that is not `known`."""
    names = keys.texts(key)
    for name in names:
        if name not in known:
            cause = Message(
                "this chart has no {noun} {name:quoted}. {suggestion}",
                noun=noun,
                name=name,
                suggestion=suggestion(name, known),
            )
            raise keys.error(key, cause, "reference")
    return names
