"""Change a game's folder whole or not at all, even if the disk fills or the process is killed.

    source_tables/my-game/                    the game, as every other command sees it
    source_tables/.my-game.playaid-import/    its copy, hidden from them, which the import changes

The copy is made of hard links, so the user's other files take no time or room. To commit, the two
folders change places. A copy that a kill leaves behind is removed by the next import.
"""

import os
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from playaid.core.errors import DataError, PlayaidError
from playaid.core.folders import recover, recover_all, swap_in
from playaid.core.message import Message

MAX_SECONDS_TO_WAIT = 300  # For other imports into the same folder of games.

_COPY_SUFFIX = ".playaid-import"
_LOCK_NAME = ".playaid-import.lock"


@contextmanager
def sole_import(tables: Path) -> Iterator[None]:
    """Keep other imports out of a folder of games, and clear up after any that was killed."""
    missing = [folder for folder in (tables, *tables.parents) if not folder.exists()]
    lock = FileLock(tables / _LOCK_NAME, timeout=MAX_SECONDS_TO_WAIT)
    try:
        with _writing(tables):
            _acquire(lock, tables)
        try:
            with _writing(tables):
                recover_all(tables)
            for leftover in tables.glob(f".*{_COPY_SUFFIX}"):
                _discard(leftover)
            yield
        finally:
            # Removed while it is held, since filelock tries again if it locks a removed file.
            with suppress(OSError):
                os.unlink(lock.lock_file)
            lock.release()
    finally:
        # A refusal leaves no empty folder of games, which would hide the shipped ones.
        with suppress(OSError):
            for folder in missing:
                folder.rmdir()


def _acquire(lock: FileLock, tables: Path) -> None:
    tables.mkdir(parents=True, exist_ok=True)
    try:
        lock.acquire()
    except Timeout:
        cause = Message("Another import into {tables} is still running.", tables=tables)
        raise PlayaidError(cause, "busy") from None


class StagedFolder:
    """A hidden copy of a folder, which takes the folder's place on `commit`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder  # As the user knows it, for messages.
        self._real = Path(os.path.realpath(folder))  # A link to a game stays a link.
        self.copy = self._real.with_name(f".{self._real.name}{_COPY_SUFFIX}")
        self._changed: set[Path] = set()

    def __enter__(self) -> "StagedFolder":
        _discard(self.copy)
        try:
            with _writing(self.folder):
                recover(self._real)
                if self._real.exists():
                    _mirror(self._real, self.copy)
                else:
                    self.copy.mkdir()
        except BaseException:
            _discard(self.copy)
            raise
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        _discard(self.copy)
        if isinstance(error, DataError) and Path(error.file).is_relative_to(self.copy):
            # The fault is to be mended in the game's own file, not in the copy.
            error.file = str(self.folder / Path(error.file).relative_to(self.copy))

    def write(self, name: str, content: bytes | Path) -> None:
        """Write these bytes, or a copy of that file."""
        own_name = self._name_behind_links(name)
        path = self.copy / own_name
        with _writing(self.folder / name):
            path.parent.mkdir(parents=True, exist_ok=True)
            # A hard link shares its bytes with the user's file, so it is never written through.
            path.unlink(missing_ok=True)
            if isinstance(content, Path):
                shutil.copyfile(content, path)
            else:
                path.write_bytes(content)
            if (self._real / own_name).exists():
                shutil.copymode(self._real / own_name, path)
        self._changed.add(own_name)

    def take_back(self, name: str) -> None:
        """Remove a new file that turns out not to be needed."""
        own_name = self._name_behind_links(name)
        path = self.copy / own_name
        with _writing(self.folder / name):
            path.unlink()
            if not (self._real / own_name).parent.exists() and not any(path.parent.iterdir()):
                path.parent.rmdir()
        self._changed.remove(own_name)

    def _name_behind_links(self, name: str) -> Path:
        target = Path(os.path.realpath(self._real / name))
        if not target.is_relative_to(self._real):
            cause = Message("{path} would be outside the game's folder.", path=self.folder / name)
            raise PlayaidError(cause, "outside")
        return target.relative_to(self._real)

    def commit(self) -> None:
        if not self._changed:
            return
        with _writing(self.folder):
            swap_in(self.copy, self._real)
        # The import is whole from here on, whatever becomes of the next step.
        if self.copy.exists():
            with suppress(OSError):
                self._put_original_back()

    def _put_original_back(self) -> None:
        """Bring the original folder up to date while it is hidden, and swap again.

        A shell or an editor that has the folder open then sees the new charts, and the folder
        keeps its owner.
        """
        original = self.copy
        for name in self._changed:
            (original / name).parent.mkdir(parents=True, exist_ok=True)
            (original / name).unlink(missing_ok=True)
            _link_or_copy(self._real / name, original / name)
        swap_in(original, self._real)


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    """Name the path in any failure. A full disk's own error names none."""
    try:
        yield
    except OSError as error:
        cause = Message("{path} cannot be written: {why}", path=path, why=error.strerror)
        raise PlayaidError(cause, "unwritable") from None


def _mirror(folder: Path, copy: Path) -> None:
    copy.mkdir()
    try:
        entries = list(folder.iterdir())
    except OSError as error:
        cause = Message("cannot be read: {why}", why=error.strerror)
        raise DataError(folder, None, cause, "unreadable") from None
    for entry in entries:
        if entry.is_symlink():
            (copy / entry.name).symlink_to(os.readlink(entry), entry.is_dir())
        elif entry.is_dir():
            _mirror(entry, copy / entry.name)
        else:
            _link_or_copy(entry, copy / entry.name)
    shutil.copystat(folder, copy)


def _link_or_copy(file: Path, copy: Path) -> None:
    try:
        os.link(file, copy)
    except OSError:
        # Some file systems have no hard links, and Linux allows none to another user's file.
        shutil.copy2(file, copy)


def _discard(copy: Path) -> None:
    """Remove a copy as far as that can be done. What stays is hidden, and is tried again."""
    if copy.is_symlink():
        return
    for folder, _, _ in os.walk(copy):
        with suppress(OSError):
            os.chmod(folder, stat.S_IRWXU)  # A read-only folder could not be emptied.
    shutil.rmtree(copy, ignore_errors=True)
