"""Make a folder into a club's repository, adding only what it lacks."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from playaid.club.files import NewFile, new_files
from playaid.club.git import git
from playaid.club.origin import Origin
from playaid.core.club import GAMES, MAX_TITLE, SETTINGS, Club, read_club
from playaid.core.errors import PlayaidError
from playaid.core.files import write_whole
from playaid.core.game import games_under
from playaid.core.message import Message


class Started(NamedTuple):
    club: Club
    written: list[str]
    kept: list[str]
    cautions: list[str]


def start_club(folder: Path, title: str | None, games: str | None, origin: Origin) -> Started:
    """Whatever can be refused is refused before anything is written."""
    _refuse_blocked(folder, folder)
    cautions = []
    if os.path.lexists(folder / SETTINGS):
        club = read_club(folder / SETTINGS)
        if games or title not in (None, club.title):
            cautions.append(f"{SETTINGS} is there already. Change the title or the games in it.")
    else:
        club = Club(folder / SETTINGS, _title(title, folder), games=_games_folder(folder, games))

    files = new_files(club, origin)
    if os.path.isdir(club.games) and os.listdir(club.games):
        files = [file for file in files if not file.name.endswith(".gitkeep")]
    kept = [file for file in files if os.path.lexists(folder / file.name)]
    missing = [file for file in files if file not in kept]
    for file in missing:
        _refuse_blocked((folder / file.name).parent, folder)
    for file in missing:
        write_whole(folder / file.name, file.content)

    for file in kept:
        if not _does_its_work(folder / file.name, file):
            cautions.append(f"{file.name} is your own. {file.advice}")
    cautions += _start_git(folder)
    return Started(club, [file.name for file in missing], [file.name for file in kept], cautions)


def _refuse_blocked(wanted: Path, folder: Path) -> None:
    """Refuse a folder that cannot be made, or that would put files outside the repository."""
    for path in (wanted, *wanted.parents):
        if os.path.lexists(path) and not os.path.isdir(path):
            raise PlayaidError(Message("{path} is not a folder. Nothing was written.", path=path))
    if not wanted.resolve().is_relative_to(folder.resolve()):
        template = "{path} is a link that leads outside {folder}. Nothing was written."
        raise PlayaidError(Message(template, path=wanted, folder=folder))


def _title(given: str | None, folder: Path) -> str:
    """Without one, `riverside-wargamers` is "Riverside Wargamers"."""
    if given is None:
        words = re.split(r"[-_\s]+", folder.resolve().name)
        given = " ".join(word[:1].upper() + word[1:] for word in words)[:MAX_TITLE]
    # A command line can hold bytes that are no text, and so could not be written to a file.
    title = " ".join(given.encode(errors="replace").decode().split())
    if not title or len(title) > MAX_TITLE or re.search(r"[\x00-\x1f\x7f-\x9f]", title):
        template = "Give a --title of 1 to {limit} characters that can be printed."
        raise PlayaidError(Message(template, limit=MAX_TITLE))
    return title


def _games_folder(folder: Path, given: str | None) -> Path:
    """The one that is asked for, or else the one that has games already, or else a new one."""
    if given:
        return _inside(folder, given)
    if (folder / "game.toml").exists():
        template = "{folder} is one game. Run `playaid init` in a folder that holds it."
        raise PlayaidError(Message(template, folder=folder))
    holders = sorted({game.parent for game in games_under(folder)})
    if not holders or folder / GAMES in holders:
        return folder / GAMES
    if len(holders) > 1:
        template = "There are games in {holders:commas}. Choose one folder with --tables."
        raise PlayaidError(Message(template, holders=tuple(map(str, holders))))
    return holders[0]


def _inside(folder: Path, given: str) -> Path:
    """`init club --tables club/charts` and `init club --tables charts` mean the same."""
    for path in (Path(given), folder / given):
        is_inside = path.resolve().is_relative_to(folder.resolve())
        if is_inside and given.isprintable():
            return folder / path.resolve().relative_to(folder.resolve())
    template = "CI has only what is in {folder}, so the games cannot be in {given:quoted}."
    raise PlayaidError(Message(template, folder=folder, given=given))


def _does_its_work(path: Path, file: NewFile) -> bool:
    if not file.sign:
        return True
    # PowerShell writes UTF-16, which has a zero byte beside each of these letters.
    return path.is_file() and file.sign.encode() in path.read_bytes().replace(b"\0", b"")


def _start_git(folder: Path) -> list[str]:
    """Gives a caution if the folder is not the top of a git repository afterwards."""
    if os.path.lexists(folder / ".git"):
        return []
    if git(folder, "ls-files"):
        return [
            f"{folder} is part of a larger git repository. GitHub runs only the workflows at the "
            "top of one, so move this folder out before you publish it."
        ]
    if git(folder, "init", "--initial-branch=main") is None:
        return ["git could not be run. Install it, and run `git init` in this folder."]
    return []
