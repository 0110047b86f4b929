"""Text that looks as if it was read in the wrong code page.

Format 1 reads a file that is not Unicode as Windows-1252, and a game that means just that has
nothing to mend. So only a file that comes out as no western language would is a suspect.
"""

import re
from collections.abc import Iterator

from playaid.core.encoding import decode
from playaid.core.errors import DataError
from playaid.core.files import read_bytes
from playaid.core.findings import Finding, Spot
from playaid.core.game import Game
from playaid.core.message import Message
from playaid.core.place import Place

_ANOTHER_ALPHABET = "[À-ÖØ-öø-ÿ]{3}"  # Лес reads as Ëåñ.
_SIGN_FOR_A_LETTER = "[£¥¦¬¯±³¶¹][a-z]"  # Łąka reads as £¹ka.
_GARBLED = re.compile(f"{_ANOTHER_ALPHABET}|{_SIGN_FOR_A_LETTER}")


def garbled_files(game: Game) -> Iterator[Finding]:
    scans = [game.folder / name for name in game.checksums]
    for path in sorted([*game.folder.glob("*.toml"), *game.folder.glob("*.csv"), *scans]):
        try:
            decoded = decode(read_bytes(path), path)
        except DataError:
            continue  # Whatever reads the file has that finding.
        if decoded.is_unicode or not (found := _GARBLED.search(decoded.text)):
            continue
        number = decoded.text.count("\n", 0, found.start()) + 1
        cause = Message(
            "is not UTF-8, and read as {encoding} it gives {line:quoted}",
            encoding=decoded.encoding,
            line=decoded.text.split("\n")[number - 1],
        )
        yield Spot(Place(str(path), number)).warning("encoding", cause, "Save it as UTF-8.")
