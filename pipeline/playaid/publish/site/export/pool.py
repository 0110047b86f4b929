"""Serialize plain data for the site's scripts.

This knows types and not rules, so a new kind of step needs nothing here. Each record is stored
once in a pool, since many cells share one result:

    Fixed(Fraction(1, 2))   {"$": 0}    and in the pool, {"kind": "Fixed", "amount": ...}
    Fraction(1, 2)          {"$fraction": "1/2"}
    {"woods": 2}            {"$map": [["woods", 2]]}
"""

import json
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from playaid.core.dice import Distribution
from playaid.core.hit import Hit
from playaid.core.message import Message
from playaid.core.name_index import NameIndex
from playaid.core.plan.amounts import Term
from playaid.core.plan.inputs import Input
from playaid.core.plan.interpreter.outcomes import named_fields, unknown_fields
from playaid.core.plan.tables import Result
from playaid.core.question import Vocabulary
from playaid.core.refusal import Refusal
from playaid.core.scale import Scale

Json = dict[str, Any]

# What only the library uses: to answer a program, or to read what a form would never send.
_LEFT_OUT: dict[type, tuple[str, ...]] = {
    Hit: ("row", "column", "fields", "remarks", "unknown", "matches"),
    NameIndex: ("labels", "aliases"),
    Refusal: ("place", "row", "column"),
    Scale: ("bands", "dice"),
    Distribution: ("ways", "throws"),
    Input: ("also", "rows_of"),
    Vocabulary: ("by_key", "battles"),
    Term: ("chart", "column", "field"),
}


def compact(value: object) -> str:
    """JSON that is safe inside a script element."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")


def announcement(event: str, detail: object) -> str:
    """A script that hands its data to whichever script listens, with no global between them."""
    return f'dispatchEvent(new CustomEvent("playaid-{event}",{{detail:{compact(detail)}}}));\n'


def serialize(**roots: object) -> str:
    pool = _Pool()
    encoded = {name: pool.encode(value) for name, value in roots.items()}
    return compact({"pool": pool.records, "roots": encoded})


def _counted_fields(hit: Hit) -> Json:
    """The flags and numbers of a result, from which the page works out chances and means."""
    fields = {name: value for name, value in named_fields(hit) if isinstance(value, int | Fraction)}
    return {"fields": fields, "unknown_fields": sorted(unknown_fields(hit))}


class _Pool:
    def __init__(self) -> None:
        self.records: list[Json] = []  # Each refers only to those before it.
        self._numbers: dict[str, int] = {}

    def encode(self, value: object) -> object:
        if value is None or isinstance(value, str | int):
            return value
        if isinstance(value, Fraction):
            return {"$fraction": str(value)}
        if isinstance(value, Message):
            return value.pieces()
        if isinstance(value, frozenset):
            return sorted(value)
        if isinstance(value, Mapping):
            return self._stored({"$map": [[key, self.encode(each)] for key, each in value.items()]})
        if isinstance(value, Result):
            return self._record(Result, value._asdict() | _counted_fields(value.hit))
        if hasattr(value, "_asdict"):
            return self._record(type(value), value._asdict())
        if isinstance(value, tuple | list):
            return [self.encode(each) for each in value]
        raise TypeError(f"{type(value).__name__} is not plain data")

    def _record(self, kind: type, fields: Json) -> Json:
        record: Json = {"kind": kind.__name__}
        for name, value in fields.items():
            if name not in _LEFT_OUT.get(kind, ()):
                record[name] = self.encode(value)
        return self._stored(record)

    def _stored(self, record: Json) -> Json:
        number = self._numbers.setdefault(json.dumps(record), len(self.records))
        if number == len(self.records):
            self.records.append(record)
        return {"$": number}
