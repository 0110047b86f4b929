"""Answers that many cells share are stored once, and named by their place in a list."""

import json
from typing import Any

from playaid.core.hit import plain

Json = dict[str, Any]


def compact(value: object) -> str:
    """JSON that is safe inside a script element."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")


def filled(**fields: object) -> Json:
    """The fields that say something, as JSON takes them."""
    return {
        name: plain(value)
        for name, value in fields.items()
        if value is not None and value is not False and value not in ("", (), [], {})
    }


class Pool:
    def __init__(self) -> None:
        self.items: list[object] = []
        self._places: dict[str, int] = {}

    def add(self, item: object) -> int:
        place = self._places.setdefault(compact(item), len(self.items))
        if place == len(self.items):
            self.items.append(item)
        return place
