"""What the page asks for. Nothing in it is trusted until it has been read through here."""

import json
import re
from collections.abc import Mapping
from typing import Any

from playaid.core.errors import PlayaidError
from playaid.core.message import Message

MALFORMED = "malformed"
MAX_TEXT = 20_000  # Characters of a cell, a line or a note.

# Control characters but for a tab and a line feed, and the halves of a character.
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]")


class Request:
    def __init__(self, values: Mapping[str, Any]) -> None:
        self._values = values

    @classmethod
    def parse(cls, body: bytes) -> "Request":
        try:
            values = json.loads(body)
        except (ValueError, RecursionError):
            values = None
        if not isinstance(values, dict):
            raise PlayaidError("A change is sent as a JSON object.", MALFORMED)
        return cls(values)

    def __contains__(self, key: str) -> bool:
        return self._values.get(key) is not None

    def text(self, key: str, most: int = MAX_TEXT) -> str:
        text = str(self._typed(key, str))
        if len(text) > most:
            template = "That text is past the limit of {most:thousands} characters."
            raise PlayaidError(Message(template, most=most), "too-large")
        if _UNWRITABLE.search(text):
            raise PlayaidError("That text has a control character in it. Type it afresh.")
        return text

    def whole(self, key: str) -> int:
        return int(self._typed(key, int))

    def position(self, key: str, count: int) -> int:
        """In a list of this many."""
        if not 0 <= self.whole(key) < count:
            raise PlayaidError(Message("There is no such {key}.", key=key), MALFORMED)
        return self.whole(key)

    def flag(self, key: str) -> bool:
        return key in self and bool(self._typed(key, bool))

    def part(self, key: str) -> "Request":
        return Request(self._typed(key, dict))

    def _typed(self, key: str, kind: type) -> Any:
        value = self._values.get(key)
        if type(value) is not kind:
            template = "The change lacks its {key:quoted}, or has it in the wrong form."
            raise PlayaidError(Message(template, key=key), MALFORMED)
        return value
