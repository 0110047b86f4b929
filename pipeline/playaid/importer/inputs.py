"""Make scans of the files given, or say why one cannot be."""

import re
from functools import cached_property
from pathlib import Path

from playaid.core.errors import DataError, PlayaidError
from playaid.core.files import read_bytes, read_text
from playaid.core.keys import MAX_SCAN_LINE
from playaid.core.names import slug
from playaid.core.place import Place
from playaid.sources.scan import SourceLine

MAX_NAME_LENGTH = 60

_OCR_FIRST = "playaid does no OCR: run an OCR tool on it (such as tesseract), and import the text"
_NOT_TEXT = {
    rb"%PDF-": (
        "is a PDF. Take its text out first (pdftotext -layout FILE.pdf), or run an OCR tool on it "
        "if it is a scan, and import the text"
    ),
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP|BM....\0\0|....ftyp": (
        f"is a picture, and {_OCR_FIRST}"
    ),
    rb"\xd0\xcf\x11\xe0": "is an old or locked Office file. Save it as .xlsx, CSV or HTML",
    rb"\{\\rtf": "is rich text. Save it as HTML or plain text",
}
# Names that Windows keeps for devices.
_DEVICE = r"con|prn|aux|nul|com\d|lpt\d"


class InputFile:
    """One scan: a text file as it came, or one sheet of a workbook written out as CSV."""

    def __init__(
        self, origin: str, name: str, suffix: str, data: bytes, text: str, remark: str = ""
    ) -> None:
        self.origin = origin  # What to call it in a message.
        self.name = name  # The title of a table that has no other.
        self.suffix = suffix
        self.data = data
        self.text = text
        self.remark = remark  # What was assumed in reading it.
        self.file = ""  # Its place in the game's folder, once that is chosen.

    @cached_property
    def lines(self) -> list[SourceLine]:
        texts = enumerate(self.text.split("\n"), 1)
        return [SourceLine(Place(self.file, number), text, text) for number, text in texts]


def safe_name(text: str, fallback: str) -> str:
    """A name for a file or folder that holds on every system, and leads nowhere else."""
    name = slug(re.sub(r"(?<=\w)['’](?=\w)", "", text))
    while len(name.encode()) > MAX_NAME_LENGTH:
        name = name.rpartition("-")[0] or name[: min(len(name) - 1, MAX_NAME_LENGTH)]
    return f"{name}-{fallback}" if re.fullmatch(_DEVICE, name) else name or fallback


def read_inputs(path: Path, encoding: str | None = None) -> list[InputFile]:
    if path.is_dir():
        raise PlayaidError(f"{path} is a folder. Name the files in it: {path / '*'}")
    with path.open("rb") as file:
        start = file.read(16) if path.is_file() else b""
    for magic, cause in _NOT_TEXT.items():
        if re.match(magic, start, re.S):
            raise PlayaidError(f"{path} {cause}.")
    data = read_bytes(path)
    if data.startswith(b"PK\x03\x04"):
        from playaid.importer.workbook import sheets

        return [
            InputFile(f"{path} [{title}]", name, ".csv", text.encode(), text)
            for title, name, text in sheets(path, data)
        ]
    data, text, remark = _decoded(path, data)
    if text.count("\n") >= MAX_SCAN_LINE:
        raise DataError(path, MAX_SCAN_LINE, f"is past the limit of {MAX_SCAN_LINE:,} lines")
    suffix = path.suffix.lower()
    kept = suffix if suffix in (".csv", ".tsv", ".md", ".html", ".htm") else ".txt"
    return [InputFile(str(path), path.stem, kept, data, text, remark)]


def _decoded(path: Path, data: bytes) -> tuple[bytes, str, str]:
    """The bytes to store and their text. An encoding that playaid cannot read becomes UTF-8."""
    if not path.is_file():
        raise PlayaidError(f"{path} is not a plain file. Save its text to one, and import that.")
    try:
        text = read_text(path)
    except DataError as error:
        if error.code != "encoding" or not (encoding := _other_encoding(data, "")):
            raise
    else:
        if text.isascii() or text.encode("cp1252", "replace")[:1] != data[:1] or _is_utf8(data):
            return data, text, ""
        if b"\0" in data or not (encoding := _other_encoding(data, text)):
            return data, text, ""
    text = data.decode(encoding).replace("\r\n", "\n").replace("\r", "\n")
    return text.encode(), text, f"read as {encoding}, and stored as UTF-8: check its accents"


def _is_utf8(data: bytes) -> bool:
    return data.decode("utf-8", "ignore").encode() == data


def _other_encoding(data: bytes, western: str) -> str:
    """A better guess than Windows-1252, where that fails or gives nonsense."""
    latin = data.decode("latin-1")
    if not re.search(r"[\x80-\xff]{3}|(?:[\x81-\x9f][@-~]){2}", latin):
        # A Mac's two dashes, or its small accented letters; and the accented letters of DOS.
        if re.search(r"(?<![A-Za-z])[ÐÑ]|[ÐÑ](?![A-Za-z])|[a-z][\x87-\x8f\x9a\x9f][a-z]", latin):
            return "mac_roman"
        if re.search(r"[A-Za-z][\x81\x82\x84\x94][a-z]", latin):
            return "cp850"
        if western:
            return ""
    if len(data.decode("utf-8", "ignore").encode()) > len(data) - 3:
        return ""  # UTF-8 with a damaged byte.
    from charset_normalizer import from_bytes

    best = from_bytes(data).best()
    return best.encoding if best and best.encoding != "cp1252" else ""
