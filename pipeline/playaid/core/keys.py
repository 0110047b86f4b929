"""Read TOML with a closed set of keys, and say where a wrong one is."""

import re
import tomllib
from collections.abc import Collection, Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import zip_longest
from pathlib import Path
from typing import Any

from playaid.core.errors import DataError
from playaid.core.files import read_text
from playaid.core.frozen import Frozen
from playaid.core.message import Message, Words
from playaid.core.names import suggestion
from playaid.core.numbers import parse_number

MAX_NESTING = 12
MAX_SCAN_LINE = 100_000

Trail = tuple[str | int, ...]


_STRAIGHT_QUOTED = re.compile(r'"[^"]*"')
_CURLY_QUOTE = re.compile("[“”„‘’]")
_SPECIAL_SPACE = re.compile(r"[^\S \t\r]")
_UNQUOTED_TEXT = re.compile(r"\s*[\w.-]+\s*=\s*(?!true\b|false\b)(#|[^\W\d])")
_LINE_SPAN = re.compile(r"(?P<first>[0-9]{1,7})(?:-(?P<last>[0-9]{1,7}))?")


def read_toml(path: Path, allowed: str | None) -> "Keys":
    text = read_text(path)
    too_deep = Message("nests past the limit of {most} levels", most=MAX_NESTING)
    try:
        data = tomllib.loads(text)
    except RecursionError:
        raise DataError(path, 1, too_deep, "toml") from None
    except ValueError as error:
        raise _syntax_error(path, text, error) from None
    if _nests_deeper(data, MAX_NESTING):
        raise DataError(path, 1, too_deep, "toml")
    return Keys(data, path, text).closed(allowed)


def _syntax_error(path: Path, text: str, error: ValueError) -> DataError:
    # Before Python 3.14, tomllib gives the line only in its words.
    place = re.search(r"at line (\d+)", str(error))
    line = int(place[1]) if place else text.rstrip().count("\n") + 1
    hint = _likely_slip(text.split("\n")[line - 1])
    cause = Message("is not valid TOML: {reason}{hint}", reason=str(error), hint=hint)
    return DataError(path, line, cause, "toml")


def _likely_slip(line: str) -> str:
    """Word processors put in signs that look like TOML's own, and people leave quotes out."""
    outside_quotes = _STRAIGHT_QUOTED.sub("", line)
    if _CURLY_QUOTE.search(outside_quotes):
        return '. The line has curly quotes: type straight ones (")'
    if _SPECIAL_SPACE.search(outside_quotes):
        return ". The line has a no-break or other special space: type a plain one"
    if _UNQUOTED_TEXT.match(line):
        return '. Text goes in quotes, as in title = "Fire"'
    return ""


def _nests_deeper(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    if levels == 0:
        return True
    children = value.values() if isinstance(value, dict) else value
    return any(_nests_deeper(child, levels - 1) for child in children)


def _find_key(source: str, start: int, name: str, index: int | None) -> int:
    """Where a key is next written after `start`; with an index, where that `[[name]]` is."""
    escaped = re.escape(name)
    # Bare or quoted; at the start of a line, or inside a header, a dotted key or an inline table.
    written = rf"""(?:^|(?<=[\[.{{,])) *(?:{escaped}|"{escaped}"|'{escaped}') *"""
    if index is not None:
        headers = list(re.compile(written + r"\]\]", re.MULTILINE).finditer(source, start))
        if index < len(headers):
            return headers[index].start()
    found = re.compile(written + r"[=.\]]", re.MULTILINE).search(source, start)
    return found.start() if found else start


class Keys:
    """One table of a TOML file. `allowed` is always the permitted keys, with spaces between."""

    def __init__(self, data: Mapping[str, Any], path: Path, source: str, trail: Trail = ()) -> None:
        self.data = data
        self.path = path
        self._source = source
        self._trail = trail

    def __contains__(self, key: str) -> bool:
        return key in self.data

    def __iter__(self) -> Iterator[str]:
        return iter(self.data)

    def closed(self, allowed: str | None) -> "Keys":
        if allowed is None:
            return self
        known = allowed.split()
        for key in self.data:
            if key not in known:
                raise self.unknown(key, "unknown key", key, known, "unknown-key")
        return self

    def error(self, key: str | None, cause: Words, code: str = "toml") -> DataError:
        return DataError(self.path, self.line(key), cause, code)

    def unknown(
        self, key: str | None, what: Words, name: str, known: Iterable[str], code: str = "reference"
    ) -> DataError:
        """A name that leads nowhere, with the nearest that do: `there is no chart "x". Did…`"""
        advice = suggestion(name, known)
        cause = Message("{what} {name:quoted}. {advice}", what=what, name=name, advice=advice)
        return self.error(key, cause, code)

    def _must_be(self, key: str, what: Words) -> DataError:
        return self.error(key, Message("{key:quoted} must be {what}", key=key, what=what))

    def line(self, key: str | None = None) -> int:
        """Where a key is written. tomllib keeps no positions, so this follows the names down."""
        trail = (*self._trail, key) if key else self._trail
        offset = 0
        for name, following in zip_longest(trail, trail[1:]):
            if isinstance(name, str):
                index = following if isinstance(following, int) else None
                offset = _find_key(self._source, offset, name, index)
        return self._source.count("\n", 0, offset) + 1

    def _get(self, key: str, kinds: tuple[type, ...], what: Words, default: Any) -> Any:
        value = self.data.get(key, default)
        if value is None:
            raise self.error(None, Message("the key {key:quoted} is missing", key=key))
        if type(value) not in kinds:  # Not isinstance, since true is an int.
            raise self._must_be(key, what)
        return value

    def text(self, key: str, default: str | None = None) -> str:
        """A key with no default is required. A bare whole number is taken as its digits."""
        return str(self._get(key, (str, int), "text in quotes", default))

    def title(self) -> str:
        if not (title := self.text("title")).strip():
            raise self.error("title", "the title is empty")
        return title

    def flag(self, key: str, default: bool = False) -> bool:
        return bool(self._get(key, (bool,), "true or false", default))

    def whole(self, key: str, default: int | None = None) -> int:
        return int(self._get(key, (int,), "a whole number", default))

    def number(self, key: str) -> Fraction | None:
        value = parse_number(self.data.get(key))
        if value is None and key in self:
            raise self._must_be(key, 'a number, such as 2 or "1/2"')
        return value

    def choice(self, key: str, choices: Collection[str], default: str | None = None) -> str:
        value = self.text(key, default)
        if value not in choices and value != default:
            what = Message(
                "{choices:quoted-or}, not {value:quoted}", choices=tuple(choices), value=value
            )
            raise self._must_be(key, what)
        return value

    def texts(self, key: str) -> tuple[str, ...]:
        """A list of texts, or one text alone."""
        value = self.data.get(key, [])
        values = value if isinstance(value, list) else [value]
        if not all(type(each) in (str, int) for each in values):
            raise self._must_be(key, "text, or a list of texts")
        return tuple(map(str, values))

    def lines(self, key: str = "lines") -> tuple[int, ...]:
        """Line numbers of a scan, written like `"3, 7-28"`."""
        return self.line_span(self.text(key, ""), key)

    def line_span(self, text: str, key: str | None) -> tuple[int, ...]:
        numbers: list[int] = []
        for span in filter(None, text.replace(" ", "").split(",")):
            ends = _LINE_SPAN.fullmatch(span)
            first = last = 0
            if ends:
                first, last = int(ends["first"]), int(ends["last"] or ends["first"])
            if not 1 <= first <= last <= MAX_SCAN_LINE - len(numbers):
                template = '{span:quoted} is not a span of lines, such as "7-28"'
                raise self.error(key, Message(template, span=span))
            numbers += range(first, last + 1)
        return tuple(numbers)

    def table(self, key: str, allowed: str | None = None, short: str | None = None) -> "Keys":
        """The table under a key. A bare value may stand for the table's key `short`."""
        value = self.data.get(key, {})
        if not isinstance(value, dict):
            if short is None:
                raise self._must_be(key, "a table")
            value = {short: value}
        return Keys(value, self.path, self._source, (*self._trail, key)).closed(allowed)

    def named_tables(
        self, key: str, allowed: str | None, short: str | None = None
    ) -> dict[str, "Keys"]:
        parent = self.table(key)
        return {name: parent.table(name, allowed, short) for name in parent}

    def tables(self, key: str, allowed: str | None, short: str | None = None) -> list["Keys"]:
        """The tables of an array, written `[[key]]`."""
        found = []
        items = self._get(key, (list,), f"a list, written [[{key}]]", [])
        for index, item in enumerate(items):
            if not isinstance(item, dict):
                if short is None:
                    raise self.error(
                        key, Message("each item of {key:quoted} must be a table", key=key)
                    )
                item = {short: item}
            trail = (*self._trail, key, index)
            found.append(Keys(item, self.path, self._source, trail).closed(allowed))
        return found

    def values(self, key: str) -> Frozen[Any]:
        """A table of free names whose values are made exact and immutable."""
        table = self.table(key)
        return Frozen({name: table._frozen(name, table.data[name]) for name in table})

    def _frozen(self, key: str, value: object) -> Any:
        if isinstance(value, dict):
            return Frozen({name: self._frozen(key, each) for name, each in value.items()})
        if isinstance(value, list):
            return tuple(self._frozen(key, each) for each in value)
        exact = parse_number(value) if isinstance(value, float) else value
        if not isinstance(exact, str | int | Fraction):
            raise self._must_be(key, "text, a number, true or false")
        return exact
