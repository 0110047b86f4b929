"""A scan's lines, as they are and as corrected."""

import hashlib
import re
from collections.abc import Iterable

from playaid.core.corrections import Entry
from playaid.core.errors import DataError
from playaid.core.files import read_text
from playaid.core.game import Game
from playaid.core.keys import Keys
from playaid.core.message import Message, Words
from playaid.core.names import suggestion
from playaid.core.place import Place
from playaid.core.table import SourceCell, SourceLine
from playaid.sources.boxes import read_boxes

# Stands in a scan where the printed chart has prose, which the TOML restates.
PROSE = "[…]"

_MOST_CLOSING_BREAKS = 1000


def checksum(text: str) -> str:
    """Of the text as `read_text` gives it, so line ends and encoding make no difference."""
    return "sha256:" + hashlib.sha256(text.encode()).hexdigest()


def scan_file(game: Game, keys: Keys, default: str = "") -> str:
    """The scan that a table of keys names. The game's first need not be named."""
    file = keys.text("file", default)
    if not file and game.checksums:
        return next(iter(game.checksums))
    if file not in game.checksums:
        hint = suggestion(file, game.checksums)
        cause = Message("game.toml lists no scan {file:quoted}. {hint}", file=file, hint=hint)
        raise keys.error("file", cause, "reference")
    return file


def read_scan(game: Game, file: str) -> str:
    path = game.folder / file
    if not path.resolve().is_relative_to(game.folder.resolve()):
        raise game.keys.table("scans").error(file, "a scan must be inside the game's folder")
    return _ending_as_pinned(read_text(path), game.checksums.get(file))


def _ending_as_pinned(text: str, pin: str | None) -> str:
    """Editors and pre-commit's end-of-file-fixer add or drop line breaks at the end of a file.

    If that is the only change, the scan is read as it was, so its lines keep their numbers too.
    """
    if checksum(text) == pin:
        return text
    body = text.rstrip("\n")
    digest = hashlib.sha256(body.encode())
    for breaks in range(_MOST_CLOSING_BREAKS + 1):
        if f"sha256:{digest.hexdigest()}" == pin:
            return body + "\n" * breaks
        digest.update(b"\n")
    return text


def without_html(line: SourceLine) -> SourceLine:
    """What a line inside a web page's `<pre>` shows."""
    from turbohtml import parse_fragment  # Late, so that other games do not wait for it.

    text, scanned = (parse_fragment(each).text for each in (line.text, line.scanned))
    return line._replace(text=text, scanned=scanned)


def cropped(line: SourceLine, first: int, last: int) -> SourceLine:
    """The part of a line that is in one column of the page. Characters count from 1."""
    text, scanned = (each[first - 1 : last].rstrip() for each in (line.text, line.scanned))
    return line._replace(text=text, scanned=scanned)


def scan_error(game: Game, cell: SourceCell, cause: Words, code: str) -> DataError:
    """A fault at the line that a cell was read from."""
    place = cell.places[0] if cell.places else Place("game.toml", 1)
    return DataError(game.folder / place.file, place.line, cause, code)


class Scan:
    """One file, with one chart's line corrections applied."""

    def __init__(self, game: Game, file: str) -> None:
        self.file = file
        self.scanned = read_scan(game, file).split("\n")
        self._boxed = read_boxes(game, file)
        self._corrected: dict[int, str] = {}

    def correct(self, entry: Entry) -> None:
        """Put an entry's `now` for its `was`, which must be in its line just once."""
        self._refuse_missing(entry.line, entry.keys, "line")
        if entry.was is None:
            return
        text = self._corrected.get(entry.line, self.scanned[entry.line - 1])
        found = occurrences(entry.was, text)
        if len(found) != 1:
            raise self._stale(entry, text, len(found))
        if entry.now is not None:
            start, end = found[0].span()
            self._corrected[entry.line] = text[:start] + entry.now + text[end:]

    def lines(self, numbers: Iterable[int], keys: Keys) -> list[SourceLine]:
        """The cited lines. A correction may break one into several, which share its number."""
        lines = []
        for number in numbers:
            self._refuse_missing(number, keys, None)
            scanned = self.scanned[number - 1]
            boxes = self._boxed[number].boxes if number in self._boxed else ()
            for text in self._corrected.get(number, scanned).split("\n"):
                lines.append(SourceLine(Place(self.file, number), text, scanned, boxes))
        return lines

    def cited(self, keys: Keys) -> list[SourceLine]:
        """The `lines` of a [[scan]], or only its `characters` of each."""
        lines = self.lines(keys.lines(), keys)
        if keys.flag("in_pre"):
            lines = list(map(without_html, lines))
        characters = keys.lines("characters")
        if not characters:
            return lines
        first, last = min(characters), max(characters)
        return [cropped(line, first, last) for line in lines]

    def _stale(self, entry: Entry, text: str, count: int) -> DataError:
        template = "{place} reads {text:quoted}, and {was:quoted} "
        if count:
            template += "is there {count} times: give more of the line"
        else:
            template += "is not there"
        place = Place(self.file, entry.line)
        cause = Message(template, place=place, text=text, was=entry.was, count=count)
        return entry.keys.error("was", cause, "stale-correction")

    def _refuse_missing(self, number: int, keys: Keys, key: str | None) -> None:
        if not 1 <= number <= len(self.scanned):
            cause = Message("{file} has no line {line}", file=self.file, line=number)
            raise keys.error(key, cause, "citation")


def occurrences(wanted: str, line: str) -> list[re.Match[str]]:
    """Where some text is whole cells between tabs or, if it is nowhere so, wherever it is."""
    anywhere = re.escape(wanted)
    whole_cells = rf"(?<![^\t]){anywhere}(?![^\t])"
    return list(re.finditer(whole_cells, line)) or list(re.finditer(anywhere, line))
