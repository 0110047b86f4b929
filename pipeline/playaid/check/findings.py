"""One thing that is wrong, or may be, and where it is."""

from typing import NamedTuple

from playaid.core.errors import DataError

ERROR = "error"
WARNING = "warning"


class Finding(NamedTuple):
    severity: str
    code: str
    file: str
    line: int
    row: str | None
    column: str | None
    # The first line says what is wrong. Any others say what to do, and may hold TOML to paste.
    message: str


def from_error(error: DataError) -> Finding:
    return Finding(
        ERROR, error.code, error.file, error.line or 1, error.row, error.column, error.cause
    )
