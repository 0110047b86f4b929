"""Read TOML with a closed set of keys, and say where a wrong one is."""

import re
import tomllib
from collections.abc import Collection, Iterator, Mapping
from fractions import Fraction
from pathlib import Path
from typing import Any

from playaid.core.errors import DataError
from playaid.core.files import read_text
from playaid.core.frozen import Frozen
from playaid.core.message import Words
from playaid.core.names import suggestion
from playaid.core.numbers import parse_number
from playaid.core.words import listing, quoted

MAX_NESTING = 12
MAX_SCAN_LINE = 100_000

Trail = tuple[str | int, ...]


def read_toml(path: Path, allowed: str | None) -> "Keys":
    text = read_text(path)
    try:
        data = tomllib.loads(text)
    except RecursionError:
        raise DataError(path, 1, f"nests past the limit of {MAX_NESTING} levels", "toml") from None
    except ValueError as error:
        place = re.search(r"at line (\d+)", str(error))
        line = int(place[1]) if place else text.rstrip().count("\n") + 1
        hint = _pasted_sign(text.split("\n")[line - 1])
        raise DataError(path, line, f"is not valid TOML: {error}{hint}", "toml") from None
    if _depth(data, MAX_NESTING) > MAX_NESTING:
        raise DataError(path, 1, f"nests past the limit of {MAX_NESTING} levels", "toml")
    return Keys(data, path, text).closed(allowed)


def _pasted_sign(line: str) -> str:
    """Word processors and web pages put in signs that look like TOML's own."""
    outside_quotes = re.sub(r'"[^"]*"', "", line)
    if re.search("[“”„‘’]", outside_quotes):
        return '. The line has curly quotes: type straight ones (")'
    if re.search(r"[^\S \t\r]", outside_quotes):
        return ". The line has a no-break or other special space: type a plain one"
    return ""


def _depth(value: object, room: int) -> int:
    if not isinstance(value, dict | list):
        return 0
    children = value.values() if isinstance(value, dict) else value
    return 1 + max((_depth(child, room - 1) for child in children), default=0) if room else 1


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
        if allowed is not None:
            known = allowed.split()
            for key in self.data:
                if key not in known:
                    cause = f"unknown key {quoted(key)}. {suggestion(key, known)}"
                    raise self.error(key, cause, "unknown-key")
        return self

    def error(self, key: str | None, cause: Words, code: str = "toml") -> DataError:
        return DataError(self.path, self.line(key), cause, code)

    def line(self, key: str | None = None) -> int:
        """Where a key is written. tomllib keeps no positions, so this follows the names down."""
        source, place = self._source, 0
        trail = (*self._trail, key) if key else self._trail
        for step, following in zip(trail, (*trail[1:], None), strict=False):
            if isinstance(step, int):
                continue
            name = re.escape(step)
            named = rf"""(?:^|(?<=[\[.{{,])) *(?:{name}|"{name}"|'{name}') *"""
            found = list(re.compile(named + r"\]\]", re.M).finditer(source, place))
            if isinstance(following, int) and following < len(found):
                place = found[following].start()
            elif match := re.compile(named + r"[=.\]]", re.M).search(source, place):
                place = match.start()
        return source.count("\n", 0, place) + 1

    def _get(self, key: str, kind: type | tuple[type, ...], what: str, default: Any) -> Any:
        value = self.data.get(key, default)
        if value is None:
            raise self.error(None, f"the key {quoted(key)} is missing")
        if not isinstance(value, kind) or (isinstance(value, bool) and kind is not bool):
            raise self.error(key, f"{quoted(key)} must be {what}")
        return value

    def text(self, key: str, default: str | None = None) -> str:
        """A key with no default is required. A bare whole number is taken as its digits."""
        return str(self._get(key, (str, int), "text in quotes", default))

    def title(self) -> str:
        if not (title := self.text("title")).strip():
            raise self.error("title", "the title is empty")
        return title

    def flag(self, key: str, default: bool = False) -> bool:
        return bool(self._get(key, bool, "true or false", default))

    def whole(self, key: str, default: int | None = None) -> int:
        return int(self._get(key, int, "a whole number", default))

    def number(self, key: str) -> Fraction | None:
        value = parse_number(self.data.get(key))
        if value is None and key in self:
            raise self.error(key, f'{quoted(key)} must be a number, such as 2 or "1/2"')
        return value

    def choice(self, key: str, choices: Collection[str], default: str | None = None) -> str:
        value = self.text(key, default)
        if value not in choices and value != default:
            options = listing(map(quoted, choices))
            raise self.error(key, f"{quoted(key)} must be {options}, not {quoted(value)}")
        return value

    def texts(self, key: str) -> tuple[str, ...]:
        """A list of texts, or one text alone."""
        value = self.data.get(key, [])
        values = value if isinstance(value, list) else [value]
        if not all(type(each) in (str, int) for each in values):
            raise self.error(key, f"{quoted(key)} must be text, or a list of texts")
        return tuple(map(str, values))

    def lines(self, key: str = "lines") -> tuple[int, ...]:
        """Line numbers of a scan, written like `"3, 7-28"`."""
        return self.line_span(self.text(key, ""), key)

    def line_span(self, text: str, key: str | None) -> tuple[int, ...]:
        numbers: list[int] = []
        for span in filter(None, text.replace(" ", "").split(",")):
            ends = span.split("-")
            if not (
                len(ends) <= 2
                and all(end.isascii() and end.isdigit() and len(end) < 8 for end in ends)
                and 1 <= int(ends[0]) <= int(ends[-1]) <= MAX_SCAN_LINE - len(numbers)
            ):
                raise self.error(key, f'{quoted(span)} is not a span of lines, such as "7-28"')
            numbers += range(int(ends[0]), int(ends[-1]) + 1)
        return tuple(numbers)

    def table(self, key: str, allowed: str | None = None, short: str | None = None) -> "Keys":
        """The table under a key. A bare value may stand for the table's key `short`."""
        value = self.data.get(key, {})
        if not isinstance(value, dict):
            if short is None:
                raise self.error(key, f"{quoted(key)} must be a table")
            value = {short: value}
        return Keys(value, self.path, self._source, (*self._trail, key)).closed(allowed)

    def named_tables(self, key: str, allowed: str, short: str | None = None) -> dict[str, "Keys"]:
        parent = self.table(key)
        return {name: parent.table(name, allowed, short) for name in parent}

    def tables(self, key: str, allowed: str | None, short: str | None = None) -> list["Keys"]:
        """The tables of an array, written `[[key]]`."""
        found = []
        for index, value in enumerate(self._get(key, list, f"a list, written [[{key}]]", [])):
            if not isinstance(value, dict) and short is None:
                raise self.error(key, f"each item of {quoted(key)} must be a table")
            data = value if isinstance(value, dict) else {short or "": value}
            trail = (*self._trail, key, index)
            found.append(Keys(data, self.path, self._source, trail).closed(allowed))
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
            raise self.error(key, f"{quoted(key)} must be text, a number, true or false")
        return exact
