"""The two ways playaid says no."""

import os


class PlayaidError(Exception):
    """A refusal, worded for the person who asked."""


class DataError(PlayaidError):
    """A fault in one of a game's files."""

    def __init__(
        self,
        file: str | os.PathLike[str],
        line: int | None,
        cause: str,
        code: str = "data",
        row: str | None = None,
        column: str | None = None,
    ) -> None:
        super().__init__(file, line, cause, code, row, column)
        self.file = os.fspath(file)
        self.line = line
        self.cause = cause
        self.code = code
        self.row = row
        self.column = column

    def __str__(self) -> str:
        return f"{self.file}:{self.line or 1}: {self.cause}"
