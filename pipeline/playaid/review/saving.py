"""Change several of a game's files together, without writing outside its folder.

    my-game/.playaid-review/copy/my-game/    the working copy, in which a change is made
    my-game/.playaid-review/0, 1, 2...       the new files, waiting to be moved into place
    my-game/.playaid-review/plan.json        written last: where each goes, and what it replaces

Once the plan is there, the change is saved. If the process is killed while it moves the files,
the next review moves the rest. The hidden folder is there only while a change is being made.
"""

import codecs
import hashlib
import json
import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from playaid.check.record.file import RECORD_FILE
from playaid.core.errors import DataError, PlayaidError
from playaid.core.files import read_text, write_whole
from playaid.core.game import Game
from playaid.core.message import Message
from playaid.importer.staging import sole_import

EDITED_MEANWHILE = "edited-meanwhile"
DROPPED = "dropped"  # The folder, in a game's, where dropped charts wait to be brought back.

_WORK = ".playaid-review"
_PLAN = "plan.json"


class FileChange(NamedTuple):
    """None stands for no file."""

    was: bytes | None
    now: bytes | None


Changes = Mapping[str, FileChange]


def reversed_changes(changes: Changes) -> Changes:
    return {name: FileChange(change.now, change.was) for name, change in changes.items()}


def editable_files(folder: Path) -> dict[str, bytes]:
    """All that a change may rewrite. The scans and pictures are only ever added to."""
    paths = [*folder.glob("[!.~]*.toml"), *folder.glob("[!.~]*.csv"), folder / RECORD_FILE]
    paths += folder.glob(f"{DROPPED}/*/*")
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in sorted(paths)
        if path.is_file()
    }


def version_of(folder: Path) -> str:
    """It changes whenever anything that the page shows may have."""
    digest = hashlib.sha256()
    for name, content in editable_files(folder).items():
        digest.update(f"{name} {_checksum(content)}\n".encode(errors="replace"))
    for path in sorted(filter(Path.is_file, folder.glob("ocr/*"))):
        status = path.stat()
        digest.update(f"{status.st_size} {status.st_mtime_ns}\n".encode())
    return digest.hexdigest()


class WorkingCopy:
    """A copy of a game under the same name, in which anything may be tried."""

    def __init__(self, original: Path, work: Path) -> None:
        self.folder = work / "copy" / original.name
        self._before = editable_files(original)
        self.folder.mkdir(parents=True)
        for name, content in self._before.items():
            write_whole(self.folder / name, content)
        self._linked = set(_source_files(original)) - set(self._before)
        for name in self._linked:
            _link_or_copy(original / name, self.folder / name)

    def game(self) -> Game:
        return Game(self.folder)

    def read(self, name: str) -> str:
        path = self.folder / name
        return read_text(path) if path.exists() else ""

    def write(self, name: str, text: str) -> None:
        """A file keeps its byte order mark and its line ends."""
        if (self.folder / name).exists() and self.read(name) == text:
            return
        before = self._before.get(name, b"")
        if b"\r\n" in before:
            text = text.replace("\n", "\r\n")
        encoding = "utf-8-sig" if before.startswith(codecs.BOM_UTF8) else "utf-8"
        write_whole(self.folder / name, text.encode(encoding))

    def changes(self) -> Changes:
        paths = filter(Path.is_file, self.folder.rglob("*"))
        present = {path.relative_to(self.folder).as_posix() for path in paths}
        changes = {}
        for name in sorted((present | set(self._before)) - self._linked):
            change = FileChange(self._before.get(name), _content(self.folder / name))
            if change.was != change.now:
                changes[name] = change
        return changes


def _source_files(folder: Path) -> Iterator[str]:
    """The scans and pictures, and whatever else is beside them and so has taken a name."""
    names = [f"ocr/{path.name}" for path in folder.glob("ocr/*")]
    with suppress(DataError):
        game = Game(folder)
        names += game.checksums
        names += [file for pins in game.pictures.values() for file in pins]
    for name in names:
        if is_inside(folder, name) and (folder / name).is_file():
            yield name


def _link_or_copy(file: Path, copy: Path) -> None:
    copy.parent.mkdir(parents=True, exist_ok=True)
    try:
        os.link(file.resolve(), copy)
    except OSError:
        shutil.copyfile(file, copy)  # Some file systems have no hard links.


def is_inside(folder: Path, name: str) -> bool:
    """By its name, and by wherever its links lead."""
    if Path(name).is_absolute() or ".." in Path(name).parts or "\0" in name:
        return False
    return Path(os.path.realpath(folder / name)).is_relative_to(os.path.realpath(folder))


@contextmanager
def work_folder(folder: Path) -> Iterator[Path]:
    """An empty hidden folder in the game's, which keeps any other review of the game waiting."""
    work = folder / _WORK
    if work.is_symlink():
        raise _outside(work)
    with sole_import(work):
        try:
            _carry_out_plan(folder, work)
            _empty(work)
            yield work
        except OSError as error:
            cause = Message("Nothing was saved: {why}.", why=error.strerror)
            raise PlayaidError(cause, "unwritable") from None
        finally:
            _empty(work)
    with suppress(OSError):
        work.rmdir()


def finish_interrupted(folder: Path) -> None:
    if (folder / _WORK).exists():
        with work_folder(folder):
            pass


def save(folder: Path, work: Path, changes: Changes) -> None:
    """Make all of these changes or none. A file that is no longer as it `was` stops them all."""
    for name in changes:
        if not is_inside(folder, name):
            raise _outside(folder / name)
    plan = []
    for number, (name, change) in enumerate(changes.items()):
        if change.now is not None:
            (work / str(number)).write_bytes(change.now)
            if change.was is not None:
                shutil.copymode(folder / name, work / str(number))
        plan.append({"name": name, "was": _checksum(change.was), "goes": change.now is None})
    for name, change in changes.items():
        if _content(folder / name) != change.was:
            template = "{name} has been edited meanwhile, so nothing was saved."
            raise PlayaidError(Message(template, name=name), EDITED_MEANWHILE)
    write_whole(work / _PLAN, json.dumps(plan))
    try:
        _carry_out_plan(folder, work)
    except BaseException:
        _take_back(folder, changes)
        raise


def _carry_out_plan(folder: Path, work: Path) -> None:
    try:
        steps = [
            (str(step["name"]), step["was"], step["goes"])
            for step in json.loads((work / _PLAN).read_bytes())
        ]
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        return  # There is no plan, or none that a review wrote.
    for number, (name, was, goes) in enumerate(steps):
        waiting = work / str(number)
        if not is_inside(folder, name) or _checksum(_content(folder / name)) != was:
            continue
        if goes:
            _remove(folder, name)
        elif waiting.is_file() and not waiting.is_symlink():
            target = (folder / name).resolve()  # A link within the game stays a link.
            target.parent.mkdir(parents=True, exist_ok=True)
            waiting.replace(target)


def _take_back(folder: Path, changes: Changes) -> None:
    for name, change in changes.items():
        if _content(folder / name) != change.now:
            continue
        if change.was is None:
            _remove(folder, name)
        else:
            write_whole((folder / name).resolve(), change.was)


def _remove(folder: Path, name: str) -> None:
    """With any folder that this leaves empty."""
    (folder / name).unlink(missing_ok=True)
    with suppress(OSError):
        for parent in Path(name).parents[:-1]:
            (folder / parent).rmdir()


def _empty(work: Path) -> None:
    """Of all but its lock."""
    (work / _PLAN).unlink(missing_ok=True)
    for path in work.glob("[!.]*"):
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink()


def _content(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() else None


def _checksum(content: bytes | None) -> str | None:
    return None if content is None else hashlib.sha256(content).hexdigest()


def _outside(path: Path) -> PlayaidError:
    template = "{path} leads outside the game's folder, so nothing was saved."
    return PlayaidError(Message(template, path=path), "outside")
