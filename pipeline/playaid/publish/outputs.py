"""The output folder: one build at a time, and the last good one stays until the next is whole."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from playaid.core.errors import PlayaidError
from playaid.publish.cache import digest, remove, tree_digest

OUTPUTS = ("site", "pdf", "data")
WORKSHOP = ".playaid-cache"


@contextmanager
def claimed(out: Path, say: Callable[[str], None]) -> Iterator[Path]:
    """Hold the folder against other builds, and give an empty folder in it to work in."""
    _refuse_strangers_files(out)
    workshop = out / WORKSHOP
    for folder in (workshop, workshop / "parts"):
        if folder.is_file():
            folder.unlink()
        folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(workshop / "lock")
    try:
        lock.acquire(timeout=0)
    except Timeout:
        say(f"Waiting for another build in {out}")
        lock.acquire()
    work = workshop / "work"
    try:
        remove(work)  # A build that was killed leaves its work behind.
        work.mkdir()
        yield work
    finally:
        with suppress(OSError):
            remove(work)
        lock.release()


def _refuse_strangers_files(out: Path) -> None:
    """A build replaces three folders whole, so it must know that they are its own."""
    if out.exists() and not out.is_dir():
        raise PlayaidError(f"{out} is a file. Give --out a folder.")
    if (out / WORKSHOP).exists():
        return
    with suppress(OSError):
        if b'"name": "playaid"' in (out / "data" / "datapackage.json").read_bytes()[:40]:
            return
    for path in (out / name for name in OUTPUTS):
        if path.is_file() or (path.is_dir() and any(path.iterdir())):
            raise PlayaidError(
                f"{path} was not made by playaid, and a build would replace it. "
                "Move it, or choose another folder with --out."
            )


def outputs_digest(out: Path) -> str:
    return digest(*(tree_digest(out / name) for name in OUTPUTS))


def swap_in(staged: Path, out: Path) -> None:
    """Rename the new outputs into place. If any rename fails, put the old ones back."""
    moves: list[tuple[Path, Path]] = []
    try:
        for name in OUTPUTS:
            for source, target in (
                (out / name, staged / f"old-{name}"),
                (staged / name, out / name),
            ):
                if source.exists():
                    source.rename(target)
                    moves.append((source, target))
    except BaseException:
        for source, target in reversed(moves):
            target.rename(source)
        raise
