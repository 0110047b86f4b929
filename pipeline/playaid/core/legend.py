"""Turn a cell's printed text into its meaning, by the chart's own legend."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from playaid.core.codes import UNKNOWN, Code, read_codes
from playaid.core.errors import PlayaidError
from playaid.core.frozen import Frozen
from playaid.core.keys import Keys
from playaid.core.marks import Mark, MarkFinder, read_marks
from playaid.core.message import Message, Words

_BLANK_OF_TYPE: dict[type, object] = {bool: False, tuple: ()}


class Token(NamedTuple):
    """One code as it stands in a cell: `C2R2` is two."""

    code: Code
    slots: dict[str, str]
    end: int  # Where it ends in the cell's text.


class IllegalCell(PlayaidError):
    """Text that the legend cannot read. `code` is `illegal-code` or `undefined-mark`."""

    def __init__(self, cause: Words, code: str = "illegal-code") -> None:
        super().__init__(cause, code)


class Reading(NamedTuple):
    """One result: a whole cell, or one side of a pair. Its fields read as attributes."""

    text: str
    meaning: str
    fields: Frozen[Any]
    codes: tuple[str, ...] = ()
    marks: tuple[str, ...] = ()
    unknown: tuple[str, ...] = ()  # Fields whose value the scan does not give.
    tone: str = ""

    def __getattr__(self, name: str) -> Any:
        return field_attribute(self.fields, name)


def field_attribute(fields: Mapping[str, Any], name: str) -> Any:
    if name not in fields:
        raise AttributeError(f"This result has no {name!r}. Its fields are: {', '.join(fields)}")
    return fields[name]


def merge_fields(fields: dict[str, Any], more: Mapping[str, Any]) -> None:
    """Lists grow; any other value is replaced."""
    for name, value in more.items():
        earlier = fields.get(name)
        both_lists = isinstance(value, tuple) and isinstance(earlier, tuple)
        fields[name] = earlier + value if both_lists else value


class Legend:
    def __init__(self, chart: Keys) -> None:
        self.codes = read_codes(chart)
        self.marks = read_marks(chart)
        self.finder = MarkFinder(self.marks)
        self.defaults = self._blank_fields() | dict(chart.values("defaults"))

    def _blank_fields(self) -> dict[str, Any]:
        """What each field is in a cell that does not set it: false, an empty list or None."""
        blank: dict[str, Any] = {}
        for code in self.codes.values():
            for name, kind in code.slots:
                blank[name] = () if kind == "name" else None
        setters: list[Code | Mark] = [*self.codes.values(), *self.marks.values()]
        for setter in setters:
            for name, value in setter.sets.items():
                blank[name] = _BLANK_OF_TYPE.get(type(value))
        return blank

    def read(
        self, raw: str, *, prose: bool = False, codes: Iterable[str] = (), derived: bool = False
    ) -> Reading:
        """Read one result, held to `codes` if any. A `derived` one was made by a procedure."""
        bare, marks = self.finder.split(raw)
        self._refuse_undefined(marks)
        if not prose and _repeats_a_mark(bare, marks):
            raise IllegalCell(Message("{text:quoted} has the same mark twice", text=raw))
        text = self.finder.printed(raw)
        if bare == UNKNOWN:
            return Reading(text, "Unknown: the scan does not give this", Frozen(), (), marks)

        tokens = [] if prose else _tokens(bare, self._usable_codes(tuple(codes), derived))
        used = tuple(token.code.code for token in tokens)
        fields: dict[str, Any] = {}
        for token in tokens:
            merge_fields(fields, token.code.fields(token.slots))
        for mark in map(self.marks.__getitem__, marks):
            if mark.on and set(used).isdisjoint(mark.on):
                template = "{text:quoted} cannot carry the mark {mark:quoted}"
                raise IllegalCell(Message(template, text=bare, mark=mark.mark))
            merge_fields(fields, mark.sets)
        unknown = _blank_the_unknown(fields)

        meanings = [token.code.words(token.slots) for token in tokens]
        tone = next((token.code.tone for token in tokens if token.code.tone), "")
        meaning = "; ".join(filter(None, meanings))
        return Reading(text, meaning, Frozen(fields), used, marks, unknown, tone)

    def _refuse_undefined(self, marks: Iterable[str]) -> None:
        for mark in marks:
            if mark not in self.marks:
                cause = Message("the note {mark:quoted} is not defined", mark=mark)
                raise IllegalCell(cause, "undefined-mark")

    def _usable_codes(self, only: tuple[str, ...], derived: bool) -> list[Code]:
        codes = [code for code in self.codes.values() if derived or code.in_cells]
        return [code for code in codes if not only or code.code in only]


def _repeats_a_mark(bare: str, marks: tuple[str, ...]) -> bool:
    """`2 ^a ^a` is a slip, but each part of `2 ^a /1 ^a` may have its own."""
    has_parts = "/" in bare or " " in bare
    return len(set(marks)) < len(marks) and not has_parts


def _blank_the_unknown(fields: dict[str, Any]) -> tuple[str, ...]:
    """Empty each field whose value the scan does not give, and name them."""
    unknown = tuple(name for name, value in fields.items() if value in (UNKNOWN, (UNKNOWN,)))
    for name in unknown:
        fields[name] = _BLANK_OF_TYPE.get(type(fields[name]))
    return unknown


def _tokens(text: str, codes: Sequence[Code]) -> list[Token]:
    """Cut the text into codes, longest first, backing up where the rest will not read."""
    if not text:
        raise IllegalCell("the cell is blank", "blank-cell")
    pending: list[list[Token]] = [[]]
    tried: set[tuple[int, str]] = set()
    while pending:
        tokens = pending.pop()
        start, last = 0, ""
        if tokens:
            start, last = tokens[-1].end, tokens[-1].code.code
        start = len(text) - len(text[start:].lstrip())
        if start == len(text):
            return tokens
        if (start, last) not in tried:
            tried.add((start, last))
            # The best is pushed last, so that it is tried first.
            pending += [
                [*tokens, token] for token in reversed(_next_tokens(text, start, last, codes))
            ]
    raise IllegalCell(Message("{text:quoted} is not a result in this chart's legend", text=text))


def _next_tokens(text: str, start: int, last: str, codes: Sequence[Code]) -> list[Token]:
    """The codes that could stand here: the longest first, and then in the legend's order."""
    tokens = []
    for code in codes:
        if code.may_follow(last) and (found := code.match(text, start)):
            tokens.append(Token(code, found.groupdict(), found.end()))
    return sorted(tokens, key=lambda token: -token.end)
