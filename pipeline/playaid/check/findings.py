"""One thing that is wrong, or may be, and where it is."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from playaid.core.errors import DataError, PlayaidError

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


class Spot(NamedTuple):
    """A cell, a label or a whole line of a CSV."""

    file: str
    line: int
    row: str | None = None
    column: str | None = None
    row_noun: str = "row"
    side: str = ""

    def __str__(self) -> str:
        parts = (
            self.row is not None and f"{self.row_noun} {self.row}".strip(),
            self.column is not None and f"column {self.column}".strip(),
            self.side,
        )
        return ", ".join(part for part in parts if part).replace("\n", " ")

    def finding(self, code: str, cause: str, severity: str = ERROR) -> Finding:
        message = f"{self}: {cause}" if str(self) else cause
        return Finding(severity, code, self.file, self.line, self.row, self.column, message)


def from_error(error: DataError, severity: str = ERROR) -> Finding:
    line = error.line or 1
    return Finding(
        severity, error.code, error.file, line, error.row, error.column, str(error.cause)
    )


@contextmanager
def noting(findings: list[Finding], file: Path) -> Iterator[None]:
    """Turn whatever stops a step into a finding, so that the other steps still run."""
    try:
        yield
    except DataError as error:
        findings.append(from_error(error))
    except PlayaidError as error:
        findings.append(Spot(str(file), 1).finding("data", str(error)))
    except OSError as error:
        findings.append(Spot(str(file), 1).finding("unreadable", f"cannot be read: {error}"))
