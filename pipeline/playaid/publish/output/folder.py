"""Hold an output folder against other builds, and put new outputs in it."""

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from itertools import permutations
from pathlib import Path

from filelock import FileLock, Timeout

from playaid.core.errors import PlayaidError
from playaid.core.game import bundled
from playaid.core.message import Message
from playaid.publish.output.draft import DraftOutput
from playaid.publish.output.record import OUTPUTS, RECORD, Record
from playaid.publish.output.unrecorded import has_our_package, infer_record
from playaid.publish.writing import Say, writing

CACHE = ".playaid-cache"


class OutputFolder:
    """Only `claimed` makes one, since all that it does needs the lock."""

    def __init__(self, path: Path, say: Say) -> None:
        self.path = path
        self._say = say
        self._record = Record.read(path) or infer_record(path)

    def recover(self) -> None:
        """Clear up after a build that failed or was killed."""
        for draft in self._drafts():
            draft.discard()
        for unfinished in self.path.glob(f".{RECORD}.*.tmp"):
            unfinished.unlink()

    @property
    def inputs(self) -> str:
        """The digest of what its outputs were built from, if that is known."""
        return self._record.inputs

    @property
    def is_empty(self) -> bool:
        """Whether nothing that a build wrote is left in it."""
        return not any((self.path / name).exists() for name in self._record.checksums)

    def is_built_from(self, inputs: str) -> bool:
        return self._record.inputs == inputs and self._record.is_intact(self.path)

    def install(self, made: Path, inputs: str) -> None:
        """Swap in the `site`, `pdf` and `data` that are in `made`: all three, or none."""
        new = Record.of_outputs(made, inputs)
        self._record = self._record.joined(new)
        self._record.write(self.path)
        drafts = self._drafts()
        try:
            for output, draft in zip(OUTPUTS, drafts, strict=True):
                draft.fill(made / output)
            _swap_all(drafts)
        except BaseException:
            # The first fault is the one to report. The next build clears what this cannot.
            with suppress(OSError, PlayaidError):
                self.recover()
            raise
        for draft in drafts:
            draft.finish()
        new.write(self.path)
        self._record = new

    def _drafts(self) -> list[DraftOutput]:
        return [DraftOutput(self.path, output, self._record, self._say) for output in OUTPUTS]


def _swap_all(drafts: Sequence[DraftOutput]) -> None:
    with ExitStack() as on_failure:
        for draft in drafts:
            draft.swap()
            on_failure.callback(draft.swap_back)
        on_failure.pop_all()


@contextmanager
def claimed(out: Path, games: Sequence[Path], say: Say) -> Iterator[OutputFolder]:
    """Wait for any other build of this folder. One that cannot be used is refused untouched."""
    _refuse_files_as_folders(out)
    _refuse_overlaps(out, games)
    _refuse_another_programs_folder(out)
    with writing(out):
        (out / CACHE).mkdir(parents=True, exist_ok=True)
        lock = FileLock(out / CACHE / "lock")
        try:
            lock.acquire(timeout=0)
        except Timeout:
            say(f"Waiting for another build in {out}")
            lock.acquire()
    try:
        with writing(out):
            folder = OutputFolder(out, say)
            folder.recover()
        yield folder
    finally:
        lock.release()


def _managed(out: Path) -> list[Path]:
    return [out / name for name in (*OUTPUTS, CACHE)]


def _is_within(inner: Path, outer: Path) -> bool:
    """By what the folders are and not by their names, which links and letter case can hide."""
    real = Path(os.path.realpath(inner))
    if not outer.exists():
        return real.is_relative_to(os.path.realpath(outer))
    return any(each.exists() and each.samefile(outer) for each in (real, *real.parents))


def _refuse_files_as_folders(out: Path) -> None:
    if out.exists() and not out.is_dir():
        raise PlayaidError(Message("{out} is a file. Give --out a folder.", out=out))
    for path in _managed(out):
        if path.exists() and not path.is_dir():
            raise _not_ours(path)


def _refuse_overlaps(out: Path, games: Sequence[Path]) -> None:
    for folder in (out, *_managed(out)):
        if any(_is_within(folder, game) for game in games):
            words = "{folder} is inside a game's folder. Choose another with --out."
            raise PlayaidError(Message(words, folder=folder), "output-in-game")
    for folder in _managed(out):
        for source in (*games, bundled("site")):
            if _is_within(source, folder):
                words = (
                    "{source} is read by the build, and is inside {folder}, which the build "
                    "writes. Move it, or choose another folder with --out."
                )
                raise PlayaidError(Message(words, source=source, folder=folder), "game-in-output")
    for inner, outer in permutations(_managed(out), 2):
        if _is_within(inner, outer):
            words = "{inner} leads into {outer}. Each needs a folder of its own."
            raise PlayaidError(Message(words, inner=inner, outer=outer), "outputs-overlap")


def _refuse_another_programs_folder(out: Path) -> None:
    """A `site` or `data` that is there before any build is most likely a slip in --out."""
    if (out / CACHE).exists() or (out / RECORD).exists() or has_our_package(out):
        return
    for output in OUTPUTS:
        if (out / output).is_dir() and any((out / output).iterdir()):
            raise _not_ours(out / output)


def _not_ours(path: Path) -> PlayaidError:
    words = (
        "{path} was not made by playaid, and a build would write there. "
        "Move it, or choose another folder with --out."
    )
    return PlayaidError(Message(words, path=path), "not-our-folder")
