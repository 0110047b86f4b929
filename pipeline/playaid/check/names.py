"""Games and charts name pages and files, so their names must be safe and must not collide."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from playaid.check.findings import Finding, Spot
from playaid.core.names import slug
from playaid.core.words import quoted

MAX_NAME_LENGTH = 80

_DEVICES = r"con|prn|aux|nul|com[1-9]|lpt[1-9]"  # Windows cannot hold a file with such a name.
_RESERVED = {
    "chart": ("index", "sources", "readme"),
    "game": ("manual", "assets", "search", "pdf", "data", "index"),
}


def bad_name(kind: str, name: str, file: Path) -> Iterator[Finding]:
    spot, better = Spot(str(file), 1), slug(name)[:MAX_NAME_LENGTH].strip("-")
    if name.casefold() in _RESERVED[kind] or re.fullmatch(_DEVICES, name.casefold()):
        cause = f"a {kind} cannot be called {quoted(name)}: the outputs or the system use that name"
        yield spot.finding("name", f"{cause}. Rename it, such as to {quoted(f'{better}-{kind}')}")
    elif not re.fullmatch(r"\w[\w-]*", name) or len(name) > MAX_NAME_LENGTH:
        cause = (
            f"the {kind}'s name {quoted(name)} goes into file names and addresses, so it takes up "
            f"to {MAX_NAME_LENGTH} letters, digits and hyphens. Rename it"
        )
        yield spot.finding("name", cause + f", such as to {quoted(better)}" * bool(better))


def same_but_for_case(named: Sequence[tuple[str, Path]]) -> Iterator[Finding]:
    seen: dict[str, str] = {}
    for name, file in named:
        if (other := seen.setdefault(name.casefold(), name)) != name:
            cause = f"{quoted(name)} and {quoted(other)} are one name on Windows and macOS"
            yield Spot(str(file), 1).finding("name", f"{cause}. Rename one")


def shelf_collisions(battles: Mapping[Path, Sequence[str]]) -> Iterator[Finding]:
    """Between games, given the battles of each. A play aid is named GAME or GAME-BATTLE."""
    yield from same_but_for_case([(folder.name, folder / "game.toml") for folder in battles])
    owners: dict[str, Path] = {}
    for folder, own in battles.items():
        for aid in (folder.name, *(f"{folder.name}-{battle}" for battle in own)):
            other = owners.setdefault(aid.casefold(), folder)
            if other.name.casefold() != folder.name.casefold():
                cause = f"this game and {quoted(other.name)} would both write {aid}-a4.pdf"
                yield Spot(str(folder / "game.toml"), 1).finding("name", f"{cause}. Rename one")
