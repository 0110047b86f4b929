"""corrections.toml as a list of entries, each of which can be changed without touching the rest.

tomlkit would gather the entries of each kind together, so it is given one entry at a time.
"""

import re
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomlkit

from playaid.core.corrections import Entry, read_entry
from playaid.core.errors import DataError
from playaid.core.files import read_text
from playaid.core.game import Game
from playaid.core.keys import Keys
from playaid.importer.write import CORRECTIONS_HEADING
from playaid.review.edit.comments import PROPOSAL, with_comments_kept

CORRECTIONS = "corrections.toml"

# In the order that they are applied.
_KINDS = ("correction", "inference", "as_printed", "set_aside")
_HEADER = re.compile(rf"""^[ \t]*\[\[[ \t]*["']?({"|".join(_KINDS)})["']?[ \t]*\]\]""", re.M)
_LAST_KEY = re.compile(r"^[ \t]*reason[ \t]*=", re.M)


class WrittenEntry:
    """An entry's own lines of the file, with its comments."""

    def __init__(self, text: str, line: int = 0) -> None:
        self.line = line  # Where it started when the file was read.
        self._take(text)

    @classmethod
    def of(cls, kind: str, **values: Any) -> "WrittenEntry":
        given = {key: value for key, value in values.items() if value is not None}
        return cls(tomlkit.dumps({kind: [given]}))

    def _take(self, text: str) -> None:
        self.text = text
        ((kind, (values,)),) = tomllib.loads(text).items()
        self.kind: str = kind
        self.values: dict[str, Any] = values

    def read(self) -> Entry:
        return read_entry(self.kind, Keys(self.values, Path(CORRECTIONS), ""))

    @property
    def is_doubt(self) -> bool:
        return self.kind == "correction" and self.read().kind == "doubt"

    @property
    def proposal(self) -> str | None:
        """The repair that a doubt has in a comment: `# now = "DE"`."""
        found = PROPOSAL.search(self.text)
        with suppress(ValueError):
            return str(tomllib.loads(found[1])["now"]) if found else None
        return None

    def propose(self, now: str | None) -> None:
        comment = "" if now is None else f"# {tomlkit.dumps({'now': now})}"
        self._take(PROPOSAL.sub(lambda _: comment, self.text, count=1))

    def update(self, **values: Any) -> None:
        """None takes a key out. A new key goes before the reason."""
        document = tomlkit.parse(self.text)
        table = document[self.kind][0]
        added = {}
        for key, value in values.items():
            if value is None:
                table.pop(key, None)
            elif key not in table:
                added[key] = value
            elif table[key] != value:
                table[key] = value
        text = tomlkit.dumps(document)
        reason = _LAST_KEY.search(text)
        at = reason.start() if reason else len(text)
        self._take(text[:at] + tomlkit.dumps(added) + text[at:])

    def make_correction(self) -> None:
        self._take(_HEADER.sub("[[correction]]", self.text, count=1))


class CorrectionsFile:
    """It is given only text that `read_corrections` has accepted."""

    def __init__(self, text: str) -> None:
        self._original = text
        self.entries: list[WrittenEntry] = []
        start, *others = [*(found.start() for found in _HEADER.finditer(text)), len(text)]
        self._heading = text[:start]
        if any(tomllib.loads(self._heading).values()):
            cause = "review needs each entry written under its own [[correction]] or the like"
            raise DataError(CORRECTIONS, 1, cause, "toml")
        for end in others:
            # What only looks like a header, inside a reason of several lines, ends nothing.
            with suppress(tomllib.TOMLDecodeError):
                self.entries.append(WrittenEntry(text[start:end], text.count("\n", 0, start) + 1))
                start = end
        self._as_read = list(self.entries)
        self.count_as_read = len(self.entries)

    @classmethod
    def of_game(cls, game: Game) -> "CorrectionsFile":
        """Refuses entries that cannot be read."""
        _ = game.corrections
        path = game.folder / CORRECTIONS
        return cls(read_text(path) if path.exists() else "")

    def numbered(self, number: int) -> WrittenEntry:
        """Counted from 0 in the file as it was read."""
        return self._as_read[number]

    def of(self, chart: str) -> list[WrittenEntry]:
        """In the order that they are applied."""
        own = [entry for entry in self.entries if str(entry.values.get("chart")) == chart]
        return sorted(own, key=lambda entry: _KINDS.index(entry.kind))

    def add(self, entry: WrittenEntry) -> WrittenEntry:
        self.entries.append(entry)
        return entry

    def remove(self, entry: WrittenEntry) -> None:
        if entry in self.entries:
            self.entries.remove(entry)

    def text(self) -> str:
        text = self._heading
        if self.entries and not self._original:
            text = CORRECTIONS_HEADING
        for entry in self.entries:
            if text and entry not in self._as_read:
                text = text.rstrip("\n") + "\n\n"
            text += entry.text
        if text and text != self._original:
            text = text.rstrip("\n") + "\n"
        return with_comments_kept(self._original, text)
