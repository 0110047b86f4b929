"""Put a finished folder in the place of another, so that a reader finds one or the other whole.

Linux and macOS can exchange two folders in one step. Windows and some file systems cannot.
There the old folder is first moved aside, under a hidden name, and a kill before the new one is
moved in leaves no folder at all. `recover` puts the old one back: call it before reading a
folder that you are going to replace.
"""

import ctypes
import errno
import os
import shutil
import sys
from pathlib import Path

# From <fcntl.h> and <linux/fs.h> on Linux, and from <stdio.h> on macOS.
_AT_FDCWD = -100
_RENAME_EXCHANGE = 2
_RENAME_SWAP = 2

# What a kernel or a file system answers when it has no exchange.
_UNSUPPORTED = (errno.EINVAL, errno.ENOSYS, errno.ENOTSUP)


def swap_in(draft: Path, folder: Path) -> None:
    """Move `draft` to `folder`. What was at `folder`, if anything, is then at `draft`.

    Both are real folders, not links, on one file system. Nothing is deleted: the caller removes
    `draft` afterwards. On an `OSError` both are as they were.
    """
    recover(folder)
    if not os.path.lexists(folder):
        draft.rename(folder)
    elif not _exchange(draft, folder):
        _swap_by_renames(draft, folder)


def recover(folder: Path) -> None:
    """Finish off a swap of this folder that was killed on a system with no exchange."""
    aside = aside_of(folder)
    if not aside.is_dir():
        return
    if os.path.lexists(folder):
        shutil.rmtree(aside)
    else:
        aside.rename(folder)


def recover_all(parent: Path) -> None:
    """Recover each folder in `parent`, for a caller that does not know their names."""
    for aside in parent.glob(".*.playaid-replaced"):
        recover(parent / aside.stem.removeprefix("."))


def aside_of(folder: Path) -> Path:
    """Where the old folder waits during a swap, on a system with no exchange."""
    return folder.with_name(f".{folder.name}.playaid-replaced")


def _swap_by_renames(draft: Path, folder: Path) -> None:
    aside = aside_of(folder)
    folder.rename(aside)
    try:
        draft.rename(folder)
    except BaseException:
        recover(folder)
        raise
    try:
        aside.rename(draft)
    except OSError:
        # The new folder is in place, so this is no failure. The next `recover` clears the old.
        return


def _exchange(first: Path, second: Path) -> bool:
    """Exchange two folders in one step. False if this system cannot."""
    if os.name != "posix":
        return False
    system = ctypes.CDLL(None, use_errno=True)
    one, other = os.fsencode(first), os.fsencode(second)
    if sys.platform == "darwin":
        status = system.renamex_np(one, other, _RENAME_SWAP)
    elif hasattr(system, "renameat2"):
        status = system.renameat2(_AT_FDCWD, one, _AT_FDCWD, other, _RENAME_EXCHANGE)
    else:
        return False
    if status == 0:
        return True
    number = ctypes.get_errno()
    if number in _UNSUPPORTED:
        return False
    raise OSError(number, os.strerror(number), str(second))
