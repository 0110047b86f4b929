"""One thing that is wrong in a game's files, or may be, kept as data until it is printed.

>>> cell = Spot(Place("fire.csv", 5), Subject(row="5", column="14-18", row_noun="roll"))
>>> finding = cell.error(
...     "missing-mark", Message("{text:quoted} has no asterisk", text="2"), "Restore it."
... )
>>> finding.code, finding.column, finding.details["text"]
('missing-mark', '14-18', '2')
>>> print(finding.message)
roll 5, column 14-18: "2" has no asterisk
Restore it.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

from playaid.core.errors import DataError
from playaid.core.message import Message, Words
from playaid.core.place import Place

ERROR = "error"
WARNING = "warning"


class Subject(NamedTuple):
    """The part of a chart that is meant: a cell, or a label if only a row or a column is given."""

    row: str | None = None
    column: str | None = None
    side: str = ""
    row_noun: str = "row"  # What the chart calls a row, such as "roll".

    def __str__(self) -> str:
        parts = []
        if self.row is not None:
            parts.append(f"{self.row_noun} {self.row}".strip())
        if self.column is not None:
            parts.append(f"column {self.column}".strip())
        if self.side:
            parts.append(self.side)
        return ", ".join(parts).replace("\n", " ")


WHOLE_LINE = Subject()


class Finding(NamedTuple):
    code: str
    place: Place
    cause: Words
    subject: Subject = WHOLE_LINE
    advice: tuple[Words, ...] = ()  # What to do. Each starts a line, and may be TOML to paste.
    severity: str = ERROR
    cause_stands_alone: bool = False  # If not, the subject is printed before it.

    @classmethod
    def from_error(cls, error: DataError, severity: str = ERROR) -> "Finding":
        subject = Subject(error.row, error.column)
        return cls(error.code, error.place, error.cause, subject, (), severity, True)

    @property
    def file(self) -> str:
        return self.place.file

    @property
    def line(self) -> int:
        return self.place.line

    @property
    def row(self) -> str | None:
        return self.subject.row

    @property
    def column(self) -> str | None:
        return self.subject.column

    @property
    def details(self) -> Mapping[str, Any]:
        if isinstance(self.cause, Message):
            return self.cause.details
        return {}

    def advised(self, *advice: Words) -> "Finding":
        return self._replace(advice=(*self.advice, *advice))

    @property
    def headline(self) -> Words:
        """What is wrong, and in which row and column."""
        if self.cause_stands_alone or self.subject[:3] == WHOLE_LINE[:3]:
            return self.cause
        return Message("{subject}: {cause}", subject=self.subject, cause=self.cause)

    @property
    def message(self) -> str:
        """The headline and the advice as words, for printing only."""
        return "\n".join(str(words) for words in (self.headline, *self.advice))


class Spot(NamedTuple):
    """Where a finding would point: a line of a file, and the cell or label that is meant."""

    place: Place
    subject: Subject = WHOLE_LINE

    def error(self, code: str, cause: Words, *advice: Words) -> Finding:
        return Finding(code, self.place, cause, self.subject, advice, ERROR)

    def warning(self, code: str, cause: Words, *advice: Words) -> Finding:
        return Finding(code, self.place, cause, self.subject, advice, WARNING)
