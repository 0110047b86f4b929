"""Read text however it was saved, and write files whole or not at all."""

import codecs
import os
from pathlib import Path

from playaid.core.errors import DataError, PlayaidError

MAX_FILE_BYTES = 2_000_000

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise DataError(path, None, f"cannot be read: {error.strerror}", "unreadable") from None
    if len(data) > MAX_FILE_BYTES:
        limit = f"{MAX_FILE_BYTES // 1_000_000} MB"
        raise DataError(path, None, f"is larger than the limit of {limit}", "too-large")
    return data


def read_text(path: Path) -> str:
    """The file's text, with every line ending as a line feed."""
    data = read_bytes(path)
    try:
        text = data.decode(_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        cause = "is not text in UTF-8, UTF-16 or Windows-1252; save it as UTF-8"
        raise DataError(path, line, cause, "encoding") from None
    if "\0" in text:
        raise DataError(path, None, "is a binary file, not text; save it as UTF-8 text", "binary")
    return text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def _encoding(data: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    # UTF-16 with no mark has a zero in nearly every other byte.
    for offset, encoding in ((1, "utf-16-le"), (0, "utf-16-be")):
        if data[offset::2].count(0) > len(data) * 0.3 > data[1 - offset :: 2].count(0) * 4:
            return encoding
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        # Real UTF-8 characters beside a bad byte mean damage, not another encoding.
        return "cp1252" if data.decode("utf-8", "ignore").isascii() else "utf-8"
    return "utf-8"


def write_whole(path: Path, content: str | bytes) -> None:
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(content.encode() if isinstance(content, str) else content)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise PlayaidError(f"{path} cannot be written: {error.strerror}") from None
