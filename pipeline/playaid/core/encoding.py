"""Turn bytes into text. This is the only place that does.

UTF-8 needs the standard library alone. Anything else is shown to chardet, once. A few accented
letters cannot tell one code page from another, so format 1 settles it: a file that is not Unicode
is Windows-1252. Where chardet would read it otherwise, the result says so and the user is told.
"""

import codecs
from pathlib import Path
from typing import NamedTuple

from playaid.core.errors import DataError, PlayaidError
from playaid.core.message import Message

UTF_8 = "UTF-8"
WINDOWS_1252 = "Windows-1252"

# chardet's own floor. A few lines of Russian or Japanese score above it, and one word about 0.02.
MIN_CONFIDENCE = 0.2

# What editors and spreadsheets save. DOS's cp850 is left out: chardet confidently takes English in
# Windows-1252 for it.
_CANDIDATES = (
    "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be",
    "cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257",
    "mac-roman", "cp866", "koi8-r", "cp932", "gb18030", "big5", "cp949",
)  # fmt: skip


class Decoded(NamedTuple):
    text: str  # Every line ends in a line feed, however the file ended it.
    encoding: str
    rival: str = ""  # An encoding that chardet prefers, and that gives another text.

    @property
    def is_unicode(self) -> bool:
        """If so, the bytes can mean only this text."""
        return _is_unicode(self.encoding)

    def first_accented_line(self) -> tuple[int, str]:
        """The number and text of the first line on which a wrong encoding would show."""
        for number, line in enumerate(self.text.split("\n"), 1):
            if not line.isascii():
                return number, line.strip()
        return 1, ""

    def reading(self) -> Message:
        """How the file was read, with a sample by which its owner can tell if that is right."""
        _, sample = self.first_accented_line()
        template = "read as {encoding}"
        if sample:
            template += ", which gives {sample:quoted}"
        if self.rival:
            template += ", though it may be {rival}"
        return Message(template, encoding=self.encoding, sample=sample, rival=self.rival)


def decode(
    data: bytes, path: Path, encoding: str | None = None, *, any_code_page: bool = False
) -> Decoded:
    """The text of a file, in the `encoding` given or else the one that is found.

    A game's own files keep to the encodings of format 1, so that their text and their pins never
    depend on a version of chardet. A file that is being imported may be in `any_code_page`.
    """
    if encoding is not None:
        return _decode_as(data, path, encoding)
    if is_utf_8(data):
        return _decode_as(data, path, UTF_8)

    import chardet

    found = chardet.detect(data, include_encodings=_CANDIDATES, max_bytes=len(data))
    guess = found["encoding"] or WINDOWS_1252
    is_confident = found["confidence"] >= MIN_CONFIDENCE
    if _is_unicode(guess) or (any_code_page and is_confident):
        return _decode_as(data, path, guess)

    _refuse_binary(data.decode("latin-1"), path)
    # Whole UTF-8 characters beside a bad byte mean damage, which any code page would garble.
    if not data.decode(UTF_8, "ignore").isascii():
        raise _not_text(data, path, guess)
    if _text_in(data, WINDOWS_1252) is not None:
        return _as_windows_1252(data, path, guess)
    if any_code_page:
        return _decode_as(data, path, guess)
    raise _not_text(data, path, guess)


def is_utf_8(data: bytes) -> bool:
    # Plain letters in UTF-16 are valid UTF-8 too, with a zero beside each.
    return b"\0" not in data and _text_in(data, UTF_8) is not None


def _as_windows_1252(data: bytes, path: Path, guess: str) -> Decoded:
    decoded = _decode_as(data, path, WINDOWS_1252)
    if _text_in(data, guess) in (_text_in(data, WINDOWS_1252), None):
        return decoded
    return decoded._replace(rival=guess)


def _not_text(data: bytes, path: Path, guess: str) -> DataError:
    template = "is not text in UTF-8, UTF-16 or Windows-1252"
    if guess != WINDOWS_1252:
        template += " (it may be {rival})"
    cause = Message(template + "; save it as UTF-8", rival=guess)
    return DataError(path, _first_bad_line(data, UTF_8), cause, "encoding")


def _decode_as(data: bytes, path: Path, encoding: str) -> Decoded:
    _refuse_unknown(encoding)
    text = _text_in(data, encoding)
    # UTF-16 read as a code page is full of zeros.
    if text is None or ("\0" in text and not _is_unicode(encoding)):
        cause = Message("is not text in {encoding}; save it as UTF-8", encoding=encoding)
        raise DataError(path, _first_bad_line(data, encoding), cause, "encoding")
    _refuse_binary(text, path)
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return Decoded(text.rstrip("\x1a"), encoding)  # DOS ends a file with Ctrl-Z.


def _text_in(data: bytes, encoding: str) -> str | None:
    try:
        text = data.decode(encoding)
        text.encode()  # A few codecs let half of a surrogate pair through.
    except UnicodeError:
        return None
    return text


def _first_bad_line(data: bytes, encoding: str) -> int:
    try:
        data.decode(encoding)
    except UnicodeError as error:
        return data.count(b"\n", 0, getattr(error, "start", 0)) + 1
    return 1


def _is_unicode(encoding: str) -> bool:
    return codecs.lookup(encoding).name.startswith(("utf-8", "utf-16", "utf-32"))


def _refuse_unknown(encoding: str) -> None:
    try:
        "a".encode(encoding)
    except (LookupError, ValueError):
        cause = Message(
            "{encoding:quoted} is not an encoding of text. "
            "Name one such as utf-8, utf-16, windows-1250, windows-1251, mac-roman or shift-jis.",
            encoding=encoding,
        )
        raise PlayaidError(cause, "encoding") from None


def _refuse_binary(text: str, path: Path) -> None:
    if "\0" in text:
        raise DataError(path, None, "is a binary file, not text; save it as UTF-8 text", "binary")
