"""The two ways playaid says no. Each holds its cause as data, and makes the words last."""

import os

from playaid.core.message import Words
from playaid.core.place import Place


class PlayaidError(Exception):
    """A refusal, worded for the person who asked."""

    def __init__(self, cause: Words = "", code: str = "refused") -> None:
        super().__init__(cause)
        self.cause = cause
        self.code = code


class DataError(PlayaidError):
    """A fault in one of a game's files."""

    def __init__(
        self,
        file: str | os.PathLike[str],
        line: int | None,
        cause: Words,
        code: str = "data",
        row: str | None = None,
        column: str | None = None,
    ) -> None:
        super().__init__(cause, code)
        self.args = (file, line, cause, code, row, column)  # So that it survives pickling.
        self.file = os.fspath(file)
        self.line = line
        self.row = row
        self.column = column

    @property
    def place(self) -> Place:
        return Place(self.file, self.line or 1)

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}"
