"""Skip work by content: each part of a build is kept under a hash of all that went into it."""

import hashlib
import os
import shutil
import sys
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import cache
from importlib import metadata
from pathlib import Path

import playaid
from playaid.core.files import write_whole
from playaid.core.game import bundled

_LIBRARIES = ("jinja2", "mkdocs", "mkdocs-material", "pandera", "weasyprint", "weblate-fonts")


def digest(*texts: str) -> str:
    return hashlib.sha256("\0".join(texts).encode(errors="replace")).hexdigest()[:32]


def files_under(folder: Path) -> Iterator[Path]:
    """In a fixed order, and without what editors, Python and git leave lying about."""
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(n for n in folders if n not in ("__pycache__", "_bundled", ".git"))
        yield from (Path(parent, name) for name in sorted(names))


def tree_digest(folder: Path) -> str:
    """Of the name and content of every file in a folder."""
    parts = []
    for path in files_under(folder):
        with suppress(OSError), path.open("rb") as file:  # An editor's scratch file may vanish.
            parts += [
                path.relative_to(folder).as_posix(),
                hashlib.file_digest(file, "sha256").hexdigest(),
            ]
    return digest(*parts)


@cache
def engine_digest() -> str:
    """Of the code, its templates and the libraries that shape the output."""
    versions = []
    for library in _LIBRARIES:
        with suppress(metadata.PackageNotFoundError):
            versions.append(metadata.version(library))
    return digest(tree_digest(Path(playaid.__file__).parent), sys.version, *versions)


def theme_digest() -> str:
    """Of what the site takes from outside the games: the manual, its assets and its settings."""
    files = (bundled(name).read_text("utf-8") for name in ("mkdocs.yml", "NOTICE"))
    return digest(tree_digest(bundled("site")), *files)


class Cache:
    """A folder for each key, trusted only while it matches the seal written when it was whole."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def path(self, key: str) -> Path:
        return self.folder / key

    def has(self, key: str) -> bool:
        return self.path(key).is_dir() and self.recall(key) == tree_digest(self.path(key))

    def keep(self, key: str, made: Path) -> None:
        remove(self.path(key))
        self.folder.mkdir(parents=True, exist_ok=True)
        made.rename(self.path(key))
        self.remember(key, tree_digest(self.path(key)))

    def remember(self, key: str, seal: str) -> None:
        remove(self._seal(key))
        write_whole(self._seal(key), seal)

    def recall(self, key: str) -> str:
        try:
            return self._seal(key).read_text("ascii", "replace")
        except OSError:
            return ""

    def drop_all_but(self, keys: Collection[str]) -> None:
        for path in self.folder.iterdir():
            if path.name.removesuffix(".seal") not in keys:
                remove(path)

    def _seal(self, key: str) -> Path:
        return self.folder / f"{key}.seal"


def remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
