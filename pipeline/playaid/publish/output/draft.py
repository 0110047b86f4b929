"""Replace one of the output folders, with no moment at which it is missing or half written.

1. Fill a hidden draft beside the folder with the new outputs.
2. Link the user's files into the draft, so that they are in both.
3. Swap the two in one step. The draft then holds the old folder.
4. Empty the draft, deleting only what is a build's or is also in the folder.

After a failure or a kill at any step, step 4 alone puts things in order.
"""

import filecmp
import os
import shutil
import stat
from collections.abc import Callable
from itertools import count
from pathlib import Path, PurePosixPath

from playaid.core import folders
from playaid.core.message import Message
from playaid.publish.output.record import Record, is_plain_file, is_plain_folder
from playaid.publish.writing import Say, writing

KEPT = "kept-by-playaid"
# A file has this name until it is whole, so that half of one is never taken for a user's.
_UNFINISHED = ".playaid-unfinished"

# Finds a home for a user's file or folder that is left in a draft, given its name in the output.
_Rescue = Callable[[Path, PurePosixPath], None]


class DraftOutput:
    def __init__(self, out: Path, output: str, record: Record, say: Say) -> None:
        self._out = out
        self._name = PurePosixPath(output)
        self._record = record
        self._say = say
        # An output folder may be a link to another disk, and a swap cannot cross disks.
        self._folder = Path(os.path.realpath(out / output))
        self._path = self._folder.with_name(f".{self._folder.name}.playaid-draft")

    def fill(self, made: Path) -> None:
        self._path.mkdir()
        for file in sorted(filter(Path.is_file, made.rglob("*"))):
            self._copy(file, self._path / file.relative_to(made))
        if self._folder.exists():
            self._carry_folder(self._folder, self._name)

    def swap(self) -> None:
        with writing(self._folder):
            folders.swap_in(self._path, self._folder)

    def swap_back(self) -> None:
        if self._path.exists():
            self.swap()
        elif not folders.aside_of(self._folder).exists():
            self._folder.rename(self._path)

    def finish(self) -> None:
        """Clear up after a swap. A file that the user saved at the last moment goes back."""
        self._clear(self._put_back)

    def discard(self) -> None:
        """Clear up after a failure or a kill. Nothing found in the draft is published."""
        if not self._folder.exists():
            folders.recover(self._folder)
        self._clear(self._keep)

    def _copy(self, source: Path, target: Path) -> None:
        unfinished = self._path / _UNFINISHED
        with writing(target):
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(source, unfinished)
            unfinished.rename(target)

    def _carry_folder(self, folder: Path, name: PurePosixPath) -> None:
        twin = self._in_draft(name)
        if not self._record.has_folder(name):
            twin.mkdir(parents=True, exist_ok=True)
        for path in sorted(folder.iterdir()):
            self._carry(path, name / path.name)
        if twin.exists():
            shutil.copymode(folder, twin)

    def _carry(self, path: Path, name: PurePosixPath) -> None:
        """Bring what is the user's into the draft, unless a new output has its place."""
        twin = self._in_draft(name)
        if is_plain_folder(path):
            if not twin.is_file():
                self._carry_folder(path, name)
        elif not twin.exists() and not self._record.has_file(name, path):
            twin.parent.mkdir(parents=True, exist_ok=True)
            self._link(path, twin)

    def _link(self, path: Path, twin: Path) -> None:
        if path.is_symlink():
            twin.symlink_to(os.readlink(path), target_is_directory=path.is_dir())
            return
        try:
            twin.hardlink_to(path)
        except OSError:
            # Memory sticks and some network disks have no hard links.
            self._copy(path, twin)

    def _clear(self, rescue: _Rescue) -> None:
        for leftover in (self._path, folders.aside_of(self._folder)):
            if is_plain_folder(leftover):
                (leftover / _UNFINISHED).unlink(missing_ok=True)
                self._clear_folder(leftover, self._name, rescue)

    def _clear_folder(self, folder: Path, name: PurePosixPath, rescue: _Rescue) -> None:
        if not os.access(folder, os.W_OK):
            folder.chmod(stat.S_IRWXU)
        for path in sorted(folder.iterdir()):
            own_name = name / path.name
            live = self._in_folder(own_name)
            if is_plain_folder(path):
                if self._record.has_folder(own_name) or is_plain_folder(live):
                    self._clear_folder(path, own_name, rescue)
                else:
                    rescue(path, own_name)
            elif self._record.has_file(own_name, path) or _are_twins(path, live):
                path.unlink()
            else:
                rescue(path, own_name)
        folder.rmdir()

    def _put_back(self, path: Path, name: PurePosixPath) -> None:
        live = self._in_folder(name)
        if is_plain_folder(live.parent) and not os.path.lexists(live):
            path.rename(live)
        else:
            self._keep(path, name)

    def _keep(self, path: Path, name: PurePosixPath) -> None:
        """Move it to a numbered folder in which its name is free, and say so."""
        places = (self._out / KEPT / str(number) / name for number in count(1))
        kept = next(filter(_is_free, places))
        words = "{path} was in the way, and may be yours or edited by you. It is kept as {kept}"
        # Said first, so that no kill can leave it moved in silence.
        self._say(str(Message(words, path=self._out / name, kept=kept)))
        with writing(kept):
            kept.parent.mkdir(parents=True, exist_ok=True)
            shutil.move(path, kept)

    def _in_draft(self, name: PurePosixPath) -> Path:
        return self._path / name.relative_to(self._name)

    def _in_folder(self, name: PurePosixPath) -> Path:
        return self._folder / name.relative_to(self._name)


def _is_free(path: Path) -> bool:
    """Whether nothing is there, and no file stands where one of its folders would."""
    nearest = next(filter(os.path.lexists, (path, *path.parents)))
    return nearest != path and nearest.is_dir()


def _are_twins(one: Path, other: Path) -> bool:
    """Whether `other` holds all that `one` does, so that `one` can go."""
    if not os.path.lexists(other):
        return False
    if one.is_symlink() and other.is_symlink():
        return os.readlink(one) == os.readlink(other)
    if os.path.samestat(one.lstat(), other.lstat()):
        return True
    return is_plain_file(one) and is_plain_file(other) and filecmp.cmp(one, other, shallow=False)
