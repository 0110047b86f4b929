"""Read a game's files within a limit of size, and write files whole or not at all."""

import os
import warnings
from pathlib import Path

from playaid.core.encoding import Decoded, decode
from playaid.core.errors import DataError, PlayaidError
from playaid.core.message import Message

MAX_FILE_BYTES = 2_000_000


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        cause = Message("cannot be read: {reason}", reason=error.strerror)
        raise DataError(path, None, cause, "unreadable") from None
    if len(data) > MAX_FILE_BYTES:
        cause = Message("is larger than the limit of {limit} MB", limit=MAX_FILE_BYTES // 1_000_000)
        raise DataError(path, None, cause, "too-large")
    return data


def read_text(path: Path) -> str:
    """The text of one of a game's files. A `UnicodeWarning` names any code page used."""
    decoded = decode(read_bytes(path), path)
    if not decoded.is_unicode:
        warnings.warn(UnicodeWarning(not_utf_8(path, decoded)), stacklevel=1)
    return decoded.text


def not_utf_8(path: Path, decoded: Decoded) -> DataError:
    """What the owner of a file in a code page is told."""
    line, _ = decoded.first_accented_line()
    cause = Message("is not UTF-8. It was {reading}. Save it as UTF-8", reading=decoded.reading())
    return DataError(path, line, cause, "encoding")


def write_whole(path: Path, content: str | bytes) -> None:
    """Write beside the file and then rename, so that a reader finds the old file or the new."""
    if isinstance(content, str):
        content = content.encode()
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(content)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        cause = Message("{path} cannot be written: {reason}", path=path, reason=error.strerror)
        raise PlayaidError(cause, "unwritable") from None
