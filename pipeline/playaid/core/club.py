"""A club's settings, `playaid.toml`: its name and look, and where its games are.

    riverside/
      playaid.toml        title = "Riverside Wargamers"
      source_tables/      the folder of games, unless `games` names another
        river-war/

The folder that holds the file is the club's repository. Settings go with the games inside it,
wherever a command is run from, so a folder of games elsewhere never takes another club's name.
"""

import os
import re
from pathlib import Path
from typing import NamedTuple

from playaid.core.errors import DataError
from playaid.core.keys import Keys, read_toml
from playaid.core.message import Message, Words

SETTINGS = "playaid.toml"
GAMES = "source_tables"
BUILDERS = ("material", "zensical")
ZENSICAL = "zensical>=0.1.6,<0.2"  # As in the extra of that name.

MAX_TITLE = 100
MAX_SENTENCES = 1000
MAX_ADDRESS = 300

_KEYS = "title description logo colour credit games address builder manual"
_COLOUR = re.compile(r"#?([0-9a-f]{3}|[0-9a-f]{6})")
_ADDRESS = re.compile(r"https?://[^\s/?#@]+(/[^\s?#]*)?")
_PLACEHOLDER = re.compile(r"//NAME\.|/REPOSITORY(/|$)")  # As `init` writes the address.


class Club(NamedTuple):
    """The defaults are those of games with no settings. Every text is plain, and one line."""

    file: Path | None = None
    title: str = "Wargame charts"
    description: str = ""
    logo: Path | None = None  # Only the site's build opens it, so no lookup fails for a picture.
    colour: str = "#1f3a4d"
    credit: str = ""
    games: Path = Path(GAMES)
    address: str = ""  # Of the published site, ending in a slash.
    builder: str = BUILDERS[0]
    has_manual: bool = False  # True of playaid's own site.

    @property
    def root(self) -> Path:
        """The repository, or the working folder if there are no settings."""
        return self.file.parent if self.file else Path()

    def error(self, key: str, cause: Words) -> DataError:
        """A fault in a setting that is found only when the setting is used."""
        return read_toml(self.root / SETTINGS, None).error(key, cause, "settings")

    def fingerprint(self) -> str:
        """Text that changes whenever the settings or the logo do."""
        import hashlib  # Slow to load, and of no use to a lookup.

        picture = ""
        if self.logo and os.path.isfile(self.logo):
            with self.logo.open("rb") as file:
                picture = hashlib.file_digest(file, "sha256").hexdigest()
        # Paths are left out, as they depend on the working folder.
        return repr((self._replace(file=None, logo=None, games=Path()), bool(self.logo), picture))


def club_of(folder: Path) -> Club:
    """The settings that go with a game, or with a folder of games."""
    file = _settings_above(folder)
    return read_club(file) if file else Club()


def club_here() -> Club:
    """The settings of the working folder. Its own `source_tables` outranks settings further up."""
    if os.path.isdir(GAMES) and not os.path.lexists(SETTINGS):
        return Club()
    return club_of(Path())


def _settings_above(folder: Path) -> Path | None:
    """The nearest settings file. If `folder` is relative then so is this, for short messages."""
    start = Path(os.path.abspath(folder))
    for parent in (start, *start.parents):
        file = parent / SETTINGS
        if os.path.lexists(file):
            return file if folder.is_absolute() else Path(os.path.relpath(file))
    return None


def read_club(file: Path) -> Club:
    keys = read_toml(file, _KEYS)
    keys.title()
    usual = Club()
    return Club(
        file=file,
        title=_one_line(keys, "title", MAX_TITLE),
        description=_one_line(keys, "description", MAX_SENTENCES),
        logo=_path_inside(keys, "logo"),
        colour=_colour(keys, usual.colour),
        credit=_one_line(keys, "credit", MAX_SENTENCES),
        games=_path_inside(keys, "games") or file.parent / GAMES,
        address=_address(keys),
        builder=keys.choice("builder", BUILDERS, usual.builder),
        has_manual=keys.flag("manual"),
    )


def _one_line(keys: Keys, key: str, most: int) -> str:
    text = " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", keys.text(key, "")).split())
    if len(text) > most:
        cause = Message("the {key} is longer than the limit of {most} letters", key=key, most=most)
        raise keys.error(key, cause, "settings")
    return text


def _path_inside(keys: Keys, key: str) -> Path | None:
    """A clone has only what is in the repository, so a path that leaves it would fail in CI."""
    written = keys.text(key, "")
    if not written:
        return None
    path = Path(os.path.normpath(written.replace("\\", "/")))
    # A colon is in a web address, and after a drive's letter.
    if path.anchor or path.parts[:1] in (("..",), ("~",)) or re.search(r"[:\x00-\x1f]", written):
        template = (
            "{written:quoted} is outside this repository. Copy it in, and give its path "
            "from the folder that holds {settings}"
        )
        raise keys.error(key, Message(template, written=written, settings=SETTINGS), "settings")
    return keys.path.parent / path


def _colour(keys: Keys, usual: str) -> str:
    """Always as `#rrggbb`."""
    written = keys.text("colour", usual)
    found = _COLOUR.fullmatch(written.strip().lower())
    if not found:
        template = '{written:quoted} is not a colour. Write one in hexadecimal, such as "#7a1f2b"'
        raise keys.error("colour", Message(template, written=written), "settings")
    digits = found[1]
    if len(digits) == 3:
        digits = "".join(digit * 2 for digit in digits)
    return f"#{digits}"


def _address(keys: Keys) -> str:
    written = _one_line(keys, "address", MAX_ADDRESS)
    if not written:
        return ""
    if not _ADDRESS.fullmatch(written):
        template = (
            "{written:quoted} is not the address of a site. Write it in full, "
            'such as "https://example.org/charts/"'
        )
        raise keys.error("address", Message(template, written=written), "settings")
    if _PLACEHOLDER.search(written):
        cause = "put your own account and repository in place of NAME and REPOSITORY"
        raise keys.error("address", cause, "settings")
    return written.removesuffix("/index.html").rstrip("/") + "/"
