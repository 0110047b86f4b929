"""Turn a cell's printed text into its meaning, by the chart's own legend."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from playaid.core.codes import UNKNOWN, Code, read_codes
from playaid.core.errors import PlayaidError
from playaid.core.frozen import Frozen
from playaid.core.keys import Keys
from playaid.core.marks import MarkFinder, read_marks
from playaid.core.message import Words
from playaid.core.words import quoted

Token = tuple[Code, dict[str, str]]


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
            blank |= {name: () if kind == "name" else None for name, kind in code.slots}
        for sets in [c.sets for c in self.codes.values()] + [m.sets for m in self.marks.values()]:
            for name, value in sets.items():
                blank[name] = {bool: False, tuple: ()}.get(type(value))
        return blank

    def read(
        self, raw: str, *, prose: bool = False, codes: Iterable[str] = (), derived: bool = False
    ) -> Reading:
        """Read one result, held to `codes` if any. A `derived` one was made by a procedure."""
        bare, marks = self.finder.split(raw)
        for mark in marks:
            if mark not in self.marks:
                raise IllegalCell(f"the note {quoted(mark)} is not defined", "undefined-mark")
        if len(set(marks)) < len(marks) and not prose and "/" not in bare and " " not in bare:
            raise IllegalCell(f"{quoted(raw)} has the same mark twice")
        text = self.finder.printed(raw)
        if bare == UNKNOWN:
            return Reading(text, "Unknown: the scan does not give this", Frozen(), (), marks)
        tokens = [] if prose else self._tokens(bare, tuple(codes), derived)
        used = tuple(code.code for code, _ in tokens)
        fields: dict[str, Any] = {}
        for code, slots in tokens:
            merge_fields(fields, code.fields(slots))
        for mark in marks:
            if self.marks[mark].on and not set(used) & set(self.marks[mark].on):
                raise IllegalCell(f"{quoted(bare)} cannot carry the mark {quoted(mark)}")
            merge_fields(fields, self.marks[mark].sets)
        unknown = tuple(name for name, value in fields.items() if value in (UNKNOWN, (UNKNOWN,)))
        fields |= {name: () if fields[name] == (UNKNOWN,) else None for name in unknown}
        words = "; ".join(filter(None, (code.words(slots) for code, slots in tokens)))
        tone = next((code.tone for code, _ in tokens if code.tone), "")
        return Reading(text, words, Frozen(fields), used, marks, unknown, tone)

    def _tokens(self, text: str, only: tuple[str, ...], derived: bool) -> list[Token]:
        """Cut the text into codes, longest first, backing up where the rest will not read."""
        if not text:
            raise IllegalCell("the cell is blank", "blank-cell")
        usable = [
            code
            for code in self.codes.values()
            if (derived or code.in_cells) and (not only or code.code in only)
        ]
        pending: list[tuple[int, list[Token]]] = [(0, [])]
        tried: set[tuple[int, str]] = set()
        while pending:
            start, tokens = pending.pop()
            while start < len(text) and text[start].isspace():
                start += 1
            if start == len(text):
                return tokens
            last = tokens[-1][0].code if tokens else ""
            if (start, last) in tried:
                continue
            tried.add((start, last))
            matches = [
                (found[0], [*tokens, (code, found[1])])
                for code in reversed(usable)
                if (last in code.after or "any" in code.after if last else code.first)
                and (found := code.match(text, start))
            ]
            pending += sorted(matches, key=lambda match: match[0])
        raise IllegalCell(f"{quoted(text)} is not a result in this chart's legend")
