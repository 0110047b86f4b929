"""A scan's lines, as they are and as corrected."""

import hashlib
import re
from collections.abc import Iterable
from typing import NamedTuple

from playaid.core.corrections import Entry
from playaid.core.errors import DataError
from playaid.core.files import read_text
from playaid.core.game import Game
from playaid.core.keys import Keys
from playaid.core.names import suggestion
from playaid.core.place import Place
from playaid.core.table import SourceCell
from playaid.core.words import quoted

# Stands in a scan where the printed chart has prose, which the TOML restates.
PROSE = "[…]"


class SourceLine(NamedTuple):
    place: Place
    text: str
    scanned: str

    def cell(self, text: str) -> SourceCell:
        word = text.strip()
        mended = self.text != self.scanned and _count(word, self.text) > _count(word, self.scanned)
        return SourceCell(text, (self.place,), mended)

    def tabbed_cells(self) -> list[SourceCell]:
        return [self.cell(text) for text in self.text.split("\t")]


def _count(word: str, line: str) -> int:
    return len(re.findall(rf"(?<![^\s|;,>]){re.escape(word)}(?![^\s|;,<])", line)) if word else 0


def checksum(text: str) -> str:
    """Of the text as `read_text` gives it, so line ends and encoding make no difference."""
    return "sha256:" + hashlib.sha256(text.encode()).hexdigest()


def scan_file(game: Game, keys: Keys, default: str = "") -> str:
    """The scan that a table of keys names. The game's first need not be named."""
    file = keys.text("file", default)
    if not file and game.checksums:
        return next(iter(game.checksums))
    if file not in game.checksums:
        cause = f"game.toml lists no scan {quoted(file)}. {suggestion(file, game.checksums)}"
        raise keys.error("file", cause, "reference")
    return file


def read_scan(game: Game, file: str) -> str:
    path = game.folder / file
    if not path.resolve().is_relative_to(game.folder.resolve()):
        raise game.keys.table("scans").error(file, "a scan must be inside the game's folder")
    return read_text(path)


class Scan:
    """One file, with one chart's line corrections applied."""

    def __init__(self, game: Game, file: str) -> None:
        self.file = file
        self.scanned = read_scan(game, file).split("\n")
        self._corrected: dict[int, str] = {}

    def correct(self, entry: Entry) -> None:
        self._refuse_missing(entry.line, entry.keys, "line")
        if entry.was is None:
            return
        text = self._corrected.get(entry.line, self.scanned[entry.line - 1])
        whole_fields = rf"(?<![^\t]){re.escape(entry.was)}(?![^\t])"
        found = list(re.finditer(whole_fields, text)) or list(
            re.finditer(re.escape(entry.was), text)
        )
        if len(found) != 1:
            problem = (
                f"is there {len(found)} times: give more of the line" if found else "is not there"
            )
            cause = (
                f"{self.file}:{entry.line} reads {quoted(text)}, and {quoted(entry.was)} {problem}"
            )
            raise entry.keys.error("was", cause, "stale-correction")
        if entry.now is not None:
            self._corrected[entry.line] = (
                text[: found[0].start()] + entry.now + text[found[0].end() :]
            )

    def lines(self, numbers: Iterable[int], keys: Keys) -> list[SourceLine]:
        """The cited lines. A correction may break one into several, which share its number."""
        lines = []
        for number in numbers:
            self._refuse_missing(number, keys, None)
            scanned = self.scanned[number - 1]
            for text in self._corrected.get(number, scanned).split("\n"):
                lines.append(SourceLine(Place(self.file, number), text, scanned))
        return lines

    def _refuse_missing(self, number: int, keys: Keys, key: str | None) -> None:
        if not 1 <= number <= len(self.scanned):
            raise keys.error(key, f"{self.file} has no line {number}", "citation")


def scan_error(game: Game, field: SourceCell, cause: str, code: str) -> DataError:
    place = field.places[0] if field.places else Place("game.toml", 1)
    return DataError(game.folder / place.file, place.line, cause, code)
