"""Expand `*.txt`, which Windows' shells hand to a command as it was typed."""

import glob
import os
from collections.abc import Iterable
from pathlib import Path

from playaid.core.errors import PlayaidError
from playaid.core.message import Message


def expanded(paths: Iterable[Path]) -> list[Path]:
    """In the order of their names. Only `*` and `?` are wild: `Fire [12.9].txt` is a name."""
    files = []
    for path in paths:
        pattern = os.path.expanduser(path)
        if os.path.lexists(path):
            files.append(path)
        elif "*" not in pattern and "?" not in pattern:
            files.append(Path(pattern))
        elif matches := sorted(filter(os.path.isfile, glob.glob(pattern.replace("[", "[[]")))):
            files += map(Path, matches)
        else:
            raise PlayaidError(Message("No file matches {path}.", path=path), "unreadable")
    return files
