"""The record of what builds wrote. A file is a build's only while its content is as recorded."""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path, PurePosixPath

from playaid.core.files import write_whole

OUTPUTS = ("site", "pdf", "data")
RECORD = ".playaid-files.json"


def checksum(file: Path) -> str:
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()


def is_plain_file(path: Path) -> bool:
    return path.is_file() and not path.is_symlink()


def is_plain_folder(path: Path) -> bool:
    return path.is_dir() and not path.is_symlink()


class Record:
    """Checksums by name, such as `site/index.html`, and a digest of what they were built from.

    While a build swaps its outputs in, a name has both its old and its new checksum, and there is
    no digest. So the record is true wherever that build is killed.
    """

    def __init__(self, checksums: Mapping[str, list[str]], inputs: str = "") -> None:
        self.checksums = checksums
        self.inputs = inputs
        self._folders: set[PurePosixPath] = set()
        for name in checksums:
            self._folders.update(PurePosixPath(name).parents)

    @classmethod
    def of_outputs(cls, made: Path, inputs: str) -> "Record":
        checksums = {}
        for output in OUTPUTS:
            for file in filter(Path.is_file, (made / output).rglob("*")):
                checksums[file.relative_to(made).as_posix()] = [checksum(file)]
        return cls(checksums, inputs)

    @classmethod
    def read(cls, out: Path) -> "Record | None":
        """None if the record is missing or damaged."""
        try:
            saved = json.loads((out / RECORD).read_bytes())
            checksums = {name: list(map(str, sums)) for name, sums in saved["files"].items()}
            return cls(checksums, saved["inputs"])
        except (FileNotFoundError, ValueError, LookupError, TypeError, AttributeError):
            return None

    def write(self, out: Path) -> None:
        saved = {"inputs": self.inputs, "files": self.checksums}
        write_whole(out / RECORD, json.dumps(saved, indent=1, sort_keys=True) + "\n")

    def joined(self, other: "Record") -> "Record":
        checksums = dict(self.checksums)
        for name, sums in other.checksums.items():
            checksums[name] = sorted({*checksums.get(name, ()), *sums})
        return Record(checksums)

    def has_file(self, name: PurePosixPath, path: Path) -> bool:
        """Whether `path` holds what a build wrote under that name."""
        sums = self.checksums.get(str(name))
        return sums is not None and is_plain_file(path) and checksum(path) in sums

    def has_folder(self, name: PurePosixPath) -> bool:
        return name in self._folders

    def is_intact(self, out: Path) -> bool:
        return all(self.has_file(PurePosixPath(name), out / name) for name in self.checksums)
