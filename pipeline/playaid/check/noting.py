"""Keep going after a step fails, so that one run gives every finding."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playaid.core.errors import DataError, PlayaidError
from playaid.core.findings import Finding, Spot
from playaid.core.message import Message
from playaid.core.place import Place


def whole_file(path: Path) -> Spot:
    return Spot(Place(str(path), 1))


@contextmanager
def noting(findings: list[Finding], file: Path) -> Iterator[None]:
    """Turn whatever stops a step into a finding. One that names no file is put down to `file`."""
    try:
        yield
    except DataError as error:
        findings.append(Finding.from_error(error))
    except PlayaidError as error:
        findings.append(whole_file(file).error("data", error.cause))
    except OSError as error:
        cause = Message("cannot be read: {reason}", reason=str(error))
        findings.append(whole_file(file).error("unreadable", cause))
