"""Make scans of the files given, or say why one cannot be."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from playaid.core.encoding import UTF_8, Decoded, decode, is_utf_8
from playaid.core.errors import DataError, PlayaidError
from playaid.core.files import read_bytes
from playaid.core.keys import MAX_SCAN_LINE
from playaid.core.message import Message, Words
from playaid.core.names import slug
from playaid.core.sheet import format_sheet, past_limit
from playaid.core.table import SourceLine, source_lines

MAX_NAME_LENGTH = 60  # In bytes.

_KEPT_SUFFIXES = (".csv", ".tsv", ".md", ".html", ".htm")  # Any other scan is stored as .txt.
_ZIP = b"PK\x03\x04"
# How a file that is not text starts, and what to do about it. Pictures and PDFs never get here.
_START_LENGTH = 16
_NOT_TEXT = {
    rb"....ftyp": "{path} is a HEIC picture or a film. Save it as a JPEG or a PNG.",
    rb"\xd0\xcf\x11\xe0": "{path} is an old or locked Office file. Save it as .xlsx, CSV or HTML.",
    rb"\{\\rtf": "{path} is rich text. Save it as HTML or plain text.",
}
# Names that Windows keeps for devices.
_DEVICE = r"con|prn|aux|nul|com\d|lpt\d"
# Where a browser means another encoding by a name than Python does, or Python lacks the name.
_PYTHONS_NAMES = {
    "Shift_JIS": "cp932", "EUC-KR": "cp949", "GBK": "gb18030", "Big5": "big5hkscs",
    "x-mac-cyrillic": "mac-cyrillic", "windows-874": "cp874", "ISO-8859-8-I": "iso-8859-8",
}  # fmt: skip
_APOSTROPHE = r"(?<=\w)['’](?=\w)"


@dataclass(eq=False)
class InputFile:
    """One scan: a text file, or one sheet of a workbook written out as CSV."""

    origin: str  # What to call it in a message.
    name: str  # The title of a table that has no other.
    suffix: str
    data: bytes  # What is stored.
    text: str
    remark: Words = ""  # How it was read, if not as UTF-8. It follows "The file was".
    file: str = ""  # Its place in the game's folder, once that is chosen.
    hidden: list[Message] = field(default_factory=list)  # What a page hides in its tables.

    @cached_property
    def lines(self) -> list[SourceLine]:
        return source_lines(self.text, self.file)

    @property
    def is_named_as_csv(self) -> bool:
        return self.suffix in (".csv", ".tsv")


def safe_name(text: str, fallback: str) -> str:
    """A name for a file or folder that holds on every system, and leads nowhere else."""
    name = slug(re.sub(_APOSTROPHE, "", text))
    while len(name.encode()) > MAX_NAME_LENGTH:
        without_last_word = name.rpartition("-")[0]
        name = without_last_word or name[: min(len(name) - 1, MAX_NAME_LENGTH)]
    if re.fullmatch(_DEVICE, name):
        return f"{name}-{fallback}"
    return name or fallback


def read_inputs(path: Path, encoding: str | None, remarks: list[Message]) -> list[InputFile]:
    """The scans that a file gives: itself, or each sheet of a workbook.

    What a workbook hides, or does not give, is added to `remarks`.
    """
    _refuse_other_formats(path)
    data = read_bytes(path)
    if data.startswith(_ZIP):
        return _workbook_scans(path, data, remarks)
    return [_text_scan(path, data, encoding)]


def refuse_unless_plain_file(path: Path) -> None:
    if path.is_dir():
        template = "{path} is a folder. Name the files in it: {files}"
        raise PlayaidError(Message(template, path=path, files=path / "*"))
    if path.exists() and not path.is_file():
        template = "{path} is not a plain file. Save its text to one, and import that."
        raise PlayaidError(Message(template, path=path))


def _refuse_other_formats(path: Path) -> None:
    """Before the limit of size, which such a file would most often be refused for instead."""
    with path.open("rb") as file:
        start = file.read(_START_LENGTH)
    for pattern, template in _NOT_TEXT.items():
        if re.match(pattern, start, re.S):
            raise PlayaidError(Message(template, path=path), "not-text")


def _workbook_scans(path: Path, data: bytes, remarks: list[Message]) -> list[InputFile]:
    # Imported late, so that a text file does not wait for openpyxl.
    from playaid.importer.workbook import read_workbook

    scans = []
    for sheet in read_workbook(path, data, remarks):
        text = format_sheet(sheet.rows)
        scans.append(InputFile(sheet.origin, sheet.name, ".csv", text.encode(), text))
    return scans


def _text_scan(path: Path, data: bytes, encoding: str | None) -> InputFile:
    if encoding is None:
        encoding = _declared_encoding(data)
    decoded = _decoded(path, data, encoding)
    if decoded.text.count("\n") >= MAX_SCAN_LINE:
        raise DataError(path, MAX_SCAN_LINE, past_limit(MAX_SCAN_LINE, "lines"), "too-large")
    suffix = path.suffix.lower()
    if suffix not in _KEPT_SUFFIXES:
        suffix = ".txt"
    scan = InputFile(str(path), path.stem, suffix, data, decoded.text)
    if _shows_its_encoding(path, data, decoded):
        if decoded.encoding != UTF_8:
            scan.remark = decoded.reading()
        return scan
    scan.data = decoded.text.encode()
    template = "{reading}. It is stored as UTF-8"
    if encoding is None:
        template += ". If that text is wrong, remove what this import added and give --encoding"
    scan.remark = Message(template, reading=decoded.reading())
    return scan


def _declared_encoding(data: bytes) -> str | None:
    """What a web page says in its `<meta charset>`.

    A page that is UTF-8 is read so whatever it says, since an editor that saves it again leaves
    the old declaration in place.
    """
    if is_utf_8(data) or b"<meta" not in data.lower():
        return None
    # Imported late, so that a scan with no HTML does not wait for the parser.
    from turbohtml import parse

    page = parse(data, positions=False)
    name = page.encoding
    if name is None or name == UTF_8 or page.encoding_confidence != "certain":
        return None
    return _PYTHONS_NAMES.get(name, name)


def _decoded(path: Path, data: bytes, encoding: str | None) -> Decoded:
    try:
        decoded = decode(data, path, encoding, any_code_page=True)
    except DataError as error:
        if error.code != "encoding":
            raise
        cause = Message("{cause}, or name its encoding with --encoding", cause=error.cause)
        raise DataError(path, error.line, cause, error.code) from None
    if not decoded.is_unicode and not data.isascii() and is_utf_8(data):
        template = "is UTF-8, which {encoding} would garble. Leave out --encoding"
        cause = Message(template, encoding=decoded.encoding)
        raise DataError(path, decoded.first_accented_line()[0], cause, "encoding")
    return decoded


def _shows_its_encoding(path: Path, data: bytes, decoded: Decoded) -> bool:
    """Whether the bytes can be stored as they are: a game reads the same text, with no guess."""
    if not decoded.is_unicode:
        return False
    try:
        return decode(data, path).text == decoded.text
    except DataError:
        return False
