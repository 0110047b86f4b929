"""Skip work by content: each part of a build is kept under a hash of all that went into it."""

import hashlib
import io
import os
import re
import shutil
import sys
import zipfile
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import cache
from importlib import metadata
from pathlib import Path

import playaid
from playaid.core.club import Club
from playaid.core.files import write_whole
from playaid.core.game import bundled
from playaid.publish.output.record import checksum, is_plain_file

_LIBRARIES = (
    "jinja2",
    "mkdocs",
    "mkdocs-material",
    "pandera",
    "segno",
    "weasyprint",
    "weblate-fonts",
)
_NOT_CONTENT = ("__pycache__", "_bundled", ".git")
# A part's archive, or what a kill left of one that was being written.
_ARCHIVE = re.compile(r"\.?[0-9a-f]{32}\.zip(\.\d+\.tmp)?")


def digest(*texts: str) -> str:
    return hashlib.sha256("\0".join(texts).encode(errors="replace")).hexdigest()[:32]


def files_under(folder: Path) -> Iterator[Path]:
    """In a fixed order, and without what Python and git leave lying about."""
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if name not in _NOT_CONTENT)
        for name in sorted(names):
            yield Path(parent, name)


def tree_digest(folder: Path) -> str:
    """Of the name and content of every file in a folder."""
    texts = []
    for path in files_under(folder):
        with suppress(OSError):  # An editor's scratch file may vanish.
            texts += [path.relative_to(folder).as_posix(), checksum(path)]
    return digest(*texts)


@cache
def engine_digest() -> str:
    """Of the code, its templates and the libraries that shape the output."""
    versions = map(metadata.version, _LIBRARIES)
    return digest(tree_digest(Path(playaid.__file__).parent), sys.version, *versions)


def frame_digest(club: Club) -> str:
    """Of what the site takes from outside the games: the manual, its assets and the settings."""
    texts = [bundled(name).read_text("utf-8") for name in ("mkdocs.yml", "NOTICE")]
    if club.builder == "zensical":
        with suppress(metadata.PackageNotFoundError):  # The builder says how to install it.
            texts.append(metadata.version("zensical"))
    return digest(engine_digest(), tree_digest(bundled("site")), club.fingerprint(), *texts)


class Cache:
    """A zip archive for each key. Its own checksums show damage, and its name that it is ours."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def fetch(self, key: str, target: Path) -> bool:
        """Unpack a part into `target`. False if it is missing or damaged."""
        try:
            with zipfile.ZipFile(self._archive(key)) as archive:
                archive.extractall(target)
        except (OSError, EOFError, ValueError, RuntimeError, zipfile.BadZipFile):
            shutil.rmtree(target, ignore_errors=True)
            return False
        return True

    def keep(self, key: str, made: Path) -> None:
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w", strict_timestamps=False) as archive:
            for path in sorted(made.rglob("*")):
                archive.write(path, path.relative_to(made))
        write_whole(self._archive(key), content.getvalue())

    def drop_all_but(self, keys: Collection[str]) -> None:
        wanted = set(map(self._archive, keys))
        for path in self._folder.iterdir():
            if _ARCHIVE.fullmatch(path.name) and is_plain_file(path) and path not in wanted:
                path.unlink()

    def _archive(self, key: str) -> Path:
        return self._folder / f"{key}.zip"
