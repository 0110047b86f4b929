"""Games and charts name pages and files, so their names must be safe and must not collide."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from playaid.check.noting import whole_file
from playaid.core.findings import Finding
from playaid.core.message import Message
from playaid.core.names import slug

MAX_NAME_LENGTH = 80

_SAFE_NAME = re.compile(r"\w[\w-]*")
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|com[1-9]|lpt[1-9]")  # No file can be called so.
_RESERVED = {
    "chart": ("index", "sources", "readme"),
    "game": ("manual", "assets", "search", "pdf", "data", "index"),
}


def bad_name(kind: str, name: str, file: Path) -> Iterator[Finding]:
    """`kind` is "game" or "chart"."""
    better = slug(name)[:MAX_NAME_LENGTH].strip("-")
    if name.casefold() in _RESERVED[kind] or _WINDOWS_DEVICE.fullmatch(name.casefold()):
        template = (
            "a {kind} cannot be called {name:quoted}: the outputs or the system use that name"
        )
        better = f"{better}-{kind}"
    elif not _SAFE_NAME.fullmatch(name) or len(name) > MAX_NAME_LENGTH:
        template = (
            "the {kind}'s name {name:quoted} goes into file names and addresses, so it takes up "
            "to {limit} letters, digits and hyphens"
        )
    else:
        return
    template += ". Rename it"
    if better:
        template += ", such as to {better:quoted}"
    cause = Message(template, kind=kind, name=name, limit=MAX_NAME_LENGTH, better=better)
    yield whole_file(file).error("name", cause)


def same_but_for_case(files: Mapping[str, Path]) -> Iterator[Finding]:
    """`files` gives, for each name, the file that a finding points at."""
    seen: dict[str, str] = {}
    for name, file in files.items():
        other = seen.setdefault(name.casefold(), name)
        if other != name:
            template = "{names:quoted-and} are one name on Windows and macOS. Rename one"
            yield whole_file(file).error("name", Message(template, names=(name, other)))


def collisions_between_games(battles: Mapping[Path, Sequence[str]]) -> Iterator[Finding]:
    """Given the battles of each game's folder. A play aid is named GAME or GAME-BATTLE."""
    yield from same_but_for_case({folder.name: folder / "game.toml" for folder in battles})
    owners: dict[str, Path] = {}
    for folder, its_battles in battles.items():
        aids = [folder.name, *(f"{folder.name}-{battle}" for battle in its_battles)]
        for aid in aids:
            other = owners.setdefault(aid.casefold(), folder)
            if other.name.casefold() != folder.name.casefold():
                template = "this game and {other:quoted} would both write {aid}-a4.pdf. Rename one"
                cause = Message(template, other=other.name, aid=aid)
                yield whole_file(folder / "game.toml").error("name", cause)
